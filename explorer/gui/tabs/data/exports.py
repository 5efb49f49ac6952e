"""What Data offers: a count for every row, the table, the chart and the top tokens."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSizeF

from explorer.analysis.stats import export
from explorer.analysis.stats.results import Stats
from explorer.analysis.stats.run import count_rows
from explorer.corpus.meaning import EACH
from explorer.corpus.rows import RowStream
from explorer.gui.export.delivery import save, write_with
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.export.token_lists import copy_commands
from explorer.gui.tabs.data.detail import Detail
from explorer.gui.tabs.data.overview import Overview, cautions
from explorer.gui.tabs.data.session import Session
from explorer.gui.widgets.dialogs import ask_where_to_save
from explorer.translation import _, join_sentences, untranslated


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
        return picture.captioned(caption.strip(), join_sentences(cautions(session)))

    def save_table(name: str, written: Callable[[Stats, int], str], encoding: str) -> None:
        stats = counted()
        with untranslated():
            data = written(stats, session.limit).encode(encoding, "replace")
        note = _("The figures are partial.") if counted().partial else ""
        save(session.state, overview, name, lambda: data, note)

    def ask_for_rows(name: str, only_at_fault: bool) -> None:
        write = partial(save_rows, session, counted(), only_at_fault=only_at_fault)
        ask_where_to_save(overview.window(), name, write)

    more: dict[str, Callable[[], object]] = {
        _("Save a count for every &row…"): partial(ask_for_rows, "rows.csv", False),
        _("Save the rows over the limit or at &fault…"): partial(ask_for_rows, "faults.csv", True),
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


def save_rows(session: Session, stats: Stats, path: Path, only_at_fault: bool = False) -> None:
    """Counts again, since no row's count is kept. Rows at fault come with their own columns."""
    if (source := session.source) and (look := session.chooser.look):
        data = replace(source.data, left_out=frozenset([path]))  # an earlier export in its folder
        options = source.options(path)
        if only_at_fault:
            columns = tuple(each.name for each in look.preview.columns if EACH not in each.name)
            options = replace(
                options, with_columns=columns, only_at_fault=True, limit=session.limit
            )
        write_with(
            session.state, path, lambda: count_rows(RowStream(data), stats.tokenizers, options)
        )
