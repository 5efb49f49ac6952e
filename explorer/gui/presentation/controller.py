"""Runs tours and presentation mode, each with or without the other, and owns their keys."""

from __future__ import annotations

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QShortcut, QTextCursor
from PySide6.QtWidgets import QApplication, QLineEdit

from explorer.gui.chooser.button import VocabularyButton
from explorer.gui.presentation import views
from explorer.gui.presentation.bar import Bar
from explorer.gui.presentation.hiding import HiddenWidgets
from explorer.gui.presentation.screen import Screen
from explorer.gui.presentation.tour_player import TourPlayer
from explorer.gui.tabs.explore.tab import TOKENS
from explorer.gui.widgets.labels import literal
from explorer.tours.tour_file import load_tour

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer
    from explorer.gui.shell.window import MainWindow
    from explorer.tours.tour import Tour

_STEPPING = "← → or Space: step     Enter, or just type: your own text     Esc: {leave}"
_TYPING = "Page Up, Page Down: step     Esc: back to the arrow keys"


class PresentationController(QObject):
    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._window = window
        self.player: TourPlayer | None = None
        self.screen: Screen | None = None
        self.view: views.View | None = None
        self._turning = False
        self._arrangement = window.explore.arrangement()
        self._hidden = HiddenWidgets()  # in the ordinary window, over the token table
        self.bar = bar = Bar()
        self.offer = bar.add_button("", self._download)
        self.offer.setObjectName("tourOffer")
        self.reset = bar.add_button("Back to the example", self._reset)
        self._chooser = bar.add_button("", self._choose_vocabulary, "Choose a vocabulary")
        self.back = bar.add_button("◀", partial(self.step, -1), "Previous step (Page Up)")
        self.forward = bar.add_button("▶", partial(self.step, 1), "Next step (Page Down)")
        self._present = bar.add_button("", self.toggle_presentation)
        self._end = bar.add_button("End the tour", self.end_tour)
        bar.stepped.connect(self.step)
        bar.typed.connect(self._begin_typing)
        window.body.insertWidget(1, bar)
        self._keys = [
            QShortcut(Qt.Key.Key_PageUp, window, partial(self.step, -1)),
            QShortcut(Qt.Key.Key_PageDown, window, partial(self.step, 1)),
            QShortcut(Qt.Key.Key_Escape, window, self._escape),
        ]
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self._follow_the_user)
        window.pages.currentChanged.connect(self._turned)
        window.explore.panels.turned.connect(self._turned)
        window.state.vocabulary_changed.connect(self._describe)
        application = QApplication.instance()
        if isinstance(application, QApplication):
            application.focusChanged.connect(self._show_keys)
        self._describe()

    def open_tour(self, path: Path) -> None:
        load = partial(load_tour, path)
        self._window.state.run_task("tour", "Preparing the tour", load, self._begin)

    def end_tour(self) -> None:
        self._window.state.worker.discard("tour")
        self._window.state.task_changed.emit("tour", None)
        if player := self.player:
            self.player = self.view = None
            self._uncover()
            player.end()
            self._window.explore.arrange(self._arrangement)
            self._show()

    def toggle_presentation(self) -> None:
        self._uncover()
        if self.screen:
            self.bar.set_large(False)  # or the window would grow to hold it
            self.screen.leave()
            self.screen = None
            self._window.explore.arrange(self._arrangement)
        else:
            self._note_arrangement()
            self.screen = Screen(self._window)
        self._show()

    def close(self) -> None:
        if self.screen:
            self.toggle_presentation()
        self.end_tour()

    def step(self, by: int) -> None:
        if self.player:
            self._show(self.player.index + by)
        elif self.view:
            self.view.step(by)
            self._take_keys()

    def _begin(self, loaded: tuple[Tour, dict[str, Tokenizer]]) -> None:
        self.end_tour()
        state = self._window.state
        if state.worker.is_running("training") or state.tokenizer is None:
            state.show_message("A vocabulary is still on its way. Start the tour when it is ready.")
            return
        self._note_arrangement()
        self.player = TourPlayer(self._window, *loaded)
        self.player.changed.connect(self._describe)
        self._show(0)

    def _note_arrangement(self) -> None:
        self._window.pages.setMinimumHeight(1)  # the bar must not push the window off the screen
        if not (self.player or self.screen):
            self._arrangement = self._window.explore.arrangement()

    def _download(self) -> None:
        if self.player:
            self.player.download()

    def _reset(self) -> None:
        if self.player:
            self.player.forget_changes()
            self._show(self.player.index)

    def _show(self, index: int | None = None, name: str = "") -> None:
        """Turn to a step, to a named view, or else to the view that belongs on show."""
        window, player = self._window, self.player
        self._turning = True
        self._uncover()
        if player and index is not None:
            player.go_to(index)
        if player or self.screen:
            view = views.NAMED[name or player.step.view] if player else views.at_hand
            self._put(view(window))
            self.bar.show()
            self._take_keys()
        else:
            self.view = None
            self.bar.hide()
            window.pages.setMinimumHeight(0)
            window.show_tab(window.current_tab)
        self._turning = False
        editor = window.explore.editor  # laying it out again may have scrolled it
        QTimer.singleShot(0, editor, editor.ensureCursorVisible)
        self._describe()

    def _put(self, view: views.View) -> None:
        self.view = view
        if self.screen:
            self.screen.isolate(view)
        elif self._window.explore.panels.current == TOKENS:
            self._hidden.cover([self._window.explore.panels])

    def _uncover(self) -> None:
        self._hidden.open()
        if self.screen:
            self.screen.uncover()

    def _take_keys(self) -> None:
        if self.screen:
            self.screen.zoom.scene().clearFocus()
        self.bar.setFocus()

    def _turned(self) -> None:
        if self.view and not self._turning:
            self._soon.start()

    def _follow_the_user(self) -> None:
        """They chose another tab or panel themselves."""
        self._uncover()
        if self.screen:
            self._turning = True
            self._put(views.at_hand(self._window))
            self._turning = False
            self._take_keys()

    def _begin_typing(self, first: str) -> None:
        """A character starts a new text. Enter goes on with the one that is there."""
        if self.view and not (self.view.box and self.view.box.isVisible()):
            if not self.player:
                self._window.show_panel(TOKENS)
            self._show(
                name="train" if self.player and self.player.step.view == "train" else "bytes"
            )
        if self.view is None or (box := self.view.box) is None:
            return
        if self.screen:
            self.screen.zoom.setFocus()
        box.setFocus()
        if isinstance(box, QLineEdit):
            box.selectAll() if first else box.end(False)
            box.insert(first)
        elif first and self.player:
            box.selectAll()
            box.insertPlainText(first)
        else:
            box.moveCursor(QTextCursor.MoveOperation.End)
            box.insertPlainText(first)

    def _escape(self) -> None:
        if self._window.messages.isVisible():
            self._window.messages.hide()
        elif not self.bar.hasFocus():
            self._show()
        elif self.screen:
            self.toggle_presentation()
        else:
            self.end_tour()

    def _choose_vocabulary(self) -> None:
        if chooser := self._window.header.findChild(VocabularyButton):
            chooser.choose()

    def _describe(self) -> None:
        bar, player, presenting = self.bar, self.player, self.screen is not None
        bar.setVisible(presenting or player is not None)
        for key in self._keys:
            key.setEnabled(presenting or player is not None)
        for each in (bar.title, bar.caption, bar.place, self._end):
            each.setVisible(player is not None)
        tokenizer, wanted = self._window.state.tokenizer, player.wanted if player else None
        self._chooser.setVisible(presenting and self._window.current_tab != "Train")
        self._chooser.setText(literal(f"{tokenizer.name[:30]}  ▾") if tokenizer else "")
        self._present.setText("Leave full screen" if presenting else "Present (F5)")
        self.offer.setVisible(wanted is not None)
        self.offer.setText(f"Download {wanted.title} for this step" if wanted else "")
        self.reset.setVisible(player is not None and not player.as_written)
        self.back.setEnabled(not player or player.index > 0)
        self.forward.setEnabled(not player or player.index + 1 < len(player.tour.steps))
        bar.set_large(presenting)
        if player:
            bar.title.setText(player.step.title)
            bar.place.setText(
                f"{player.tour.title} · {player.index + 1} of {len(player.tour.steps)}"
            )
            bar.set_caption(player.caption)
        self._show_keys()

    def _show_keys(self) -> None:
        leave = "leave full screen" if self.screen else "end the tour"
        self.bar.hint.setText(_STEPPING.format(leave=leave) if self.bar.hasFocus() else _TYPING)
