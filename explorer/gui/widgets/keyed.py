"""Controls whose choices have a stable key beside the title that the user reads."""

from collections.abc import Mapping

from PySide6.QtCore import Signal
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
