"""The vocabulary at a glance: its size, a sentence, and its tokens by script and by length."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from explorer.analysis.vocabulary.search import LONGEST
from explorer.analysis.vocabulary.summary import id_range, script_sentence, size_sum
from explorer.display.text import counted
from explorer.gui.tabs.vocabulary.charts import ROW, Bar, Columns, Rows
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label


class Overview(Card):
    def __init__(self, session: Session) -> None:
        super().__init__("This vocabulary")
        self.setMinimumWidth(290)
        self._session = session
        self.total, self.sum = Label(role="figure"), Label(role="muted", wrap=True)
        self.sentence = Label(wrap=True)
        self.scripts, self.lengths = Rows("Tokens by script"), Columns("Tokens by length")
        self.lengths.setMinimumHeight(90)
        self._titles = Label(role="title"), Label(role="title")
        self._scroll = QScrollArea(widgetResizable=True)
        self._scroll.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroll.setWidget(self.scripts)
        for part in (self.total, self.sum, self.sentence, rule(), self._titles[0]):
            self.body.addWidget(part)
        self.body.addWidget(self._scroll, 5)
        self.body.addWidget(rule())
        self.body.addWidget(self._titles[1])
        self.body.addWidget(self.lengths, 2)
        self.body.addWidget(Label("Click a bar to list only its tokens.", "caption"))
        self.scripts.toggled.connect(lambda script: session.ask(script=script or ""))
        self.lengths.toggled.connect(lambda length: session.ask(length=length or 0))
        self.scripts.moved.connect(self._reveal)
        session.indexed.connect(self._describe)
        session.searched.connect(self._draw)
        self._describe()
        self._draw()

    def _describe(self) -> None:
        index = self._session.index
        self.total.setText(counted(int(index.present.sum()), "token") if index else "…")
        gaps = f"\n{id_range(index)}" if index and not index.present.all() else ""
        self.sum.setText(size_sum(index) + gaps if index else "")
        self.sentence.setText(script_sentence(index) if index else "")

    def _draw(self) -> None:
        found, query = self._session.found, self._session.query
        scripts, lengths = (found.by_script, found.by_length) if found else ({}, {})
        self.scripts.show_bars([Bar(name, name, n) for name, n in scripts.items()], query.script)
        self.lengths.show_bars(
            [Bar(length, length_label(length), n) for length, n in lengths.items()], query.length
        )
        for title, by, other in zip(
            self._titles,
            ("SCRIPT", "LENGTH IN CHARACTERS"),
            (query.length, query.script),
            strict=True,
        ):
            title.setText(f"{'MATCHES' if query.text or query.kind or other else 'TOKENS'} BY {by}")
        self._reveal(list(scripts).index(query.script) if query.script in scripts else 0)

    def _reveal(self, row: int) -> None:
        self._scroll.ensureVisible(0, row * ROW + ROW // 2, 0, ROW // 2)


def length_label(length: int) -> str:
    return f"{length} or more characters" if length == LONGEST else counted(length, "character")
