"""Tiles whose selection and hover are those of the rest of Explore."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QShowEvent

from explorer.display.glossary import meaning, spelling_term
from explorer.display.text import shortened, visible
from explorer.display.tiles import TiledText
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiled_text.view import TileView
from explorer.translation import _


class LinkedTiles(TileView):
    """Shows the session's tokens, or another cut of the text. While hidden, it does no work."""

    def __init__(self, name: str, style: TileStyle, session: Session) -> None:
        super().__init__(name, style)
        self.viewport().setAutoFillBackground(True)  # or each key would repaint all that is behind
        self._session = session
        self._tokens: Tokens | None = None
        self._marking: object = None  # how the session's tokens are marked, if they are on show
        self._other: TiledText | None = None
        self._anchor = 0  # the token from which Shift extends the selection
        self.picked.connect(self._pick)
        self.pointed.connect(self._point)
        session.focused.connect(self.follow)
        session.hover_changed.connect(self._mark)

    def show_other(self, text: TiledText | None) -> None:
        """Show tiles that are not the session's tokens, or with None go back to those."""
        if text is not self._other:
            self._other = text
            self._show_tokens()

    def showEvent(self, event: QShowEvent) -> None:
        self.follow()

    def follow(self) -> None:
        """Shows the session's tokens and reveals the selected one."""
        if not self.isVisible():
            if self._tokens is not None:  # or it would keep a closed vocabulary in memory
                self._tokens = self._marking = None
                self.show_text(TiledText())
            return
        shown = self._session.tokens is self._tokens and self._marking == self._wanted_marking()
        if not shown and self._other is None:
            self._show_tokens()
        self._mark()
        if (selected := self._own(self._session.selected)) is not None:
            self.reveal(selected)

    def _show_tokens(self) -> None:
        before, tokens, unchanged = self._tokens, self._session.tokens, (0, 0)
        if before and tokens and self._marking == self._wanted_marking() and not self._other:
            unchanged = tokens.unchanged_since(before)
        self._tokens, self._marking = tokens, None if self._other else self._wanted_marking()
        self.show_text(self._other or self._session.tiles, keep_place=True, unchanged=unchanged)
        self._mark()

    def _wanted_marking(self) -> object:
        return self._session.colouring, self._session.table

    def _mark(self) -> None:
        session = self._session
        if self._other is None:
            self.mark(self._own(session.selected), session.hovered, session.covered)
        else:
            self.mark(None, None)

    def _own(self, index: int | None) -> int | None:
        """The tile that stands for a token of the session."""
        tokens = self._session.tokens
        if index is None or tokens is None or not self.text.tokens:
            return None
        if self._other is None:
            return min(index, len(self.text.tokens) - 1)
        return self.text.token_at(int(tokens.document.encoding.starts[index]))

    def _theirs(self, number: int | None) -> int | None:
        """The token of the session that a tile is, or is part of."""
        tokens = self._session.tokens
        if number is None or tokens is None:
            return None
        if self._other is not None:
            return tokens.at(self.text.tokens[number].start)
        return number if tokens is self._tokens else None

    def _pick(self, number: int) -> None:
        session, tokens = self._session, self._session.tokens
        if tokens is None or (index := self._theirs(number)) is None:
            return
        if not QGuiApplication.keyboardModifiers() & Qt.KeyboardModifier.ShiftModifier:
            session.select(index)
            return
        if self._anchor not in session.covered:
            self._anchor = session.selected or 0
        first, last = sorted((self._anchor, index))
        encoding = tokens.document.encoding
        session.cover(int(encoding.starts[first]), int(encoding.ends[last]))
        session.select(index, move_cursor=False)

    def _point(self, number: int | None) -> None:
        self._session.hover(self._theirs(number))

    def describe(self, number: int) -> str:
        """Its tooltip also explains the spelling that stands under the tile."""
        if self._other or not self._tokens:
            return ""
        term = spelling_term(self._tokens.document.tokenizer.vocabulary.byte_level)
        spelled = _("{term}: {spelling}\n{meaning}").format(
            term=_(term),
            spelling=shortened(visible(self.text.tokens[number].spelling), 40),
            meaning=meaning(term),
        )
        return f"{self._tokens.describe(number)}\n\n{spelled}"
