"""What every reader of a table gives: its columns, and its rows as they are stored."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from explorer.corpus.dataset import NO_DATA, DataSet
from explorer.corpus.text import OnRead, TextStream
from explorer.errors import FileError
from explorer.translation import _


@dataclass(frozen=True)
class Source:
    """A file, and how to read it."""

    path: Path
    data: DataSet = NO_DATA  # the data set that it is part of
    on_read: OnRead | None = None

    def text(self) -> TextStream:
        return TextStream(self.path, self.data.encoding, on_read=self.on_read)

    def empty(self) -> FileError:
        return FileError(self.path, _("it is empty"), _("Choose a table that has rows."))

    def damaged(self, format_name: str, error: BaseException) -> FileError:
        cause = _("it cannot be read as {format} ({reason})")
        reason = " ".join(str(error).split())[:200] or type(error).__name__
        cause = cause.format(format=format_name, reason=reason)
        return FileError(self.path, cause, _("Copy it again, or save it in another format."))


Record = tuple[int, dict[str, Any] | FileError]
"""A row's line or number, from 1, and its values by column or else what is wrong with it."""


class Reader(ABC):
    columns: tuple[str, ...]
    sheets: tuple[str, ...] = ()  # the visible ones of a workbook

    def __init__(self, source: Source) -> None:
        self.source = source
        self.notes: dict[str, str] = {}
        """What the user should be told, once for each kind. It grows as the rows are read."""

    @abstractmethod
    def records(self) -> Iterator[Record]:
        """The rows from the first, without holding them all in memory."""

    def head(self, stream: TextStream, parts: Iterable[str]) -> list[str]:
        """The first lines or chunks of the text, from which its layout is judged."""
        taken, size = [], 0
        for part in parts:
            taken.append(part)
            if (size := size + len(part)) > 1 << 19:
                break
        if stream.note:
            self.notes["encoding"] = stream.note
        return taken
