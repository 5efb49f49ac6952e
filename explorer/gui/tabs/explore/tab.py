"""Lays out the Explore tab."""

from __future__ import annotations

from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLayout, QMenu, QPushButton, QVBoxLayout, QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.commands import Commands
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.han_menu import han_menu
from explorer.gui.tabs.explore.inspector import Inspector
from explorer.gui.tabs.explore.panels import COMPARE, EXPLAIN, TOKENS, ExplorePanels
from explorer.gui.tabs.explore.ribbon import Ribbon
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_card import BANDS, TILES, TextCard
from explorer.gui.tabs.explore.token_table import TokenTable
from explorer.gui.tabs.export_button import export_button
from explorer.gui.tabs.tab import MenuEntries, Restore, Slide, Tab
from explorer.gui.theme import theme
from explorer.gui.widgets.actions import Keys, action
from explorer.gui.widgets.card import Card, splitter
from explorer.gui.widgets.labels import tooltip
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.gui.export.exportable import Exportable
    from explorer.gui.tabs.explore.slide.slides import Slides
    from explorer.tours.figures import Reading
    from explorer.tours.tour import Step, Tour


# The heights of the text, the ribbon and the panels: by the look, and whether the table is shown.
_SIZES = {
    (BANDS, True): [12000, 1000, 7000],
    (BANDS, False): [6000, 0, 10000],
    (TILES, True): [15000, 0, 4500],
    (TILES, False): [8500, 0, 10000],
}


