"""What Vocabulary offers."""

from dataclasses import replace
from functools import partial

import numpy as np
from PySide6.QtWidgets import QWidget

from explorer.analysis.vocabulary.index import KIND_NAMES
from explorer.analysis.vocabulary.scripts import script_label
from explorer.engine.arrays import Ints
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.export.token_lists import copy_commands
from explorer.gui.tabs.vocabulary.browser import Browser
from explorer.gui.tabs.vocabulary.byte_map import ByteMap, Grid
from explorer.gui.tabs.vocabulary.check import CheckView
from explorer.gui.tabs.vocabulary.details import Details
from explorer.gui.tabs.vocabulary.overview import Overview
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.bar_chart_columns import ColumnChart
from explorer.translation import _, in_quotes, join_list


def token_lists(session: Session, browser: Browser, details: Details) -> list[Exportable]:
    tables = {
        _("Listed tokens"): browser.table,
        _("Parents"): details.parents.table,
        _("Part of"): details.parts_of.table,
    }
    return [
        _token_list(session, title, table, table.tokens.ids)
        for title, table in tables.items()
        if len(table.tokens.ids)
    ]


def usage_lists(session: Session, check: CheckView) -> list[Exportable]:
    """The tokens that Check's data uses never, or rarely."""
    kinds = session.index.kinds if session.index else {}
    return [
        _token_list(session, _(KIND_NAMES[kind]), button, np.flatnonzero(kinds[kind]))
        for kind, button in check.lists.items()
        if kind in kinds
    ]


def _token_list(session: Session, title: str, widget: QWidget, ids: Ints) -> Exportable:
    assert session.index
    commands = copy_commands(session.state, session.index.tokenizer, ids.tolist())
    return Exportable(title, widget, more=commands)


def pictures(session: Session, overview: Overview, byte_map: ByteMap) -> list[Exportable]:
    state = session.state

    def chart(shown: BarChart, height: int) -> Picture:
        if not (state.tokenizer and session.searching.settled and session.found):
            raise NotReady(_("the vocabulary is still being read"))
        if not shown.bars:
            raise NotReady(_("no token matches"))
        copy = type(shown)("")
        copy.show_bars([replace(bar, faded=False) for bar in shown.bars])
        copy.resize(640, height)
        query = session.query
        if shown is overview.scripts:
            title = _("tokens by script")
            other = _("length {length}").format(length=query.length) if query.length else ""
        else:
            title = _("tokens by length in characters")
            other = script_label(query.script) if query.script else ""
        text = in_quotes(query.text) if query.text else ""
        kind = _(KIND_NAMES.get(query.kind, ""))
        caption = f"{state.tokenizer.name} · {title}"
        if filters := join_list(filter(None, (text, kind, other))):
            caption += " · " + _("only {filters}").format(filters=filters)
        return Picture.of(copy).captioned(caption)

    def byte_map_picture() -> Picture:
        grid = Grid()
        grid.byte = byte_map.grid.byte
        grid.resize(640, 600)
        return Picture.of(grid).captioned(byte_map.sentence.text())

    def distance_picture() -> Picture:
        copy = ColumnChart("")
        copy.show_bars(overview.distances.bars, overview.distances.chosen)
        copy.resize(640, 280)
        name = state.tokenizer.name if state.tokenizer else ""
        title = _("all tokens by distance from untrained rows (log scale)")
        return Picture.of(copy).captioned(f"{name} · {title}")

    scripts, lengths = overview.scripts, overview.lengths
    return [
        Exportable(_("Script chart"), scripts, lambda: chart(scripts, scripts.full_height(24))),
        Exportable(_("Length chart"), lengths, partial(chart, lengths, 280)),
        Exportable(_("Distance chart"), overview.distances, distance_picture),
        Exportable(_("Byte map"), byte_map, byte_map_picture),
    ]
