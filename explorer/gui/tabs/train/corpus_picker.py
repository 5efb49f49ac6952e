"""Choosing what to train on: a sample, typed text, files or a folder."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFileDialog, QPlainTextEdit, QVBoxLayout, QWidget

from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.corpus.preview import Preview, preview
from explorer.corpus.text import CHOICES
from explorer.gui.settings import PRIVATE
from explorer.gui.state import State
from explorer.gui.widgets.labels import tooltip
from explorer.gui.worker import Job
from explorer.translation import N_, _, ngettext

TYPED, FILES, FOLDER, COUNTS = "typed", "files", "folder", "counts"
_OTHER_SOURCES = {
    TYPED: N_("Typed text"),
    FILES: N_("Files…"),
    FOLDER: N_("A folder…"),
    COUNTS: N_("A word-frequency table…"),
}
_AS_COUNTS = N_("Words with their counts")


def _size(size: int) -> str:
    if size < 1000:
        return f"{size} B"
    return f"{size / 1e3:.0f} KB" if size < 1e6 else f"{size / 1e6:,.1f} MB"


def narrow_combo(name: str) -> QComboBox:
    """A combo box that a long entry does not widen."""
    combo = QComboBox()
    combo.setAccessibleName(name)
    combo.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    combo.setMinimumContentsLength(8)
    combo.setMaxVisibleItems(20)
    return combo


class CorpusPicker(QWidget):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._job = Job(state.worker, self)
        self.source = narrow_combo(_("Corpus"))
        for sample in samples.CORPORA:
            text = sample.text
            title = f"{_(sample.title)} · {_size(len(text.encode()))}"
            self.source.addItem(title, Corpus(sample.name, texts=(text,)))
        self.source.insertSeparator(self.source.count())
        for key, title in _OTHER_SOURCES.items():
            self.source.addItem(_(title), key)
        self._chosen = 0
        self._given = ""
        self.typed = QPlainTextEdit(
            tabChangesFocus=True, placeholderText=_("Type or paste a corpus")
        )
        self.typed.setAccessibleName(_("Corpus text"))
        self.typed.setFixedHeight(84)
        self.typed.setProperty("role", "box")
        self.column = narrow_combo(_("Column"))
        self.encoding = narrow_combo(_("Encoding"))
        self.encoding.addItem(_("Detect the encoding"))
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
        state.settings.keep("train/corpus", self._stored_source, self._restore_source)

    def corpus(self) -> Corpus:
        corpus = self._corpus_at(self._chosen)
        if corpus is None:
            return Corpus("typed", texts=(self._typed_text(),))
        data = replace(corpus.data, encoding=self.encoding.currentData())
        if self.column.isHidden():
            return replace(corpus, data=data)
        column = self.column.currentData()
        return replace(corpus, data=replace(data, field=column), frequencies=column is None)

    @property
    def sample(self) -> samples.Sample | None:
        return samples.CORPORA[self._chosen] if self._chosen < len(samples.CORPORA) else None

    def set_text(self, text: str) -> None:
        """Undo in the text box brings back what was typed there."""
        self.typed.selectAll()
        self.typed.textCursor().insertText(text)
        self.typed.document().setModified(False)
        self._given = text
        self._select(self.source.findData(TYPED))

    def set_sample(self, name: str) -> None:
        self._select(samples.CORPORA.index(samples.corpus(name)))

    def set_paths(self, paths: list[Path], frequencies: bool = False) -> None:
        corpus = Corpus.of(DataSet(tuple(paths)), frequencies)
        title = (
            paths[0].name
            if len(paths) == 1
            else ngettext("{count:,} file", "{count:,} files", len(paths)).format(count=len(paths))
        )
        if all(path.is_file() for path in paths):
            title += f" · {_size(sum(path.stat().st_size for path in paths))}"
        place = len(samples.CORPORA)
        if self._corpus_at(place):
            self.source.removeItem(place)
        self.source.insertItem(place, title, corpus)
        self._select(place)

    def _typed_text(self) -> str:
        document = self.typed.document()
        if not document.isModified():
            return self._given
        return document.toRawText().replace("\u2029", "\n")  # toPlainText would change NBSP

    def _corpus_at(self, index: int) -> Corpus | None:
        """An entry holds a Corpus, or else a key of _OTHER_SOURCES."""
        data = self.source.itemData(index)
        return data if isinstance(data, Corpus) else None

    def _stored_source(self) -> str:
        """A sample's name, TYPED, or "" for files, which are not read again unasked."""
        corpus = self._corpus_at(self._chosen)
        return TYPED if corpus is None else "" if corpus.paths else corpus.name

    def _restore_source(self, key: str) -> None:
        names = [sample.name for sample in samples.CORPORA]
        if key == TYPED and self._typed_text():
            self._select(self.source.findData(TYPED))
        else:
            self._select(names.index(key) if key in names else 0)

    def _activated(self, index: int) -> None:
        action = self.source.itemData(index)
        if action not in (FILES, FOLDER, COUNTS):
            self._select(index)
            return
        self.source.setCurrentIndex(self._chosen)
        if action == FOLDER:
            names = [QFileDialog.getExistingDirectory(self, _("Train on a folder"))]
        else:
            names = QFileDialog.getOpenFileNames(self, _("Train on files"))[0]
        if paths := [Path(name) for name in names if name]:
            self.set_paths(paths, frequencies=action == COUNTS)

    def _select(self, index: int) -> None:
        self._chosen = index
        self.source.setCurrentIndex(index)
        corpus = self._corpus_at(index)
        self.typed.setVisible(corpus is None)
        self.encoding.setVisible(bool(corpus and corpus.paths))
        self.encoding.setCurrentIndex(0)
        self.column.hide()
        self._job.discard()
        if corpus and corpus.paths and not corpus.frequencies:
            self._job.start(lambda: preview(corpus.data), self._offer)

    def _offer(self, look: Preview) -> None:
        self.column.clear()
        for place, column in enumerate(look.columns):
            self.column.addItem(_("Column: {name}").format(name=column.name), column.name)
            first = tooltip("\n".join(value[:80] for value in column.values[:3]))
            self.column.setItemData(place, first, Qt.ItemDataRole.ToolTipRole)
        self.column.addItem(_(_AS_COUNTS))
        self.column.setCurrentIndex(max(0, self.column.findData(look.field)))
        self.column.setVisible(bool(look.columns))
