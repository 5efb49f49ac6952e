"""Play and a slider, for a slide that has merges or rounds."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.playback import Playback, PlaySlider
from explorer.translation import _, number


class PlayControls(QWidget):
    """Hidden while there is nothing to play."""

    def __init__(self) -> None:
        super().__init__()
        self.playback = self._idle = Playback(self)
        self.toggle = button("", lambda: self.playback.play_or_pause(), "quiet")
        self.slider, self._place = PlaySlider(self._idle, _("Merge or round")), Label(role="muted")
        self.toggle.setMinimumWidth(96)
        self._place.setMinimumWidth(70)
        for each in (self.toggle, self.slider):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the bar has keys for all of this
        row_in(self, self.toggle, self.slider, self._place, grows=self.slider)
        self._idle.changed.connect(self._update)
        self.hide()

    def control(self, playback: Playback | None) -> None:
        self.playback.changed.disconnect(self._update)
        self.playback = playback or self._idle
        self.playback.changed.connect(self._update)
        self.slider.control(self.playback)
        self._update()

    def _update(self) -> None:
        playback = self.playback
        self.setVisible(playback.length > 0)
        self.toggle.setText(_("Pause (F8)") if playback.playing else _("Play (F8)"))
        self._place.setText(f"{number(playback.position)} / {number(playback.length)}")
