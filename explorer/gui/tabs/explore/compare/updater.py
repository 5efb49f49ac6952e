"""Keeps the other vocabularies' tokens up to date with the editor, in the background."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from explorer.analysis.compare.differences import differences, following
from explorer.analysis.compare.verdict import verdict
from explorer.analysis.totals.counts import count
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.tabs.explore.compare.lanes import Comparison
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.session import Session
from explorer.gui.worker import Job, Worker, publish

DELAY = 60  # milliseconds, so that the editor's own frame comes first


@dataclass(eq=False)
class Lane:
    tokenizer: Tokenizer
    tokens: Tokens | None = None  # the latest, from which the next are an edit away
    problem: str = ""  # why it cannot encode the text


class LaneUpdater(QObject):
    changed = Signal()

    def __init__(self, worker: Worker, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job = Job(worker, self)
        self.lanes: list[Lane] = []  # all but the current vocabulary's
        self.comparison: Comparison | None = None
        self._active = False
        self._delay = QTimer(self, singleShot=True, interval=DELAY)
        self._delay.timeout.connect(self.refresh)
        session.changed.connect(self._schedule)

    @property
    def settled(self) -> bool:
        return not self._delay.isActive() and not self._job.running

    def set_active(self, active: bool) -> None:
        """Going inactive touches no Qt object: it also happens while the window is destroyed."""
        self._active = active
        self._job.discard()
        self.refresh()

    def refresh(self) -> None:
        leader = self._session.tokens
        if not self._active:
            return
        if leader is None:
            self._job.discard()
            self._arrive(None)
        else:
            work = partial(_compare, leader, [(lane, lane.tokens) for lane in self.lanes])
            self._job.start(work, self._arrive, partial=self._take)
            self.changed.emit()

    def _schedule(self) -> None:
        if self._active and not self._delay.isActive():
            self._delay.start()
        elif not self._active and self.comparison:
            self._arrive(None)  # out of date, and it may hold a closed vocabulary

    def _take(self, result: Comparison | tuple[Lane, Tokens | None, str]) -> None:
        if isinstance(result, Comparison):
            self._arrive(result)
        else:
            lane, tokens, problem = result
            lane.tokens, lane.problem = tokens, problem

    def _arrive(self, comparison: Comparison | None) -> None:
        self.comparison = comparison
        self.changed.emit()


def _compare(leader: Tokens, lanes: list[tuple[Lane, Tokens | None]]) -> Comparison:
    """Each lane's tokens are handed over at once, so that a newer job need not start afresh."""

    def advance(lane: Lane, before: Tokens | None, settle: bool) -> Tokens | None:
        try:
            document = following(
                lane.tokenizer, before.document if before else None, leader.document
            )
            document = document.settled() if settle else document
        except ExplorerError as error:
            publish((lane, None, str(error)))
            return None
        same = before is not None and document is before.document
        tokens = before if same else Tokens.of(document, before)
        publish((lane, tokens, ""))
        return tokens

    def comparison() -> Comparison:
        shown = (leader, *(tokens for _, tokens in lanes if tokens is not None))
        encodings = [tokens.document.encoding for tokens in shown]
        found = differences(encodings, len(leader.document.data))
        counts = tuple(count(tokens.document) for tokens in shown)
        return Comparison(shown, found, counts, verdict(encodings, found))

    lanes = [(lane, advance(lane, before, settle=False)) for lane, before in lanes]
    if any(tokens is not None and not tokens.document.exact for _, tokens in lanes):
        publish(comparison())
        lanes = [(lane, advance(lane, before, settle=True)) for lane, before in lanes]
    return comparison()
