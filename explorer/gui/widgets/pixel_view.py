"""What the bar chart and the plots are drawn on."""

import pyqtgraph as pg
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QGraphicsView


class PixelView(pg.GraphicsView):  # type: ignore[misc]
    """A scene in pixels, which the mouse neither pans nor zooms."""

    def __init__(self, name: str) -> None:
        super().__init__(background=None)
        self.setAccessibleName(name)
        self.setInteractive(False)
        self.setAntialiasing(True)
        self.setCacheMode(QGraphicsView.CacheModeFlag.CacheNone)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.FullViewportUpdate)

    def place_items(self) -> None:
        """For the view's present size."""
        raise NotImplementedError

    def resizeEvent(self, event: QEvent | None) -> None:
        if event:  # pyqtgraph sends None while it is being built.
            QGraphicsView.resizeEvent(self, event)  # type: ignore[arg-type]
            self.place_items()
