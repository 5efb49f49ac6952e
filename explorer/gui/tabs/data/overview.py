"""The card that leads: the headline, what may mislead, and the chart."""

from collections.abc import Iterator

from PySide6.QtWidgets import QSizePolicy

from explorer.analysis.stats import headlines, sentences
from explorer.analysis.stats.findings import findings
from explorer.display.text import quoted, shortened
from explorer.gui.tabs.data.chart import Chart
from explorer.gui.tabs.data.session import MOST_VOCABULARIES, Session
from explorer.gui.tabs.data.toolbar import Toolbar
from explorer.gui.theme import ui_font
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, button, set_role, tooltip
from explorer.translation import _, join_sentences, ngettext


def cautions(session: Session) -> Iterator[str]:
    """Why the figures may mislead, the gravest first."""
    stats, look = session.stats, session.chooser.look
    if not (stats and look):
        return
    if session.error:
        yield session.error
    yield from sentences.cautions(stats)
    for column in look.preview.columns:
        if (column.name,) == look.fields and column.kind in ("label", "other"):
            yield _("The column {name} does not look like text.").format(name=quoted(column.name))
    yield from stats.left_out
    if stats.skipped:
        yield ngettext(
            "{count:,} row was skipped; Notes says why.",
            "{count:,} rows were skipped; Notes says why.",
            stats.skipped,
        ).format(count=stats.skipped)
    if (opened := len(session.state.vocabularies.tokenizers)) > MOST_VOCABULARIES:
        message = _("Only the first {most} of the {count} open vocabularies are counted.")
        yield message.format(most=MOST_VOCABULARIES, count=opened)


class Overview(Card):
    def __init__(self, session: Session, toolbar: Toolbar) -> None:
        super().__init__(_("Tokens in each row"))
        self._session = session
        self.toolbar, self.chart = toolbar, Chart(session)
        self.headline = Label(role="figure")
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.sentence, self.caution = Label("", "muted", True), Label("", "remark", True)
        self.sentence.setFont(ui_font(14))
        self.count = button(_("Count"), session.count_again, "primary")
        self.reading = button(_("Sheet, columns and encoding…"), session.chooser.ask_how_to_read)
        heading = row_in(None, self.headline, self.reading, self.count, grows=self.headline)
        self.body.addWidget(self.toolbar)
        self.body.addLayout(heading)
        self.body.addWidget(self.sentence)
        self.body.addWidget(self.caution)
        self.body.addWidget(self.chart, 1)
        self.setFocusProxy(session.chooser)
        session.changed.connect(self._show)
        session.limit_changed.connect(self._show)

    def _show(self) -> None:
        session, stats = self._session, self._session.stats
        if not session.source:
            return
        headline, sentence = self._words(session.source.data.name)
        is_whole = bool(stats and not stats.partial)
        self.headline.setText(headline)
        self.headline.setToolTip(tooltip(headline))
        set_role(self.headline, "figure" if is_whole else "pending-figure")
        self.sentence.setText(shortened(sentence, 900))
        set_role(self.sentence, "remark" if session.error and not stats else "muted")
        said = [*self._faults(), *cautions(session)]
        self.caution.setText(shortened(f"⚠ {join_sentences(said)}", 230))
        self.caution.setToolTip(tooltip("\n".join(said)))
        self.caution.setVisible(bool(said))
        self.count.setText(_("Count again") if stats or session.error else _("Count"))
        self.count.setVisible(not (is_whole or session.running))
        self.reading.setVisible(bool(session.error))
        self.chart.setEnabled(bool(stats))
        self.chart.setAccessibleDescription(f"{headline}. {sentence}")

    def _faults(self) -> list[str]:
        """The headline is about length, and must not pass for an all-clear."""
        stats = self._session.stats
        found = findings(stats, self._session.focus) if stats else []
        if all(each.first.kind.may_be_meant for each in found):
            return []
        return [_("Some rows have faults that spoil training; Findings lists them.")]

    def _words(self, name: str) -> tuple[str, str]:
        session = self._session
        if stats := session.stats:
            if not stats.all.figures[session.focus].distribution.rows:
                return _("No row could be counted"), stats.failures[session.focus][0].reason
            headline = headlines.headline(stats, session.focus, session.limit)
            if stats.partial:
                headline = _("Partial: {headline}").format(headline=headline)
            saving = headlines.saving(stats, session.focus, session.limit)
            training = sentences.training(stats, session.focus, session.limit)
            hint = "" if training else _("To compare vocabularies, add one with + at the top.")
            cheapest = saving or hint
            return headline, join_sentences(
                [headlines.total(stats, session.focus), training, cheapest]
            )
        if session.error:
            return _("{name} could not be counted").format(name=name), session.error
        if session.running:
            return _("Reading {name}…").format(name=name), ""
        advice = _("A large data set takes a while. Settings also offers a random sample.")
        return _("{name} has not been counted yet").format(name=name), advice
