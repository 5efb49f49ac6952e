"""The card with all languages: bars, heat map or table."""

import re

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from explorer.analysis.languages.metrics import ABOUT_GINI, cheapest_first, fairness
from explorer.analysis.languages.row import Row
from explorer.gui.tabs.languages.bars import Bars
from explorer.gui.tabs.languages.figures import Figures
from explorer.gui.tabs.languages.heat_map import HeatMap, MapColumn
from explorer.gui.tabs.languages.session import Session
from explorer.gui.tabs.languages.toolbar import Toolbar
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.keyed import KeyedTabBar
from explorer.gui.widgets.labels import Label, button, tooltip
from explorer.translation import _, join_sentences

_LONGEST_NOTES = 420


class Overview(Card):
    def __init__(self, session: Session, toolbar: Toolbar) -> None:
        super().__init__()
        self._session = session
        self._compared = len(session.others)
        self.toolbar = toolbar
        self.bars, self.heat_map, self.figures = Bars(), HeatMap(), Figures()
        self.views = KeyedTabBar(
            _("View"), {"bars": _("Bars"), "heat-map": _("Heat map"), "table": _("Table")}
        )
        self.pages = QStackedWidget()
        pages: list[QWidget] = [self.bars, self.heat_map, self.figures]
        for page in pages:
            self.pages.addWidget(page)
        for picked in (self.heat_map.picked, self.figures.picked):
            picked.connect(self._pick)
        for chart in (self.bars, self.heat_map):
            chart.moved.connect(self._pick)
        self.notes, self.gini = Label(role="caption", wrap=True), Label(role="caption")
        self.notes.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.gini.setToolTip(tooltip(_(ABOUT_GINI)))
        self.status, self.go_on = Label(role="muted"), button(_("Continue"), session.measure)
        self._lay_out()
        # Rows can arrive by the hundred a second.
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.refresh)
        session.changed.connect(self._soon.start)
        session.finished.connect(self._reveal)
        self.toolbar.filter.textChanged.connect(self.refresh)
        self.views.currentChanged.connect(self._turn)
        self.refresh()

    def _lay_out(self) -> None:
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.header.setStretch(0, 1)
        self.header.addWidget(self.gini)
        self.header.addWidget(self.views)
        self.body.setContentsMargins(14, 3, 14, 9)
        self._stopped = QWidget()
        row_in(self._stopped, self.status, self.go_on, grows=self.status)
        self.body.addWidget(self.toolbar)
        self.body.addWidget(self.pages, 1)
        self.body.addWidget(self._stopped)
        self.body.addWidget(self.notes)
        self.setFocusProxy(self.bars)

    def refresh(self) -> None:
        session = self._session
        if (compared := len(session.others)) != self._compared:
            is_more, self._compared = compared > self._compared, compared
            if self.views.key != "table" and (is_more or not compared):
                self.views.turn_to("heat-map" if is_more else "bars")
        page = self.pages.currentWidget()
        if isinstance(page, Bars | HeatMap):
            self._fill(page, session.language)
        else:
            self.figures.show_results(list(map(self._filtered, session.results())), session.chosen)
        self.title.setText(self._heading(page is self.bars).upper())
        fair = fairness([list(session.rows(session.focus).values())])[0]
        self.gini.setText(f"{fair}  " if fair and page is self.bars else "")
        notes = join_sentences(session.text.notes) if session.text else ""
        is_long = len(notes) > _LONGEST_NOTES
        cut_short = _("{notes}… (point here for the rest)").format(notes=notes[:_LONGEST_NOTES])
        self.notes.setText(cut_short if is_long else notes)
        self.notes.setToolTip(tooltip(notes) if is_long else "")
        self.notes.setVisible(bool(notes))
        done, total = session.progress()
        self._stopped.setVisible(done < total and not session.running)
        self.status.setText(_("Stopped at {done} of {total}").format(done=done, total=total))

    def poster(self) -> tuple[QWidget, str]:
        """The chart on its own, with all of its rows, and whatever must be said about them."""
        chart = HeatMap() if self.pages.currentWidget() is self.heat_map else Bars()
        self._fill(chart, None)
        chart.setFixedHeight(chart.full_height())
        chart.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        text, focus = self._session.text, self._session.focus
        assert text and focus
        about = [text.name, focus.name] if isinstance(chart, Bars) else [text.name]
        chart.setFixedWidth(1000)
        return chart, "\n".join([" · ".join([self._heading(False), *about]), *text.notes])

    def _heading(self, of_one: bool) -> str:
        session = self._session
        rows = list(session.rows(session.focus).values())
        if not rows or not session.focus:
            return _("Tokens for the same text")
        heading = _("Tokens for the same text, {reference} = 1").format(
            reference=rows[0].reference_label
        )
        if all(row.premium is None for row in rows):
            heading = _("This text is not parallel, so there are no premiums")
        return f"{heading} · {session.focus.name}" if of_one and session.others else heading

    def _fill(self, chart: Bars | HeatMap, language: str | None) -> None:
        session = self._session
        order = session.focus
        if isinstance(chart, HeatMap) and session.focus:
            ranks = zip(session.tokenizers, fairness(session.results()), strict=True)
            chart.columns = [MapColumn(each.name, session.rows(each), fair) for each, fair in ranks]
            chart.column, order = session.tokenizers.index(session.focus), session.tokenizers[0]
        rows = list(session.rows(order).values())
        chart.empty = _("No language matches the filter.") if rows else ""
        chart.show_rows(cheapest_first(self._filtered(rows)), language)

    def _filtered(self, rows: list[Row]) -> list[Row]:
        """Commas separate alternatives: "hindi, taml" finds a name and a script."""
        typed = self.toolbar.filter.text().casefold()
        terms = [term.strip() for term in re.split("[,，、]", typed)]
        wanted = list(filter(None, terms)) or [""]
        names = (f"{row.label}\n{row.name} {row.language}".casefold() for row in rows)
        return [
            row for row, name in zip(rows, names, strict=True) if any(w in name for w in wanted)
        ]

    def _turn(self, index: int) -> None:
        self.pages.setCurrentIndex(index)
        self.setFocusProxy(self.pages.currentWidget() or self.bars)
        self._reveal()

    def _reveal(self) -> None:
        self.refresh()
        if isinstance(page := self.pages.currentWidget(), Bars | HeatMap):
            self.body.activate()
            page.reveal()

    def _pick(self, language: str, column: int = -1) -> None:
        self._session.choose(language, self._session.tokenizers[column] if column >= 0 else None)
        self.refresh()
