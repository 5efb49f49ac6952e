"""Every token of the sequence, a row each."""

from PySide6.QtCore import QEvent, QModelIndex, QRectF, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from explorer.display.glossary import TERMS, meaning, spelling_term
from explorer.display.text import visible
from explorer.display.tiles import tile_text
from explorer.display.tokens import Look, Token
from explorer.engine.trace import made_by
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import Session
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
    Column("", mono=True),
    Column(N_("Bytes"), mono=True, help=TERMS["Byte"]),
    Column(N_("Made by"), 130),
    Column(N_("From"), 110),
    Column(N_("Training"), 110),
)
TEXT, SPELLING, MADE_BY, FROM, TRAINING = 2, 3, 5, 6, 7


class TokenModel(TableModel):
    def __init__(self) -> None:
        self._columns = [each.translated() for each in COLUMNS]
        super().__init__(self._columns)
        self.tokens: Tokens | None = None

    def show(self, tokens: Tokens | None) -> None:
        self.tokens = tokens
        if tokens is not None:
            term = spelling_term(tokens.document.tokenizer.vocabulary.byte_level)
            self._columns[SPELLING] = Column(_(term), mono=True, help=meaning(term))
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, SPELLING, SPELLING)
        self.set_row_count(len(tokens or ()))

    def cell(self, row: int, column: int) -> str:
        tokens = self.tokens
        if tokens is None or row >= len(tokens):
            return ""
        token, tokenizer = Token.at(tokens.document, row), tokens.document.tokenizer
        if column < MADE_BY:
            text = tile_text(tokens.tiles.tokens[row])[0]
            return (str(row), str(token.id), text, visible(token.spelling), token.hex)[column]
        if column != MADE_BY:
            return tokens.origin(row) if column == FROM else tokens.training(row)
        if token.look is Look.INSERTED:
            return _("inserted")
        return made_by(tokenizer, token.id) if token.id in tokenizer.vocabulary else ""


class _Cells(QStyledItemDelegate):
    def __init__(self, table: "TokenTable", model: TokenModel, session: Session) -> None:
        super().__init__(table)
        self._table, self._model, self._session = table, model, session
        self._fonts = [mono_font() if column.mono else ui_font() for column in COLUMNS]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, column, session, colors = index.row(), index.column(), self._session, theme.colors
        box, tokens = QRectF(option.rect), self._model.tokens
        painter.save()
        if row == session.selected or row in session.covered:
            painter.fillRect(box, colors.accent_soft)
        elif row == session.hovered:
            painter.fillRect(box, colors.tile)
        if column == 0 and row == session.selected and self._table.hasFocus():
            painter.fillRect(QRectF(box.left(), box.top(), 3, box.height()), colors.accent)
        box.adjust(8, 0, -4, 0)
        if column == TEXT and tokens:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            look, hue = Token.at(tokens.document, row).look, int(tokens.hues[row])
            paint_swatch(
                painter, QRectF(box.left(), box.top() + 3, 11, box.height() - 6), look, hue, 3
            )
            box.adjust(19, 0, 0, 0)
        painter.setFont(self._fonts[column])
        color = colors.text if column else colors.muted
        paint_text(painter, box, self._model.cell(row, column), color, Qt.AlignmentFlag.AlignLeft)
        painter.restore()


class TokenTable(Table):
    def __init__(self, session: Session) -> None:
        model = TokenModel()
        super().__init__(model, _("Tokens"))
        self.setObjectName("tokenTable")
        self._model, self._session, self._following = model, session, False
        self.setItemDelegate(_Cells(self, model, session))
        self.setMouseTracking(True)
        self.entered.connect(self._hover)
        self.selectionModel().currentRowChanged.connect(self._pick)
        session.focused.connect(self._show)
        session.hover_changed.connect(self._redraw)
        self._show()

    def _show(self) -> None:
        tokens, selected, self._following = self._session.tokens, self._session.selected, True
        if tokens is not self._model.tokens:
            self._model.show(tokens)
        self.setColumnHidden(FROM, tokens is None or tokens.from_template is None)
        self.setColumnHidden(TRAINING, tokens is None or tokens.trained is None)
        if selected is not None:
            current = self._model.index(selected, max(self.currentIndex().column(), 0))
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
