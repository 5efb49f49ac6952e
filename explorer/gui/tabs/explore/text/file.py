"""The file that the text came from: opening it, its encoding, and saving the text."""

import codecs
from pathlib import Path

from PySide6.QtWidgets import QMenu, QPushButton

from explorer.corpus.text import CHOICES, TextFile, read_text
from explorer.gui.state import State
from explorer.gui.widgets.dialogs import ask_where_to_save
from explorer.gui.widgets.labels import literal, tooltip
from explorer.gui.widgets.text_edit.exact import LARGEST_TEXT, ExactTextEdit
from explorer.gui.worker import Job
from explorer.storage.outputs import same_files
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
        state.reads(lambda: [] if self.isHidden() else [self._path])

    def open(self, path: Path, encoding: str | None = None) -> None:
        self._reading.start(
            lambda: read_text(path, encoding, LARGEST_TEXT),
            lambda file: self._show(path, file),
            title=_("Reading {file}").format(file=path.name),
        )

    def save(self) -> None:
        ask_where_to_save(self.window(), "text.txt", self._save_to)

    def _save_to(self, path: Path) -> None:
        from explorer.gui.export.delivery import write

        data, mark = self._editor.map.data, codecs.BOM_UTF8
        if data.startswith(mark):  # or the text's own U+FEFF would be read back as the file's mark
            data = mark + data
        if same_files(path, [self._path]):
            self.hide()  # The text may replace its own file, which then has another encoding.
        write(self._state, path, lambda: data)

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
            advice = _("If it looks wrong, choose another encoding above the text.")
            advice = advice if file.guessed else ""
            self._state.show_message(f"{path.name}: {file.note} {advice}".strip())

    def _hide_if_gone(self) -> None:
        if self._editor.history.depth < self._depth or not self._editor.map.data:
            self.hide()
