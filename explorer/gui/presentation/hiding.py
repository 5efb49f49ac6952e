"""Hides widgets for a while."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QByteArray, QEvent, QObject
from PySide6.QtWidgets import QSplitter, QWidget


class HiddenWidgets(QObject):
    """A widget that its owner shows meanwhile stays hidden until the curtain opens."""

    def __init__(self) -> None:
        super().__init__()
        self._wanted: dict[QObject, bool] = {}  # whether each would be visible
        self._layouts: dict[QSplitter, QByteArray] = {}  # Qt collapses a pane that was hidden

    def cover(self, widgets: Iterable[QWidget]) -> None:
        for widget in widgets:
            if isinstance(splitter := widget.parentWidget(), QSplitter):
                self.remember(splitter)
            if widget not in self._wanted:
                self._wanted[widget] = not widget.isHidden()
                widget.hide()
                widget.installEventFilter(self)

    def remember(self, splitter: QSplitter) -> None:
        """Its sizes and its direction come back when the curtain opens."""
        self._layouts.setdefault(splitter, splitter.saveState())

    def open(self) -> None:
        covered, self._wanted = self._wanted, {}
        for widget, wanted in covered.items():
            widget.removeEventFilter(self)
            widget.setProperty("visible", wanted)
        while self._layouts:
            splitter, layout = self._layouts.popitem()
            splitter.restoreState(layout)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShowToParent:
            self._wanted[watched] = True
            watched.setProperty("visible", False)
        return False


def beside(kept: list[QWidget]) -> Iterator[QWidget]:
    """The panes that share a splitter with the kept widgets, and hold none of them."""
    for widget in kept:
        parent = widget.parentWidget()
        while parent is not None:
            if isinstance(parent, QSplitter):
                for pane in filter(None, map(parent.widget, range(parent.count()))):
                    if not any(pane is each or pane.isAncestorOf(each) for each in kept):
                        yield pane
            parent = parent.parentWidget()
