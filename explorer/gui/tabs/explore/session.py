"""The sequence on show, and which of its tokens is selected or under the pointer."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.analysis.warnings.note import Note
from explorer.display.characters import char_end
from explorer.display.tiles import TiledText
from explorer.engine.document import char_start
from explorer.gui.embeddings import Embeddings
from explorer.gui.tabs.explore.sequence import MASK, ORIGIN, PLAIN, Tokens
from explorer.gui.worker import Worker

if TYPE_CHECKING:
    from explorer.analysis.embeddings.table import EmbeddingTable

TEXT, CHAT, IDS = "text", "chat", "ids"  # the inputs
VIEW_DELAY = 40  # milliseconds with no key until the other views follow; a held key takes 33


@dataclass(frozen=True)
class Offer:
    """All that an input gives the views."""

    tokens: Tokens | None = None
    exact: bool = True  # whether the tokens are the last word on the input
    edited: bool = False  # the text has changed since, so their spans are not the editor's
    summary: str = ""
    notes: tuple[Note, ...] = ()
    problem: str = ""  # why there are no tokens
    opens_at: int | None = None  # the token to select, in place of the one at the cursor


class Session(QObject):
    changed = Signal()  # the tokens, their colouring, or whether they are exact
    focused = Signal()  # those or the selection; while typing, a moment later
    picked = Signal(int, int)  # bytes of the Text input that were chosen outside the editor
    hover_changed = Signal()

    def __init__(self, worker: Worker, embeddings: Embeddings) -> None:
        super().__init__()
        self._worker, self._embeddings = worker, embeddings
        self.input = TEXT
        self.offers = dict.fromkeys((TEXT, CHAT, IDS), Offer())
        self.colourings = {TEXT: PLAIN, CHAT: ORIGIN, IDS: MASK}  # the user's choice for each
        self.tokens: Tokens | None = None
        self.selected: int | None = None
        self.hovered: int | None = None
        self._spans = dict.fromkeys(self.offers, (0, 0))  # the cursor or selection in each
        self._views = QTimer(self, singleShot=True, interval=VIEW_DELAY)
        self._views.timeout.connect(self._focus)
        embeddings.changed.connect(self._mark_untrained)

    @property
    def shown(self) -> Offer:
        return self.offers[self.input]

    @property
    def exact(self) -> bool:
        return self.tokens is not None and self.shown.exact

    @property
    def settled(self) -> bool:
        return self._worker.idle and not self._views.isActive()

    @property
    def span(self) -> tuple[int, int]:
        """The selected bytes."""
        return self._spans[self.input]

    @property
    def covered(self) -> range:
        """The tokens that the selected bytes touch."""
        start, end = self.span
        return self.tokens.touching(start, end) if self.tokens and start < end else range(0)

    @property
    def colouring(self) -> str:
        chosen = self.colourings[self.input]
        return chosen if self.tokens and chosen in self.tokens.colourings else PLAIN

    @property
    def table(self) -> "EmbeddingTable | None":
        """That of the tokens' vocabulary."""
        return None if self.tokens is None else self._embeddings.of(self.tokens.document.tokenizer)

    @property
    def tiles(self) -> TiledText:
        return (
            TiledText() if self.tokens is None else self.tokens.coloured(self.colouring, self.table)
        )

    def offer(self, input: str, offer: Offer) -> None:
        """From an input, whether or not it is on show."""
        before, self.offers[input] = self.offers[input], offer
        if input != TEXT and offer.tokens and offer.tokens is not before.tokens:
            start = min(self._spans[input][0], len(offer.tokens.document.data))
            self._spans[input] = (start, start)
        if input == self.input:
            self._take()
        if not offer.edited:
            self._views.start()

    def turn_to(self, input: str) -> None:
        self.input = input
        self._take()
        self._focus()

    def colour_by(self, colouring: str) -> None:
        self.colourings[self.input] = colouring
        self.changed.emit()
        self._focus()

    def follow_typing(self, cursor: int) -> None:
        """The token just typed will be the selected one."""
        self._spans[TEXT] = (max(cursor - 1, 0),) * 2
        self._views.stop()

    def follow_cursor(self, start: int, end: int) -> None:
        self._spans[TEXT] = (start, end)
        if self.input == TEXT and self.tokens is not None and not self.shown.edited:
            self._select(self.tokens.at(start))

    def select(self, index: int, move_cursor: bool = True) -> None:
        if self.tokens is None or self.shown.edited or not 0 <= index < len(self.tokens):
            return
        if move_cursor:
            offset = int(self.tokens.document.encoding.starts[index])
            self._set_span(offset, offset)
        self._select(index)

    def cover(self, start: int, end: int) -> None:
        """Selects these bytes, widened to whole characters."""
        if self.tokens is not None and not self.shown.edited:
            data = self.tokens.document.data
            self._set_span(char_start(data, start), char_end(data, end))
            self._select(self.tokens.at(start))

    def step(self, by: int) -> None:
        if self.selected is not None:
            self.select(self.selected + by)

    def hover(self, index: int | None) -> None:
        if index != self.hovered:
            self.hovered = index
            self.hover_changed.emit()

    def _take(self) -> None:
        offer = self.shown
        if offer.tokens is not self.tokens:
            self.tokens, self.hovered, self.selected = offer.tokens, None, offer.opens_at
            if self.tokens is not None and self.selected is None:
                self.selected = self.tokens.at(self.span[0])
        self.changed.emit()

    def _mark_untrained(self) -> None:
        if self.table:
            self.colour_by(self.colourings[self.input])

    def _set_span(self, start: int, end: int) -> None:
        self._spans[self.input] = (start, end)
        if self.input == TEXT:
            self.picked.emit(start, end)

    def _select(self, index: int | None) -> None:
        self.selected = index
        self._focus()

    def _focus(self) -> None:
        self._views.stop()
        self.focused.emit()
