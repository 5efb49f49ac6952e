"""Controls whose choices have a stable key beside the title that the user reads."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QActionGroup
from PySide6.QtWidgets import QComboBox, QTabBar


class KeyedTabBar(QTabBar):
    turned = Signal(object)  # the key now shown

    def __init__(self, name: str, titles: Mapping[str, str]) -> None:
        super().__init__(drawBase=False, expanding=False)
        self.setAccessibleName(name)
        self.keys = list(titles)
        for title in titles.values():
            self.addTab(title)
        self.currentChanged.connect(self._announce)

    @property
    def key(self) -> str:
        return self.keys[self.currentIndex()]

    def turn_to(self, key: str) -> None:
        self.setCurrentIndex(self.keys.index(key))

    def _announce(self) -> None:
        self.turned.emit(self.key)


class KeyedActions(QActionGroup):
    """Entries of a menu, of which one is ticked."""

    turned = Signal(object)  # the key now chosen

    def __init__(self, parent: QObject, titles: Mapping[str, str]) -> None:
        super().__init__(parent)
        for key, title in titles.items():
            each = self.addAction(title)
            each.setCheckable(True)
            each.setData(key)
        self.actions()[0].setChecked(True)
        self.triggered.connect(self._announce)

    @property
    def key(self) -> str:
        return str(self.checkedAction().data())

    def check(self, key: str) -> None:
        """Without `turned`."""
        for each in self.actions():
            if each.data() == key:
                each.setChecked(True)

    def turn_to(self, key: str) -> None:
        self.check(key)
        self._announce()

    def _announce(self) -> None:
        self.turned.emit(self.key)


def keyed_combo(name: str, titles: Mapping[str, str]) -> QComboBox:
    """Its `currentData()` is the key."""
    combo = QComboBox()
    combo.setAccessibleName(name)
    for key, title in titles.items():
        combo.addItem(title, key)
    return combo


def choose(combo: QComboBox, key: str) -> None:
    if (index := combo.findData(key)) >= 0:
        combo.setCurrentIndex(index)
