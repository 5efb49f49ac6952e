"""Where `train` saves: files, model folders and the library."""

import os
from dataclasses import dataclass
from pathlib import Path

from explorer.cli import console
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError, FileError
from explorer.formats.folder_saving import check_folder, save_folder
from explorer.formats.saving import agreeing, check_savable, save_as, saving_notes
from explorer.translation import _
from explorer.vocabularies import library


@dataclass(frozen=True)
class Outputs:
    names: list[str]
    """As typed, because a folder is known by its last slash."""
    keep: bool
    replace: bool

    @property
    def files(self) -> list[Path]:
        return [Path(name) for name in self.names if not name.endswith(("/", os.sep))]

    @property
    def folders(self) -> list[Path]:
        return [Path(name) for name in self.names if name.endswith(("/", os.sep))]

    def check_places(self, corpus: tuple[Path, ...]) -> None:
        """Fail before the work, not after it."""
        for file in self.files:
            if file.is_dir():
                remedy = _("Name a file in it, or end its name with / to save a model folder.")
                raise FileError(file, _("it is a folder"), remedy)
            if file.resolve() in {path.resolve() for path in corpus}:
                raise FileError(file, _("it is part of the corpus"), _("Save under another name."))
            nearest = next(path for path in (file, *file.absolute().parents) if path.exists())
            if not os.access(nearest, os.W_OK) or not (nearest == file or nearest.is_dir()):
                raise FileError(file, _("it cannot be written"), _("Save it somewhere else."))

    def check_formats(self, tokenizer: Tokenizer) -> None:
        for file in self.files:
            check_savable(tokenizer, file)
        for folder in self.folders:
            check_folder(tokenizer, folder, replace=self.replace)

    def save(self, tokenizer: Tokenizer, base: Tokenizer | None) -> list[Path]:
        """If a format refuses the finished vocabulary, a spare tokenizer.json keeps the work."""
        try:
            return self._save(tokenizer, base)
        except ExplorerError:
            console.note(_("Saved {paths}").format(paths=self.save_spare(tokenizer, "spare")))
            raise

    def save_spare(self, tokenizer: Tokenizer, kind: str) -> Path:
        """Saves beside the first output, so that no finished file is replaced."""
        first = Path(self.names[0])
        path = (first if first.stem.strip(".") else first / "tokenizer").with_suffix(
            f".{kind}.json"
        )
        save_as(tokenizer, path)
        return path

    def _save(self, tokenizer: Tokenizer, base: Tokenizer | None) -> list[Path]:
        others = [folder / "tokenizer.json" for folder in self.folders]
        others += [library.folder()] * self.keep
        tokenizer, notes = agreeing(tokenizer, self.files + others)
        saved = []
        for folder in self.folders:
            notes += save_folder(tokenizer, folder, base, replace=self.replace)
            saved.append(folder)
        for file in self.files:
            saved += save_as(tokenizer, file)
            notes += saving_notes(tokenizer, file)
        if self.keep:
            saved.append(library.save(tokenizer.name, tokenizer).path)
        for note in dict.fromkeys(notes):
            console.note(note)
        return saved
