"""Steps of a training run as a slide, and a range of them as an animated GIF."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QVBoxLayout, QWidget

from explorer.gui.export.delivery import write
from explorer.gui.export.gif import Frame, gif
from explorer.gui.export.picture import Picture
from explorer.gui.state import State
from explorer.gui.tabs.train.example_words import ExampleWords
from explorer.gui.tabs.train.session import View
from explorer.gui.theme import mono_font, theme, ui_font
from explorer.gui.widgets.labels import Label
from explorer.progress import checkpoint, report

MOST_STEPS = 20  # Pillow holds every frame in memory
MOMENTS = (
    (0.0, 350), (0.08, 60), (0.13, 60), (0.2, 650),
    *((0.36 + 0.06 * n, 60) for n in range(8)), (1.0, 1100),
)  # fmt: skip
"""The stage's time in each frame of a step, and for how many milliseconds it is shown."""
_WIDTH, _HEIGHT, _SCALE = 860, 430, 1.25


class StepPicture(QWidget):
    """The middle of the Train tab, at a size that does not depend on the window's."""

    def __init__(self, height: int = _HEIGHT) -> None:
        super().__init__()
        self._title, self._headline = Label(role="title"), Label()
        self._explanation, self._words = Label(role="muted", wrap=True), ExampleWords()
        self._headline.setFont(mono_font(26, bold=True))
        self._headline.setFixedHeight(38)
        self._explanation.setFont(ui_font(14))
        self._explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._explanation.setMinimumHeight(2 * self._explanation.fontMetrics().lineSpacing() + 2)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for part in (self._title, self._headline, self._explanation, self._words):
            column.addWidget(part, part is self._words)
        self.setFixedSize(_WIDTH, height)

    def picture(self, view: View, time: float = 1.0) -> Picture:
        run, step = view.run, view.scene.step
        self._title.setText(f"{run.unit} {step:,} of {run.steps:,}".upper() if step else "START")
        self._headline.setText(view.scene.headline)
        self._explanation.setText(view.scene.explanation)
        self._words.hold(view, time)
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
            report(f"Drawing {shown.run.unit} {step:,}", done, len(steps))
            view = View(shown.run, shown.run.scene(step, shown.show), [], shown.show, 0.0)
            for time, duration in MOMENTS:
                checkpoint()
                self._wanted.emit(view, time)
                yield self._await_frame(), duration
        report("Writing the GIF")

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
