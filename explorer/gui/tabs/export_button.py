"""The Export button of a card or a tab."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from explorer.gui.state import State
from explorer.gui.widgets.menu_button import menu_button
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.gui.export.exportable import Exportable


def export_button(
    state: State, scope: QWidget, exports: Callable[[], list[Exportable]]
) -> QPushButton:
    """Of a tab's `exports`, it offers those that are on show within `scope`."""

    def fill_menu(menu: QMenu) -> None:
        from explorer.gui.export.menu import fill

        fill(menu, state, [each for each in exports() if scope.isAncestorOf(each.widget)])
        if menu.isEmpty():
            menu.addAction(_("There is nothing to export yet")).setEnabled(False)

    made = menu_button(_("Export"), fill_menu, "quiet")
    made.setObjectName("exportButton")
    return made
