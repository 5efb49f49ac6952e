"""All that the shell, tours, presentation mode and export know of a tab."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.gui.worker import Job

if TYPE_CHECKING:
    from explorer.gui.export.exportable import Exportable
    from explorer.gui.widgets.playback import Playback
    from explorer.tours.figures import Reading
    from explorer.tours.tour import Step, Tour

Restore = Callable[[], object]


@dataclass(frozen=True)
class Slide:
    """The parts of a tab that fill the screen in presentation mode."""

    room: QSize  # in the widgets' own pixels: the less, the larger they are shown
    kept: list[QWidget]  # the panes beside these are hidden
    hidden: list[QWidget] = field(default_factory=list)
    box: QPlainTextEdit | QLineEdit | None = None  # where the presenter types
    step: Callable[[int], object] = lambda by: None  # what the arrows do outside a tour
    arrange: Callable[[], object] = lambda: None  # sets its sizes, once the rest is hidden
    hidden_in_window: list[QWidget] = field(default_factory=list)  # by a tour that is not presented
    shown: list[QWidget] = field(default_factory=list)  # widgets that only a slide shows
    playback: Playback | None = None  # for the presenter's Play, slider, Home and End
    key_frames: Callable[[], list[Callable[[], object]]] = list  # each stills its animation


@dataclass(frozen=True)
class MenuEntries:
    file: list[QAction] = field(default_factory=list)
    edit: list[QAction] = field(default_factory=list)
    view: list[list[QAction]] = field(default_factory=list)  # in groups


class Tab(QWidget):
    """A tab overrides `exports` and `slide`, and whichever of the rest it needs."""

    view_changed = Signal()  # it has turned to another of its views
    figures_changed = Signal()  # `read_step` may give another answer

    editor: ExactTextEdit | None = None
    """The user's text, if this tab holds it. Tours borrow any other tab as a fresh copy."""

    def exports(self) -> list[Exportable]:
        raise NotImplementedError

    def slide(self, view: str = "") -> Slide:
        """Turns to a view that tour files can name, or else takes the one on show."""
        raise NotImplementedError

    def show_step(self, step: Step, tour: Tour, afresh: bool) -> None:
        """Sets up a step of a tour. Unless `afresh`, the presenter's own changes may stay."""

    def read_step(self, step: Step, reading: Reading) -> Reading | None:
        """Adds the tab's own figures for the caption. None while they are on their way."""
        return reading

    def snapshot(self) -> Restore:
        """Called before a tour. The result gives the user's work back."""
        return lambda: None

    def snapshot_layout(self) -> Restore:
        """Called before slides are shown. The result undoes their `arrange`."""
        return lambda: None

    @property
    def busy(self) -> bool:
        """Whether a tour should wait."""
        return False

    def stop_jobs(self) -> None:
        """Called before the tab is deleted."""
        for job in self.findChildren(Job):
            job.discard()

    def show_compared(self) -> bool:
        """Turns to the view that compares the open vocabularies, if the tab has one."""
        return False

    def menu_entries(self) -> MenuEntries:
        """Asked only of the tab that is built at the start."""
        return MenuEntries()


def move_row(listing: QWidget, by: int) -> None:
    """A slide's `step` for anything that the Up and Down keys move through."""
    key = Qt.Key.Key_Down if by > 0 else Qt.Key.Key_Up
    press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
    QCoreApplication.sendEvent(listing, press)
