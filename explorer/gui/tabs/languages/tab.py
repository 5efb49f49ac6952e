"""The Languages tab: what the same text costs in each language, why, and what would help."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.corpus.tables import is_table
from explorer.gui.state import State
from explorer.gui.tabs.languages.detail import Detail
from explorer.gui.tabs.languages.overview import VIEWS, Overview
from explorer.gui.tabs.languages.session import Session
from explorer.gui.widgets.actions import Keys
from explorer.gui.widgets.card import splitter


class LanguagesTab(QWidget):
    """`session.finished` tells when a measurement has ended."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = Session(state)
        self.overview, self.detail = Overview(self.session), Detail(self.session)
        self._has_text = self._is_stale = False
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(splitter(Qt.Orientation.Horizontal, (self.overview, 2), (self.detail, 1)))
        self.setFocusProxy(self.overview)
        self.setAcceptDrops(True)
        QShortcut(Keys.Find, self).activated.connect(self.overview.toolbar.filter.setFocus)
        state.vocabulary_changed.connect(self._follow_vocabulary)
        state.settings.keep("languages/text", self._describe_text, self._reopen_text)
        state.settings.keep("languages/compared", self.session.compared, self._compare_again)
        state.settings.keep_widgets("languages", view=self.overview.views)

    def measure(self, path: Path | None = None) -> None:
        """A folder or a table; without a path, the built-in sample."""
        self._has_text = True
        self.session.open(path)

    def choose(self, language: str) -> None:
        """By code or name, also before it has been measured."""
        self.session.choose(language)

    def show_view(self, title: str) -> None:
        self.overview.views.setCurrentIndex(VIEWS.index(title))

    def ask_vocabulary(self) -> None:
        self.overview.toolbar.ask_vocabulary()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._has_text:
            self.measure()
        elif self._is_stale:
            self._follow_vocabulary()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dropped(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.measure(path)

    def _describe_text(self) -> list[str]:
        session = self.session
        path = str(session.path.absolute()) if session.path else ""
        return [path, session.encoding or "", session.reference]

    def _reopen_text(self, stored: list[str]) -> None:
        path, encoding, reference = map(str, stored)
        if not path or Path(path).exists():
            self._has_text = True
            self.session.open(Path(path) if path else None, encoding or None, reference)

    def _compare_again(self, stored: list[list[str]]) -> None:
        for source, pattern in stored:
            self.session.add_vocabulary(source, pattern or None)

    def _follow_vocabulary(self) -> None:
        """Nothing is measured for a tab that no one looks at."""
        self._is_stale = not self.isVisible()
        if self._is_stale:
            self.session.cancel()
        else:
            self.session.measure()


def _dropped(event: QDropEvent) -> Path | None:
    """A table, or a folder that is not a model's. Anything else is the window's to open."""
    for url in event.mimeData().urls()[:1]:
        path = Path(url.toLocalFile())
        is_texts = path.is_dir() and not any(path.glob("tokenizer*"))
        if url.isLocalFile() and (is_texts or is_table(path)):
            return path
    return None
