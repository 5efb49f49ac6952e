"""Keeps the tokens of the editor's text up to date, edit by edit, and offers them."""

from PySide6.QtCore import QObject

from explorer.engine.blocks import BLOCK_BYTES
from explorer.engine.document import Document, Edit
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import TEXT, Offer, Session
from explorer.gui.widgets.text_edit.history import Change
from explorer.gui.worker import Job
from explorer.translation import _

SMALL_EDIT = 20_000  # bytes; larger ones would hold up the urgent lane
FRAME_WAIT = 0.025  # seconds that a key waits for its tokens, to be painted together with them
_LONGEST_AWAITED = 8_000_000  # bytes; copying the tokens of more takes longer than that


class Encoder(QObject):
    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._state, self._session = state, session
        self._job = Job(state.worker, self)
        self.data = b""
        self.tokens: Tokens | None = None
        self.parse_special, self.add_special = True, False
        self._unchanged: tuple[int, int] | None = None  # bytes at each end, since `tokens`
        state.vocabulary_changed.connect(self._encode)

    def pending_edit(self) -> Edit | None:
        """What turns the text of `tokens` into `data`."""
        if self.tokens is None or self._unchanged is None:
            return None
        head, tail = self._unchanged
        removed = len(self.tokens.document.data) - head - tail
        return Edit(head, removed, self.data[head : len(self.data) - tail])

    def edit(self, change: Change, data: bytes) -> None:
        head, tail = change.at, len(self.data) - change.at - len(change.removed)
        if self._unchanged:
            head, tail = min(head, self._unchanged[0]), min(tail, self._unchanged[1])
        self.data, self._unchanged = data, (head, tail)
        self._encode()

    def set_switches(self, parse_special: bool, add_special: bool) -> None:
        self.parse_special, self.add_special = parse_special, add_special
        self._encode()

    def _encode(self) -> None:
        tokenizer = self._state.tokenizer
        if tokenizer is None:
            return
        before, edit, data = self.tokens, self.pending_edit(), self.data
        switches = self.parse_special, self.add_special
        if before is not None:
            old = before.document
            if old.tokenizer is not tokenizer or (old.parse_special, old.add_special) != switches:
                before = None
        if edit is None or len(edit.inserted) > SMALL_EDIT or len(edit.inserted) == len(data):
            before = None

        def work() -> Tokens:
            if before is not None and edit:
                return before.edited(edit, data)
            return Tokens.of(Document.of(tokenizer, data, *switches))

        waiting_on = self.tokens
        urgent = before is not None or len(data) <= SMALL_EDIT
        title = _("Encoding") if before is None and len(data) > BLOCK_BYTES else ""
        self._job.start(
            work, self._arrive, title=title, urgent=urgent, failed=self._fail, cancelled=self._stop
        )
        if urgent and len(data) <= _LONGEST_AWAITED:
            self._job.hurry(FRAME_WAIT)
        if self.tokens is waiting_on and self._job.running:
            edited = self._unchanged is not None
            self._session.offer(TEXT, Offer(self.tokens, exact=False, edited=edited))

    def _arrive(self, tokens: Tokens) -> None:
        self.tokens, self._unchanged = tokens, None
        if not tokens.document.exact:
            self._job.start(
                lambda: Tokens.of(tokens.document.settled(), tokens),
                self._arrive,
                failed=self._fail,
            )
        self._session.offer(TEXT, Offer(tokens, tokens.document.exact))

    def _stop(self) -> None:
        stopped = _("The encoding was cancelled. It starts again when you change the text.")
        self._fail(ExplorerError(stopped))

    def _fail(self, error: ExplorerError) -> None:
        self.tokens = None
        self._session.offer(TEXT, Offer(problem=str(error)))
