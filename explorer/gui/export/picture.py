"""Anything that can be painted, as a PNG or an SVG cropped to its content."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from PySide6.QtCore import QBuffer, QMargins, QPoint, QRect, QRectF, QSize, QSizeF, Qt
from PySide6.QtGui import QFontMetricsF, QImage, QPainter, QRegion
from PySide6.QtWidgets import QWidget

from explorer.gui.export.svg import Outlines
from explorer.gui.theme import theme, ui_font
from explorer.progress import report
from explorer.translation import N_, _

T = TypeVar("T")
DRAWING = N_("Drawing the picture")
_SCALE = 2  # sharp on a slide
_MOST_PIXELS, _LONGEST_SIDE = 50e6, 32_000
_MARGIN = 16
_NARROWEST_CAPTION = 520
SLIDE = QSize(1920, 1080)
_LARGEST_ON_SLIDE = 5  # times the size on screen


@dataclass(frozen=True)
class Picture:
    size: QSizeF
    paint: Callable[[QPainter], object]
    note: str = ""  # what the user must be told, such as that a limit was reached

    @classmethod
    def of(cls, widget: QWidget) -> Picture:
        """The widget at its present size. It need not be on screen."""
        theme.style(widget.window())
        flags = QWidget.RenderFlag.DrawChildren
        return cls(
            QSizeF(widget.size()),
            lambda painter: QWidget.render(widget, painter, QPoint(), QRegion(), flags),
        )

    def captioned(self, caption: str, note: str = "") -> Picture:
        """With a line above it, so that the picture says what it is wherever it ends up."""
        text, font = f"{caption}\n{note}".strip(), ui_font(12)
        flags = int(Qt.TextFlag.TextWordWrap)
        room = QRectF(0, 0, max(self.size.width(), _NARROWEST_CAPTION), 1000)
        top = round(QFontMetricsF(font).boundingRect(room, flags, text).height()) + 10

        def paint(painter: QPainter) -> None:
            painter.save()
            painter.setFont(font)
            painter.setPen(theme.colors.muted)
            painter.drawText(room, flags, text)
            painter.restore()
            painter.translate(0, top)
            self.paint(painter)

        return Picture(QSizeF(room.width(), top + self.size.height()), paint, note)

    def image(self, scale: float) -> QImage:
        """Uncropped, with a margin."""
        report(_(DRAWING))
        image = QImage((self._page() * scale).toSize(), QImage.Format.Format_RGB32)
        image.fill(theme.colors.card)
        with QPainter(image) as painter:
            painter.scale(scale, scale)
            self._paint_page(painter)
        return image

    def cropped_image(self) -> QImage:
        scale = self._fitting()
        image = self.image(scale)
        box = _content(image, scale)
        report(_(DRAWING), 1, 1)
        return image.copy(box)

    def slide_image(self) -> QImage:
        """The content, as large as fits, in the middle of a full HD slide."""
        box = self._content_box()
        scale = min(SLIDE.width() / box.width(), SLIDE.height() / box.height(), _LARGEST_ON_SLIDE)
        image = QImage(SLIDE, QImage.Format.Format_RGB32)
        image.fill(theme.colors.card)
        with QPainter(image) as painter:
            painter.translate(QRectF(image.rect()).center())
            painter.scale(scale, scale)
            painter.translate(-box.center())
            self._paint_page(painter)
        return image

    def svg(self) -> bytes:
        drawing = Outlines(self._content_box())
        with QPainter(drawing) as painter:
            painter.fillRect(drawing.box, theme.colors.card)
            self._paint_page(painter)
        report(_(DRAWING), 1, 1)
        return drawing.data()

    def _content_box(self) -> QRectF:
        scale = self._fitting()
        box = _content(self.image(scale), scale).toRectF()
        return QRectF(box.topLeft() / scale, box.size() / scale)

    def _page(self) -> QSizeF:
        return self.size + QSizeF(4 * _MARGIN, 4 * _MARGIN)

    def _paint_page(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.setFont(ui_font())
        painter.translate(2 * _MARGIN, 2 * _MARGIN)
        self.paint(painter)

    def _fitting(self) -> float:
        width, height = self._page().width(), self._page().height()
        by_area: float = (_MOST_PIXELS / width / height) ** 0.5
        return min(_SCALE, by_area, _LONGEST_SIDE / max(width, height))


def in_turn(lines: Sequence[T]) -> Iterator[T]:
    """For a long picture, between whose lines the window answers and shows the progress."""
    for number, line in enumerate(lines):
        report(_(DRAWING), number, len(lines))
        yield line


def png(image: QImage) -> bytes:
    """This may run on any thread."""
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]  # the stubs ask for bytes
    return bytes(buffer.data().data())


def _content(image: QImage, scale: float) -> QRect:
    """All that differs from the corner, and a margin."""
    pixels = np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1)
    inked = pixels != pixels[0, 0]
    xs, ys = np.flatnonzero(inked.any(axis=0)), np.flatnonzero(inked.any(axis=1))
    if not len(xs):
        return image.rect()
    box = QRect(QPoint(int(xs[0]), int(ys[0])), QPoint(int(xs[-1]), int(ys[-1])))
    return box.marginsAdded(QMargins() + round(_MARGIN * scale)) & image.rect()
