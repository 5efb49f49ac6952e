"""What Vocabulary offers."""

from dataclasses import replace
from functools import partial

from explorer.analysis.vocabulary.index import KIND_NAMES
from explorer.analysis.vocabulary.scripts import script_label
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.tabs.vocabulary.byte_map import ByteMap, Grid
from explorer.gui.tabs.vocabulary.overview import Overview
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.bar_chart import BarChart
from explorer.translation import _


def exports(session: Session, overview: Overview, byte_map: ByteMap) -> list[Exportable]:
    state = session.state

    def chart(shown: BarChart, height: int) -> Picture:
        if not (state.tokenizer and session.settled and session.found):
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
        text, kind = f"“{query.text}”" * bool(query.text), _(KIND_NAMES.get(query.kind, ""))
        caption = f"{state.tokenizer.name} · {title}"
        if filters := ", ".join(filter(None, (text, kind, other))):
            caption += " · " + _("only {filters}").format(filters=filters)
        return Picture.of(copy).captioned(caption)

    def byte_map_picture() -> Picture:
        grid = Grid()
        grid.byte = byte_map.grid.byte
        grid.resize(640, 600)
        return Picture.of(grid).captioned(byte_map.sentence.text())

    scripts, lengths = overview.scripts, overview.lengths
    return [
        Exportable(_("Script chart"), scripts, lambda: chart(scripts, scripts.full_height(24))),
        Exportable(_("Length chart"), lengths, partial(chart, lengths, 280)),
        Exportable(_("Byte map"), byte_map, byte_map_picture),
    ]
