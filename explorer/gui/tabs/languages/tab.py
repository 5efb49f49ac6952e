"""The Languages tab: what the same text costs in each language, why, and what would help."""

import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QMenu, QVBoxLayout, QWidget

from explorer.corpus.parallel_archive import is_archive
from explorer.corpus.tables import is_table
from explorer.gui.export.exportable import Exportable
from explorer.gui.export.menu import fill
from explorer.gui.state import State
from explorer.gui.tabs.languages.detail import Detail
from explorer.gui.tabs.languages.exports import chart_export
from explorer.gui.tabs.languages.overview import Overview
from explorer.gui.tabs.languages.session import Session
from explorer.gui.tabs.tab import Slide, Tab, move_row
from explorer.gui.widgets.actions import Keys
from explorer.gui.widgets.card import splitter
from explorer.tours import figures
from explorer.tours.tour import Step, Tour
from explorer.translation import _

_VOCABULARY_JSON = re.compile(r"(?i)(token|vocab|tekken|encoder|config).*\.json")


class LanguagesTab(Tab):
    """`session.finished` tells when a measurement has ended."""

    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = Session(state)
        self.session.setParent(self)
        self.overview, self.detail = Overview(self.session), Detail(self.session)
        self._has_text = self._is_stale = False
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(splitter(Qt.Orientation.Horizontal, (self.overview, 2), (self.detail, 1)))
        self.setFocusProxy(self.overview)
        self.setAcceptDrops(True)
        QShortcut(Keys.Find, self).activated.connect(self.overview.toolbar.filter.setFocus)
        state.vocabulary_changed.connect(self._follow_vocabulary)
        state.vocabularies.compared_changed.connect(self._follow_vocabulary)
        self.session.changed.connect(self.figures_changed)
        self.overview.toolbar.exports_asked.connect(self._fill_export_menu)
        state.settings.keep("languages/text", self._describe_text, self._reopen_text)
        state.settings.keep_widgets("languages", view=self.overview.views)

    def measure(self, path: Path | None = None) -> None:
        """A folder or a table; without a path, the built-in sample."""
        self._has_text = True
        self.session.open(path)

    def choose(self, language: str) -> None:
        """By code or name, also before it has been measured."""
        self.session.choose(language)

    def exports(self) -> list[Exportable]:
        return [chart_export(self.session, self.overview)]

    def slide(self, view: str = "") -> Slide:
        overview = self.overview
        hidden: list[QWidget] = [overview.toolbar, overview.views, overview.gini]
        hidden += [overview.notes] * bool(view)
        return Slide(QSize(700, 290), [overview], hidden, step=partial(move_row, overview.bars))

    def show_step(self, step: Step, tour: Tour, afresh: bool) -> None:
        self.overview.bars.plain_legend = _("measured on a small, model-written sample")
        self.overview.toolbar.filter.setText(step.languages)
        self.overview.refresh()

    def read_step(self, step: Step, reading: figures.Reading) -> figures.Reading | None:
        rows = list(self.session.rows(reading.tokenizer()).values())
        return replace(reading, figures=partial(figures.of_languages, rows))

    def show_compared(self) -> bool:
        return True

    def showEvent(self, event: QShowEvent) -> None:
        if not self._has_text:
            self.measure()
        elif self._is_stale:
            self._follow_vocabulary()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(_dropped(event) is not None)

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _dropped(event):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.measure(path)

    def _describe_text(self) -> list[str]:
        session = self.session
        path = str(session.path.absolute()) if session.path else ""
        return [path, session.encoding or "", session.reference]

    def _reopen_text(self, stored: list[str]) -> None:
        path, encoding, reference = map(str, stored)
        if not path or Path(path).exists():
            self._has_text = True
            self.session.open(Path(path) if path else None, encoding or None, reference)

    def _fill_export_menu(self, menu: QMenu) -> None:
        fill(menu, self.session.state, self.exports())

    def _follow_vocabulary(self) -> None:
        """Nothing is measured for a tab that no one looks at."""
        self._is_stale = not self.isVisible()
        if self._is_stale:
            self.session.cancel()
        else:
            self.session.measure()


def _dropped(event: QDropEvent) -> Path | None:
    """A table, an archive, or a folder that is not a model's. The window opens the rest."""
    for url in event.mimeData().urls()[:1]:
        path = Path(url.toLocalFile())
        is_texts = path.is_dir() and not any(path.glob("tokenizer*"))
        is_rows = is_table(path) and not _VOCABULARY_JSON.search(path.name)
        if url.isLocalFile() and (is_texts or is_rows or is_archive(path)):
            return path
    return None
