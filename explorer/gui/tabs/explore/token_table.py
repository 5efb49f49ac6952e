"""Every token of the text, a row each."""

from PySide6.QtCore import QEvent, QModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from explorer.display.text import visible
from explorer.display.tiles import tile_text
from explorer.display.tokens import Look, Token
from explorer.engine.trace import made_by
from explorer.gui.tabs.explore.session import Focus, Session
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.swatch import paint_swatch
from explorer.gui.widgets.table import Column, Index, Table, TableModel
from explorer.gui.widgets.tiles import paint_text
from explorer.translation import N_, _

COLUMNS = (
    Column("#", 76, mono=True, help=N_("The token's place in the list of ids, counted from 0.")),
    Column(N_("Id"), 76, mono=True),
    Column(
        N_("Text"), mono=True, help=N_("A token that is only part of a character shows as hex.")
    ),
    Column(N_("Spelling"), mono=True, help=N_("The token as the vocabulary's own file writes it.")),
    Column(
        N_("Ġ form"),
        mono=True,
        help=N_("A visible character for each byte: space is Ġ, newline Ċ."),
    ),
    Column(N_("Bytes"), mono=True),
    Column(N_("Made by"), 150),
)
TEXT, SPELLING = 2, 3


class TokenModel(TableModel):
    def __init__(self) -> None:
        super().__init__([each.translated() for each in COLUMNS])
        self.focus = Focus()

    def cell(self, row: int, column: int) -> str:
        tokens = self.focus.tokens
        if tokens is None or row >= len(tokens):
            return ""
        token = Token.at(tokens.document, row)
        if column < len(COLUMNS) - 1:
            spelling = visible(token.spelling)
            text = tile_text(tokens.tiles.tokens[row])[0]
            return (str(row), str(token.id), text, spelling, token.g_form, token.hex)[column]
        if token.look is Look.INSERTED:
            return _("inserted")
        return made_by(tokens.document.tokenizer, token.id)


class _Cells(QStyledItemDelegate):
    def __init__(self, table: "TokenTable", model: TokenModel, session: Session) -> None:
        super().__init__(table)
        self._table, self._model, self._session = table, model, session
        self._fonts = [mono_font() if column.mono else ui_font() for column in COLUMNS]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, focus, colors = index.row(), index.column(), self._model.focus, theme.colors
        box = QRectF(option.rect)
        painter.save()
        if row == focus.selected or row in focus.covered:
            painter.fillRect(box, colors.accent_soft)
        elif row == self._session.hovered:
            painter.fillRect(box, colors.tile)
        if column == 0 and row == focus.selected and self._table.hasFocus():
            painter.fillRect(QRectF(box.left(), box.top(), 3, box.height()), colors.accent)
        box.adjust(8, 0, -4, 0)
        if column == TEXT and focus.tokens:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            look, hue = Token.at(focus.tokens.document, row).look, int(focus.tokens.hues[row])
            paint_swatch(
                painter, QRectF(box.left(), box.top() + 3, 11, box.height() - 6), look, hue, 3
            )
            box.adjust(19, 0, 0, 0)
        painter.setFont(self._fonts[column])
        color = colors.text if column else colors.muted
        paint_text(painter, box, self._model.cell(row, column), color, Qt.AlignmentFlag.AlignLeft)
        painter.restore()


class TokenTable(Table):
    tools: QWidget  # for the header of its card

    def __init__(self, session: Session) -> None:
        model = TokenModel()
        super().__init__(model, _("Tokens"))
        self.setObjectName("tokenTable")
        self._model, self._session, self._following = model, session, False
        self.setItemDelegate(_Cells(self, model, session))
        self.setMouseTracking(True)
        self.setColumnHidden(SPELLING, True)
        self.entered.connect(self._hover)
        self.selectionModel().currentRowChanged.connect(self._pick)
        session.focused.connect(self._show)
        session.hover_changed.connect(self._redraw)

    def _show(self, focus: Focus) -> None:
        before, self._model.focus, self._following = self._model.focus, focus, True
        if focus.tokens is not before.tokens:
            self._model.set_row_count(len(focus.tokens or ()))
        if focus.tokens is not None:
            # A byte-level vocabulary spells its tokens in Ġ form.
            self.setColumnHidden(SPELLING, focus.tokens.document.tokenizer.vocabulary.byte_level)
        if focus.selected is not None:
            current = self._model.index(focus.selected, max(self.currentIndex().column(), 0))
            if (
                not self.visualRect(current)
                .adjusted(0, -30, 0, 30)
                .intersects(self.viewport().rect())
            ):
                self.scrollTo(current, self.ScrollHint.PositionAtCenter)
            self.setCurrentIndex(current)
            self.scrollTo(current)
        self._following = False
        self._redraw()

    def _pick(self, current: QModelIndex) -> None:
        if not self._following:
            self._session.select(current.row())

    def _hover(self, index: QModelIndex) -> None:
        self._session.hover(index.row())

    def _redraw(self) -> None:
        self.viewport().update()

    def leaveEvent(self, event: QEvent) -> None:
        self._session.hover(None)
