"""Steps of a training run as a slide, and a range of them as an animated GIF."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QWidget

from explorer.gui.export.delivery import write
from explorer.gui.export.gif import Frame, gif
from explorer.gui.export.picture import Picture
from explorer.gui.state import State
from explorer.gui.tabs.train.moments import Moment
from explorer.gui.tabs.train.session import View
from explorer.gui.tabs.train.step_card import StepCard
from explorer.gui.theme import theme
from explorer.progress import checkpoint, report
from explorer.translation import _

MOST_STEPS = 20  # Pillow holds every frame in memory
MOMENTS = (
    (0.15, 700), (0.3, 900), *((0.5 + 0.03 * n, 60) for n in range(7)),
    (0.82, 70), (0.87, 70), (1.0, 1200),
)  # fmt: skip
"""The time in each frame of a step, and for how many milliseconds it is shown."""
_WIDTH, _HEIGHT, _SCALE = 860, 430, 1.25


class StepPicture(StepCard):
    """The middle of the Train tab, at a size that does not depend on the window's."""

    def __init__(self, height: int = _HEIGHT) -> None:
        super().__init__()
        self.setProperty("role", "")
        self.body.setContentsMargins(0, 0, 0, 0)
        self.setFixedSize(_WIDTH, height)

    def picture(self, view: View, time: float = 1.0) -> Picture:
        self.show_moment(Moment(view, time))
        return Picture.of(self)


class GifExport(QObject):
    """A job works out the steps and encodes them. It asks the GUI thread to paint each frame."""

    _wanted = Signal(object, float)

    def __init__(self, parent: QWidget, state: State, view: View, steps: range, path: Path) -> None:
        super().__init__(parent)
        self._step_picture = StepPicture()
        self._painted: SimpleQueue[QImage] = SimpleQueue()
        colors = theme.colors
        self._wanted.connect(self._paint, Qt.ConnectionType.QueuedConnection)
        write(state, path, lambda: gif(self._frames(view, steps), colors)).ended.connect(self._end)

    def _frames(self, shown: View, steps: range) -> Iterator[Frame]:
        for done, step in enumerate(steps):
            report(
                (
                    _("Drawing merge {step:,}")
                    if shown.run.unit == "merge"
                    else _("Drawing round {step:,}")
                ).format(step=step),
                done,
                len(steps),
            )
            view = View.of(shown.run, step, "", shown.form)
            for time, duration in MOMENTS:
                checkpoint()
                self._wanted.emit(view, time)
                yield self._await_frame(), duration
        report(_("Writing the GIF"))

    def _await_frame(self) -> QImage:
        while True:
            checkpoint()
            with suppress(Empty):
                return self._painted.get(timeout=0.05)

    def _paint(self, view: View, time: float) -> None:
        self._painted.put(self._step_picture.picture(view, time).image(_SCALE))

    def _end(self) -> None:
        self._step_picture.deleteLater()
        self.deleteLater()
