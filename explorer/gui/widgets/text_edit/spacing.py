"""What QPlainTextEdit has no setting for: room between lines, right-to-left text at the right."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QTextBlock
from PySide6.QtWidgets import QPlainTextDocumentLayout

LEADING = 0.3  # of the font's size, above each line


class SpacedLayout(QPlainTextDocumentLayout):
    """Qt lays a block out when asked for its size, and takes all else from where its lines are."""

    def blockBoundingRect(self, block: QTextBlock) -> QRectF:
        rect = super().blockBoundingRect(block)
        if (
            not block.isValid()
            or not (layout := block.layout()).lineCount()
            or layout.lineAt(0).y()
        ):
            return rect
        leading = max(1, round(LEADING * self.document().defaultFont().pixelSize()))
        centred = self.document().defaultTextOption().alignment() & Qt.AlignmentFlag.AlignHCenter
        backwards = block.textDirection() == Qt.LayoutDirection.RightToLeft and not centred
        for number in range(layout.lineCount()):
            line = layout.lineAt(number)
            slack = max(0, line.width() - line.naturalTextWidth()) if backwards else 0
            line.setPosition(QPointF(line.x() + slack, line.y() + leading * (number + 1)))
        return super().blockBoundingRect(block)
