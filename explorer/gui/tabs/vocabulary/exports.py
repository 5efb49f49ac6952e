"""What Vocabulary offers."""

from dataclasses import replace
from functools import partial

from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.tabs.vocabulary.byte_map import ByteMap, Grid
from explorer.gui.tabs.vocabulary.overview import Overview
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.bar_chart import BarChart


def exports(session: Session, overview: Overview, byte_map: ByteMap) -> list[Exportable]:
    state = session.state

    def chart(shown: BarChart, by: str, height: int) -> Picture:
        if not (state.tokenizer and session.settled and session.found):
            raise NotReady("the vocabulary is still being read")
        if not shown.bars:
            raise NotReady("no token matches")
        copy = type(shown)("")
        copy.show_bars([replace(bar, faded=False) for bar in shown.bars])
        copy.resize(640, height)
        query = session.query
        length = f"length {query.length}" * bool(query.length)
        text = f"“{query.text}”" * bool(query.text)
        only = ", ".join(
            filter(None, (text, query.kind, length if by == "script" else query.script))
        )
        caption = f"{state.tokenizer.name} · tokens by {by}" + f" · only {only}" * bool(only)
        return Picture.of(copy).captioned(caption)

    def byte_map_picture() -> Picture:
        grid = Grid()
        grid.byte = byte_map.grid.byte
        grid.resize(640, 600)
        return Picture.of(grid).captioned(byte_map.sentence.text())

    scripts, lengths = overview.scripts, overview.lengths
    return [
        Exportable(
            "Script chart", scripts, lambda: chart(scripts, "script", scripts.full_height(24))
        ),
        Exportable("Length chart", lengths, partial(chart, lengths, "length in characters", 280)),
        Exportable("Byte map", byte_map, byte_map_picture),
    ]
