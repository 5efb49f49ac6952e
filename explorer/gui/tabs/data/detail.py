"""The card about one group under one vocabulary: why it costs what it does, and on what."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy, QStackedWidget

from explorer.adaptation.rows import corpus_of_group
from explorer.analysis.stats.details import Details, details
from explorer.analysis.stats.headlines import group_headline
from explorer.analysis.stats.sentences import group_label, place
from explorer.corpus.corpus import Corpus, name_of
from explorer.corpus.rows import Row, RowStream
from explorer.display.labels import label_of
from explorer.display.text import one_line, shortened, visible
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.adapt.dialog import AdaptDialog, Texts, open_adapt
from explorer.gui.lazy_job import LazyJob
from explorer.gui.tabs.data.listing import Entry, Listing, beginning
from explorer.gui.tabs.data.session import Session
from explorer.gui.theme import ui_font
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.costliest import character_label, text_table, words_model
from explorer.gui.widgets.keyed import KeyedTabBar
from explorer.gui.widgets.labels import Label, button, set_role, tooltip
from explorer.gui.widgets.table import Column
from explorer.translation import _


class Detail(Card):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job = LazyJob[Details](session.state.worker, self)
        self.headline, self.diagnosis = Label(role="figure", wrap=True), Label(wrap=True)
        times = Column(_("Times"), 76, right=True)
        self.longest = Listing(
            Column(_("Line"), 70, right=True),
            Column(_("Text")),
            Column(_("Tokens"), 66, right=True),
        )
        self.words, self.lost = words_model(), Listing(Column(_("Lost text")), times)
        self.tokens = Listing(Column(_("Token")), Column(_("Id"), 76, right=True), times)
        lists = {
            "longest": (_("Longest rows"), self.longest),
            "words": (_("Costliest words"), self.words),
            "lost": (_("Lost text"), self.lost),
            "tokens": (_("Top tokens"), self.tokens),
        }
        self.tables = {key: text_table(model, title) for key, (title, model) in lists.items()}
        self.kinds = KeyedTabBar(_("Lists"), {key: title for key, (title, _m) in lists.items()})
        self.place, self.cells = (Label(role="caption", wrap=True) for _each in range(2))
        self.open = button(_("Open in Explore"), self._open)
        self.adapt = button(_("Adapt…"), self.open_adapt)
        self._pages = QStackedWidget()
        self._lay_out()
        for table in self.tables.values():
            table.activated.connect(self._open)
            table.selectionModel().currentChanged.connect(self._show_chosen)
        self.kinds.turned.connect(self._show_chosen)
        self._job.changed.connect(self._show_details)
        session.changed.connect(self._show)
        session.limit_changed.connect(self._show_longest)
        self._show()

    def _lay_out(self) -> None:
        self.title.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for label in (self.place, self.cells, self.diagnosis):
            label.setMinimumWidth(1)  # or a long word would widen the card
        self.header.setStretch(0, 1)
        self.header.addWidget(self.adapt)
        self.diagnosis.setFont(ui_font(14))
        self.kinds.setObjectName("panels")
        self.kinds.setUsesScrollButtons(False)
        self.kinds.setStyleSheet("#panels::tab { margin-right: 8px; font-size: 12px; }")
        for table in self.tables.values():
            self._pages.addWidget(table)
        for key in ("lost", "tokens"):
            self.tables[key].setFont(ui_font(15))
        foot = row_in(None, self.place, self.open, grows=self.place)
        for widget in (self.headline, self.diagnosis, rule(), self.kinds):
            self.body.addWidget(widget)
        self.body.addWidget(self._pages, 1)
        self.body.addWidget(rule())
        self.body.addWidget(self.cells)
        self.body.addLayout(foot)
        self.setMinimumWidth(400)

    def open_adapt(self) -> AdaptDialog | None:
        session = self._session
        source, stats, group = session.source, session.stats, session.group
        if not (source and stats and group):
            return None
        whole = name_of(source.data.paths)
        groups = {whole if key is None else f"{whole} {key}": key for key in stats.groups}

        def read(name: str, notes: list[str]) -> Corpus:
            return corpus_of_group(name, RowStream(source.data), stats, groups[name], notes)

        titles = {name: one_line(group_label(stats, key)) for name, key in groups.items()}
        chosen = next(name for name, key in groups.items() if key == group.name)
        return open_adapt(self, session.state, self._tokenizer, Texts(titles, read), chosen)

    @property
    def details(self) -> Details | None:
        return self._job.result

    @property
    def _tokenizer(self) -> Tokenizer:
        assert self._session.stats
        return self._session.stats.tokenizers[self._session.focus]

    def _show(self) -> None:
        session, stats, group = self._session, self._session.stats, self._session.group
        set_role(self.headline, "figure" if stats and not stats.partial else "pending-figure")
        self.adapt.setEnabled(bool(stats and group) and not session.running)
        if stats and group:
            name = one_line(shortened(group_label(stats, group.name), 30))
            self.title.setText(f"\u200e{name}\u200e · {self._tokenizer.name}".upper())
            self.headline.setText(group_headline(stats, group.name, session.focus))
            # While rows come in, a group is looked at once, and once more at the end.
            key = group.name, self._tokenizer, session.running or stats
            self._job.want(key, partial(details, stats, group.name, session.focus))
        else:
            self._job.clear()
            self.title.setText(_("Group").upper())
            self.headline.setText(_("No figures yet"))
        self._show_longest()

    def _show_longest(self) -> None:
        session = self._session
        longest = session.group.figures[session.focus].longest if session.group else ()
        self.longest.show_entries(
            [
                Entry(
                    (f"{row.line:,}", beginning(row, self._tokenizer), f"{tokens:,}"),
                    row,
                    tokens > session.limit,
                )
                for tokens, row in longest
            ]
        )
        self._show_chosen()

    def _show_details(self) -> None:
        found = self.details
        if not found:
            self.longest.show_entries(())  # so that the next group starts at its first row
        waiting = "" if self._job.settled else _("Looking at the rows…")
        self.diagnosis.setText(found.diagnosis if found else self._job.error or waiting)
        self.words.show_items(found.words if found else ())
        self.lost.show_entries(
            [
                Entry((_lost_label(text), f"{times:,}"), row)
                for text, times, row in (found.lost if found else ())
            ]
        )
        self.tokens.show_entries(
            [
                Entry((label_of(self._tokenizer, id_, longest=60), str(id_), f"{times:,}"))
                for id_, times in (found.tokens if found else ())
            ]
        )
        self._show_longest()

    def _chosen(self) -> Row | str | None:
        """The row or the word that the list is on, which is the first until another is chosen."""
        key = self.kinds.key
        number = max(0, self.tables[key].currentIndex().row())
        if key == "words":
            return self.words.items[number].example if self.words.items else None
        entries = {"longest": self.longest, "lost": self.lost, "tokens": self.tokens}[key].entries
        return entries[number].row if entries else None

    def _show_chosen(self) -> None:
        key, chosen, look = self.kinds.key, self._chosen(), self._session.chooser.look
        self._pages.setCurrentWidget(self.tables[key])
        self.open.setVisible(chosen is not None)
        if chosen is not None and not self.tables[key].currentIndex().isValid():
            self.tables[key].selectRow(0)
        where, cells = "", []
        if isinstance(chosen, Row) and look:
            where = place(chosen)
            others = (
                (name, cell) for name, cell in chosen.cells().items() if name not in look.fields
            )
            cells = [
                f"{one_line(shortened(name, 16))}:\u00a0{one_line(shortened(cell, 200))}"
                for name, cell in others
            ][:40]
            self.place.setToolTip(tooltip(str(chosen.path)))
        about = "  ·  ".join(f"\u2068{shortened(cell, 40)}\u2069" for cell in cells)
        if run := self._run_in(chosen):
            about = _("Most of its tokens are in one run: {note}.").format(note=_(run))
        if self.details and not isinstance(chosen, Row):
            about = _("No text is lost in these rows.") if key == "lost" else self.details.basis
        self.place.setText(where)
        self.cells.setText("\u200e" + shortened(about, 150))
        self.cells.setToolTip(tooltip("\n".join(cells)))
        self.cells.setVisible(bool(about))

    def _run_in(self, chosen: Row | str | None) -> str | None:
        pairs = zip(self.details.longest, self.details.runs, strict=True) if self.details else ()
        return next((run for kept, run in pairs if kept.row is chosen), None)

    def _open(self) -> None:
        if isinstance(chosen := self._chosen(), Row):
            self._session.open_row(chosen)
        elif chosen is not None:
            self._session.open_in_explore(self._tokenizer, chosen)


def _lost_label(text: str) -> str:
    return character_label(text) if len(text) == 1 else visible(shortened(text, 100))
