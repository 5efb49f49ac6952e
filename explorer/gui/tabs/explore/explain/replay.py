"""The buttons and the clock of a merge replay."""

from functools import partial

from PySide6.QtCore import QElapsedTimer, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from explorer.gui.theme import theme
from explorer.gui.widgets.labels import button
from explorer.translation import _

BEAT = 1100  # milliseconds for one merge
SHORTEST_BEAT, LONGEST_REPLAY = 120, 15_000
REST = 0.55  # of a beat, before the next pair starts to move


class Replay(QWidget):
    """`time` runs from 0 to `length` merges, in whole steps if motion is reduced."""

    moved = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.time, self.length, self._origin = 0.0, 0, 0
        self._clock, self._frames = QElapsedTimer(), QTimer(self, interval=16)
        self._frames.timeout.connect(self._tick)
        self.back = button("◀", partial(self.step, -1), "quiet", _("Undo one merge"))
        self.toggle = button(_("Replay"), self._toggle, "quiet")
        self.forward = button("▶", partial(self.step, 1), "quiet", _("Make the next merge"))
        self.toggle.setObjectName("replay")
        self.toggle.setMinimumWidth(64)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(2)
        for each in (self.back, self.toggle, self.forward):
            row.addWidget(each)

    @property
    def playing(self) -> bool:
        return self._frames.isActive()

    def load(self, length: int) -> None:
        self.length = length
        for each in (self.back, self.toggle, self.forward):
            each.setVisible(length > 0)
        self.seek(length)

    def seek(self, step: int) -> None:
        self._frames.stop()
        self._move(max(0, min(step, self.length)))

    def step(self, by: int) -> None:
        """Move by that many merges. A step forwards from the end goes to the start."""
        self.seek((int(self.time) + by) % (self.length + 1) if by > 0 else int(self.time) + by)

    def play(self, step: int = 0) -> None:
        if self.length:
            self._origin = step
            self._clock.start()
            self._frames.start()
            self._move(step)

    def pause(self) -> None:
        self.seek(int(self.time))

    def _toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play(int(self.time) % self.length)

    def _tick(self) -> None:
        beat = max(SHORTEST_BEAT, min(BEAT, LONGEST_REPLAY / self.length))
        whole, part = divmod(self._origin + self._clock.elapsed() / beat, 1)
        time = whole + (0 if theme.reduced_motion else max(0, part - REST) / (1 - REST))
        if time >= self.length:
            self.seek(self.length)
        elif time != self.time:
            self._move(time)

    def _move(self, time: float) -> None:
        self.time = time
        self.toggle.setText(
            _("Pause") if self.playing else _("Play") if time < self.length else _("Replay")
        )
        self.moved.emit()