class ExploreTab(Tab):
    editor: Editor

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.session = Session(state)
        self.text = TextCard(state, self.session)
        self.editor = self.text.editor
        self.ribbon = Ribbon(self.session)
        self.inspector = Inspector(state, self.session)
        self.commands = Commands(self, state, self.session, self.editor)
        self.table = self._token_table()
        self.panels = ExplorePanels(state, self.session, self.text, self.table)
        self.text.controls.append(export_button(state, self.text, self.exports))
        self.text.header.addWidget(self.text.controls[-1])
        self._panel_export = export_button(state, self.panels, self.exports)
        self.panels.header.addWidget(self._panel_export)
        self._panel_export.hide()
        self.text.controls.append(self._panel_export)
        self._bytes = self._bytes_card()
        self.column = left = splitter(
            Qt.Orientation.Vertical, (self.text, 12), (self._bytes, 1), (self.panels, 7)
        )
        left.setCollapsible(1, True)
        self._arrangement = self._wanted_arrangement()
        self._sizes = dict(_SIZES)
        self._layout = layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        self._page = splitter(Qt.Orientation.Horizontal, (left, 73), (self.inspector, 27))
        layout.addWidget(self._page)
        self.setFocusProxy(self.editor)

        self.panels.turned.connect(self._turned)
        self.text.look.turned.connect(self._turned)
        self.inspector.replay_asked.connect(lambda: self.panels.show_explain().replay())
        self.commands.menu.addSeparator()
        self._export_menu = self.commands.menu.addMenu(_("E&xport"))
        self._export_menu.aboutToShow.connect(self._fill_export_menu)
        state.text_opened.connect(self._open_text)
        state.switches_asked.connect(self._set_switches)
        state.comparison_asked.connect(self.show_compared)
        state.text_file_opened.connect(self.text.file.open)
        state.settings.keep(
            "explore/text_size", lambda: self.editor.font().pixelSize(), self.editor.set_size
        )
        state.settings.keep("han_forms", lambda: theme.han_forms, theme.set_han_forms)
        state.settings.keep_widgets(
            "explore",
            parse_special=self.text.parse_special,
            add_special=self.text.add_special,
            panel=self.panels.bar,
            look=self.text.look,
        )

    def show_panel(self, key: str) -> QWidget:
        self._state.show_explore()
        panel = self.panels.show_panel(key)
        panel.setFocus()
        return panel

    def exports(self) -> list[Exportable]:
        from explorer.gui.tabs.explore.exports import exports

        return exports(self._state, self.session, self.text, self.ribbon, self.panels)

    def slide(self, view: str = "") -> Slide:
        return self.slides.of(view, self.column)

    def show_step(self, step: Step, tour: Tour, afresh: bool) -> None:
        self.slides.show_step(step, tour)

    def read_step(self, step: Step, reading: Reading) -> Reading | None:
        return self.slides.read_step(step, reading)

    def snapshot(self) -> Restore:
        return self.slides.snapshot()

    def snapshot_layout(self) -> Restore:
        text_size = self.editor.font().pixelSize()
        sizes = self._sizes | {self._arrangement: self.column.sizes()}

        def restore() -> None:
            self.editor.set_size(text_size)
            self._sizes = sizes
            self.column.setSizes(self._sizes[self._arrangement])

        return restore

    def show_compared(self) -> bool:
        self.panels.show_compare()
        return True

    def menu_entries(self) -> MenuEntries:
        panels = [
            action(self, title, partial(self.show_panel, key), f"Alt+{number}")
            for number, (key, title) in enumerate(self.panels.titles.items(), 1)
        ]
        save = action(self, _("&Save text as…"), self.text.file.save, Keys.Save)
        looks = [
            action(self, _("Switch &bands and tiles"), self._switch_look, "Ctrl+T"),
            han_menu(self),
        ]
        commands = self.commands
        view = [panels, commands.stepping, commands.zooming, looks]
        return MenuEntries([save], commands.copying, view)

    def showEvent(self, event: QShowEvent) -> None:
        self.commands.set_enabled(True)

    def hideEvent(self, event: QHideEvent) -> None:
        self.commands.set_enabled(False)

    @cached_property
    def slides(self) -> Slides:
        from explorer.gui.tabs.explore.slide.slides import Slides

        slides = Slides(self._state, self.session, self.text, self.panels, self._page)
        self._layout.addWidget(slides.view)
        return slides

    def _open_text(self, text: str) -> None:
        if self.editor.replace_all(text):
            self.text.file.hide()

    def _set_switches(self, parse_special: bool, add_special: bool) -> None:
        self.text.parse_special.setChecked(parse_special)
        self.text.add_special.setChecked(add_special)

    def _fill_export_menu(self) -> None:
        from explorer.gui.export.menu import fill

        own = [
            each
            for each in self.exports()
            if self.text.isAncestorOf(each.widget) and each.widget.isVisible()
        ]
        fill(self._export_menu, self._state, own)

    def _bytes_card(self) -> Card:
        card = Card(_("Bytes around the cursor"))
        card.body.addWidget(self.ribbon)
        card.body.setVerticalSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        return card

    def _token_table(self) -> TokenTable:
        copy = QPushButton(_("Copy"))
        copy.setObjectName("copyTokens")
        copy.setProperty("role", "quiet")
        copy.setToolTip(tooltip(_("Copy the tokens of the selected text, or all of them.")))
        menu = QMenu(copy)
        menu.addActions(self.commands.copying)
        copy.setMenu(menu)
        table = TokenTable(self.session)
        table.addActions(self.commands.copying)
        table.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        table.tools = copy
        return table

    def _switch_look(self) -> None:
        self._state.show_explore()
        self.text.look.turn_to(TILES if self.text.look.key == BANDS else BANDS)

    def _wanted_arrangement(self) -> tuple[str, bool]:
        return self.text.look.key, self.panels.current == TOKENS

    def _turned(self) -> None:
        """Tiles, and the panels other than the table, need height: they take the ribbon's."""
        wanted = self._wanted_arrangement()
        if wanted != self._arrangement:
            if self.isVisible():
                self._sizes[self._arrangement] = self.column.sizes()
            self._arrangement = wanted
            self._bytes.setVisible(wanted == (BANDS, True))
            self.text.set_compact(self.panels.current != TOKENS)
            self.column.setSizes(self._sizes[wanted])
        self.panels.header.removeWidget(self._panel_export)  # to stand after a new panel's tools
        self.panels.header.addWidget(self._panel_export)
        self._panel_export.setVisible(self.panels.current in (EXPLAIN, COMPARE))
        self.inspector.set_explained(self.panels.current == EXPLAIN)
        self.view_changed.emit()
