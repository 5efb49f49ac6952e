"""Play and a slider, for a slide that has merges or rounds."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QHBoxLayout, QSlider, QWidget

from explorer.gui.tabs.tab import Playback
from explorer.gui.widgets.labels import Label, button
from explorer.translation import _, number


class PlayControls(QWidget):
    """Hidden while there is nothing to play."""

    def __init__(self) -> None:
        super().__init__()
        self._playback: Playback | None = None
        self._follow = QTimer(self, interval=60)
        self._follow.timeout.connect(self._update)
        self.toggle = button("", self.play_or_pause, "quiet")
        self.slider, self._place = QSlider(Qt.Orientation.Horizontal), Label(role="muted")
        self.slider.setObjectName("mergeSlider")
        self.slider.setAccessibleName(_("Merge or round"))
        self.slider.valueChanged.connect(self.seek)
        self.toggle.setMinimumWidth(96)
        self._place.setMinimumWidth(70)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for each in (self.toggle, self.slider, self._place):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the bar has keys for all of this
            row.addWidget(each, each is self.slider)
        self.hide()

    @property
    def length(self) -> int:
        return self._playback.length() if self._playback else 0

    def control(self, playback: Playback | None) -> None:
        self._playback = playback
        self._follow.start() if playback else self._follow.stop()
        self._update()

    def play_or_pause(self) -> None:
        if self._playback and self.length:
            self._playback.play_or_pause()

    def seek(self, position: int) -> None:
        if self._playback and self.length:
            self._playback.seek(max(0, min(position, self.length)))

    def scrub(self, by: int) -> None:
        if self._playback:
            self.seek(self._playback.position() + by)

    def _update(self) -> None:
        self.setVisible(self.length > 0)
        if playback := self._playback:
            self.toggle.setText(_("Pause (F8)") if playback.playing() else _("Play (F8)"))
            self._place.setText(f"{number(playback.position())} / {number(self.length)}")
            self.slider.blockSignals(True)
            self.slider.setMaximum(self.length)
            self.slider.setValue(playback.position())
            self.slider.blockSignals(False)
