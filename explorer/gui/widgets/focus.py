"""Where the Tab key goes, and a ring that shows it on views that have no border."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractScrollArea, QGraphicsView, QPlainTextEdit, QWidget

from explorer.gui.theme import theme


def move_focus(window: QWidget, forwards: bool) -> bool:
    """False if the focus is not on one of the window's stops."""
    stops, focus = list(_stops(window)), window.focusWidget()
    if focus not in stops:
        return False
    focus_by_key(stops[(stops.index(focus) + (1 if forwards else -1)) % len(stops)])
    return True


def focus_by_key(widget: QWidget) -> None:
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    view = widget.window().focusWidget()
    shows_it_itself = isinstance(view, QPlainTextEdit | QGraphicsView)
    if isinstance(view, QAbstractScrollArea) and view.hasFocus() and not shows_it_itself:
        FocusRing(view)


def _stops(parent: QWidget) -> Iterator[QWidget]:
    """Qt's own order jumps to a part's focus proxy, past every control that comes before it."""
    children = parent.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    usable = [each for each in children if each.isVisible() and each.isEnabled()]
    for child in _as_read([each for each in usable if not each.isWindow()]):
        if child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy():
            yield child
        yield from _stops(child)


def _as_read(siblings: list[QWidget]) -> list[QWidget]:
    """Row by row, from the left. Widgets that overlap in height share a row."""
    rows: list[list[QWidget]] = []
    for widget in sorted(siblings, key=QWidget.y):
        if not rows or all(each.geometry().bottom() < widget.y() for each in rows[-1]):
            rows.append([])
        rows[-1].append(widget)
    return [widget for row in rows for widget in sorted(row, key=QWidget.x)]


class FocusRing(QWidget):
    """Lies over a view until it loses the focus."""

    def __init__(self, view: QWidget) -> None:
        super().__init__(view)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.resize(view.size())
        view.installEventFilter(self)
        self.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.hide()
            self.deleteLater()
        elif event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.resize(watched.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(theme.colors.accent, 1))
        painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
