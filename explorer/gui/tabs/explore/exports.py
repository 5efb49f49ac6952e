"""What Explore offers. Tokens that are still being worked out are never exported."""

from __future__ import annotations

from dataclasses import fields
from functools import partial
from itertools import islice
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QWidget

from explorer.display import page
from explorer.display.characters import char_end
from explorer.engine.document import char_start
from explorer.gui.export.delivery import save
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.state import State
from explorer.gui.tabs.explore.compare.lanes import LanePainter
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.panels import COMPARE, EXPLAIN, ExplorePanels
from explorer.gui.tabs.explore.ribbon import Ribbon
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_pictures import MOST_LINES, byte_ribbon, coloured_text
from explorer.gui.theme import DARK, LIGHT, Colors

if TYPE_CHECKING:
    from explorer.gui.tabs.explore.compare.panel import ComparePanel
    from explorer.gui.tabs.explore.explain.panel import ExplainPanel

_PENDING = "the tokens are not ready yet"
_LANES_WIDTH = 1000


def exports(
    state: State, session: Session, editor: QWidget, ribbon: Ribbon, panels: ExplorePanels
) -> list[Exportable]:
    built = panels.built

    def ribbon_picture() -> Picture:
        return byte_ribbon(*_stretch(session), in_view=min(ribbon.strip.lefts, default=0))

    as_page = {"Save as an &HTML page…": partial(_save_page, state, session, editor)}
    found = [
        Exportable("Coloured text", editor, lambda: coloured_text(*_stretch(session)), as_page),
        Exportable("Byte ribbon", ribbon, ribbon_picture),
    ]
    if (explain := cast("ExplainPanel | None", built.get(EXPLAIN))) and explain.picture:
        found.append(
            Exportable(explain.picture_title, explain, partial(_explanation, session, explain))
        )
    if compare := cast("ComparePanel | None", built.get(COMPARE)):
        found.append(Exportable("Comparison", compare, partial(_lanes, session, compare)))
    return found


def _exact(session: Session) -> Tokens:
    if not session.data:
        raise NotReady("there is no text yet")
    if session.tokens is None or not session.exact:
        raise NotReady(_PENDING)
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


def _explanation(session: Session, panel: ExplainPanel) -> Picture:
    name = _exact(session).document.tokenizer.name
    if not (panel.settled and panel.picture):
        raise NotReady(_PENDING)
    picture = Picture(panel.picture.size, panel.picture.paint)
    return picture.captioned(f"{name} · {panel.sentence.text()}")


def _lanes(session: Session, panel: ComparePanel) -> Picture:
    tokens, shown = _exact(session), panel.picture
    if not (shown and panel.settled and shown.comparison.lanes[0] is tokens):
        raise NotReady(_PENDING)
    lane_painter = LanePainter(shown.comparison, _LANES_WIDTH)
    most = MOST_LINES // len(lane_painter.names)
    too_long = any(islice(lane_painter.lines.onwards(0), most, None))
    start = panel.view.top if too_long else 0
    count = sum(1 for _ in islice(lane_painter.lines.onwards(start), most))
    totals = (
        f"{name}: {len(lane):,}"
        for name, lane in zip(lane_painter.names, shown.comparison.lanes, strict=True)
    )
    note = f"A picture holds {most} lines of these lanes, from the first one in view."
    size = QSizeF(_LANES_WIDTH, count * lane_painter.line_height)
    picture = Picture(size, lambda painter: lane_painter.paint(painter, start, count))
    caption = f"Tokens in the whole text · {' · '.join(totals)} · ▲ a cut that not all make"
    return picture.captioned(caption, note * too_long)


def _save_page(state: State, session: Session, parent: QWidget) -> None:
    tokens, start, end = _stretch(session)

    def make() -> bytes:
        colors = _css_colors(LIGHT), _css_colors(DARK)
        html = page.as_html(tokens.document, start, end, tokens.hues, *colors)
        return html.encode(errors="replace")

    save(state, parent, "tokens.html", make, page.LIMIT_NOTE * (end - start > page.MOST_BYTES))


def _css_colors(colors: Colors) -> dict[str, str]:
    named = {f.name: getattr(colors, f.name).name() for f in fields(colors) if f.name != "tokens"}
    return named | {f"hue{number}": color.name() for number, color in enumerate(colors.tokens)}
