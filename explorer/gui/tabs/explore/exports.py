"""What Explore offers. Tokens that are still being worked out are never exported."""

from __future__ import annotations

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QWidget

from explorer.display import token_html
from explorer.display.characters import char_end
from explorer.display.tiles import TiledText
from explorer.engine.document import char_start
from explorer.gui.export.delivery import save
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture, in_turn
from explorer.gui.state import State
from explorer.gui.tabs.explore.compare.lanes import LanePainter
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.panels import COMPARE, EXPLAIN, ExplorePanels
from explorer.gui.tabs.explore.ribbon import Ribbon
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_card import TextCard
from explorer.gui.tabs.explore.text_pictures import (
    MOST_LINES,
    caption_of,
    coloured_text,
    tile_picture,
)
from explorer.gui.tabs.explore.tiles.pane import TilePane
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.translation import N_, _

if TYPE_CHECKING:
    from explorer.gui.tabs.explore.compare.panel import ComparePanel
    from explorer.gui.tabs.explore.explain.panel import ExplainPanel

_PENDING = N_("the tokens are not ready yet")
_LANES_WIDTH = 1000


def exports(
    state: State, session: Session, text: TextCard, ribbon: Ribbon, panels: ExplorePanels
) -> list[Exportable]:
    built, editor = panels.built, text.editor
    as_page = {_("Save as an &HTML page…"): partial(_save_page, state, session, editor)}
    found = [
        Exportable(_("Tiles"), text.tiles.view, partial(_tiles, session, text.tiles)),
        Exportable(_("Coloured text"), editor, lambda: coloured_text(*_stretch(session)), as_page),
        Exportable(_("Byte ribbon"), ribbon, partial(_own_tiles, session, ribbon.tile_style)),
    ]
    if (explain := cast("ExplainPanel | None", built.get(EXPLAIN))) and explain.picture:
        found.append(
            Exportable(explain.picture_title, explain, partial(_explanation, session, explain))
        )
    if compare := cast("ComparePanel | None", built.get(COMPARE)):
        found.append(Exportable(_("Comparison"), compare, partial(_lanes, session, compare)))
    return found


def _exact(session: Session) -> Tokens:
    if not session.data:
        raise NotReady(_("there is no text yet"))
    if session.tokens is None or not session.exact:
        raise NotReady(_(_PENDING))
    return session.tokens


def _stretch(session: Session) -> tuple[Tokens, int, int]:
    """The selected text, widened to whole tokens and characters, or else all of it."""
    tokens, covered, data = _exact(session), session.covered, session.data
    if covered and len(covered) < len(tokens):
        encoding = tokens.document.encoding
        start, end = int(encoding.starts[covered[0]]), int(encoding.ends[covered[-1]])
        if start < end:
            return tokens, char_start(data, start), char_end(data, end)
    return tokens, 0, len(data)


def _own_tiles(session: Session, style: TileStyle) -> Picture:
    tokens, start, end = _stretch(session)
    text, caption = tokens.tiles, caption_of(tokens, start, end)
    return tile_picture(text, style, _numbers(text, start, end), caption)


def _tiles(session: Session, pane: TilePane) -> Picture:
    """Short of the last merge, the picture says so."""
    cut, style = pane.bar.cut, pane.view.tile_style
    if cut is None:
        return _own_tiles(session, style)
    tokens, start, end = _stretch(session)
    if cut.document.data != tokens.document.data:
        raise NotReady(_(_PENDING))
    caption = _("{name} with {merges} · {warning}").format(
        name=tokens.document.tokenizer.name,
        merges=pane.bar.position_text(cut.position),
        warning=cut.warning,
    )
    return tile_picture(cut.tiles, style, _numbers(cut.tiles, start, end), caption)


def _numbers(text: TiledText, start: int, end: int) -> range:
    first = text.token_at(start) if start else 0
    return range(first, text.token_at(end - 1) + 1 if end < len(text.data) else len(text.tokens))


def _explanation(session: Session, panel: ExplainPanel) -> Picture:
    name = _exact(session).document.tokenizer.name
    if not (panel.settled and panel.picture):
        raise NotReady(_(_PENDING))
    picture = Picture(panel.picture.size, panel.picture.paint)
    return picture.captioned(f"{name} · {panel.sentence.text()}")


def _lanes(session: Session, panel: ComparePanel) -> Picture:
    tokens, shown = _exact(session), panel.picture
    if not (shown and panel.settled and shown.comparison.lanes[0] is tokens):
        raise NotReady(_(_PENDING))
    lane_painter = LanePainter(shown.comparison, _LANES_WIDTH)
    most = MOST_LINES // len(lane_painter.names)
    too_long = any(islice(lane_painter.lines.onwards(0), most, None))
    start = panel.view.top if too_long else 0
    lines = list(islice(lane_painter.lines.onwards(start), most))
    totals = (
        f"{name}: {len(lane):,}"
        for name, lane in zip(lane_painter.names, shown.comparison.lanes, strict=True)
    )
    note = _("A picture holds {most} lines of these lanes, from the first one in view.").format(
        most=most
    )
    size = QSizeF(_LANES_WIDTH, len(lines) * lane_painter.line_height)
    picture = Picture(size, lambda painter: lane_painter.paint(painter, in_turn(lines)))
    caption = _("Tokens in the whole text · {totals} · ▲ a cut that not all make").format(
        totals=" · ".join(totals)
    )
    return picture.captioned(caption, note * too_long)


def _save_page(state: State, session: Session, parent: QWidget) -> None:
    tokens, start, end = _stretch(session)

    def make() -> bytes:
        text, name = TiledText.of(tokens.document, tokens.hues), tokens.document.tokenizer.name
        return token_html.as_page(text, name, start, end).encode(errors="replace")

    note = _(token_html.LIMIT_NOTE) if end - start > token_html.MOST_BYTES else ""
    save(state, parent, "tokens.html", make, note)
