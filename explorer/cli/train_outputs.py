"""Where `train` saves: files, model folders and the library."""

import dataclasses
import os
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from explorer.cli import console
from explorer.corpus.dataset import DataSet
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError, FileError
from explorer.formats import folder_saving, saving
from explorer.storage.atomic import kept_folders
from explorer.storage.outputs import check_not_input, same_files
from explorer.translation import _
from explorer.vocabularies import library


@dataclass(frozen=True)
class Outputs:
    names: list[str]
    """As typed, because a folder is known by its last slash."""
    keep: bool
    replace: bool
    corpus: DataSet
    more_inputs: tuple[Path, ...] = ()
    """The chat template, and the list of tokens to exclude."""

    @property
    def files(self) -> list[Path]:
        return [Path(name) for name in self.names if not name.endswith(("/", os.sep))]

    @property
    def folders(self) -> list[Path]:
        return [Path(name) for name in self.names if name.endswith(("/", os.sep))]

    def check_places(self, base: Tokenizer | None) -> None:
        """Refuses, before the work, what cannot be written and what would replace an input."""
        named = (*self.corpus.paths, *self.more_inputs)
        found = [*self.corpus.files(), *self.more_inputs]
        for file in self.files:
            if file.is_dir():
                remedy = _("Name a file in it, or end its name with / to save a model folder.")
                raise FileError(file, _("it is a folder"), remedy)
            saving.check_place(file, [*found, *(base.files if base else ())])
            for each in saving.files_for(file):
                check_not_input(each, named)
        for folder in self.folders:
            folder_saving.check_folder(folder, DataSet(named), replace=self.replace)

    def corpus_without_earlier(self) -> DataSet:
        """The corpus, less the vocabularies that lie in its folders where this run saves.

        Call `check_places` first, which refuses anything else that lies there.
        """
        earlier = [each for file in self.files for each in saving.files_for(file)]
        earlier += filter(saving.holds_vocabulary, map(self._spare_path, ("partial", "spare")))
        for folder in self.folders:
            earlier += folder_saving.files_in_the_way(folder)
        for folder in {*self.folders, *(file.parent for file in self.files)}:
            earlier += kept_folders(folder)
        found = set(self.corpus.files()) - set(self.corpus.paths)
        left_out = [
            same for each in DataSet(tuple(earlier)).files() for same in same_files(each, found)
        ]
        return dataclasses.replace(self.corpus, left_out=frozenset(left_out))

    def check_formats(self, tokenizer: Tokenizer) -> None:
        for file in self.files:
            saving.check_savable(tokenizer, file)
        if self.folders:
            folder_saving.check_folder_savable(tokenizer)

    def save(self, tokenizer: Tokenizer, base: Tokenizer | None) -> list[Path]:
        """If a format refuses the finished vocabulary, a spare tokenizer.json keeps the work."""
        try:
            return self._save(tokenizer, base)
        except ExplorerError:
            console.note(_("Saved {paths}").format(paths=self.save_spare(tokenizer, "spare")))
            raise

    def save_spare(self, tokenizer: Tokenizer, kind: str) -> Path:
        """Saves beside the first output, so that no finished file is replaced, nor any input."""
        inputs = [*self.corpus.files(), *self.more_inputs, *tokenizer.files]
        paths = (self._spare_path(kind if n == 1 else f"{kind}-{n}") for n in count(1))
        path = next(path for path in paths if not same_files(path, inputs))
        saving.save_as(tokenizer, path)
        return path

    def _spare_path(self, kind: str) -> Path:
        first = Path(self.names[0])
        named = first if first.stem.strip(".") else first / "tokenizer"
        return named.with_suffix(f".{kind}.json")

    def _save(self, tokenizer: Tokenizer, base: Tokenizer | None) -> list[Path]:
        others = [folder / "tokenizer.json" for folder in self.folders]
        others += [library.folder()] if self.keep else []
        tokenizer, notes = saving.agreeing(tokenizer, self.files + others)
        saved = []
        for folder in self.folders:
            notes += folder_saving.save_folder(
                tokenizer, folder, base, self.corpus, replace=self.replace
            )
            saved.append(folder)
        for file in self.files:
            result = saving.save_as(tokenizer, file, self.corpus.files())
            saved += result.paths
            notes += result.notes
        if self.keep:
            saved.append(library.save(tokenizer.name, tokenizer).path)
        for note in dict.fromkeys(notes):
            console.note(note)
        return saved
