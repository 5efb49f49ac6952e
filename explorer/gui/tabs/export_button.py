"""The button in a card's header that copies its picture for a slide. Its arrow offers the rest."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QToolButton

from explorer.gui.state import State
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import tooltip
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.gui.export.exportable import Exportable


class ExportButton(QToolButton):
    """It imports the exporting code only when it is used."""

    def __init__(self, state: State, card: Card, exports: Callable[[], list[Exportable]]) -> None:
        """Adds itself to the card. Of the tab's `exports` it offers those on show in the card."""
        super().__init__()
        self._state, self._card, self._exports = state, card, exports
        self.setObjectName("exportButton")
        self.setText(_("Copy picture"))
        self.setToolTip(tooltip(_("Copies this view at a slide's size. The arrow has other ways.")))
        self.setPopupMode(QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)
        self.clicked.connect(self._copy)
        card.header.addWidget(self)

    def _subjects(self) -> list[Exportable]:
        shown = (each for each in self._exports() if each.widget.isVisible())
        return [each for each in shown if self._card.isAncestorOf(each.widget)]

    def _copy(self) -> None:
        from explorer.gui.export.delivery import copy_slide
        from explorer.gui.export.menu import run

        if subjects := self._subjects():
            run(self._state, partial(copy_slide, self._state, subjects[0]))
        else:
            self._state.show_message(_("This view has no picture to copy yet."))

    def _fill(self) -> None:
        from explorer.gui.export.menu import fill

        fill(self._menu, self._state, self._subjects())
