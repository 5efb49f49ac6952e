"""Choosing what to train on: a sample, typed text, files or a folder."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit, QVBoxLayout, QWidget

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus, name_of
from explorer.corpus.tables import Table, is_table
from explorer.corpus.text import CHOICES
from explorer.gui.settings import PRIVATE
from explorer.gui.state import State

TYPED, FILES, FOLDER, COUNTS = "Typed text", "Files…", "A folder…", "A word-frequency table…"
_AS_COUNTS = "Words with their counts"


def _size(size: int) -> str:
    if size < 1000:
        return f"{size} B"
    return f"{size / 1e3:.0f} KB" if size < 1e6 else f"{size / 1e6:,.1f} MB"


def narrow_combo(name: str) -> QComboBox:
    """One that a long entry does not widen."""
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(8)
    combo.setMaxVisibleItems(20)
    return combo


class CorpusPicker(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.source = narrow_combo("Corpus")
        for sample in samples.CORPORA:
            text = sample.text
            title = f"{sample.title} · {_size(len(text.encode()))}"
            self.source.addItem(title, Corpus(sample.name, texts=(text,)))
        self.source.insertSeparator(self.source.count())
        self.source.addItems([TYPED, FILES, FOLDER, COUNTS])
        self._chosen = 0
        self._given = ""
        self.typed = QPlainTextEdit(tabChangesFocus=True, placeholderText="Type or paste a corpus")
        self.typed.setAccessibleName("Corpus text")
        self.typed.setFixedHeight(84)
        self.typed.setProperty("role", "box")
        self.column = narrow_combo("Column")
        self.encoding = narrow_combo("Encoding")
        self.encoding.addItem("Detect the encoding")
        for name in CHOICES:
            self.encoding.addItem(name, name)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        for widget in (self.source, self.typed, self.column, self.encoding):
            layout.addWidget(widget)
        self.setFocusProxy(self.source)
        self.source.activated.connect(self._activated)
        self._select(0)
        state.settings.keep(f"{PRIVATE}train/corpus", self._typed_text, self.set_text)
        state.settings.keep("train/corpus", self.source.currentText, self._select_titled)

    def corpus(self) -> Corpus:
        corpus: Corpus | None = self.source.itemData(self._chosen)
        if corpus is None:
            return Corpus("typed", texts=(self._typed_text(),))
        corpus = replace(corpus, encoding=self.encoding.currentData())
        if self.column.isHidden():
            return corpus
        column = self.column.currentData()
        return replace(corpus, column=column, frequencies=column is None)

    def set_text(self, text: str) -> None:
        """Undo in the text box brings back what was typed there."""
        self.typed.selectAll()
        self.typed.textCursor().insertText(text)
        self.typed.document().setModified(False)
        self._given = text
        self._select(self.source.findText(TYPED))

    def set_sample(self, name: str) -> None:
        self._select(samples.CORPORA.index(samples.corpus(name)))

    def set_paths(self, paths: list[Path], frequencies: bool = False) -> None:
        corpus = Corpus(name_of(tuple(paths)), paths=tuple(paths), frequencies=frequencies)
        title = paths[0].name if len(paths) == 1 else f"{len(paths)} files"
        if all(path.is_file() for path in paths):
            title += f" · {_size(sum(path.stat().st_size for path in paths))}"
        place = len(samples.CORPORA)
        if self.source.itemData(place) is not None:
            self.source.removeItem(place)
        self.source.insertItem(place, title, corpus)
        self._select(place)

    def _typed_text(self) -> str:
        document = self.typed.document()
        if not document.isModified():
            return self._given
        return document.toRawText().replace("\u2029", "\n")  # toPlainText would change NBSP

    def _select_titled(self, title: str) -> None:
        """A sample or the typed text. Files are not read again unasked."""
        usable = title not in (FILES, FOLDER, COUNTS, "") and (title != TYPED or self._typed_text())
        self._select(max(self.source.findText(title), 0) if usable else 0)

    def _activated(self, index: int) -> None:
        action = self.source.itemText(index) if self.source.itemData(index) is None else ""
        if action not in (FILES, FOLDER, COUNTS):
            self._select(index)
            return
        self.source.setCurrentIndex(self._chosen)
        if action == FOLDER:
            names = [QFileDialog.getExistingDirectory(self, "Train on a folder")]
        else:
            names, _ = QFileDialog.getOpenFileNames(self, "Train on files")
        if paths := [Path(name) for name in names if name]:
            self.set_paths(paths, frequencies=action == COUNTS)

    def _select(self, index: int) -> None:
        self._chosen = index
        self.source.setCurrentIndex(index)
        corpus: Corpus | None = self.source.itemData(index)
        self.typed.setVisible(corpus is None)
        self.encoding.setVisible(bool(corpus and corpus.paths))
        self.encoding.setCurrentIndex(0)
        self.column.hide()
        self._state.worker.discard("corpus-columns")
        if corpus and corpus.paths and not corpus.frequencies:
            self._state.worker.submit("corpus-columns", lambda: _columns(corpus), self._offer)

    def _offer(self, columns: tuple[str, ...]) -> None:
        self.column.clear()
        for name in columns:
            self.column.addItem(f"Column: {name}", name)
        self.column.addItem(_AS_COUNTS)
        self.column.setCurrentIndex(max(0, self.column.findData("text")))
        self.column.setVisible(bool(columns))


def _columns(corpus: Corpus) -> tuple[str, ...]:
    table = next(filter(is_table, corpus.files()), None)
    return Table(table).columns if table else ()
