"""The same commands for every picture and list, in the Export menus and in its context menu."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QMenu, QWidget

from explorer.errors import ExplorerError
from explorer.gui.export.delivery import copy_picture, copy_slide, save_picture, save_slide
from explorer.gui.export.exportable import Exportable
from explorer.gui.state import State
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.menu_button import empty
from explorer.translation import _


def fill(menu: QMenu, state: State, subjects: list[Exportable]) -> None:
    """Lists the commands of one visible subject, or a submenu for each of several."""
    empty(menu)
    subjects = [each for each in subjects if each.widget.isVisible()]
    for subject in subjects:
        is_nested = len(subjects) > 1 and subject.title
        _add_commands(menu.addMenu(subject.title) if is_nested else menu, state, subject)


def pop_up(
    window: QWidget, state: State, subjects: list[Exportable], event: QContextMenuEvent
) -> None:
    """The context menu of the picture under the pointer, or of the one that has the focus."""
    by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
    target = window.focusWidget() if by_key else window.childAt(event.pos())
    under = [each for each in subjects if target and each.widget.isAncestorOf(target)]
    if under:
        menu = QMenu(window)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill(menu, state, under)
        menu.popup(event.globalPos())


def run(state: State, command: Callable[[], object]) -> None:
    try:
        command()
    except ExplorerError as error:
        state.show_error(error)


def _add_commands(menu: QMenu, state: State, subject: Exportable) -> None:
    copying = {
        _("&Copy as PNG"): partial(copy_picture, state, subject, "PNG"),
        _("C&opy as SVG"): partial(copy_picture, state, subject, "SVG"),
        _("Copy for a s&lide"): partial(copy_slide, state, subject),
    }
    saving = {
        _("Save as &PNG…"): partial(save_picture, state, subject, "PNG"),
        _("Save as &SVG…"): partial(save_picture, state, subject, "SVG"),
        _("Save for a sl&ide…"): partial(save_slide, state, subject),
    }
    for group in (subject.more, copying, saving) if subject.picture else (subject.more,):
        for title, command in group.items():
            menu.addAction(action(menu, title, partial(run, state, command)))
        menu.addSeparator()
