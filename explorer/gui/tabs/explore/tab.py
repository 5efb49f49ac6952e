"""Explore's three places: the input, its tokens, and the selected token."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.cards import COMPARE, InputCard, TokensCard
from explorer.gui.tabs.explore.commands import Commands
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.han_menu import han_menu
from explorer.gui.tabs.explore.inspector.card import Inspector
from explorer.gui.tabs.explore.sequence import MASK
from explorer.gui.tabs.explore.session import TEXT, Session
from explorer.gui.tabs.export_button import export_button
from explorer.gui.tabs.tab import MenuEntries, Restore, Slide, Tab
from explorer.gui.theme import theme
from explorer.gui.widgets.actions import Keys, action, switch
from explorer.gui.widgets.boxes import column_in
from explorer.gui.widgets.card import splitter
from explorer.gui.widgets.keyed import choose
from explorer.gui.widgets.labels import button
from explorer.gui.widgets.panels import Panels
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.gui.export.exportable import Exportable
    from explorer.gui.tabs.explore.slide.slides import Slides
    from explorer.gui.tabs.explore.warnings.card import WarningsCard
    from explorer.tours.figures import Reading
    from explorer.tours.tour import Step, Tour

_USUAL, _ENLARGED = [72_500, 27_500], [33_000, 67_000]  # the left side's and the inspector's share

# Text, Chat, Ids, Tiles, Table, Compare. Alt, and Ctrl+Shift with a digit, are taken on a Mac.
_PAGE_KEYS = ("Ctrl+Shift+T", "Ctrl+Shift+H", "Ctrl+Shift+D", "Ctrl+L", "Ctrl+B", "Ctrl+R")


class ExploreTab(Tab):
    editor: Editor

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.session = Session(state.worker, state.embeddings)
        self.inputs = InputCard(state, self.session)
        self.text, self.editor = self.inputs.text, self.inputs.text.editor
        self.views = TokensCard(state, self.session, self.editor)
        self.inspector = Inspector(state, self.session)
        self.commands = Commands(self, state, self.session, self.editor)
        self.shows_warnings = switch(self, _("Warnings"))
        self._reopen = button(_("Selected token"), self.inspector.opened.toggle, "quiet")
        self._reopen.hide()
        self.export = export_button(state, self, self.exports)
        self.views.header.addWidget(self.export)
        self.views.header.addWidget(self._reopen)
        self._lower = QWidget()
        self._lower_column = column_in(self._lower, self.views, grows=self.views)
        self._lower_column.setSpacing(10)
        self.column = splitter(Qt.Orientation.Vertical, (self.inputs, 39), (self._lower, 61))
        self.page = splitter(Qt.Orientation.Horizontal, (self.column, 1), (self.inspector, 1))
        self.page.setSizes(_USUAL)
        self._layout = column_in(self, self.page)
        self.setFocusProxy(self.inputs)
        self._connect()
        self._keep_settings()

    def exports(self) -> list[Exportable]:
        from explorer.gui.tabs.explore.exports import exports

        copies = self.commands.copies
        return exports(self._state, self.session, self.inputs, self.views, self.inspector, copies)

    def slide(self, view: str = "") -> Slide:
        return self.slides.of(view)

    def show_step(self, step: Step, tour: Tour, afresh: bool) -> None:
        self.slides.show_step(step, tour)

    def read_step(self, step: Step, reading: Reading) -> Reading | None:
        return self.slides.read_step(step, reading)

    def snapshot(self) -> Restore:
        return self.slides.snapshot()

    def snapshot_layout(self) -> Restore:
        return partial(self.editor.set_size, self.editor.font().pixelSize())

    def show_compared(self) -> bool:
        from explorer.gui.tabs.explore.compare.panel import VOCABULARIES, ComparePanel

        if isinstance(panel := self.views.show_panel(COMPARE), ComparePanel):
            choose(panel.against, VOCABULARIES)
        return True

    def menu_entries(self) -> MenuEntries:
        pages = [(card, key) for card in (self.inputs, self.views) for key in card.titles]
        turning = [
            action(self, card.titles[key], partial(self.turn_to, card, key), keys)
            for (card, key), keys in zip(pages, _PAGE_KEYS, strict=True)
        ]
        inspector = self.inspector
        switches: dict[QAction, str] = {
            inspector.opened: "Ctrl+I",
            inspector.enlarged: "Ctrl+Shift+I",
            self.shows_warnings: "Ctrl+Shift+W",
        }
        for each, keys in switches.items():
            each.setShortcut(keys)
            each.triggered.connect(self._state.show_explore)
        save = action(self, _("&Save text as…"), self.text.file.save, Keys.Save)
        commands = self.commands
        view = [turning, list(switches), commands.stepping, commands.zooming, [han_menu(self)]]
        return MenuEntries([save], list(commands.copying.values()), view)

    def turn_to(self, card: Panels, key: str) -> QWidget:
        self._state.show_explore()
        panel = card.show_panel(key)
        panel.setFocus()
        return panel

    def showEvent(self, event: QShowEvent) -> None:
        self.commands.set_enabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.commands.set_enabled(False)

    @cached_property
    def warnings(self) -> WarningsCard:
        from explorer.gui.tabs.explore.warnings.card import WarningsCard

        card = WarningsCard(self._state.worker, self.session, self.inputs.badge, self.editor)
        card.close_asked.connect(self.shows_warnings.toggle)
        self._lower_column.insertWidget(0, card)
        return card

    @cached_property
    def slides(self) -> Slides:
        from explorer.gui.tabs.explore.slide.slides import Slides

        slides = Slides(
            self._state, self.session, self.inputs, self.views, self.inspector, self.page
        )
        self._layout.addWidget(slides.view)
        return slides

    def _connect(self) -> None:
        for signal in (self.inputs.turned, self.views.turned, self.inspector.arranged):
            signal.connect(self.view_changed)
        self.inspector.opened.toggled.connect(self._reopen.setHidden)
        self.inspector.enlarged.toggled.connect(self._share_width)
        self.inputs.badge.clicked.connect(self.shows_warnings.toggle)
        self.shows_warnings.toggled.connect(self._show_warnings)
        self._export_menu = self.commands.menu.addMenu(_("E&xport"))
        self._export_menu.aboutToShow.connect(self._fill_export_menu)
        self._state.input_opened.connect(self._open_input)
        self._state.comparison_asked.connect(self.show_compared)
        for opened in (self._state.text_opened, self._state.text_file_opened):
            opened.connect(lambda: self.inputs.show_panel(TEXT))

    def _open_input(self, key: str, written: str) -> None:
        from explorer.gui.tabs.explore.chat_input import ChatInput
        from explorer.gui.tabs.explore.ids.input import IdsInput

        self.session.colourings[key] = MASK
        if isinstance(panel := self.inputs.show_panel(key), ChatInput | IdsInput):
            panel.take(written)

    def _keep_settings(self) -> None:
        settings, colourings = self._state.settings, self.session.colourings

        def colour(stored: dict[str, Any]) -> None:
            colourings.update({key: str(stored[key]) for key in colourings.keys() & stored})

        settings.keep("han_forms", lambda: theme.han_forms, theme.set_han_forms)
        settings.keep("explore/colourings", colourings.copy, colour)
        settings.keep_widgets(
            "explore",
            input=self.inputs.bar,
            view=self.views.bar,
            inspector=self.inspector.opened,
            enlarged=self.inspector.enlarged,
            warnings=self.shows_warnings,
        )

    def _share_width(self, enlarged: bool) -> None:
        self.page.setSizes(_ENLARGED if enlarged else _USUAL)

    def _show_warnings(self, shown: bool) -> None:
        self.warnings.setVisible(shown)
        if self.isVisible():
            (self.warnings if shown else self.inputs).setFocus()

    def _fill_export_menu(self) -> None:
        from explorer.gui.export.menu import fill

        fill(self._export_menu, self._state, self.exports())
