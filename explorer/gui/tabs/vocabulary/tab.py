"""Lays out the Vocabulary tab."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.analysis.vocabulary.search import Mode
from explorer.gui.export.exportable import Exportable
from explorer.gui.state import State
from explorer.gui.tabs.export_button import export_button
from explorer.gui.tabs.tab import Slide, Tab, move_row
from explorer.gui.tabs.vocabulary.browser import Browser
from explorer.gui.tabs.vocabulary.byte_map import ByteMap
from explorer.gui.tabs.vocabulary.check import CheckView
from explorer.gui.tabs.vocabulary.details import Details
from explorer.gui.tabs.vocabulary.diff import DiffView
from explorer.gui.tabs.vocabulary.exports import pictures, token_lists, usage_lists
from explorer.gui.tabs.vocabulary.overview import Overview
from explorer.gui.tabs.vocabulary.pipeline import Pipeline
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.actions import Keys, action
from explorer.gui.widgets.card import GAP, Card, splitter
from explorer.gui.widgets.panels import Panel, Panels
from explorer.tours import figures
from explorer.tours.tour import Step, Tour
from explorer.translation import _

TOKENS, BYTE_MAP, PIPELINE, DIFF, CHECK = "tokens", "byte-map", "pipeline", "diff", "check"


class VocabularyTab(Tab):
    """Its public methods may be called at any time, also before the vocabulary has been read."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = session = Session(state, self)
        self.overview, self.details = Overview(session), Details(session)
        self.browser, self.byte_map = Browser(session), ByteMap(session)
        self.byte_map.hide()
        self.panels = Panels(
            _("Views of the vocabulary"),
            {
                TOKENS: Panel(_("Tokens"), lambda: self.browser),
                BYTE_MAP: Panel(_("Byte map"), lambda: self.byte_map),
                PIPELINE: Panel(_("Pipeline"), lambda: Pipeline(session)),
                DIFF: Panel(_("Diff"), lambda: DiffView(state)),
                CHECK: Panel(_("Check"), lambda: CheckView(session, self._list_kind)),
            },
        )
        self.export = export_button(state, self, self.exports)
        self._strip = Card()
        self._lay_out()
        self.byte_map.grid.chosen.connect(self.figures_changed)
        self.panels.turned.connect(self._turned)
        state.token_asked.connect(self.show_token)
        self.addAction(action(self, _("Find a token"), self._find, Keys.Find))
        self.setFocusProxy(self.panels)

    def _lay_out(self) -> None:
        """The strip of views has a card of its own, so it stays as the side cards come and go."""
        self._strip.title.hide()
        self._strip.body.setContentsMargins(14, 0, 14, 0)
        self._strip.header.insertWidget(0, self.panels.bar)
        self._strip.header.addWidget(self.export)
        self.panels.body.setContentsMargins(14, 9, 14, 9)
        parts = (self.overview, 27), (self.panels, 49), (self.details, 24)
        column = QVBoxLayout(self)
        column.setSpacing(GAP)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._strip)
        column.addWidget(splitter(Qt.Orientation.Horizontal, *parts), 1)

    def search(self, text: str, mode: Mode = Mode.ANY, script: str = "", kind: str = "") -> None:
        """List the matches and select the closest. `kind` is a key of `Index.kinds`."""
        self.panels.show_panel(TOKENS)
        self.session.ask(text=text, mode=mode, script=script, kind=kind, length=0)

    def show_token(self, token_id: int) -> None:
        self.panels.show_panel(TOKENS)
        self.session.go_to(token_id)

    def show_byte_map(self, byte: int = 0x20) -> None:
        self.panels.show_panel(BYTE_MAP).setFocus()
        self.byte_map.select(byte)

    def show_compared(self) -> bool:
        self.panels.show_panel(DIFF)
        return True

    def exports(self) -> list[Exportable]:
        lists = token_lists(self.session, self.browser, self.details)
        if isinstance(check := self.panels.built.get(CHECK), CheckView):
            lists += usage_lists(self.session, check)
        return lists + pictures(self.session, self.overview, self.byte_map)

    def slide(self, view: str = "") -> Slide:
        byte_map, browser = self.byte_map, self.browser
        if BYTE_MAP not in (view, self.panels.current):
            step = partial(move_row, browser.table)
            return Slide(QSize(760, 420), [self.panels], [self.export], browser.box, step=step)

        def step_bytes(by: int) -> None:
            self.show_byte_map((byte_map.grid.byte + by) % 256)

        step_bytes(0)
        hidden: list[QWidget] = [self._strip, byte_map.legend, byte_map.sentence]
        return Slide(
            QSize(760, 340), [self.panels], hidden, step=step_bytes, shown=[byte_map.loupe]
        )

    def show_step(self, step: Step, tour: Tour, afresh: bool) -> None:
        self.show_byte_map(step.byte)

    def read_step(self, step: Step, reading: figures.Reading) -> figures.Reading | None:
        byte = self.byte_map.grid.byte
        as_written = reading.as_written and byte == step.byte
        return replace(reading, figures=partial(figures.of_byte, byte), as_written=as_written)

    def _list_kind(self, kind: str) -> None:
        self.search("", kind=kind)
        self.browser.table.setFocus()

    def _find(self) -> None:
        self.panels.show_panel(TOKENS)
        self.browser.box.setFocus()
        self.browser.box.selectAll()

    def _turned(self, key: str) -> None:
        self.overview.setVisible(key == TOKENS)
        self.details.setVisible(key in (TOKENS, BYTE_MAP))
        self.export.setVisible(key not in (PIPELINE, DIFF))
        if key == BYTE_MAP:
            self.byte_map.select(self.byte_map.grid.byte)
