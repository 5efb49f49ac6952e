"""The header's chips, one for each compared vocabulary. A click stops comparing with it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from explorer.gui.state import State
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import button, literal, tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.translation import _

_MOST_CHIPS = 3
_NAMES_WIDTH = 240  # pixels for all of them together


class ComparedChips(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._vocabularies = state.vocabularies
        self.chips: list[QPushButton] = [
            button("", partial(self._remove, place), "chip") for place in range(_MOST_CHIPS)
        ]
        self.more = menu_button("", self._list_more, "chip")
        row_in(self, *self.chips, self.more).setSpacing(4)
        state.vocabularies.compared_changed.connect(self._show)
        self._show()

    def _show(self) -> None:
        names = [each.tokenizer.name for each in self._vocabularies.compared]
        room = _NAMES_WIDTH // max(1, min(len(names), _MOST_CHIPS + 1))
        for chip, name in zip(self.chips, names, strict=False):
            short = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, room)
            chip.setText(literal(f"{short} ✕"))
            chip.setAccessibleName(_("Stop comparing with {name}").format(name=name))
            chip.setToolTip(tooltip(chip.accessibleName()))
        for place, chip in enumerate(self.chips):
            chip.setVisible(place < len(names))
        self.more.setText(_("{count:,} more").format(count=len(names) - _MOST_CHIPS))
        self.more.setVisible(len(names) > _MOST_CHIPS)

    def _list_more(self, menu: QMenu) -> None:
        for place, each in list(enumerate(self._vocabularies.compared))[_MOST_CHIPS:]:
            title = _("Stop comparing with {name}").format(name=literal(each.tokenizer.name))
            menu.addAction(action(menu, title, partial(self._remove, place)))

    def _remove(self, place: int) -> None:
        self._vocabularies.remove(self._vocabularies.compared[place].tokenizer)
