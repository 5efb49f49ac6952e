"""Lends the window to a tour, and gives everything back."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from explorer.gui.settings import StoredSettings
from explorer.gui.tabs.explore.editor.history import History

if TYPE_CHECKING:
    from explorer.gui.shell.window import MainWindow
    from explorer.gui.tabs.train.tab import TrainTab

_SETTINGS = ("explore/panel", "explore/parse_special", "explore/add_special", "window/tab")
# The jobs that would call back into a tab.
_JOBS = {"Train": ("training", "training-view"), "Languages": ("languages", "languages-text")}


class Loan:
    """The stored workspace stays the user's meanwhile, so even a crash loses nothing."""

    def __init__(self, window: MainWindow) -> None:
        self._window = window
        state, editor = window.state, window.explore.editor
        window.autosave.hold()
        self._settings = {key: state.settings.snapshot()[key] for key in _SETTINGS}
        self._vocabulary = state.tokenizer, state.source, state.pattern
        self._text, self._cursor = editor.toPlainText(), editor.selection()[1]
        self._history, editor.history = editor.history, History()
        # Train forgets "Extend" under a vocabulary that cannot be extended.
        self._train = cast("TrainTab | None", window.built_tab("Train"))
        self._start = self._train.controls.form.start.currentIndex() if self._train else 0
        self._tabs: dict[str, QWidget | None] = {}
        self._pasted: tuple[str, int] | None = None
        file = window.explore.text.file
        self._file = None if file.isHidden() else file.toolTip()
        file.hide()
        window.explore.text.parse_special.setChecked(True)
        window.explore.text.add_special.setChecked(False)

    def fresh_tab(self, title: str) -> QWidget:
        """The user's own tab, with its corpus, settings and results, waits untouched."""
        window, state = self._window, self._window.state
        if title in self._tabs:
            return window.show_tab(title)
        self._tabs[title] = window.swap_tab(title, None)
        memory, state.settings = state.settings, StoredSettings()
        try:
            return window.show_tab(title)
        finally:
            state.settings = memory

    def borrow_ids(self) -> None:
        if self._pasted is None:
            ids = self._window.explore.show_ids()
            self._pasted = ids.input.toPlainText(), ids.form.currentIndex()

    def keep_typed_corpus(self) -> None:
        """One that the presenter typed into the lent Train tab, before that loses it."""
        if "Train" in self._tabs:
            box = cast("TrainTab", self._window.built_tab("Train")).controls.form.corpus.typed
            if box.document().isModified():
                self._window.autosave.keep_among_earlier(box.toPlainText().encode(errors="replace"))

    def give_back(self) -> None:
        self.keep_typed_corpus()
        window, state, explore = self._window, self._window.state, self._window.explore
        for title, tab in self._tabs.items():
            for job in _JOBS[title]:
                state.worker.discard(job)
                state.task_changed.emit(job, None)
            if lent := window.swap_tab(title, tab):
                lent.deleteLater()
        if self._pasted:
            explore.show_ids().paste(self._pasted[0])
            explore.show_ids().form.setCurrentIndex(self._pasted[1])
        explore.editor.setPlainText(self._text)
        explore.editor.place_cursor(self._cursor)
        explore.editor.history = self._history
        explore.text.file.setVisible(explore.text.file.toolTip() == self._file)
        tokenizer, source, pattern = self._vocabulary
        if tokenizer:
            state.use(tokenizer, source, pattern)
        if self._train:
            self._train.controls.form.start.setCurrentIndex(self._start)
        state.settings.apply(self._settings)
        window.autosave.resume()
