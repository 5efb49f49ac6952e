"""What Data offers: the chart, the table, and a count for every row."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSizeF

from explorer.analysis.stats import export
from explorer.analysis.stats.results import Stats
from explorer.analysis.stats.run import count_rows
from explorer.gui.export.delivery import save
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.tabs.data.overview import Overview, cautions
from explorer.gui.tabs.data.session import Session
from explorer.gui.widgets.dialogs import ask_where_to_save
from explorer.gui.worker import Job
from explorer.translation import _, untranslated


def chart_export(session: Session, overview: Overview) -> Exportable:
    def counted() -> Stats:
        if not session.stats:
            raise NotReady(_("no rows have been counted yet"))
        return session.stats

    def chart() -> Picture:
        counted()
        picture = Picture(QSizeF(overview.chart.size()), overview.chart.paint_still)
        caption = _("Tokens in each row of {name}. {headline}.\n{sentence}").format(
            name=session.source and session.source.name,
            headline=overview.headline.text(),
            sentence=overview.sentence.text() if len(counted().tokenizers) > 1 else "",
        )
        return picture.captioned(caption.strip(), " ".join(cautions(session)))

    def save_table(name: str, written: Callable[[Stats, int], str], encoding: str) -> None:
        stats = counted()
        with untranslated():
            data = written(stats, session.limit).encode(encoding, "replace")
        note = _("The figures are partial.") if counted().partial else ""
        save(session.state, overview, name, lambda: data, note)

    def ask_for_rows() -> None:
        ask_where_to_save(overview.window(), "rows.csv", partial(save_rows, session, counted()))

    more: dict[str, Callable[[], object]] = {
        # Without the mark, Excel misreads UTF-8.
        _("Save the table as CS&V…"): partial(save_table, "data.csv", export.as_csv, "utf-8-sig"),
        _("Save the table as &JSON…"): partial(save_table, "data.json", export.as_json, "utf-8"),
        _("Save a count for every &row…"): ask_for_rows,
    }
    return Exportable(_("Data chart"), overview, chart, more)


def save_rows(session: Session, stats: Stats, path: Path) -> None:
    """Counts again, since no row's count is kept."""
    source, preview, state = session.source, session.preview, session.state
    if source and preview:
        Job(state.worker).start(
            lambda: count_rows(source.stream(preview), stats.tokenizers, source.options(path)),
            lambda _stats: state.show_message(_("Saved {path}").format(path=path)),
            title=_("Saving {file}").format(file=path.name),
        )
