"""The menu bar."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QApplication, QMainWindow, QMenu, QWidget

from explorer.gui.settings import StoredSettings
from explorer.gui.shell import help as help_dialogs
from explorer.gui.shell.autosave import Autosave
from explorer.gui.shell.opener import Opener
from explorer.gui.shell.stored_texts import add_stored_texts
from explorer.gui.state import EXPLORE, State
from explorer.gui.tabs.tab_set import TABS, TabSet
from explorer.gui.theme import Mode, theme
from explorer.gui.widgets.actions import action, editing_actions
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.focus import focus_by_key
from explorer.gui.widgets.keyed import KeyedActions
from explorer.translation import N_, _

if TYPE_CHECKING:
    from explorer.gui.export.exportable import Exportable

Keys = QKeySequence.StandardKey
_MODES: dict[Mode, str] = {"system": N_("As the system"), "light": N_("Light"), "dark": N_("Dark")}


def add_menus(
    window: QMainWindow,
    state: State,
    tabs: TabSet,
    opener: Opener,
    autosave: Autosave,
    tours: QMenu,
    languages: QMenu,
    exports: Callable[[], list[Exportable]],
) -> None:
    explore = tabs.built[EXPLORE]
    entries = explore.menu_entries()

    def target(method: str) -> QWidget | None:
        focus = QApplication.focusWidget()
        return focus if hasattr(focus, method) or not explore.isVisible() else explore.editor

    file = window.menuBar().addMenu(_("&File"))
    file.addAction(action(file, _("&Open…"), opener.choose, Keys.Open))
    file.addAction(action(file, _("Open as &text…"), opener.choose_text))
    file.addAction(
        action(file, _("Open as &vocabulary…"), opener.choose_vocabulary, "Ctrl+Shift+O")
    )
    file.addActions(entries.file)
    _add_exports(file, state, exports)
    file.addSeparator()
    add_stored_texts(file, state, autosave)
    file.addSeparator()
    leave = action(file, _("&Quit"), window.close, "Ctrl+Q")
    leave.setMenuRole(QAction.MenuRole.QuitRole)  # or macOS goes by the English word
    file.addAction(leave)

    edit = window.menuBar().addMenu(_("&Edit"))
    edit.addActions(editing_actions(edit, target))
    edit.addSeparator()
    edit.addActions(entries.edit)

    view = window.menuBar().addMenu(_("&View"))
    for number, (key, kind) in enumerate(TABS.items(), 1):
        view.addAction(action(view, _(kind.title), partial(tabs.show_tab, key), f"Ctrl+{number}"))
    view.addAction(action(view, _("Next panel"), partial(_focus_next_card, window), "F6"))
    for group in entries.view:
        view.addSeparator()
        view.addActions(group)
    view.addSeparator()
    _add_modes(view.addMenu(_("&Appearance")), state.settings)
    view.addMenu(languages)

    window.menuBar().addMenu(tours)

    help_menu = window.menuBar().addMenu(_("&Help"))
    for title, show, keys in (
        (_("&Where to look"), help_dialogs.show_where_to_look, ()),
        (_("&Keyboard shortcuts"), help_dialogs.show_shortcuts, ("F1",)),
        (_("Key to the &marks"), help_dialogs.show_key_to_marks, ()),
        (_("&Glossary"), help_dialogs.show_glossary, ()),
    ):
        help_menu.addAction(action(help_menu, title, partial(show, window), *keys))
    about = action(help_menu, _("&About"), partial(help_dialogs.show_about, window))
    about.setMenuRole(QAction.MenuRole.AboutRole)
    help_menu.addAction(about)


def _add_exports(parent: QMenu, state: State, exports: Callable[[], list[Exportable]]) -> None:
    def fill() -> None:
        from explorer.gui.export.menu import fill

        fill(menu, state, exports())

    menu = parent.addMenu(_("E&xport"))
    menu.aboutToShow.connect(fill)


def _add_modes(menu: QMenu, settings: StoredSettings) -> None:
    choices = KeyedActions(menu, {mode: _(title) for mode, title in _MODES.items()})
    choices.check(theme.mode)
    choices.turned.connect(theme.set_mode)
    menu.addActions(choices.actions())
    settings.keep("appearance", lambda: theme.mode, choices.turn_to)
    menu.addSeparator()
    still = menu.addAction(_("&Reduce motion"))
    still.setCheckable(True)
    still.toggled.connect(partial(setattr, theme, "reduced_motion"))
    settings.keep("reduced_motion", still.isChecked, still.setChecked)


def _focus_next_card(window: QWidget) -> None:
    """The way out of the editor, where Tab types a tab."""
    cards = [card for card in window.findChildren(Card) if card.isVisible()]

    def focused_card() -> Card | None:
        return next((card for card in cards if card.isAncestorOf(window.focusWidget())), None)

    start = focused_card()
    for _widget in window.findChildren(QWidget):
        window.focusNextChild()
        if focused_card() not in (start, None):
            break
    if (card := focused_card()) and card.focusProxy():
        focus_by_key(card)
