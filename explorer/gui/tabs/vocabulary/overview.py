"""The vocabulary at a glance: its size, a sentence, and its tokens by script and by length."""

from explorer.analysis.vocabulary.scripts import script_label
from explorer.analysis.vocabulary.search import LONGEST
from explorer.analysis.vocabulary.summary import id_range, script_sentence, size_sum
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.bar import Bar
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.bar_chart_columns import ColumnChart
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label
from explorer.translation import _, ngettext, number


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
        self._titles = Label(role="title"), Label(role="title")
        for part in (self.total, self.sum, self.sentence, rule(), self._titles[0]):
            self.body.addWidget(part)
        self.body.addWidget(self.scripts, 5)
        self.body.addWidget(rule())
        self.body.addWidget(self._titles[1])
        self.body.addWidget(self.lengths, 2)
        self.body.addWidget(Label(_("Click a bar to list only its tokens."), "caption"))
        self.scripts.toggled.connect(lambda script: session.ask(script=script or ""))
        self.lengths.toggled.connect(lambda length: session.ask(length=length or 0))
        session.indexed.connect(self._describe)
        session.searched.connect(self._draw)
        self._describe()
        self._draw()

    def _describe(self) -> None:
        index = self._session.index
        self.total.setText(tokens_label(int(index.present.sum())) if index else "…")
        gaps = f"\n{id_range(index)}" if index and not index.present.all() else ""
        self.sum.setText(size_sum(index) + gaps if index else "")
        self.sentence.setText(script_sentence(index) if index else "")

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
        if searching or query.script:
            by_length.setText(_("MATCHES BY LENGTH IN CHARACTERS"))
        else:
            by_length.setText(_("TOKENS BY LENGTH IN CHARACTERS"))


def _bar(key: str | int, label: str, name: str, tokens: int, chosen: str | int) -> Bar:
    about, faded = f"{name}: {tokens_label(tokens)}", bool(chosen) and key != chosen
    return Bar(key, label, tokens, number(tokens), tooltip=about, faded=faded)


def tokens_label(count: int) -> str:
    return ngettext("{count:,} token", "{count:,} tokens", count).format(count=count)


def short_length_label(length: int) -> str:
    return f"{length}+" if length == LONGEST else str(length)


def _length_label(length: int) -> str:
    if length == LONGEST:
        return _("{count:,} or more characters").format(count=length)
    return ngettext("{count:,} character", "{count:,} characters", length).format(count=length)
