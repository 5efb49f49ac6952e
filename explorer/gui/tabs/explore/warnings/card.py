"""Lists the warnings, shows each one's place, and fixes those of the Text input."""

from functools import partial

from PySide6.QtCore import QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QStyledItemDelegate, QStyleOptionViewItem

from explorer.analysis.warnings.finding import Finding, Loss, fix_all, saving
from explorer.engine.document import Document, Edit
from explorer.gui.lazy_job import LazyJob
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.session import TEXT, Session
from explorer.gui.tabs.explore.warnings.badge import Badge
from explorer.gui.tabs.explore.warnings.table import FIX, SAVES, WarningsModel
from explorer.gui.theme import theme
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, OneLine, button
from explorer.gui.widgets.table import ROW_HEIGHT, Index, Table
from explorer.gui.widgets.tiles import paint_text, paint_tile
from explorer.gui.worker import Worker
from explorer.translation import N_, _, ngettext

_MOST_ROWS, _MOST_LINES = 3.5, 5  # of the table and of the notes, before they scroll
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


class WarningsCard(Card):
    close_asked = Signal()

    def __init__(self, worker: Worker, session: Session, badge: Badge, editor: Editor) -> None:
        super().__init__()
        self._session, self._badge, self._editor = session, badge, editor
        self._job = LazyJob[tuple[Edit, int]](worker, self)  # the fix of all, and what it saves
        self.summary = OneLine(role="strong")
        self.fix_all = button(_("Fix all"), self._fix_all, "quiet")
        self.notes = Label(wrap=True)
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._notes_area = QScrollArea(widgetResizable=True)
        self._notes_area.setAccessibleName(_("Warnings"))
        self._notes_area.setWidget(self.notes)
        self._model = WarningsModel(worker)
        self.table = Table(self._model, _("Warnings"))
        self.table.setItemDelegateForColumn(FIX, _FixButtons(self))
        self.title.hide()
        self.header.insertWidget(0, self.summary, 1)
        self.header.addWidget(self.fix_all)
        self.header.addWidget(button("✕", self.close_asked.emit, "quiet", _("Close")))
        self.body.addWidget(self._notes_area)
        self.body.addWidget(self.table)
        self.table.clicked.connect(self._click)
        self.table.selectionModel().currentRowChanged.connect(self._step)
        self._job.changed.connect(self._describe)
        badge.scanned.connect(self._list)
        session.focused.connect(self._describe)

    @property
    def _fixes(self) -> bool:
        """Whether the findings are those of the text that is now in the editor."""
        return self._session.input == TEXT and self._badge.current

    def fix(self, row: int) -> None:
        if self._fixes and 0 <= row < len(self._badge.findings):
            self._apply(self._badge.findings[row].fix(self._editor.map.data))

    def showEvent(self, event: QShowEvent) -> None:
        self._list()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_notes()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.table.hasFocus():
            self.fix(self.table.currentIndex().row())
        elif event.key() == Qt.Key.Key_Escape:
            self.close_asked.emit()
        else:
            super().keyPressEvent(event)

    def _list(self) -> None:
        document, findings = self._badge.document, self._badge.findings
        self._model.show(document, findings)
        self.table.setVisible(bool(findings))
        self.table.setFixedHeight(round(ROW_HEIGHT * (1 + min(len(findings), _MOST_ROWS))) + 2)
        for column in (SAVES, FIX):
            self.table.setColumnHidden(column, self._session.input != TEXT)
        self.setFocusProxy(self.table if findings else self._notes_area)
        if document and self._fixes and not all(isinstance(each, Loss) for each in findings):
            self._job.want(document, partial(_fix_of_all, document, findings))
        else:
            self._job.clear()
        self._describe()

    def _describe(self) -> None:
        badge, sentences = self._badge, [each.sentence for each in self._badge.notes]
        count = len(sentences) + len(badge.findings)
        title = ngettext("{count:,} warning", "{count:,} warnings", count).format(count=count)
        if fixed := self._job.result:
            everything = not any(isinstance(each, Loss) for each in badge.findings)
            title = _summary(title, fixed[1], everything)
        elif not count and badge.document:
            title, sentences = _("No warnings"), [_(LOOKED_FOR)]
        elif not count:
            title = _("Looking for warnings…") if self._session.tokens else _("No warnings")
        self.summary.set_text(title)
        self.fix_all.setVisible(fixed is not None)
        self.notes.setText("\n".join(f"• {each}" if count > 1 else each for each in sentences))
        self._notes_area.setVisible(bool(sentences))
        self._fit_notes()

    def _fit_notes(self) -> None:
        wanted = self.notes.heightForWidth(self.body.contentsRect().width())
        most = _MOST_LINES * self.notes.fontMetrics().lineSpacing()
        self._notes_area.setFixedHeight(max(0, min(wanted, most)) + 2)

    def _click(self, index: QModelIndex) -> None:
        self._locate(index.row())
        if index.column() == FIX:
            self.fix(index.row())

    def _step(self, current: QModelIndex) -> None:
        if self.table.hasFocus():
            self._locate(current.row())

    def _locate(self, row: int) -> None:
        if self._badge.current and 0 <= row < len(self._badge.findings):
            finding = self._badge.findings[row]
            self._session.cover(finding.start, finding.end)

    def _fix_all(self) -> None:
        if self._fixes and (fixed := self._job.result):
            self._editor.setFocus()
            self._apply(fixed[0])

    def _apply(self, edit: Edit) -> None:
        self._editor.replace(edit.at, edit.at + edit.removed, edit.inserted.decode())
        self._badge.scan_now()


def _fix_of_all(document: Document, findings: list[Finding]) -> tuple[Edit, int]:
    edit = fix_all(findings, document.data)
    return edit, saving(document, edit)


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
