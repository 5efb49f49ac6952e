"""Play, with the corpus's curve as its track."""

from functools import partial

from PySide6.QtWidgets import QFrame, QHBoxLayout, QInputDialog, QMenu

from explorer.gui.tabs.train.curve import Curve
from explorer.gui.tabs.train.session import Session
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.widgets.playback import PlayButtons
from explorer.translation import N_, _

_SPEEDS = {
    0.2: N_("1 in 5 seconds"),
    1 / 3: N_("1 in 3 seconds"),
    0.5: N_("1 in 2 seconds"),
    1: N_("1 a second"),
    3: N_("3 a second"),
    10: N_("10 a second"),
    50: N_("50 a second"),
    200: N_("200 a second"),
    800: N_("800 a second"),
}


class Track(QFrame):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._playback = session.playback
        self.buttons, self.curve = PlayButtons(session.playback, "primary"), Curve(session)
        self.speed = menu_button(_(_SPEEDS[session.playback.speed]), self._fill_menu, "quiet")
        self.speed.setAccessibleName(_("Playback speed"))
        row = QHBoxLayout(self)
        row.setContentsMargins(14, 4, 14, 4)
        row.setSpacing(12)
        row.addWidget(self.buttons)
        row.addWidget(self.curve, 1)
        row.addWidget(self.speed)

    def _fill_menu(self, menu: QMenu) -> None:
        playback = self._playback
        for speed, title in _SPEEDS.items():
            entry = menu.addAction(_(title), partial(self._set_speed, speed))
            entry.setCheckable(True)
            entry.setChecked(speed == playback.speed)
        menu.addSeparator()
        menu.addAction(_("To the start (Home)"), partial(playback.seek, 0))
        menu.addAction(_("To the end (End)"), partial(playback.seek, playback.length))
        menu.addAction(_("Go to a step…"), self._ask_step)
        if self.curve.earlier:
            menu.addSeparator()
            menu.addAction(_("Take earlier runs off the plot"), self.curve.forget_earlier)

    def _set_speed(self, speed: float) -> None:
        self._playback.speed = speed
        self.speed.setText(_(_SPEEDS[speed]))

    def _ask_step(self) -> None:
        playback, title = self._playback, _("Go to step")
        step, given = QInputDialog.getInt(self, title, title, playback.position, 0, playback.length)
        if given:
            playback.seek(step)
