"""What Explore offers. Tokens that are still being worked out are never exported."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import islice

from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QWidget

from explorer.display import token_html
from explorer.display.characters import char_end
from explorer.display.tiles import TiledText
from explorer.display.token_lists import as_ids, as_table
from explorer.display.tokens import copy_as
from explorer.engine.document import char_start
from explorer.gui.export.delivery import save
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture, in_turn
from explorer.gui.export.token_lists import copy_tokens
from explorer.gui.state import State
from explorer.gui.tabs.explore.cards import COMPARE, TokensCard
from explorer.gui.tabs.explore.compare.lanes import LanePainter
from explorer.gui.tabs.explore.compare.panel import ComparePanel
from explorer.gui.tabs.explore.compare.vocabularies import VocabularyComparison
from explorer.gui.tabs.explore.inspector.card import Inspector
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_pictures import (
    MOST_LINES,
    caption_of,
    coloured_text,
    tile_picture,
)
from explorer.gui.tabs.explore.tiles.pane import TilePane
from explorer.translation import N_, _

_PENDING = N_("the tokens are not ready yet")
_LANES_WIDTH = 1000


def exports(
    state: State,
    session: Session,
    inputs: QWidget,
    views: TokensCard,
    inspector: Inspector,
    copies: Mapping[str, Callable[[], object]],
) -> list[Exportable]:
    """The commands that copy the tokens come first, and then a submenu for each picture."""
    as_page = {_("Save as an &HTML page…"): partial(_save_page, state, session, views)}
    found = [
        Exportable("", views, more=copies),
        Exportable(_("Tiles"), views.tiles, partial(_tiles, session, views.tiles)),
        Exportable(_("Coloured text"), inputs, lambda: coloured_text(*_stretch(session)), as_page),
    ]
    if isinstance(compare := views.built.get(COMPARE), ComparePanel):
        lanes = compare.vocabularies
        found.append(Exportable(_("Comparison"), lanes, partial(_lanes, session, lanes)))
    if inspector.why.view.picture:
        title = inspector.why.explanation.title
        found.append(Exportable(title, inspector, partial(_explanation, session, inspector)))
    return found


def copy_tokens_as(state: State, form: str, tokens: Tokens, places: range) -> None:
    document, part = tokens.document, slice(places.start, places.stop)
    ids = document.encoding.id_array[part].data

    def table() -> str:
        known = {"From the template": tokens.from_template, "Trained on": tokens.trained}
        more = {
            name: each[part].astype(int).tolist()
            for name, each in known.items()
            if each is not None
        }
        return as_table(document.tokenizer, ids, more)

    writers: dict[str, Callable[[], str]] = {"ids": partial(as_ids, ids), "table": table}
    copy_tokens(state, len(places), writers.get(form, partial(copy_as, form, document, places)))


def _exact(session: Session) -> Tokens:
    if session.tokens is None or not session.exact:
        raise NotReady(_("there is no text yet") if session.shown.problem else _(_PENDING))
    if not session.tokens.document.data:
        raise NotReady(_("there is no text yet"))
    return session.tokens


def _stretch(session: Session) -> tuple[Tokens, int, int]:
    """The selected text, widened to whole tokens and characters, or else all of it."""
    tokens, covered = _exact(session), session.covered
    data, encoding = tokens.document.data, tokens.document.encoding
    if covered and len(covered) < len(tokens):
        start, end = int(encoding.starts[covered[0]]), int(encoding.ends[covered[-1]])
        if start < end:
            return tokens, char_start(data, start), char_end(data, end)
    return tokens, 0, len(data)


def _tiles(session: Session, pane: TilePane) -> Picture:
    """Short of the last merge, the picture says so."""
    tokens, start, end = _stretch(session)
    text, caption = session.tiles, caption_of(tokens, start, end)
    if cut := pane.replay.cut:
        if cut.document.data != tokens.document.data:
            raise NotReady(_(_PENDING))
        text = cut.tiles
        caption = _("{name} with {merges} · {warning}").format(
            name=tokens.document.tokenizer.name,
            merges=pane.replay.position_text(cut.position),
            warning=cut.warning,
        )
    return tile_picture(text, pane.view.tile_style, _numbers(text, start, end), caption)


def _numbers(text: TiledText, start: int, end: int) -> range:
    first = text.token_at(start) if start else 0
    return range(first, text.token_at(end - 1) + 1 if end < len(text.data) else len(text.tokens))


def _explanation(session: Session, inspector: Inspector) -> Picture:
    tokens, shown, answer = _exact(session), inspector.why.view.picture, inspector.answer
    if not (shown and inspector.settled and answer and answer.tokens is tokens):
        raise NotReady(_(_PENDING))
    caption = f"{tokens.document.tokenizer.name} · {inspector.why.sentence.text()}"
    return Picture(shown.size, shown.paint).captioned(caption)


def _lanes(session: Session, panel: VocabularyComparison) -> Picture:
    _exact(session)
    if not (panel.settled and (comparison := panel.current)):
        raise NotReady(_(_PENDING))
    lane_painter = LanePainter(comparison, _LANES_WIDTH)
    most = MOST_LINES // len(lane_painter.names)
    too_long = any(islice(lane_painter.lines.onwards(0), most, None))
    start = panel.view.top if too_long else 0
    lines = list(islice(lane_painter.lines.onwards(start), most))
    totals = (
        f"{name}: {len(lane):,}"
        for name, lane in zip(lane_painter.names, comparison.lanes, strict=True)
    )
    note = _("A picture holds {most} lines of these lanes, from the first one in view.").format(
        most=most
    )
    size = QSizeF(_LANES_WIDTH, len(lines) * lane_painter.line_height)
    picture = Picture(size, lambda painter: lane_painter.paint(painter, in_turn(lines)))
    caption = _("Tokens in the whole text · {totals} · ▲ a cut that not all make").format(
        totals=" · ".join(totals)
    )
    return picture.captioned(caption, note if too_long else "")


def _save_page(state: State, session: Session, parent: QWidget) -> None:
    tokens, start, end = _stretch(session)

    def make() -> bytes:
        text, name = TiledText.of(tokens.document, tokens.hues), tokens.document.tokenizer.name
        return token_html.as_page(text, name, start, end).encode(errors="replace")

    note = _(token_html.LIMIT_NOTE) if end - start > token_html.MOST_BYTES else ""
    save(state, parent, "tokens.html", make, note)
