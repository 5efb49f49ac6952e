"""Replays a vocabulary's merges on the tiles."""

from functools import partial

from PySide6.QtCore import Qt, QVariantAnimation, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QWidget

from explorer.analysis.history.merge_history import Change, MergeHistory
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.explore.editor.encoder import FRAME_WAIT, SMALL_EDIT
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.tiles.early_cut import EarlyCut
from explorer.gui.tabs.explore.tiles.linked import LinkedTiles
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label, OneLine
from explorer.gui.widgets.playback import Playback, PlayButtons, PlaySlider
from explorer.translation import _, ngettext

BEAT, SHORTEST_BEAT, LONGEST_PLAY = 1.2, 0.3, 45  # seconds
_PLAYED_BYTES = 4000  # of a longer text, the merges that touch the lines in view are played


class ReplayBar(QWidget):
    """Only the tiles follow the slider. The count, the table and copying stay the model's own."""

    moved = Signal()  # `cut`

    def __init__(self, state: State, session: Session, tiles: LinkedTiles) -> None:
        super().__init__()
        self._session, self._tiles = session, tiles
        self._finding = LazyJob[list[Change]](state.worker, self)
        self._cutting = LazyJob[EarlyCut](state.worker, self)
        self.history: MergeHistory | None = None
        self.cut: EarlyCut | None = None  # None at the end
        self._changes: list[Change] = []
        self._next: EarlyCut | None = None  # while the tiles move towards it
        self._fusion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self.playback = Playback(self)
        self.buttons = PlayButtons(self.playback, again=_("Replay the merges"))
        self.slider = PlaySlider(self.playback, _("Number of merges"))
        self.position, self.merge = Label(role="muted"), OneLine(role="strong")
        self.notice = Label(role="remark")
        self.position.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self._words = QWidget()
        row_in(self._words, self.merge, self.notice, grows=self.merge)
        controls = row_in(None, self.buttons, self.slider, self.position, grows=self.slider)
        column_in(self, self._words, controls)
        self._fusion.valueChanged.connect(self._show_fusion)
        self._fusion.finished.connect(lambda: self._show(self._next))
        self._finding.changed.connect(self._take_changes)
        self._cutting.changed.connect(self._take_cut)
        self.playback.moved.connect(self._request)
        session.focused.connect(self._follow)
        tiles.verticalScrollBar().actionTriggered.connect(self._follow)

    def load(self, history: MergeHistory | None) -> None:
        self.history, length = history, history.length if history else 0
        self._finding.clear()
        self.playback.load(length, length)
        widest = self.position_text(length - 1)
        self.position.setMinimumWidth(self.position.fontMetrics().horizontalAdvance(widest) + 4)

    def hideEvent(self, event: QHideEvent) -> None:
        self.playback.pause()

    def position_text(self, position: int) -> str:
        total = self.playback.length
        if position >= total:
            return ngettext("{total:,} merge", "all {total:,} merges", total).format(total=total)
        some = ngettext("{count:,} of {total:,} merge", "{count:,} of {total:,} merges", total)
        return some.format(count=position, total=total)

    def _follow(self) -> None:
        """Finds the merges that touch the text, at which a step stops."""
        if self.history and (tokens := self._session.tokens) is not None:
            data = tokens.document.data
            if len(data) > _PLAYED_BYTES:
                start, end = self._tiles.span_in_view()
                data = data[start : min(end, start + _PLAYED_BYTES)]
            key = data.decode(errors="ignore"), tokens.document.parse_special
            self._finding.want(key, partial(self.history.changes, *key))
        self._request()

    def _take_changes(self) -> None:
        if not self._finding.running:
            self._changes = self._finding.result or []
            self.playback.stops = [each.position for each in self._changes]
            beat = min(BEAT, LONGEST_PLAY / max(1, len(self._changes)))
            self.playback.speed = 1 / max(SHORTEST_BEAT, beat)
            self._request()

    def _request(self) -> None:
        history, tokens, position = self.history, self._session.tokens, self.playback.position
        self.position.setText(self.position_text(position))
        if not history or tokens is None or position >= history.length:
            self._cutting.clear()
            self._show(None)
            return
        key = history, tokens.document, self._changes, position
        urgent = len(tokens.document.data) <= SMALL_EDIT
        self._cutting.want(key, partial(EarlyCut.of, *key), urgent=urgent)
        self._cutting.hurry(FRAME_WAIT)  # or a moving slider would drop each cut for the next

    def _take_cut(self) -> None:
        if (cut := self._cutting.result) is None:
            return
        if self._next:
            self._show(self._next)
        before, seconds = self.cut, self.playback.seconds
        if before is None or before.document.data is not cut.document.data:
            self._show(cut)
            return
        seams, (start, end) = cut.joined_since(before), self._tiles.span_in_view()
        if seams and not any(start < seam < end for seam in seams):
            self._tiles.reveal(self._tiles.text.token_at(seams[0]))
        if seams and seconds:
            self._next = cut
            self._describe(cut)
            self._fusion.setDuration(round(1000 * seconds))
            self._fusion.start()
        else:
            self._show(cut)

    def _show_fusion(self, time: float) -> None:
        if self._next:
            self._tiles.show_fusion(self._next.tiles, time)

    def _show(self, cut: EarlyCut | None) -> None:
        before, self.cut, self._next = self.cut, cut, None
        self._fusion.stop()
        self._describe(cut)
        if cut is not before:
            self._tiles.show_other(cut.tiles if cut else None)
            self.moved.emit()

    def _describe(self, cut: EarlyCut | None) -> None:
        self.merge.set_text(cut.last_merge if cut else "")
        self.notice.setText(cut.warning if cut else "")
        self._words.setVisible(cut is not None)
