"""The chat template that a trained vocabulary is saved with: none, ChatML, or a file's."""

from pathlib import Path

from PySide6.QtWidgets import QApplication, QComboBox, QWidget

from explorer.errors import ExplorerError
from explorer.gui.settings import PRIVATE
from explorer.gui.state import State
from explorer.gui.widgets.dialogs import ask_file
from explorer.training.recipe import CHATML, read_template
from explorer.translation import _


class TemplateChoice(QComboBox):
    """Each entry's data is its template, and that of the entry that asks for a file is None."""

    def __init__(self, state: State, form: QWidget) -> None:
        super().__init__()
        self._state, self._form, self._files = state, form, list[Path]()
        self.addItem(_("None"), "")
        self.addItem("ChatML", CHATML)
        self.addItem(_("From a file…"), None)
        self.source = ""
        self.currentIndexChanged.connect(self._take)  # first, so that others find `source` set
        self.activated.connect(self._ask)
        state.reads(lambda: self._files)
        state.settings.keep(f"{PRIVATE}train/chat_template", lambda: self.source, self.use)

    def use(self, source: str, title: str = "") -> None:
        if self.findData(source) < 0:
            self.insertItem(self.count() - 1, title or _("Your own"), source)
        self.setCurrentIndex(self.findData(source))

    def _take(self) -> None:
        if (source := self.currentData()) is not None:
            self.source = source

    def _ask(self) -> None:
        if self.currentData() is None:
            self.use(self.source)
            while popup := QApplication.activePopupWidget():
                popup.close()
            kinds = _("Chat templates (*.jinja)")
            ask_file(self._form.window(), _("Choose a chat template"), kinds, self._read)

    def _read(self, path: Path) -> None:
        try:
            self.use(read_template(path), path.name)
        except ExplorerError as error:
            self._state.show_error(error)
        else:
            self._files.append(path)
