"""The clock that plays merges or rounds, and its controls."""

import math
import time
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, QSignalBlocker, Qt, QTimer, QVariantAnimation, Signal
from PySide6.QtWidgets import QSlider, QWidget

from explorer.gui.theme import theme
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import button
from explorer.translation import _

_FASTEST_ANIMATED = 5.0  # steps a second
_ANIMATED_SHARE = 0.85  # of the time until the next step


class Playback(QObject):
    """A position from 0 to `length`. The view draws each move, in the `seconds` that it gets."""

    moved = Signal()  # `position`
    changed = Signal()  # anything that the controls show

    def __init__(self, parent: QObject, speed: float = 1.0, step_seconds: float = 1.0) -> None:
        super().__init__(parent)
        self.speed = speed  # steps a second
        self.position = self.length = 0
        self.seconds = 0.0
        self.stops: Sequence[int] | None = None  # if given, a step goes to the next of these
        self._step_seconds = step_seconds  # for a step that is taken by hand
        self._growing = False
        self._owed = self._last_tick = 0.0
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._tick)

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def load(self, length: int, position: int = 0) -> None:
        self._timer.stop()
        self.length, self.position, self.seconds = length, position, 0.0
        self.stops, self._growing = None, False
        self.moved.emit()
        self.changed.emit()

    def grow(self, length: int, more: bool) -> None:
        """While `more` steps are on their way, playing waits for them at the end."""
        self.length, self._growing = length, more
        self.changed.emit()

    def play(self) -> None:
        if self.position == self.length and not self._growing:
            self._move(0)
        self._owed, self._last_tick = 0.6, time.monotonic()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.changed.emit()

    def play_or_pause(self) -> None:
        if self.playing:
            self.pause()
        elif self.length:
            self.play()

    def seek(self, position: int, seconds: float = 0.0) -> None:
        self.pause()
        self._move(position, seconds)

    def step(self, by: int) -> None:
        self.seek(self._after(by), self._step_seconds)

    def _after(self, steps: int) -> int:
        if self.stops is None:
            return self.position + steps
        if steps > 0:
            place = bisect_right(self.stops, self.position) + steps - 1
            return self.stops[place] if place < len(self.stops) else self.length
        place = bisect_left(self.stops, self.position) + steps
        return self.stops[place] if place >= 0 else 0

    def _move(self, position: int, seconds: float = 0.0) -> None:
        position = max(0, min(position, self.length))
        if position != self.position:
            self.position, self.seconds = position, 0.0 if theme.reduced_motion else seconds
            self.moved.emit()
            self.changed.emit()

    def _tick(self) -> None:
        now = time.monotonic()
        steps, self._owed = divmod(self._owed + min(0.25, now - self._last_tick) * self.speed, 1)
        self._last_tick = now
        if steps:
            seconds = _ANIMATED_SHARE / self.speed if self.speed <= _FASTEST_ANIMATED else 0.0
            self._move(self._after(int(steps)), seconds)
        if self.position == self.length and not self._growing:
            self.pause()


class Glide(QVariantAnimation):
    """The playback's position as a `time` that runs smoothly through a single step forwards."""

    moved = Signal()

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self._playback = playback
        self.time = 0.0
        playback.moved.connect(self._follow)
        self.valueChanged.connect(self._advance)

    def _follow(self) -> None:
        goal, seconds = float(self._playback.position), self._playback.seconds
        self.stop()
        if seconds and goal - 1 == math.ceil(self.time):
            self.setKeyValues([(0.0, goal - 1), (1.0, goal)])
            self.setDuration(round(1000 * seconds))
            self.start()
        else:
            self.time = goal
            self.moved.emit()

    def _advance(self, time: float) -> None:
        if self.state() == self.State.Running:
            self.time = time
            self.moved.emit()


class PlayButtons(QWidget):
    """Back, Play and forward. `again` is what the middle one says at the end."""

    def __init__(self, playback: Playback, role: str = "", again: str = "") -> None:
        super().__init__()
        self._playback, self._again = playback, again or _("Play")
        side_role = "" if role == "primary" else "quiet"
        self.back = button("◀", partial(playback.step, -1), side_role, _("One step back"))
        self.toggle = button("", playback.play_or_pause, role)
        self.forward = button("▶", partial(playback.step, 1), side_role, _("One step forward"))
        self.toggle.setMinimumWidth(76)
        row_in(self, self.back, self.toggle, self.forward).setSpacing(4)
        playback.changed.connect(self._update)
        self._update()

    def _update(self) -> None:
        playback, toggle = self._playback, self.toggle
        if playback.playing:
            toggle.setMinimumWidth(toggle.width())  # or the controls would move under the pointer
            toggle.setText(_("Pause"))
        else:
            toggle.setText(self._again if playback.position == playback.length else _("Play"))
        self.setEnabled(playback.length > 0)


class PlaySlider(QSlider):
    def __init__(self, playback: Playback, name: str) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._playback = playback
        self.setObjectName("mergeSlider")
        self.setAccessibleName(name)
        self.valueChanged.connect(self._seek)
        playback.changed.connect(self._update)
        self._update()

    def control(self, playback: Playback) -> None:
        self._playback.changed.disconnect(self._update)
        self._playback = playback
        playback.changed.connect(self._update)
        self._update()

    def _seek(self, position: int) -> None:
        self._playback.seek(position)

    def _update(self) -> None:
        with QSignalBlocker(self):
            self.setMaximum(self._playback.length)
            self.setPageStep(max(1, self._playback.length // 50))
            self.setValue(self._playback.position)
