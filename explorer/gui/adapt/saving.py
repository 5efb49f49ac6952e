"""Saving a trained vocabulary: as a model folder, as a file, or in the library."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from explorer.corpus.dataset import DataSet
from explorer.formats.folder_saving import files_in_the_way, save_folder
from explorer.formats.saving import file_types, save_as
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.state import State
from explorer.gui.widgets import dialogs
from explorer.training.run import Run
from explorer.translation import N_, _
from explorer.vocabularies import library
from explorer.vocabularies.training_text import result_of

ABOUT_KEEPING = N_("Puts it among your vocabularies, and makes it the current one")
Start = Callable[[Callable[[], str]], object]
"""Runs the saving in the worker, and shows the sentence that it returns."""


def fill_menu(
    menu: QMenu, parent: QWidget, state: State, run: Run, step: int, start: Start
) -> None:
    def to_folder(folder: Path) -> None:
        found = ", ".join(path.name for path in files_in_the_way(folder))
        question = _("{folder} already holds a tokenizer ({files}). Move those files aside?")
        if not found or dialogs.confirm(
            parent, question.format(folder=folder, files=found), _("Move them aside")
        ):
            start(partial(write_folder, run, step, folder, replace=bool(found)))

    def to_file() -> None:
        if path := _ask_file(parent, run):
            start(partial(write_file, run, step, path, state.inputs()))

    ask_folder = partial(dialogs.ask_folder, parent, _("Choose an empty folder"), to_folder)
    menu.addAction(_("Save as a model folder for transformers…"), ask_folder)
    menu.addAction(_("Save as a single file…"), to_file)


def write_folder(run: Run, step: int, folder: Path, *, replace: bool) -> str:
    notes = save_folder(result_of(run, step), folder, run.settings.base, replace=replace)
    return " ".join([_("Saved {files}.").format(files=folder), *notes])


def write_file(run: Run, step: int, path: Path, inputs: DataSet) -> str:
    """The file's name chooses the format."""
    paths, notes = save_as(result_of(run, step), path, inputs.files())
    return " ".join([_("Saved {files}.").format(files=", ".join(map(str, paths))), *notes])


def keep_in_library(run: Run, step: int) -> OpenVocabulary:
    tokenizer = result_of(run, step)
    saved = library.save(tokenizer.name, tokenizer)
    return OpenVocabulary(replace(tokenizer, name=saved.name), saved.path)


def in_library(kept: OpenVocabulary) -> str:
    return _("It is in your library as “{name}”.").format(name=kept.tokenizer.name)


def use_kept(state: State, kept: OpenVocabulary, caution: str = "") -> None:
    """Makes it the current vocabulary, and compares it with the one before."""
    state.vocabularies.add(kept)
    state.vocabularies.promote(kept.tokenizer)
    state.show_message(f"{in_library(kept)} {caution}".strip())


def _ask_file(parent: QWidget, run: Run) -> Path | None:
    trainer, base = run.settings.trainer, run.settings.base
    byte_level = base.vocabulary.byte_level if base else trainer.byte_level
    pieces = not byte_level and bool(base or trainer.byte_fallback)
    types = file_types(byte_level=byte_level, pieces=pieces)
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
