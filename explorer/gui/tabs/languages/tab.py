"""The Languages tab: what the same text costs in each language, why, and what would help."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShortcut
from PySide6.QtWidgets import QWidget

from explorer.corpus.dataset import DataSet
from explorer.corpus.parallel_archive import is_archive
from explorer.corpus.tables import is_table
from explorer.gui.data_chooser.drops import DataDrops, is_data
from explorer.gui.export.exportable import Exportable
from explorer.gui.state import State
from explorer.gui.tabs.export_button import export_button
from explorer.gui.tabs.languages.detail import Detail
from explorer.gui.tabs.languages.exports import exports
from explorer.gui.tabs.languages.overview import Overview
from explorer.gui.tabs.languages.session import Session
from explorer.gui.tabs.languages.toolbar import Toolbar
from explorer.gui.tabs.tab import Slide, Tab, move_row
from explorer.gui.widgets.actions import Keys
from explorer.gui.widgets.boxes import column_in
from explorer.gui.widgets.card import splitter
from explorer.tours import figures
from explorer.tours.tour import Step, Tour
from explorer.translation import _


class LanguagesTab(Tab):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.session = session = Session(state, self)
        toolbar = Toolbar(session, export_button(state, self, self.exports))
        self.overview, self.detail = Overview(session, toolbar), Detail(session)
        self.chooser = toolbar.chooser
        column_in(self, splitter(Qt.Orientation.Horizontal, (self.overview, 2), (self.detail, 1)))
        self.setFocusProxy(self.overview)
        DataDrops(self, self.chooser.open, _may_be_parallel)
        QShortcut(Keys.Find, self).activated.connect(toolbar.filter.setFocus)
        session.changed.connect(self.figures_changed)
        state.settings.keep("languages/text", self._describe_text, self._reopen_text)
        state.settings.keep_widgets("languages", view=self.overview.views)
        if not self.chooser.asked:
            session.open(None)

    def choose(self, language: str) -> None:
        """By code or name, also before it has been measured."""
        self.session.choose(language)

    def exports(self) -> list[Exportable]:
        return exports(self.session, self.overview)

    def slide(self, view: str = "") -> Slide:
        overview = self.overview
        hidden: list[QWidget] = [overview.toolbar, overview.views, overview.gini]
        if view:
            hidden.append(overview.notes)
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

    def _describe_text(self) -> list[str | bool]:
        data, reference = self.session.data, self.session.reference
        if data is None:
            return ["", "", reference]
        return [str(data.paths[0]), data.encoding or "", reference, data.sheet or "", data.header]

    def _reopen_text(self, stored: list[str | bool]) -> None:
        """The sheet and the header may be missing."""
        name, encoding, reference = map(str, stored[:3])
        sheet, header = stored[3:] or ("", True)
        path = Path(name).absolute() if name else None
        self.session.references[path] = reference
        if path and path.exists():
            data = DataSet((path,), header=bool(header), encoding=encoding or None)
            self.chooser.use(replace(data, sheet=str(sheet)) if sheet else data)


def _may_be_parallel(path: Path) -> bool:
    return is_archive(path) or ((path.is_dir() or is_table(path)) and is_data(path))
