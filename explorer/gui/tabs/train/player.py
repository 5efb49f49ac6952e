"""Play, pause, step and speed."""

import time

from PySide6.QtCore import QLocale, QTimer
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSpinBox, QWidget

from explorer.gui.tabs.train.session import STEP_SECONDS, Session
from explorer.gui.widgets.labels import button
from explorer.translation import N_, _

SPEEDS = {
    N_("1 in 5 seconds"): 0.2,
    N_("1 in 3 seconds"): 1 / 3,
    N_("1 in 2 seconds"): 0.5,
    N_("1 a second"): 1.0,
    N_("3 a second"): 3.0,
    N_("10 a second"): 10.0,
    N_("50 a second"): 50.0,
    N_("200 a second"): 200.0,
    N_("800 a second"): 800.0,
}
_FASTEST_ANIMATED = 5.0
_USUAL_SPEED = 1 / 3


class Player(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._tick)
        self._due = 0.0  # steps owed, with their fraction
        self._last_tick = 0.0

        self.first = button("|◀", self.to_start, name=_("To the start (Home)"))
        self.back = button("◀", self.step_back, name=_("One step back (Left)"))
        self.toggle = button(_("Play"), self.play_or_pause, "primary", _("Play or pause (Space)"))
        self.toggle.setMinimumWidth(76)
        self.forward = button("▶", self.step_forward, name=_("One step forward (Right)"))
        self.last = button("▶|", self.to_end, name=_("To the end (End)"))
        self.position = QSpinBox()
        self.position.setKeyboardTracking(False)
        self.position.setAccessibleName(_("Go to step"))
        self.position.setLocale(QLocale(QLocale.Language.English))
        self.position.setGroupSeparatorShown(True)
        self.position.setFixedWidth(96)
        self.speed = QComboBox()
        self.speed.setAccessibleName(_("Playback speed"))
        for title, speed in SPEEDS.items():
            self.speed.addItem(_(title), speed)
        self.set_speed(_USUAL_SPEED)

        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.position)
        row.addStretch()
        for control in (self.first, self.back, self.toggle, self.forward, self.last):
            row.addWidget(control)
        row.addStretch()
        row.addWidget(self.speed)
        self.position.valueChanged.connect(session.seek)
        session.sought.connect(self.pause)
        for signal in (session.started, session.grew, session.moved):
            signal.connect(self._update)
        self._update()

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    def set_speed(self, steps_a_second: float) -> None:
        """Choose the nearest of the speeds on offer."""
        nearest = min(SPEEDS.values(), key=lambda speed: abs(speed - steps_a_second))
        self.speed.setCurrentIndex(self.speed.findData(nearest))

    def play(self) -> None:
        if self._session.step == self._session.steps and not self._session.training:
            self._session.go_to(0)
        self._due, self._last_tick = 0.8, time.monotonic()
        self._timer.start()
        self.toggle.setText(_("Pause"))

    def pause(self) -> None:
        self._timer.stop()
        self.toggle.setText(_("Play"))

    def play_or_pause(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def step_forward(self) -> None:
        self._session.seek(self._session.step + 1, STEP_SECONDS)

    def step_back(self) -> None:
        self._session.seek(self._session.step - 1, STEP_SECONDS)

    def to_start(self) -> None:
        self._session.seek(0)

    def to_end(self) -> None:
        self._session.seek(self._session.steps)

    def _tick(self) -> None:
        session, speed, now = self._session, self.speed.currentData(), time.monotonic()
        steps, self._due = divmod(self._due + min(0.25, now - self._last_tick) * speed, 1)
        self._last_tick = now
        if steps:
            session.go_to(session.step + int(steps), 0.85 / speed * (speed <= _FASTEST_ANIMATED))
        if session.step == session.steps and not session.training:
            self.pause()

    def _update(self) -> None:
        session = self._session
        self.setEnabled(session.steps > 0)
        self.position.blockSignals(True)
        if self.position.maximum() != session.steps:
            self.position.setMaximum(session.steps)
        if self.position.value() != session.step:
            self.position.setValue(session.step)
        self.position.blockSignals(False)
