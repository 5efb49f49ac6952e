"""Plays tours on tabs that are not on screen, and makes a page of each slide."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from string import ascii_lowercase

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QWidget

from explorer.errors import ExplorerError
from explorer.gui.export.pdf import pdf
from explorer.gui.export.picture import Picture
from explorer.gui.presentation.hiding import HiddenWidgets
from explorer.gui.presentation.page import PAGE, VIEW, page
from explorer.gui.presentation.tour_player import TourPlayer
from explorer.gui.state import Message, State
from explorer.gui.tabs.tab_set import TabSet
from explorer.gui.theme import theme
from explorer.progress import report
from explorer.tours.tour import Tour
from explorer.translation import _


def handout(tours: Sequence[Tour]) -> bytes:
    """The tours as one PDF. Motion must be reduced, or a page could catch a merge half way."""
    title = tours[0].title if len(tours) == 1 else "Tokenizer Explorer"
    with closing(Stage()) as stage, closing(stage.pages(tours)) as pages:
        return pdf(pages, PAGE, title)


class Stage:
    """Tabs of its own, so that nothing of the user's is shown or stored."""

    def __init__(self) -> None:
        self._state, self._hidden = State(), HiddenWidgets()
        self._errors: list[str] = []
        self._state.message_shown.connect(self._note)
        self.tabs = TabSet(self._state)
        self._window = QWidget()
        self._window.resize(PAGE.toSize() * 2)
        self._window.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        theme.style(self._window)
        self.tabs.setParent(self._window)
        self.tabs.setFixedSize(VIEW.size().toSize())
        self._window.show()

    def pages(self, tours: Sequence[Tour]) -> Generator[Picture, None, None]:
        """A page shows the live tabs, so paint it before asking for the next."""
        done, total = 0, sum(len(tour.steps) for tour in tours)
        for tour in tours:
            player = TourPlayer(self._state, self.tabs, tour)
            try:
                for index in range(len(tour.steps)):
                    report(_("Drawing the slides"), done + index, total)
                    player.go_to(index)
                    yield from self._frames(player)
                    self._hidden.restore()
            finally:
                player.end()
            done += len(tour.steps)

    def close(self) -> None:
        self._state.worker.shut_down()
        self._window.deleteLater()
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def _frames(self, player: TourPlayer) -> Iterator[Picture]:
        tab = self.tabs.current
        slide = tab.slide(player.step.view)
        self._hidden.present(slide)
        size = slide.room.toSizeF()
        self.tabs.setFixedSize(
            VIEW.size().scaled(size, Qt.AspectRatioMode.KeepAspectRatioByExpanding).toSize()
        )
        slide.arrange()
        self._wait_for(player)
        frames = slide.key_frames() or [lambda: None]
        for letter, show in zip(ascii_lowercase, frames, strict=False):
            show()
            self._wait_for(player)
            if focused := self.tabs.focusWidget():
                focused.clearFocus()
            place = f"{player.place} ({letter})" if frames[1:] else player.place
            yield page(tab, slide, player.step.title, player.caption, place)

    def _wait_for(self, player: TourPlayer) -> None:
        """Until nothing has run for two turns: a job's end may start a timer, and that a job."""
        calm, turn = 0, QEventLoop()
        while calm < 2:
            QTimer.singleShot(5, turn.quit)
            turn.exec()
            calm = calm + 1 if self._state.worker.idle and player.settled else 0
        if self._errors:
            raise ExplorerError(f"{player.place}: {self._errors[0]}")

    def _note(self, message: Message) -> None:
        if message.error:
            self._errors.append(message.text)
