"""A button whose menu is filled each time it opens."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QPushButton


def menu_button(text: str, fill: Callable[[QMenu], object]) -> QPushButton:
    made = QPushButton(text)
    made.setStyleSheet("QPushButton { padding-right: 24px; }")
    menu = QMenu(made)
    menu.aboutToShow.connect(menu.clear)
    menu.aboutToShow.connect(partial(fill, menu))
    made.setMenu(menu)
    return made
