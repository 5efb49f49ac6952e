"""The file that the text came from: opening it, its encoding, and saving the text."""

import codecs
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMenu, QPushButton

from explorer.corpus.text import CHOICES, TextFile, read_text
from explorer.gui.state import State
from explorer.gui.widgets.labels import literal, tooltip
from explorer.gui.widgets.text_edit.exact import LARGEST_TEXT, ExactTextEdit
from explorer.gui.worker import Job
from explorer.storage.atomic import write_atomically
from explorer.translation import _


class TextFileButton(QPushButton):
    """Names the open file and its encoding. Its menu reads the file again in another."""

    def __init__(self, state: State, editor: ExactTextEdit) -> None:
        super().__init__()
        self.setObjectName("textFile")
        self.setProperty("role", "quiet")
        self._state, self._editor = state, editor
        self._reading = Job(state.worker, self)
        self._path = Path()
        self._depth = 0  # of the undo history, once the file was in the editor
        self.choices = QMenu(self)
        for encoding in CHOICES:
            action = self.choices.addAction(_("Read again as {encoding}").format(encoding=encoding))
            action.triggered.connect(
                lambda _checked=False, name=encoding: self.open(self._path, name)
            )
        self.setMenu(self.choices)
        self.hide()
        editor.edited.connect(self._hide_if_gone)

    def open(self, path: Path, encoding: str | None = None) -> None:
        self._reading.start(
            lambda: read_text(path, encoding, LARGEST_TEXT),
            lambda file: self._show(path, file),
            title=_("Reading {file}").format(file=path.name),
        )

    def save(self) -> None:
        name = QFileDialog.getSaveFileName(self.window(), _("Save the text as UTF-8"), "text.txt")[
            0
        ]
        if not name:
            return
        data, mark = self._editor.map.data, codecs.BOM_UTF8
        if data.startswith(mark):  # or the text's own U+FEFF would be read back as the file's mark
            data = mark + data
        Job(self._state.worker).start(
            lambda: write_atomically(Path(name), data),
            lambda _result: self._state.show_message(
                _("Saved the text to {name}.").format(name=name)
            ),
            title=_("Saving {file}").format(file=Path(name).name),
        )

    def _show(self, path: Path, file: TextFile) -> None:
        if not self._editor.replace_all(file.text):
            return
        self._path, self._depth = path, self._editor.history.depth
        name = path.name if len(path.name) <= 28 else f"{path.name[:14]}…{path.name[-13:]}"
        label = "{file} · {encoding}"
        if file.guessed or file.bom:
            label = (
                _("{file} · {encoding} (a guess)")
                if file.guessed
                else _("{file} · {encoding} with BOM")
            )
        self.setText(literal(label.format(file=name, encoding=file.encoding)))
        self.setToolTip(tooltip(str(path)))
        self.show()
        if file.note:
            advice = _("If it looks wrong, choose another encoding above the text.") * file.guessed
            self._state.show_message(f"{path.name}: {file.note} {advice}".strip())

    def _hide_if_gone(self) -> None:
        if self._editor.history.depth < self._depth or not self._editor.map.data:
            self.hide()
