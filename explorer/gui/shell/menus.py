"""The menu bar."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QActionGroup, QKeySequence
from PySide6.QtWidgets import QApplication, QMenu, QWidget

from explorer.gui.settings import StoredSettings
from explorer.gui.shell.help import show_about, show_shortcuts
from explorer.gui.shell.stored_texts import add_stored_texts
from explorer.gui.theme import Mode, theme
from explorer.gui.widgets.actions import action, editing_actions
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.focus import focus_by_key

if TYPE_CHECKING:
    from explorer.gui.shell.window import MainWindow

Keys = QKeySequence.StandardKey
_MODES: dict[str, Mode] = {"As the system": "system", "Light": "light", "Dark": "dark"}


def add_menus(window: MainWindow, tabs: list[str]) -> None:
    explore, opener = window.explore, window.opener

    def target(method: str) -> QWidget | None:
        focus = QApplication.focusWidget()
        return focus if hasattr(focus, method) or not explore.isVisible() else explore.editor

    file = window.menuBar().addMenu("&File")
    file.addAction(action(file, "&Open…", opener.choose, Keys.Open))
    file.addAction(action(file, "Open as &text…", opener.choose_text))
    file.addAction(action(file, "Open as &vocabulary…", opener.choose_vocabulary, "Ctrl+Shift+O"))
    file.addAction(action(file, "&Save text as…", explore.text.file.save, Keys.Save))
    _add_exports(file, window)
    explore.commands.menu.addSeparator()
    _add_exports(explore.commands.menu, window, explore.editor)
    file.addSeparator()
    add_stored_texts(file, window.state, window.autosave)
    file.addSeparator()
    file.addAction(action(file, "&Quit", window.close, "Ctrl+Q"))

    edit = window.menuBar().addMenu("&Edit")
    edit.addActions(editing_actions(edit, target))
    edit.addSeparator()
    edit.addActions(explore.commands.copying)

    view = window.menuBar().addMenu("&View")
    for number, title in enumerate(tabs, 1):
        view.addAction(action(view, title, partial(window.show_tab, title), f"Ctrl+{number}"))
    view.addSeparator()
    for number, title in enumerate(explore.panels.titles, 1):
        view.addAction(action(view, title, partial(window.show_panel, title), f"Alt+{number}"))
    view.addAction(action(view, "Next panel", partial(_focus_next_card, window), "F6"))
    for group in (explore.commands.stepping, explore.commands.zooming):
        view.addSeparator()
        view.addActions(group)
    view.addSeparator()
    _add_modes(view.addMenu("&Appearance"), window.state.settings)

    window.menuBar().addMenu(window.tours)

    help_menu = window.menuBar().addMenu("&Help")
    help_menu.addAction(
        action(help_menu, "&Keyboard shortcuts", partial(show_shortcuts, window), "F1")
    )
    help_menu.addAction(action(help_menu, "&About", partial(show_about, window)))


def _add_exports(parent: QMenu, window: MainWindow, only: QWidget | None = None) -> None:
    def fill() -> None:
        from explorer.gui.export.menu import fill, subjects_of

        subjects = [each for each in subjects_of(window) if only in (None, each.widget)]
        fill(menu, window.state, subjects)

    menu = parent.addMenu("E&xport")
    menu.aboutToShow.connect(fill)


def _add_modes(menu: QMenu, settings: StoredSettings) -> None:
    group = QActionGroup(menu)
    for title, mode in _MODES.items():
        choice = group.addAction(action(menu, title, partial(theme.set_mode, mode)))
        choice.setCheckable(True)
        choice.setChecked(mode == theme.mode)
        menu.addAction(choice)
    choices = dict(zip(_MODES.values(), group.actions(), strict=True))
    settings.keep("appearance", lambda: theme.mode, lambda mode: choices[mode].trigger())
    menu.addSeparator()
    still = menu.addAction("&Reduce motion")
    still.setCheckable(True)
    still.toggled.connect(partial(setattr, theme, "reduced_motion"))
    settings.keep("reduced_motion", still.isChecked, still.setChecked)


def _focus_next_card(window: QWidget) -> None:
    """The way out of the editor, where Tab types a tab."""
    cards = [card for card in window.findChildren(Card) if card.isVisible()]

    def focused_card() -> Card | None:
        return next((card for card in cards if card.isAncestorOf(window.focusWidget())), None)

    start = focused_card()
    for _ in window.findChildren(QWidget):
        window.focusNextChild()
        if focused_card() not in (start, None):
            break
    if (card := focused_card()) and card.focusProxy():
        focus_by_key(card)
