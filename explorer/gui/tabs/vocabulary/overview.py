"""The vocabulary at a glance: its size, a sentence, and its tokens by script and by length."""

import math

import numpy as np
from PySide6.QtCore import Qt

from explorer.analysis.embeddings.sentences import DISTANCE, untrained_summary
from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.embeddings.untrained import LIMIT
from explorer.analysis.vocabulary.index import UNTRAINED
from explorer.analysis.vocabulary.scripts import script_label
from explorer.analysis.vocabulary.search import LONGEST
from explorer.analysis.vocabulary.summary import id_range, script_sentence, size_sum
from explorer.gui.nearest import TableOffer
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.bar_chart_columns import ColumnChart
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label, button
from explorer.translation import _, ngettext, number

_DISTANCE_BARS = 16


class Overview(Card):
    def __init__(self, session: Session) -> None:
        super().__init__(_("This vocabulary"))
        self.setMinimumWidth(290)
        self._session = session
        self.total, self.sum = Label(role="figure"), Label(role="muted", wrap=True)
        self.sentence = Label(wrap=True)
        self.scripts = BarChart(_("Tokens by script"), filters=True)
        self.lengths = ColumnChart(_("Tokens by length"), filters=True)
        self.lengths.setMinimumHeight(90)
        self.distances = ColumnChart(_("Tokens by distance"))
        self.distances.setMinimumHeight(120)
        self.offer = TableOffer(session.state)
        self.untrained = button("", self._list_untrained, "link")
        self._caption = Label(role="caption", wrap=True)
        self._titles = Label(role="title"), Label(role="title")
        for part in (self.total, self.sum, self.sentence, self.offer):
            self.body.addWidget(part)
        self.body.addWidget(self.untrained, 0, Qt.AlignmentFlag.AlignLeft)
        self.body.addWidget(rule())
        self.body.addWidget(self._titles[0])
        self.body.addWidget(self.scripts, 5)
        self.body.addWidget(rule())
        self.body.addWidget(self._titles[1])
        self.body.addWidget(self.lengths, 2)
        self.body.addWidget(self.distances, 4)
        self.body.addWidget(self._caption)
        self.scripts.toggled.connect(lambda script: session.ask(script=script or ""))
        self.lengths.toggled.connect(lambda length: session.ask(length=length or 0))
        session.indexed.connect(self._describe)
        session.searched.connect(self._draw)
        session.searched.connect(self._describe)
        self._describe()
        self._draw()

    @property
    def _lists_untrained(self) -> bool:
        index = self._session.index
        return self._session.query.kind == UNTRAINED and bool(index and index.table)

    def _list_untrained(self) -> None:
        self._session.ask(text="", script="", kind=UNTRAINED, length=0)

    def _describe(self) -> None:
        index = self._session.index
        self.total.setText(tokens_label(int(index.present.sum())) if index else "…")
        gaps = f"\n{id_range(index)}" if index and not index.present.all() else ""
        self.sum.setText(size_sum(index) + gaps if index else "")
        table, lists_untrained = index and index.table, self._lists_untrained
        if table and lists_untrained:
            self.sentence.setText(untrained_summary(table))
            self.distances.show_bars(_distance_bars(table), "0.0")
        else:
            self.sentence.setText(script_sentence(index) if index else "")
        if table:
            count = int(table.untrained.sum())
            self.untrained.setText(_("List untrained ({count:,})").format(count=count))
        self.untrained.setVisible(bool(table) and not lists_untrained)
        self.distances.setVisible(lists_untrained)
        self.lengths.setVisible(not lists_untrained)
        self._caption.setText(
            _(DISTANCE) if lists_untrained else _("Click a bar to list only its tokens.")
        )

    def _draw(self) -> None:
        found, query = self._session.found, self._session.query
        scripts, lengths = (found.by_script, found.by_length) if found else ({}, {})
        bars = [
            _bar(name, script_label(name), script_label(name), n, query.script)
            for name, n in scripts.items()
        ]
        self.scripts.show_bars(bars, query.script or None)
        self.scripts.reveal()
        bars = [
            _bar(size, short_length_label(size), _length_label(size), n, query.length)
            for size, n in lengths.items()
        ]
        self.lengths.show_bars(bars, query.length or None)
        searching = query.text or query.kind
        by_script, by_length = self._titles
        by_script.setText(
            _("MATCHES BY SCRIPT") if searching or query.length else _("TOKENS BY SCRIPT")
        )
        if self._lists_untrained:
            by_length.setText(_("ALL TOKENS BY DISTANCE (LOG SCALE)"))
        elif searching or query.script:
            by_length.setText(_("MATCHES BY LENGTH IN CHARACTERS"))
        else:
            by_length.setText(_("TOKENS BY LENGTH IN CHARACTERS"))


def _bar(key: str | int, label: str, name: str, tokens: int, chosen: str | int) -> Bar:
    about, faded = f"{name}: {tokens_label(tokens)}", bool(chosen) and key != chosen
    return Bar(key, label, tokens, number(tokens), tooltip=about, faded=faded)


def _distance_bars(table: EmbeddingTable) -> list[Bar]:
    """A bar for each tenth. The first holds the untrained tokens, and the last all from 1.5."""
    tenths = np.minimum(table.distances[table.has_row] / LIMIT, _DISTANCE_BARS - 1).astype(int)
    bars = []
    for place, count in enumerate(np.bincount(tenths, minlength=_DISTANCE_BARS).tolist()):
        start = f"{place * LIMIT:.1f}"
        about = _("From {distance}: {tokens}").format(distance=start, tokens=tokens_label(count))
        label = "" if place % 5 else start
        bars.append(
            Bar(start, label, math.log1p(count), number(count), tooltip=about, faded=place > 0)
        )
    return bars


def tokens_label(count: int) -> str:
    return ngettext("{count:,} token", "{count:,} tokens", count).format(count=count)


def short_length_label(length: int) -> str:
    return f"{length}+" if length == LONGEST else str(length)


def _length_label(length: int) -> str:
    if length == LONGEST:
        return _("{count:,} or more characters").format(count=length)
    return ngettext("{count:,} character", "{count:,} characters", length).format(count=length)
