"""Choosing what to train on: a sample, typed text, or files."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QPlainTextEdit

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.settings import PRIVATE
from explorer.gui.state import State
from explorer.translation import _

TYPED = "typed"
_SAMPLES = {sample.name: sample for sample in samples.CORPORA}


class CorpusPicker(QObject):
    """Its owner lays out `chooser` and `typed`."""

    changed = Signal()
    chosen = Signal()  # by the user, who has turned to a sample, to typed text or to files

    def __init__(self, state: State) -> None:
        super().__init__()
        self._source = samples.CORPORA[0].name  # or TYPED; it is used while no files are open
        self._given, self._frequencies = "", False
        self.chooser = DataChooser(state, "", self._fill_menu)
        self.chooser.setAccessibleName(_("Corpus"))
        self.typed = QPlainTextEdit(
            tabChangesFocus=True, placeholderText=_("Type or paste a corpus")
        )
        self.typed.setAccessibleName(_("Corpus text"))
        self.typed.setFixedHeight(48)
        self.typed.setProperty("role", "box")
        self.typed.textChanged.connect(self.changed)
        self.chooser.changed.connect(self._show)

    def keep_settings(self, state: State) -> None:
        """Call it once `typed` is laid out. Files are not stored, so as not to be read unasked."""
        state.settings.keep(f"{PRIVATE}train/corpus", self._typed_text, self.set_text)
        self.select(samples.CORPORA[0].name)
        state.settings.keep(
            "train/corpus", lambda: "" if self.chooser.data else self._source, self._restore
        )

    def corpus(self) -> Corpus:
        if data := self.chooser.data:
            if self._frequencies:  # their reader finds the column of words by itself
                return Corpus.of(replace(data, fields=()), frequencies=True)
            return Corpus.of(data)
        return Corpus(self._source, (self.sample.text if self.sample else self._typed_text(),))

    @property
    def sample(self) -> samples.Sample | None:
        return None if self.chooser.data else _SAMPLES.get(self._source)

    def select(self, source: str) -> None:
        """Turns to a sample by its name, or to TYPED."""
        self._source = source
        self.chooser.use(None)

    def set_text(self, text: str) -> None:
        """Undo in the text box brings back what was typed there."""
        self.typed.selectAll()
        self.typed.textCursor().insertText(text)
        self.typed.document().setModified(False)
        self._given = text
        self.select(TYPED)

    def _typed_text(self) -> str:
        document = self.typed.document()
        if not document.isModified():
            return self._given
        return document.toRawText().replace("\u2029", "\n")  # toPlainText would change NBSP

    def _restore(self, source: str) -> None:
        usable = source in _SAMPLES or (source == TYPED and self._typed_text())
        self.select(source if usable else samples.CORPORA[0].name)

    def _fill_menu(self, menu: QMenu) -> None:
        for source in (*_SAMPLES, TYPED):
            entry = menu.addAction(_title(source), partial(self._choose, source))
            entry.setCheckable(True)
            entry.setChecked(source == self._source and not self.chooser.data)
        if self.chooser.data:
            menu.addSeparator()
            entry = menu.addAction(_("The files list words with their counts"), self._toggle_counts)
            entry.setCheckable(True)
            entry.setChecked(self._frequencies)

    def _choose(self, source: str) -> None:
        self.select(source)
        self.chosen.emit()
        if source == TYPED:
            self.typed.setFocus()

    def _toggle_counts(self) -> None:
        self._frequencies = not self._frequencies
        self.changed.emit()

    def _show(self) -> None:
        self.typed.setVisible(self._source == TYPED and not self.chooser.data)
        if self.chooser.data:
            self.chosen.emit()
        else:
            self._frequencies = False
            self.chooser.show_title(_title(self._source))
        self.changed.emit()


def _title(source: str) -> str:
    if source == TYPED:
        return _("Typed text")
    sample = _SAMPLES[source]
    size = len(sample.text.encode())
    return f"{_(sample.title)} · " + (f"{size} B" if size < 1000 else f"{size / 1e3:.0f} KB")
