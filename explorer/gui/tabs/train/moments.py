"""The moments of a step: count, winner, fuse and recount, and the animation through them."""

from dataclasses import dataclass
from enum import Enum

from PySide6.QtCore import QObject, QVariantAnimation, Signal

from explorer.gui.tabs.train.session import STEP_SECONDS, View
from explorer.gui.theme import theme

_LONGEST_SECONDS, _UNDO_SECONDS = 4.5, 0.4
_READABLE_SECONDS = 1.5  # a quicker step begins at the fusing, as its words could not be read


class Phase(Enum):
    """The value is the time at which it begins."""

    COUNT = 0.0
    WINNER = 0.22
    FUSE = 0.46
    RECOUNT = 0.76


@dataclass(frozen=True)
class Moment:
    view: View
    time: float = 1.0
    """From 0, before the step, to 1, after it."""
    asked: bool = False
    """Whether the audience is to find the winner, so that the counts are hidden."""

    @property
    def phase(self) -> Phase | None:
        """Only a merge has phases."""
        begun = [phase for phase in Phase if phase.value <= self.time]
        return begun[-1] if self.view.scene.merge else None

    @property
    def undecided(self) -> bool:
        """Whether the step's token has yet to be made."""
        return self.phase in (Phase.COUNT, Phase.WINNER)

    @property
    def fusion(self) -> float:
        """The time to paint the tiles' fusion at."""
        return 0.3 + 0.5 * self.share(Phase.FUSE.value, Phase.RECOUNT.value)

    def share(self, begin: float, end: float) -> float:
        return min(1.0, max(0.0, (self.time - begin) / (end - begin)))


class StepAnimation(QObject):
    ticked = Signal(object)  # Moment

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.moment: Moment | None = None
        self._next: View | None = None  # follows when the step on show has been undone
        self._asking = False
        self._animation = QVariantAnimation(self)
        self._animation.valueChanged.connect(self._advance)
        self._animation.finished.connect(self._settle)

    def show_view(self, view: View) -> None:
        """A step forward is played, and a step back undoes the one on show."""
        shown = self.moment
        if self._asking or shown is None or shown.view.run is not view.run:
            self.hold(view)
            return
        moved = view.scene.step - (self._next or shown.view).scene.step
        if not moved and self._next:
            self._next = view
        elif not moved:
            self._put(Moment(view, shown.time))
        elif not view.seconds:
            self.hold(view)
        elif moved < 0:
            self._play(self._next or shown.view, 1.0, Phase.FUSE.value, _UNDO_SECONDS)
            self._next = view
        else:
            hurried = view.scene.merge and view.seconds < _READABLE_SECONDS
            start = Phase.FUSE.value if hurried else 0.0
            self._play(view, start, 1.0, min(view.seconds, _LONGEST_SECONDS))

    def ask(self, asking: bool) -> None:
        """While asking, every step stands still before its count. Then it is played."""
        was_asking, self._asking = self._asking, asking
        if self.moment is None or asking == was_asking:
            return
        if asking or theme.reduced_motion:
            self.hold(self.moment.view)
        else:
            self._play(self.moment.view, 0.0, 1.0, STEP_SECONDS)

    def hold(self, view: View, time: float = 1.0) -> None:
        """Stand still at a moment of the step."""
        self._animation.stop()
        self._next = None
        self._put(Moment(view, 0.0, asked=True) if self._asking else Moment(view, time))

    def _play(self, view: View, start: float, end: float, seconds: float) -> None:
        self.hold(view, start)
        self._animation.blockSignals(True)  # each setter would report a value of the last play
        self._animation.setStartValue(start)
        self._animation.setEndValue(end)
        self._animation.setDuration(int(seconds * 1000))
        self._animation.start()
        self._animation.blockSignals(False)

    def _advance(self, time: float) -> None:
        if self.moment:
            self._put(Moment(self.moment.view, time))

    def _settle(self) -> None:
        if self._next:
            self.hold(self._next)

    def _put(self, moment: Moment) -> None:
        self.moment = moment
        self.ticked.emit(moment)
