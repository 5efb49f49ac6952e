"""Lays out the Vocabulary tab."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.analysis.vocabulary.search import Mode
from explorer.gui.state import State
from explorer.gui.tabs.vocabulary.browser import Browser
from explorer.gui.tabs.vocabulary.byte_map import ByteMap
from explorer.gui.tabs.vocabulary.details import Details
from explorer.gui.tabs.vocabulary.overview import Overview
from explorer.gui.tabs.vocabulary.pipeline import Pipeline
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.actions import Keys, action
from explorer.gui.widgets.card import splitter
from explorer.gui.widgets.panels import Panels

TOKENS, BYTE_MAP, PIPELINE = "Tokens", "Byte map", "Pipeline"


class VocabularyTab(QWidget):
    """Its public methods may be called at any time, also before the vocabulary has been read."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = session = Session(state)
        self.overview, self.details = Overview(session), Details(session)
        self.browser, self.byte_map = Browser(session), ByteMap(session)
        self.byte_map.hide()
        self.panels = Panels(
            {
                TOKENS: lambda: self.browser,
                BYTE_MAP: lambda: self.byte_map,
                PIPELINE: lambda: Pipeline(session),
            }
        )
        self.panels.bar.setAccessibleName("Views of the vocabulary")
        self.panels.turned.connect(self._turned)
        self.overview.scripts.toggled.connect(self._show_tokens)
        self.overview.lengths.toggled.connect(self._show_tokens)
        parts = (self.overview, 27), (self.panels, 49), (self.details, 24)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(splitter(Qt.Orientation.Horizontal, *parts))
        self.addAction(action(self, "Find a token", self._find, Keys.Find))
        self.setFocusProxy(self.panels)

    def search(self, text: str, mode: Mode = Mode.ANY, script: str = "", kind: str = "") -> None:
        """List the matches and select the closest. `kind` is a key of `Index.kinds`."""
        self._show_tokens()
        self.session.ask(text=text, mode=mode, script=script, kind=kind, length=0)

    def show_byte_map(self, byte: int = 0x20) -> None:
        self.panels.show_panel(BYTE_MAP).setFocus()
        self.byte_map.select(byte)

    def show_pipeline(self) -> None:
        self.panels.show_panel(PIPELINE)

    def showEvent(self, event: QShowEvent) -> None:
        self.session.set_active(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.set_active(False)

    def _show_tokens(self) -> None:
        self.panels.show_panel(TOKENS)

    def _find(self) -> None:
        self._show_tokens()
        self.browser.box.setFocus()
        self.browser.box.selectAll()

    def _turned(self, title: str) -> None:
        if title == BYTE_MAP:
            self.byte_map.select(self.byte_map.grid.byte)
