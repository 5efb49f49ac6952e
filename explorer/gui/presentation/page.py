"""A slide with its title and caption, as a picture or as a page of a handout."""

from functools import reduce

from PySide6.QtCore import QPoint, QRect, QRectF, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from explorer.gui.export.picture import Picture
from explorer.gui.presentation.bar import in_two_lines
from explorer.gui.tabs.tab import Slide
from explorer.gui.theme import theme, ui_font

PAGE = QSizeF(1280, 720)
VIEW = QRectF(32, 84, 1216, 502)
_TITLE, _CAPTION, _PLACE = (
    QRectF(36, 16, 1208, 60),
    QRectF(56, 594, 1168, 90),
    QRectF(36, 686, 1208, 24),
)
_Align = Qt.AlignmentFlag


def page(tab: QWidget, slide: Slide, title: str, caption: str, place: str) -> Picture:
    """Of the tab, it has the part that the slide keeps."""
    boxes = (QRect(each.mapTo(tab, QPoint()), each.size()) for each in slide.kept)
    box = reduce(QRect.united, boxes)

    def paint(painter: QPainter) -> None:
        colors = theme.colors
        painter.setPen(colors.accent)
        _write(painter, _TITLE, title, 36, _Align.AlignLeft, bold=True)
        painter.setPen(colors.muted)
        _write(painter, _PLACE, place, 14, _Align.AlignRight)
        painter.setPen(colors.text)
        _write(painter, _CAPTION, caption, 24, _Align.AlignHCenter)
        scale = min(VIEW.width() / box.width(), VIEW.height() / box.height())
        painter.translate(VIEW.center())
        painter.scale(scale, scale)
        painter.translate(-box.width() / 2, -box.height() / 2)
        tab.render(painter, QPoint(), QRegion(box), QWidget.RenderFlag.DrawChildren)

    return Picture(PAGE, paint)


def _write(
    painter: QPainter, box: QRectF, text: str, largest: int, align: _Align, bold: bool = False
) -> None:
    """Wrapped, and set smaller if it would not fit."""
    flags = align | _Align.AlignVCenter | Qt.TextFlag.TextWordWrap
    for size in range(largest, 7, -1):
        painter.setFont(ui_font(size, bold))
        if QFontMetricsF(painter.font()).boundingRect(box, flags, text).height() <= box.height():
            break
    broken = in_two_lines(text, painter.fontMetrics().horizontalAdvance, int(box.width()))
    painter.drawText(box, flags, broken)
