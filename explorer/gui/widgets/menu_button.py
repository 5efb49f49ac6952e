"""A button whose menu is filled each time it opens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton


def menu_button(text: str, fill: Callable[[QMenu], object], role: str = "") -> QPushButton:
    """Roles: primary, quiet."""
    made = QPushButton(text)
    made.setProperty("role", role)
    made.setProperty("hasMenu", True)
    menu = QMenu(made)
    menu.setToolTipsVisible(True)
    menu.aboutToShow.connect(partial(empty, menu))
    menu.aboutToShow.connect(partial(fill, menu))
    made.setMenu(menu)
    return made


def empty(menu: QMenu) -> None:
    """`clear` alone would keep the submenus alive."""
    for old in menu.findChildren(QMenu):
        old.deleteLater()
    menu.clear()
