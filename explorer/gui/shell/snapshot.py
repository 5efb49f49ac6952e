"""What the workspace should hold at one moment, and writing the parts that have changed."""

import os
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from explorer.engine.tokenizer import Tokenizer
from explorer.errors import UnsupportedError
from explorer.storage.workspace import Workspace


@dataclass(frozen=True)
class Snapshot:
    text: bytes | None = None  # None: not to be stored
    replaced: tuple[bytes, ...] = ()  # texts that are to join the earlier ones
    settings: dict[str, Any] | None = None
    unsaved_vocabulary: Tokenizer | None = None


class SnapshotWriter:
    """Notes each part as it is written, so a write that stops halfway is taken up correctly."""

    def __init__(self, workspace: Workspace, text_file: Path) -> None:
        self._workspace, self._text_file = workspace, text_file
        self._written = Snapshot()

    def has_written(self, snapshot: Snapshot) -> bool:
        return snapshot == self._written and self._holds_text(snapshot.text)

    def write(self, snapshot: Snapshot) -> None:
        """A replaced text is safe before its successor overwrites it."""
        for text in snapshot.replaced:
            self._workspace.add_earlier(text)
        if snapshot.text is None:
            self._workspace.delete([self._text_file])
        elif not self._holds_text(snapshot.text):
            self._workspace.write(self._text_file, snapshot.text)
        self._written = replace(self._written, text=snapshot.text)
        vocabulary = snapshot.unsaved_vocabulary
        if vocabulary and vocabulary is not self._written.unsaved_vocabulary:
            self._write_vocabulary(vocabulary)
        self._written = replace(self._written, unsaved_vocabulary=vocabulary)
        if snapshot.settings is not None and snapshot.settings != self._written.settings:
            self._workspace.write_settings(snapshot.settings)
        self._written = replace(self._written, settings=snapshot.settings)

    def _holds_text(self, text: bytes | None) -> bool:
        """Looks for the file too, because another running copy may have deleted it."""
        return text == self._written.text and (text is None or os.path.lexists(self._text_file))

    def _write_vocabulary(self, tokenizer: Tokenizer) -> None:
        from explorer.formats.export import kept_json

        file = self._workspace.vocabulary_file
        try:
            self._workspace.write(file, kept_json(tokenizer).encode())
        except UnsupportedError:  # an older one must not come back under this one's name
            self._workspace.delete([file])
