"""Saving a trained or trimmed vocabulary: as a model folder, as a file, or in the library."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from explorer.adaptation.curve import at_size
from explorer.adaptation.trimming.report import Trimmed
from explorer.corpus.dataset import DataSet
from explorer.engine.tokenizer import Tokenizer
from explorer.formats.folder_saving import files_in_the_way, save_folder
from explorer.formats.saving import file_types, save_as
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.state import State
from explorer.gui.widgets import dialogs
from explorer.training.run import Run
from explorer.translation import N_, _, join_list, join_sentences
from explorer.vocabularies import library
from explorer.vocabularies.training_text import result_of

ABOUT_KEEPING = N_("Puts it among your vocabularies, and makes it the current one")
Start = Callable[[Callable[[], str]], object]
"""Runs the saving in the worker, and shows the sentence that it returns."""


@dataclass(frozen=True)
class ToSave:
    make: Callable[[], Tokenizer]
    """Runs in the worker."""
    base: Tokenizer | None
    file_types: dict[str, str]
    """Empty if only a folder can hold it."""
    kept_ids: list[int] | None = None

    @classmethod
    def of_step(cls, run: Run, step: int) -> Self:
        return cls(partial(result_of, run, step), run.settings.base, _file_types(run))

    @classmethod
    def of_size(cls, run: Run, size: int) -> Self:
        return cls(lambda: result_of(*at_size(run, size)), run.settings.base, _file_types(run))

    @classmethod
    def of_trimmed(cls, result: Trimmed) -> Self:
        return cls(lambda: result.tokenizer, result.trimming.base, {}, result.kept_ids.tolist())


def _file_types(run: Run) -> dict[str, str]:
    trainer = run.settings.trainer
    return file_types(byte_level=trainer.byte_level, pieces=trainer.byte_fallback)


def fill_menu(menu: QMenu, parent: QWidget, state: State, subject: ToSave, start: Start) -> None:
    def to_folder(folder: Path) -> None:
        found = join_list(path.name for path in files_in_the_way(folder))
        question = _("{folder} already holds a tokenizer ({files}). Move those files aside?")
        if not found or dialogs.confirm(
            parent, question.format(folder=folder, files=found), _("Move them aside")
        ):
            start(partial(_write_folder, subject, folder, _data_in_use(state), replace=bool(found)))

    def to_file() -> None:
        if path := _ask_file(parent, subject.file_types):
            start(partial(_write_file, subject, path, state.inputs()))

    ask_folder = partial(dialogs.ask_folder, parent, _("Choose an empty folder"), to_folder)
    menu.addAction(_("Save as a model folder for transformers…"), ask_folder)
    if subject.file_types:
        menu.addAction(_("Save as a single file…"), to_file)


def _data_in_use(state: State) -> DataSet:
    """The inputs less the open vocabularies, whose files may be moved aside with consent."""
    vocabularies = {file for each in state.vocabularies.tokenizers for file in each.files}
    return DataSet(tuple(path for path in state.inputs().paths if path not in vocabularies))


def _write_folder(subject: ToSave, folder: Path, data: DataSet, *, replace: bool) -> str:
    notes = save_folder(
        subject.make(), folder, subject.base, data, replace=replace, kept_ids=subject.kept_ids
    )
    return join_sentences([_("Saved {files}.").format(files=folder), *notes])


def _write_file(subject: ToSave, path: Path, inputs: DataSet) -> str:
    """The file's name chooses the format."""
    paths, notes = save_as(subject.make(), path, inputs.files())
    return join_sentences([_("Saved {files}.").format(files=join_list(map(str, paths))), *notes])


def keep_in_library(subject: ToSave) -> OpenVocabulary:
    tokenizer = subject.make()
    saved = library.save(tokenizer.name, tokenizer)
    return OpenVocabulary(replace(tokenizer, name=saved.name), saved.path)


def in_library(kept: OpenVocabulary) -> str:
    return _("It is in your library as “{name}”.").format(name=kept.tokenizer.name)


def use_kept(state: State, kept: OpenVocabulary, caution: str = "") -> None:
    """Makes it the current vocabulary, and compares it with the one before."""
    state.vocabularies.add(kept)
    state.vocabularies.promote(kept.tokenizer)
    state.show_message(join_sentences([in_library(kept), caution]))


def _ask_file(parent: QWidget, types: dict[str, str]) -> Path | None:
    dialog = QFileDialog(parent, _("Save the vocabulary"), "", ";;".join(types))
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile("tokenizer.json")

    def suggest(chosen: str) -> None:
        dialog.setFocus()  # Qt leaves the name alone while its box has the focus
        dialog.selectFile(types[chosen])

    dialog.filterSelected.connect(suggest)
    path = Path(dialog.selectedFiles()[0]) if dialog.exec() else None
    dialog.deleteLater()
    return path
