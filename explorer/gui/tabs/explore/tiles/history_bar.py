"""The slider through a vocabulary's merges, and the clock that plays them."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QSlider, QVBoxLayout, QWidget

from explorer.analysis.history.merge_history import MergeHistory
from explorer.engine.document import Document
from explorer.gui.state import State
from explorer.gui.tabs.explore.session import FRAME_WAIT, SMALL_EDIT, Session
from explorer.gui.tabs.explore.tiles.early_cut import EarlyCut
from explorer.gui.tabs.explore.tiles.linked import LinkedTiles
from explorer.gui.theme import theme
from explorer.gui.widgets.labels import Label, button
from explorer.gui.worker import Job
from explorer.translation import _, ngettext

BEAT, SHORTEST_BEAT, LONGEST_PLAY = 1100, 300, 45_000  # milliseconds
_PLAYED_BYTES = 4000  # of a longer text, the merges that touch the lines in view are played


class HistoryBar(QWidget):
    """Only the tiles follow the slider. The count, the table and copying stay the model's own."""

    moved = Signal()

    def __init__(self, state: State, session: Session, tiles: LinkedTiles) -> None:
        super().__init__()
        self._session, self._tiles = session, tiles
        self._job = Job(state.worker, self)
        self.history: MergeHistory | None = None
        self.cut: EarlyCut | None = None  # None at the end
        self.playing = False
        self._next: EarlyCut | None = None
        self._fusion = QVariantAnimation(self, startValue=0.0, endValue=1.0)
        self._fusion.valueChanged.connect(self._show_fusion)
        self._fusion.finished.connect(self._end_fusion)
        self._rest = QTimer(self, singleShot=True)
        self._rest.timeout.connect(self._advance)
        self.toggle = button("", self._toggle)
        self.toggle.setObjectName("playHistory")
        self.back = button("◀", lambda: self.step(-1), "quiet", _("Undo a merge of this text"))
        self.forward = button("▶", lambda: self.step(1), "quiet", _("Next merge of this text"))
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setObjectName("mergeSlider")
        self.slider.setAccessibleName(_("Number of merges"))
        self.slider.valueChanged.connect(self._slid)
        self.position = Label(role="muted")
        self.position.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.merge = Label(role="strong")
        self.merge.setMinimumWidth(1)
        self.notice = Label(role="warning")
        self.notice.setObjectName("historyNotice")
        words, controls, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        words.addWidget(self.merge, 1)
        words.addWidget(self.notice)
        for each in (self.toggle, self.back, self.forward, self.slider, self.position):
            controls.addWidget(each, each is self.slider)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(words)
        column.addLayout(controls)
        self._describe()
        session.focused.connect(self._follow)

    def load(self, history: MergeHistory | None) -> None:
        self._stop()
        self.history = history
        length = history.length if history else 0
        self.slider.blockSignals(True)
        self.slider.setRange(0, length)
        self.slider.setPageStep(max(1, length // 50))
        self.slider.blockSignals(False)
        widest = self.position_text(length - 1)
        self.position.setMinimumWidth(self.position.fontMetrics().horizontalAdvance(widest) + 8)
        self._show(None)

    def step(self, by: int) -> None:
        """Go to the next (1) or previous (-1) merge that touches the text."""
        self._stop()
        self._request(self.slider.value(), by)

    def showEvent(self, event: QShowEvent) -> None:
        self._describe()

    def hideEvent(self, event: QHideEvent) -> None:
        self._stop()

    def _toggle(self) -> None:
        if self.playing:
            self._stop()
            self._show(self.cut)
        elif self.cut is None:
            self.playing = True
            self._request(0)
        else:
            self.playing = True
            self._advance()
        self._describe()

    def _stop(self) -> None:
        self.playing = False
        self._job.discard()
        self._rest.stop()
        self._fusion.stop()

    def _slid(self, position: int) -> None:
        self._stop()
        self._request(position)
        self.position.setText(self.position_text(position))
        self._job.hurry(FRAME_WAIT)  # or a moving slider would drop each cut for the next

    def _follow(self) -> None:
        tokens, cut = self._session.tokens, self.cut
        if cut and (tokens is None or _source(tokens.document) != _source(cut.document)):
            self._slid(self.slider.value())

    def _advance(self) -> None:
        self._request(self.slider.value(), 1)

    def _request(self, position: int, by: int = 0) -> None:
        history, tokens = self.history, self._session.tokens
        if not history or tokens is None or (position >= history.length and by >= 0):
            self.playing = False
            self._show(None)
            return
        document, played = tokens.document, self._played_text(tokens.document.data)

        work = partial(EarlyCut.of, history, document, played, position, by)
        done = self._begin_fusion if by > 0 else self._arrive
        self._job.start(work, done, urgent=len(document.data) <= SMALL_EDIT)

    def _played_text(self, data: bytes) -> str:
        if len(data) > _PLAYED_BYTES:
            start, end = self._tiles.span_in_view()
            data = data[start : min(end, start + _PLAYED_BYTES)]
        return data.decode(errors="ignore")

    def _begin_fusion(self, cut: EarlyCut) -> None:
        seams = cut.joined_since(self.cut) if self.cut else []
        start, end = self._tiles.span_in_view()
        if seams and not any(start < seam < end for seam in seams):
            self._tiles.reveal(self._tiles.text.token_at(seams[0]))
        same = self.cut and len(self.cut.tiles.tokens) == len(cut.tiles.tokens)
        if theme.reduced_motion or same:
            self._arrive(cut)
            return
        self._next = cut
        self._describe(cut)
        self._fusion.setDuration(_beat(cut))
        self._fusion.start()

    def _show_fusion(self, time: float) -> None:
        if self._next and self._fusion.state() == QVariantAnimation.State.Running:
            self._tiles.show_fusion(self._next.tiles, time)

    def _end_fusion(self) -> None:
        if self._next:
            self._arrive(self._next)

    def _arrive(self, cut: EarlyCut) -> None:
        ended = self.history is None or cut.position >= self.history.length
        self.playing = self.playing and not ended
        self._show(None if ended else cut)
        if self.playing:
            self._rest.start(_beat(cut) // (1 if theme.reduced_motion or not cut.position else 6))

    def _show(self, cut: EarlyCut | None) -> None:
        self.cut, self._next = cut, None
        self.slider.blockSignals(True)
        self.slider.setValue(cut.position if cut else self.slider.maximum())
        self.slider.blockSignals(False)
        self._tiles.show_other(cut.tiles if cut else None)
        self._describe()
        self.moved.emit()

    def _describe(self, coming: EarlyCut | None = None) -> None:
        cut = coming or self.cut
        resume = _("Play on") if self.cut else _("Replay the history")
        self.toggle.setText(_("Pause") if self.playing else resume)
        self.toggle.setMinimumWidth(max(self.toggle.minimumWidth(), self.toggle.sizeHint().width()))
        self.position.setText(self.position_text(cut.position if cut else self.slider.maximum()))
        self.merge.setText(cut.last_merge if cut else "")
        self.notice.setText(cut.warning if cut else "")
        for each in (self.merge, self.notice):
            each.setVisible(cut is not None)

    def position_text(self, position: int) -> str:
        total = self.slider.maximum()
        if position >= total:
            return ngettext("{total:,} merge", "all {total:,} merges", total).format(total=total)
        some = ngettext("{count:,} of {total:,} merge", "{count:,} of {total:,} merges", total)
        return some.format(count=position, total=total)


def _source(document: Document) -> tuple[bytes, bool, bool]:
    return document.data, document.parse_special, document.add_special


def _beat(cut: EarlyCut) -> int:
    return max(SHORTEST_BEAT, min(BEAT, LONGEST_PLAY // max(1, len(cut.changes))))
