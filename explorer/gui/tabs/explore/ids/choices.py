"""The controls that choose a list of the paste, and a sequence of that list."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from explorer.analysis.ids.listed import Listed
from explorer.analysis.ids.pasted import name_of
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.keyed import choose, keyed_combo
from explorer.translation import _


class Choices(QWidget):
    """Each control is shown only while there is something to choose."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.lists = keyed_combo(_("List to read"), {})
        self.lists.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.lists.setMaximumWidth(220)
        self.sequence = QSpinBox(minimum=0, value=1)
        self.sequence.setAccessibleName(_("Sequence to read and compare"))
        self.sequence.setSpecialValueText(_("All, joined"))
        self.lists.setProperty("role", "quiet")
        self.sequence.setProperty("role", "quiet")
        row_in(self, self.lists, self.sequence)
        self.lists.currentIndexChanged.connect(self._choose_list)
        self.sequence.valueChanged.connect(self.changed)

    @property
    def chosen(self) -> list[str]:
        """For `read_pasted`."""
        key = self.lists.currentData()
        return [key] if key else []

    def reset(self) -> None:
        with QSignalBlocker(self.lists):
            self.lists.setCurrentIndex(0)
        self._to_first_sequence()

    def offer(self, lists: Sequence[Listed], sequences: int, refused: bool = False) -> None:
        # Lists that share a label are one choice, whose rows the sequence box goes through.
        titles = {"": _("List: automatic")}
        titles |= {one.label or str(one.number): name_of(one) for one in lists}
        key = self.lists.currentData()
        with QSignalBlocker(self.lists), QSignalBlocker(self.sequence):
            if [self.lists.itemData(n) for n in range(self.lists.count())] != list(titles):
                self.lists.clear()
                for each, title in titles.items():
                    self.lists.addItem(title, each)
                choose(self.lists, key)
            if sequences:
                self.sequence.setMaximum(sequences)
            text = _("Sequence {number} of {count:,}").format(number="\0", count=sequences)
            before, after = text.split("\0")
            self.sequence.setPrefix(before)
            self.sequence.setSuffix(after)
        self.lists.setVisible(len(lists) > 1 or bool(lists and (refused or key)))
        self.sequence.setVisible(sequences > 1)

    def _choose_list(self) -> None:
        self._to_first_sequence()
        self.changed.emit()

    def _to_first_sequence(self) -> None:
        with QSignalBlocker(self.sequence):
            self.sequence.setValue(1)
