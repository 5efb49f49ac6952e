"""Lists the warnings on the text, shows each one's place, and fixes them."""

from PySide6.QtCore import QModelIndex, QRectF, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QPainter, QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QVBoxLayout,
    QWidget,
)

from explorer.analysis.warnings.finding import Loss, fix_all, saving
from explorer.engine.document import Edit
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.warnings.scanner import WarningScanner
from explorer.gui.tabs.explore.warnings.table import FIX, WarningsModel
from explorer.gui.theme import theme
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.table import Index, Table
from explorer.gui.widgets.tiles import paint_text, paint_tile
from explorer.gui.worker import Job, Worker
from explorer.translation import N_, _, ngettext

LOOKED_FOR = N_(
    "The text has no stray zero-width or bidi characters, unusual spaces, decomposed forms, "
    "compatibility characters, look-alike letters, Windows line endings, doubled BOS or trailing "
    "space, and normalization loses nothing."
)


class _FixButtons(QStyledItemDelegate):
    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        box = QRectF(option.rect).adjusted(6, 2, -4, -2)
        painter.save()
        paint_tile(painter, box)
        paint_text(painter, box.adjusted(4, 0, -4, 0), index.data(), theme.colors.accent)
        painter.restore()


class WarningsPanel(QWidget):
    def __init__(self, worker: Worker, scanner: WarningScanner, editor: Editor) -> None:
        super().__init__()
        self._scanner, self._editor = scanner, editor
        self._job = Job(worker, self)
        self._all: Edit | None = None
        self.summary = Label(role="strong")
        self.explanation = Label(_(LOOKED_FOR), "muted", wrap=True)
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.fix_all = button(_("Fix all"), self._fix_all)
        self._model = WarningsModel(worker)
        self.table = Table(self._model, _("Warnings"))
        self.table.setItemDelegateForColumn(FIX, _FixButtons(self))
        heading, column = QHBoxLayout(), QVBoxLayout(self)
        heading.addWidget(self.summary, 1)
        heading.addWidget(self.fix_all)
        column.setContentsMargins(0, 4, 0, 0)
        column.addLayout(heading)
        column.addWidget(self.explanation, 1)
        column.addWidget(self.table, 1)
        self.setFocusProxy(self.table)
        self.table.clicked.connect(self._click)
        self.table.selectionModel().currentRowChanged.connect(self._step)
        scanner.scanned.connect(self._show)

    def fix(self, row: int) -> None:
        if self._scanner.current and 0 <= row < len(self._scanner.findings):
            self._apply(self._scanner.findings[row].fix(self._editor.map.data))

    def showEvent(self, event: QShowEvent) -> None:
        self._show()
        self._scanner.set_urgent(True)
        self._scanner.scan_now()

    def hideEvent(self, event: QHideEvent) -> None:
        self._scanner.set_urgent(False)
        self._job.discard()
        self._model.show(None, [])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.table.hasFocus():
            self.fix(self.table.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def _show(self) -> None:
        document, findings = self._scanner.document, self._scanner.findings
        if not self.isVisible():
            return
        self._job.discard()
        self._model.show(document, findings)
        self.table.setVisible(bool(findings))
        self.explanation.setVisible(document is not None and not findings)
        count = len(findings)
        title = (
            ngettext("{count:,} warning", "{count:,} warnings", count).format(count=count)
            if count
            else _("No warnings")
        )
        self.summary.setText(title if document else _("Looking for warnings…"))
        fixable = sum(not isinstance(finding, Loss) for finding in findings)
        self._all = None
        self.fix_all.setVisible(fixable > 0)
        self.fix_all.setEnabled(False)
        if document is None or not fixable:
            return

        def work() -> tuple[Edit, int]:
            edit = fix_all(findings, document.data)
            return edit, saving(document, edit)

        def done(result: tuple[Edit, int]) -> None:
            self._all, saved = result
            self.summary.setText(_summary(title, saved, everything=fixable == len(findings)))
            self.fix_all.setEnabled(True)

        self._job.start(work, done)

    def _click(self, index: QModelIndex) -> None:
        self._locate(index.row())
        if index.column() == FIX:
            self.fix(index.row())

    def _step(self, current: QModelIndex) -> None:
        if self.table.hasFocus():
            self._locate(current.row())

    def _locate(self, row: int) -> None:
        if self._scanner.current and 0 <= row < len(self._scanner.findings):
            finding = self._scanner.findings[row]
            self._editor.select(finding.start, finding.end)

    def _fix_all(self) -> None:
        if self._scanner.current and self._all:
            self._apply(self._all)
            self._editor.setFocus()
            self.fix_all.setEnabled(False)

    def _apply(self, edit: Edit) -> None:
        self._editor.replace(edit.at, edit.at + edit.removed, edit.inserted.decode())
        self._scanner.scan_now()


def _summary(warnings: str, saved: int, everything: bool) -> str:
    count = abs(saved)
    if everything and saved < 0:
        summary = ngettext(
            "{warnings}. Fixing all costs {count:,} token.",
            "{warnings}. Fixing all costs {count:,} tokens.",
            count,
        )
    elif everything:
        summary = ngettext(
            "{warnings}. Fixing all saves {count:,} token.",
            "{warnings}. Fixing all saves {count:,} tokens.",
            count,
        )
    elif saved < 0:
        summary = ngettext(
            "{warnings}. Fixing all but what normalization loses costs {count:,} token.",
            "{warnings}. Fixing all but what normalization loses costs {count:,} tokens.",
            count,
        )
    else:
        summary = ngettext(
            "{warnings}. Fixing all but what normalization loses saves {count:,} token.",
            "{warnings}. Fixing all but what normalization loses saves {count:,} tokens.",
            count,
        )
    return summary.format(warnings=warnings, count=count)
