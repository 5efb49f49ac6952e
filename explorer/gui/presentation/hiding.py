"""Hides or shows widgets for a while."""

from collections.abc import Iterable, Iterator

from PySide6.QtCore import QByteArray, QEvent, QObject
from PySide6.QtWidgets import QSplitter, QWidget

from explorer.gui.tabs.tab import Slide


class HiddenWidgets(QObject):
    """A widget that its owner shows meanwhile stays hidden until `restore`."""

    def __init__(self) -> None:
        super().__init__()
        self._wanted: dict[QObject, bool] = {}  # whether each would be visible
        self._shown: list[QWidget] = []
        self._layouts: dict[QSplitter, QByteArray] = {}  # Qt collapses a pane that was hidden

    def show(self, widgets: list[QWidget]) -> None:
        self._shown += widgets
        for widget in widgets:
            widget.show()

    def hide(self, widgets: Iterable[QWidget]) -> None:
        for widget in widgets:
            if isinstance(splitter := widget.parentWidget(), QSplitter):
                self._remember(splitter)
            if widget not in self._wanted:
                self._wanted[widget] = not widget.isHidden()
                widget.hide()
                widget.installEventFilter(self)

    def present(self, slide: Slide) -> None:
        """Leaves only what the slide shows when it fills the screen."""
        self._isolate(slide.kept)
        self.hide(slide.hidden)
        self.show(slide.shown)

    def _isolate(self, kept: list[QWidget]) -> None:
        """Hides the panes that share a splitter with the kept widgets, and hold none of them."""
        for splitter in {each for widget in kept for each in splitters_above(widget)}:
            self._remember(splitter)
            panes = filter(None, map(splitter.widget, range(splitter.count())))
            self.hide([pane for pane in panes if not any(map(pane.isAncestorOf, kept))])

    def _remember(self, splitter: QSplitter) -> None:
        """Its sizes and its direction come back with `restore`."""
        self._layouts.setdefault(splitter, splitter.saveState())

    def restore(self) -> None:
        while self._shown:
            self._shown.pop().hide()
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


def splitters_above(widget: QWidget) -> Iterator[QSplitter]:
    while parent := widget.parentWidget():
        if isinstance(widget := parent, QSplitter):
            yield widget
