"""The text being explored, its tokens, and which of them is selected or under the pointer."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.engine.blocks import BLOCK_BYTES
from explorer.engine.document import Document, Edit
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.widgets.text_edit.history import Change
from explorer.gui.worker import Job
from explorer.translation import _

SMALL_EDIT = 20_000  # bytes; larger ones would hold up the urgent lane
FRAME_WAIT = 0.025  # seconds that a key waits for its tokens, to be painted together with them
_LONGEST_AWAITED = 8_000_000  # bytes; copying the tokens of more takes longer than that
VIEW_DELAY = 40  # milliseconds with no key until the other views follow; a held key takes 33


@dataclass(frozen=True)
class Focus:
    """What the views around the editor show."""

    tokens: Tokens | None = None
    selected: int | None = None
    covered: range = range(0)  # by the editor's selection


class Session(QObject):
    changed = Signal()  # the tokens, or whether they are current
    selection_changed = Signal()
    focused = Signal(object)  # Focus; while typing, a moment after the two above
    picked = Signal(object)  # the offset of a token that was chosen outside the editor
    hover_changed = Signal()

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self._job = Job(state.worker, self)
        self.data = b""
        self.tokens: Tokens | None = None
        self.selected: int | None = None
        self.hovered: int | None = None
        self.parse_special, self.add_special = True, False
        self.exact = False  # whether `tokens` are the last word on `data`
        self._cursor = (0, 0)
        self._unchanged: tuple[int, int] | None = None  # bytes at each end, since `tokens`
        self._views = QTimer(self, singleShot=True, interval=VIEW_DELAY)
        self._views.timeout.connect(self._focus)
        state.vocabulary_changed.connect(self._encode)

    @property
    def settled(self) -> bool:
        return self._state.worker.idle and not self._views.isActive()

    @property
    def covered(self) -> range:
        start, end = self._cursor
        return self.tokens.touching(start, end) if self.tokens and start < end else range(0)

    def pending_edit(self) -> Edit | None:
        """What turns the text of `tokens` into `data`."""
        if self.tokens is None or self._unchanged is None:
            return None
        head, tail = self._unchanged
        removed = len(self.tokens.document.data) - head - tail
        return Edit(head, removed, self.data[head : len(self.data) - tail])

    def edit(self, change: Change, data: bytes, cursor: int) -> None:
        head, tail = change.at, len(self.data) - change.at - len(change.removed)
        if self._unchanged:
            head, tail = min(head, self._unchanged[0]), min(tail, self._unchanged[1])
        self.data, self._unchanged = data, (head, tail)
        self._cursor = (max(cursor - 1, 0),) * 2  # the token just typed
        self._views.stop()
        self._encode()

    def set_switches(self, parse_special: bool, add_special: bool) -> None:
        self.parse_special, self.add_special = parse_special, add_special
        self._encode()

    def follow_cursor(self, start: int, end: int) -> None:
        self._cursor = (start, end)
        if self.tokens is not None and self._unchanged is None:
            self._select(self.tokens.at(start))

    def select(self, index: int, move_cursor: bool = True) -> None:
        if self.tokens is None or self._unchanged or not 0 <= index < len(self.tokens):
            return
        if move_cursor:
            offset = int(self.tokens.document.encoding.starts[index])
            self._cursor = (offset, offset)
            self.picked.emit(offset)
        self._select(index)

    def step(self, by: int) -> None:
        if self.selected is not None:
            self.select(self.selected + by)

    def hover(self, index: int | None) -> None:
        if index != self.hovered:
            self.hovered = index
            self.hover_changed.emit()

    def _select(self, index: int | None) -> None:
        self.selected = index
        self.selection_changed.emit()
        self._focus()

    def _focus(self) -> None:
        self._views.stop()
        self.focused.emit(Focus(self.tokens, self.selected, self.covered))

    def _encode(self) -> None:
        tokenizer = self._state.tokenizer
        if tokenizer is None:
            return
        before, edit, data = self.tokens, self.pending_edit(), self.data
        parse, add = self.parse_special, self.add_special
        if before is not None:
            old = before.document
            if old.tokenizer is not tokenizer or (old.parse_special, old.add_special) != (
                parse,
                add,
            ):
                before = None
        if edit is None or len(edit.inserted) > SMALL_EDIT or len(edit.inserted) == len(data):
            before = None

        def work() -> Tokens:
            if before is not None and edit:
                return before.edited(edit, data)
            return Tokens.of(Document.of(tokenizer, data, parse_special=parse, add_special=add))

        self.exact, waiting_on = False, self.tokens
        urgent = before is not None or len(data) <= SMALL_EDIT
        title = _("Encoding") if before is None and len(data) > BLOCK_BYTES else ""
        self._job.start(
            work, self._arrive, title=title, urgent=urgent, failed=self._fail, cancelled=self._stop
        )
        if urgent and len(data) <= _LONGEST_AWAITED:
            self._job.hurry(FRAME_WAIT)
        if self.tokens is waiting_on:
            self.changed.emit()

    def _arrive(self, tokens: Tokens) -> None:
        self.tokens, self._unchanged, self.exact = tokens, None, tokens.document.exact
        self.selected, self.hovered = tokens.at(self._cursor[0]), None
        if not self.exact:
            self._job.start(
                lambda: Tokens.of(tokens.document.settled(), tokens),
                self._arrive,
                failed=self._fail,
            )
        self.changed.emit()
        self._views.start()

    def _stop(self) -> None:
        stopped = _("The encoding was cancelled. It starts again when you change the text.")
        self._fail(ExplorerError(stopped))

    def _fail(self, error: ExplorerError) -> None:
        self.tokens = self.selected = self.hovered = None
        self._state.show_error(error)
        self.changed.emit()
        self._focus()
