"""Runs tours and presentation mode, each with or without the other, and owns their keys."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt, QTimer, Signal
from PySide6.QtGui import QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.presentation.bar import Bar
from explorer.gui.presentation.hiding import HiddenWidgets
from explorer.gui.presentation.page import page
from explorer.gui.presentation.screen import FullScreen, WindowParts
from explorer.gui.presentation.tour_player import TourPlayer
from explorer.gui.state import State
from explorer.gui.tabs.tab import Restore, Slide
from explorer.gui.tabs.tab_set import key_of_view
from explorer.gui.widgets.labels import literal
from explorer.gui.worker import Job
from explorer.tours.tour import Tour, neighbour
from explorer.tours.tour_file import load_tour
from explorer.translation import N_, _

_STEPPING = N_("← →: step     Type or paste: your own text     Esc: leave")
_PLAYING = N_("Shift+← →, Home, End: scrub     Type: your own text")
_ASKING = N_("→: show the answer     Type or paste: your own text")
_TYPING = N_("Page Up, Page Down: step     Esc: back to the arrow keys")


class PresentationController(QObject):
    tour_began = Signal()  # just before the tour changes anything
    tour_ended = Signal()  # once it has given everything back
    vocabulary_asked = Signal()

    def __init__(self, state: State, parts: WindowParts) -> None:
        super().__init__(window := parts.window)
        self._state, self._parts, self._tabs = state, parts, parts.tabs
        self.player: TourPlayer | None = None
        self.screen: FullScreen | None = None
        self.slide: Slide | None = None
        self._turning = False
        self._away = False  # the presenter has left the tour's tab
        self._layouts: list[Restore] = []
        self._hidden = HiddenWidgets()
        self._loading = Job(state.worker, self)
        self.bar = bar = Bar()
        self.offer = bar.add_button("", self._download)
        self.offer.setObjectName("tourOffer")
        self.reset = bar.add_button(_("Back to the example"), self._reset)
        self.resume = bar.add_button(_("Back to the tour"), lambda: self._show())
        self._chooser = bar.add_button("", self.vocabulary_asked.emit, _("Choose a vocabulary"))
        self.back = bar.add_button("◀", partial(self.step, -1), _("Previous step (Page Up)"))
        self.forward = bar.add_button("▶", partial(self.step, 1), _("Next step (Page Down)"))
        self._present = bar.add_button("", self.toggle_presentation)
        self._end = bar.add_button(_("End the tour"), self.end_tour)
        bar.stepped.connect(self.step)
        bar.jumped.connect(self._jump)
        bar.typed.connect(self._begin_typing)
        parts.body.insertWidget(parts.body.indexOf(parts.tabs), bar.heading)
        parts.body.insertWidget(parts.body.indexOf(parts.tabs) + 1, bar)
        self._keys = [
            QShortcut(Qt.Key.Key_PageUp, window, partial(self.step, -1)),
            QShortcut(Qt.Key.Key_PageDown, window, partial(self.step, 1)),
            QShortcut(Qt.Key.Key_F8, window, bar.controls.toggle.click),
            QShortcut(Qt.Key.Key_Escape, window, self._escape),
        ]
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._follow_the_user)
        self._tabs.view_changed.connect(self._turned)
        state.vocabulary_changed.connect(self._describe)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._show_keys)
        self._describe()

    def open_tour(self, path: Path, at_end: bool = False) -> None:
        begin = partial(self._begin, at_end=at_end)
        self._loading.start(partial(load_tour, path), begin, title=_("Preparing the tour"))

    def end_tour(self) -> None:
        self._loading.discard()
        if player := self.player:
            self.player = self.slide = None
            self.bar.controls.control(None)
            self._hidden.restore()
            player.end()
            self._restore_layouts()
            self.tour_ended.emit()
            self._show()

    def toggle_presentation(self) -> None:
        self._hidden.restore()
        if self.screen:
            self.bar.set_large(False)  # or the window would grow to hold it
            self.screen.leave()
            self.screen = None
            self._restore_layouts()
        else:
            self._note_layouts()
            self.screen = FullScreen(self._parts)
        self._show()

    def exports(self) -> list[Exportable]:
        """The slide on show, with its title and caption if it is a tour's."""
        player, slide, tab = self.player, self.slide, self._tabs.current
        if slide is None or not (self.screen or (player and not self._away)):
            return []

        def picture() -> Picture:
            if player and not player.settled:
                raise NotReady(_("the slide is not ready yet"))
            if player and not self._away:
                return page(tab, slide, player.step.title, player.caption, player.place)
            return page(tab, slide, "", "", "")

        return [Exportable(_("Slide"), self._parts.window, picture)]

    def close(self) -> None:
        if self.screen:
            self.toggle_presentation()
        self.end_tour()

    def step(self, by: int) -> None:
        """Past either end of a built-in tour, the lecture goes on with its neighbour."""
        if player := self.player:
            if 0 <= player.index + by < len(player.tour.steps):
                self._loading.discard()
                self._show(player.index + by)
            elif (path := neighbour(player.tour.path, by)) and not self._loading.running:
                self.open_tour(path, at_end=by < 0)
        elif self.slide:
            self.slide.step(by)
            self._take_keys()

    def _jump(self, to_end: bool) -> None:
        if length := self.bar.controls.playback.length:
            self.bar.controls.playback.seek(length if to_end else 0)
        elif self.player:
            self._show(len(self.player.tour.steps) * to_end)

    def _begin(self, tour: Tour, at_end: bool) -> None:
        self.end_tour()
        if self._state.vocabularies.busy or any(tab.busy for tab in self._tabs.built.values()):
            self._state.show_message(
                _("A vocabulary is still on its way. Start the tour when it is ready.")
            )
            return
        self._note_layouts()
        self.tour_began.emit()
        self.player = TourPlayer(self._state, self._tabs, tour)
        self.player.changed.connect(self._describe)
        self._show(len(tour.steps) * at_end)

    def _note_layouts(self) -> None:
        self._tabs.setMinimumHeight(1)  # the bar must not push the window off the screen
        if not (self.player or self.screen):
            self._layouts = [tab.snapshot_layout() for tab in self._tabs.built.values()]

    def _restore_layouts(self) -> None:
        for restore in self._layouts:
            restore()

    def _download(self) -> None:
        if self.player:
            self.player.download()

    def _reset(self) -> None:
        if self.player:
            self.player.forget_changes()
            self._show(self.player.index)

    def _show(self, index: int | None = None, view: str = "") -> None:
        """Turns to a step, to a named view, or else to the view that belongs on show."""
        player, tabs = self.player, self._tabs
        self._turning, self._away = True, False
        self._hidden.restore()
        if player and index is not None:
            player.go_to(index)
        if player or self.screen:
            view = view or (player.step.view if player else "")
            self._put(tabs.show_tab(key_of_view(view) if view else tabs.bar.key).slide(view))
            self.bar.show()
            self._take_keys()
        else:
            self.slide = None
            self.bar.controls.control(None)
            self.bar.hide()
            tabs.setMinimumHeight(0)
            tabs.current.setFocus()
        self._turning = False
        if editor := tabs.current.editor:  # laying it out again may have scrolled it
            QTimer.singleShot(0, editor, editor.ensureCursorVisible)
        self._describe()

    def _put(self, slide: Slide) -> None:
        self.slide = slide
        self.bar.controls.control(slide.playback)
        if self.screen:
            self._hidden.present(slide)
            slide.arrange()
            self.screen.zoom.fit(slide.room)
        else:
            self._hidden.hide(slide.hidden_in_window)
            self._hidden.show(slide.shown)

    def _take_keys(self) -> None:
        if self.screen:
            self.screen.zoom.scene().clearFocus()
        self.bar.setFocus()

    def _turned(self) -> None:
        if self.slide and not self._turning:
            self._soon.start()

    def _follow_the_user(self) -> None:
        """They chose another tab or panel themselves. The tour's own tab brings its slide back."""
        was_away, self._away = self._away, bool(self.player and not self.player.on_show)
        if self.player and was_away and not self._away:
            self._show()
            return
        self._hidden.restore()
        self.bar.controls.control(None)
        if self.screen:
            self._turning = True
            self._put(self._tabs.current.slide())
            self._turning = False
            self._take_keys()
        self._describe()

    def _begin_typing(self, first: str) -> None:
        """Typing or pasting starts a new text. Enter goes on with the one that is there."""
        if self.slide and not (self.slide.box and self.slide.box.isVisible()):
            is_training = self.player and self.player.step.view == "train"
            self._show(view="train" if is_training else "text")
        if self.slide is None or (box := self.slide.box) is None:
            return
        if self.screen:
            self.screen.zoom.setFocus()
        box.setFocus()
        if isinstance(box, QLineEdit):
            box.selectAll() if first else box.end(False)
            box.insert(first)
        elif first and self.player:  # outside a tour the text is the user's own
            box.selectAll()
            box.insertPlainText(first)
        else:
            box.moveCursor(QTextCursor.MoveOperation.End)
            box.insertPlainText(first)

    def _escape(self) -> None:
        if self._parts.messages.isVisible():
            self._parts.messages.hide()
        elif not self.bar.hasFocus():
            self._show()
        elif self.screen:
            self.toggle_presentation()
        else:
            self.end_tour()

    def _describe(self) -> None:
        bar, player, presenting = self.bar, self.player, self.screen is not None
        bar.setVisible(presenting or player is not None)
        for key in self._keys:
            key.setEnabled(presenting or player is not None)
        for each in (bar.heading, bar.caption):
            each.setVisible(player is not None and not self._away)
        self.resume.setVisible(self._away)
        self._end.setVisible(player is not None and not presenting)
        tokenizer = self._state.tokenizer
        offer = player.offer if player and not self._away else ""
        self._chooser.setVisible(presenting and not player and self._tabs.bar.key != "train")
        self._chooser.setText(literal(f"{tokenizer.name[:30]}  ▾") if tokenizer else "")
        self._present.setText(_("Leave full screen") if presenting else _("Present (F5)"))
        self.offer.setVisible(bool(offer))
        self.offer.setText(offer)
        self.reset.setVisible(player is not None and not (player.as_written or self._away))
        for each, by in ((self.back, -1), (self.forward, 1)):
            each.setEnabled(not player or player.can_step(by))
        bar.set_large(presenting)
        if player:
            bar.title.setText(player.step.title)
            bar.place.setText(player.place)
        bar.set_caption(player.caption if player else "")
        self._show_keys()

    def _show_keys(self) -> None:
        hint = _PLAYING if self.bar.controls.playback.length else _STEPPING
        if self.player and self.player.step.asking:
            hint = _ASKING
        self.bar.hint.setText(_(hint if self.bar.hasFocus() else _TYPING))
