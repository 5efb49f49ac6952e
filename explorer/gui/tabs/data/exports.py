"""What Data offers: a count for every row, the table, the chart and the top tokens."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSizeF

from explorer.analysis.stats import export
from explorer.analysis.stats.results import Stats
from explorer.analysis.stats.run import count_rows
from explorer.corpus.rows import RowStream
from explorer.gui.export.delivery import save, write_with
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.export.token_lists import copy_commands
from explorer.gui.tabs.data.detail import Detail
from explorer.gui.tabs.data.overview import Overview, cautions
from explorer.gui.tabs.data.session import Session
from explorer.gui.widgets.dialogs import ask_where_to_save
from explorer.translation import _, untranslated


def exports(session: Session, overview: Overview, detail: Detail) -> list[Exportable]:
    def counted() -> Stats:
        if not session.stats:
            raise NotReady(_("no rows have been counted yet"))
        return session.stats

    def chart() -> Picture:
        counted()
        picture = Picture(QSizeF(overview.chart.size()), overview.chart.paint_still)
        caption = _("Tokens in each row of {name}. {headline}.\n{sentence}").format(
            name=session.source and session.source.data.name,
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
        _("Save a count for every &row…"): ask_for_rows,
        # Without the mark, Excel misreads UTF-8.
        _("Save the table as CS&V…"): partial(save_table, "data.csv", export.as_csv, "utf-8-sig"),
        _("Save the table as &JSON…"): partial(save_table, "data.json", export.as_json, "utf-8"),
    }
    offered = [Exportable("", overview, more=more), Exportable(_("Data chart"), overview, chart)]
    if session.stats and detail.details:
        tokenizer, used = session.stats.tokenizers[session.focus], detail.details.tokens
        times = {"Times": [each.times for each in used]}
        copying = copy_commands(session.state, tokenizer, [each.id for each in used], times)
        offered.append(Exportable(_("Top tokens"), detail.tables["tokens"], more=copying))
    return offered


def save_rows(session: Session, stats: Stats, path: Path) -> None:
    """Counts again, since no row's count is kept."""
    if source := session.source:
        data = replace(source.data, left_out=frozenset([path]))  # an earlier export in its folder
        options = source.options(path)
        write_with(
            session.state, path, lambda: count_rows(RowStream(data), stats.tokenizers, options)
        )
