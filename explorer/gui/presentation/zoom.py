"""Shows live widgets enlarged, so that no view needs a large-type mode of its own."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QResizeEvent, QTransform
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QSizePolicy, QVBoxLayout, QWidget

from explorer.gui.theme import theme
from explorer.translation import _


class Zoom(QGraphicsView):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("zoom")
        self.setAccessibleName(_("The view on show"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self.setViewportUpdateMode(self.ViewportUpdateMode.FullViewportUpdate)
        # The flag keeps menus and dialogs in windows of their own.
        self._sheet = QWidget(None, Qt.WindowType.BypassGraphicsProxyWidget)
        theme.style(self._sheet)
        self._sheet.setMinimumSize(1, 1)  # or views that are not on show would claim room
        self._column = QVBoxLayout(self._sheet)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSizeConstraint(QVBoxLayout.SizeConstraint.SetNoConstraint)
        self.setScene(scene := QGraphicsScene(self))
        scene.addWidget(self._sheet)
        self._room = QSize(800, 400)

    @property
    def factor(self) -> float:
        return self.transform().m11()

    def hold(self, widget: QWidget) -> None:
        self._column.addWidget(widget)

    def fit(self, room: QSize) -> None:
        """Enlarge as far as leaves the content that much room, in its own pixels."""
        self._room = room
        factor = max(0.5, min(self.width() / room.width(), self.height() / room.height()))
        self._sheet.resize(int(self.width() / factor), int(self.height() / factor))
        self.setSceneRect(self._sheet.rect())
        self.setTransform(QTransform.fromScale(factor, factor))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.fit(self._room)
