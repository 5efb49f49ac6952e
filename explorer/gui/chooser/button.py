"""The header's button, which names the current vocabulary and changes it."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.gui.state import State
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import button, literal, tooltip
from explorer.translation import _, number
from explorer.vocabularies import catalogue, library, recent
from explorer.vocabularies.sources import STARTER, as_path

_GPT2 = catalogue.ENTRIES[0]
_NAME_WIDTH = 170


class VocabularyButton(QWidget):
    """While the starter vocabulary is in use, a second button offers GPT-2."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.current = button("", self.choose)
        self.current.setObjectName("vocabularyButton")
        self.gpt2 = button(
            _("Try {title}").format(title=_GPT2.title), lambda: self._load(_GPT2.source)
        )
        self.gpt2.setToolTip(
            tooltip(_("Downloads its vocabulary (1.4 MB) once, from Hugging Face"))
        )
        row_in(self, self.gpt2, self.current)
        self.setFocusProxy(self.current)
        state.vocabulary_changed.connect(self._show_current)
        state.vocabulary_changed.connect(self._remember)
        state.vocabularies.pattern_needed.connect(self._ask_pattern)
        self._show_current()

    def choose(self) -> None:
        from explorer.gui.chooser.picker import VocabularyPicker

        source = self._source
        entry = catalogue.find(source) if isinstance(source, str) else None
        picker = VocabularyPicker(self, self._file() or (entry.source if entry else source))
        picker.chosen.connect(self._load)
        picker.saved_changed.connect(self._follow)
        picker.open()

    def choose_compared(self) -> None:
        from explorer.gui.chooser.picker import ask_to_compare

        ask_to_compare(self, self._state)

    @property
    def _source(self) -> str | Path | None:
        current = self._state.vocabularies.current
        return current.source if current else None

    def _load(self, source: str | Path, pattern: str | None = None) -> None:
        self._state.vocabularies.load(source, pattern)

    def _ask_pattern(self, source: str | Path, load: Callable[..., None]) -> None:
        from explorer.gui.chooser.pattern import PatternDialog

        dialog = PatternDialog(self, source)
        dialog.chosen.connect(load)
        dialog.open()

    def _show_current(self) -> None:
        tokenizer = self._state.tokenizer
        if self.gpt2.hasFocus():
            self.current.setFocus()
        self.gpt2.setVisible(self._source == STARTER)
        if tokenizer is None:
            self.current.setText(_("Choose a vocabulary  ▾"))
            return
        name = tokenizer.name.removesuffix(f" {len(tokenizer.vocabulary)}")  # as training names it
        name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, _NAME_WIDTH)
        about = f"{tokenizer.description} · {number(len(tokenizer.vocabulary))}"
        self.current.setText(literal(f"{name} · {about}  ▾"))
        self.current.setAccessibleName(_("Vocabulary: {name}").format(name=tokenizer.name))
        lines = (
            f"{tokenizer.name} · {about}",
            *tokenizer.notes,
            _("Click to choose another."),
        )
        self.current.setToolTip(tooltip("\n".join(lines)))

    def _file(self) -> Path | None:
        """The file or folder that the current vocabulary was opened from."""
        source = self._source
        return as_path(source) if source else None

    def _remember(self) -> None:
        current = self._state.vocabularies.current
        if current and (path := self._file()) and path.parent != library.folder():
            recent.remember(path, current.pattern)

    def _follow(self, old: library.Saved, new: library.Saved | None) -> None:
        """The vocabulary in use takes its new name, and stays in memory if it was deleted."""
        tokenizer, source = self._state.tokenizer, self._source
        if tokenizer and source and Path(source) == old.path:
            if new:
                self._state.vocabularies.use(replace(tokenizer, name=new.name), new.path)
            else:
                self._state.vocabularies.use(tokenizer)
