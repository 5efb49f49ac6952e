"""The slides that show a model's embedding table. Without the table they show what is missing."""

from collections.abc import Iterable
from dataclasses import replace

from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.display.labels import Form
from explorer.display.tiles import TiledText, TileToken
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.tabs.explore.slide.content import Content, Part, signed
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.translation import _, ngettext

_MOST_TOKENS, _MOST_BESIDE, _MOST_UNTRAINED = 3, 4, 10
_STYLE = TileStyle(under=(Form.G_FORM.value,))  # a tile's `spelling` holds its figure
_MISSING = TileToken(0, 0, b"?", outlined=True, faded=True)


def table_content(
    view: str, text: str, tokenizer: Tokenizer, table: EmbeddingTable | None
) -> Content:
    if view == "untrained":
        content = Content((_untrained(table),))
    else:
        ids = list(dict.fromkeys(tokenizer.encode(text).ids))
        beside = _numbers if view == "row" else _neighbours
        parts = []
        for id in ids[:_MOST_TOKENS]:
            token = TileToken(0, 0, tokenizer.vocabulary.bytes_of(id), str(id), lit=True)
            others = beside(table, id) if table and table.has_row[id] else [_MISSING] * _MOST_BESIDE
            parts.append(Part(_side_by_side([token, *others])))
        note = tokenizer.name
        if ids[_MOST_TOKENS:]:
            note = _("Only the first {count} tokens are on this slide.").format(count=_MOST_TOKENS)
        content = Content(tuple(parts), _STYLE, stacked=True, note=note)
    if table is None:
        return replace(content, note=_("The model's embedding table has not been downloaded."))
    return content


def _numbers(table: EmbeddingTable, id: int) -> list[TileToken]:
    firsts = [signed(each, ".2f") for each in table.rows.take([id])[0][:_MOST_BESIDE].tolist()]
    return [TileToken(0, 0, each.encode()) for each in (*firsts, "…")]


def _neighbours(table: EmbeddingTable, id: int) -> list[TileToken]:
    vocabulary = table.tokenizer.vocabulary
    return [
        TileToken(0, 0, vocabulary.bytes_of(each.id), signed(each.similarity, ".2f"), hue=3)
        for each in table.nearest(id, _MOST_BESIDE)
    ]


def _untrained(table: EmbeddingTable | None) -> Part:
    """The clearest cases that can be read: lone bytes and controls would teach nothing."""
    if table is None:
        return Part(_side_by_side([_MISSING] * _MOST_BESIDE))
    tokenizer, ids = table.tokenizer, table.untrained_ids().tolist()
    spelled = map(tokenizer.vocabulary.bytes_of, ids)
    readable = [each for each in spelled if each.decode(errors="surrogateescape").isprintable()]
    tiles = (TileToken(0, 0, each, hue=1) for each in readable[:_MOST_UNTRAINED])
    figure = ngettext(
        "{count:,} token looks untrained", "{count:,} tokens look untrained", len(ids)
    )
    return Part(_side_by_side(tiles), tokenizer.name, figure.format(count=len(ids)))


def _side_by_side(tokens: Iterable[TileToken]) -> TiledText:
    """Gives them spans in a text of their own."""
    tokens = list(tokens)
    text = TiledText.of_parts([each.bytes for each in tokens])
    pairs = zip(tokens, text.tokens, strict=True)
    return TiledText(text.data, [each._replace(start=at.start, end=at.end) for each, at in pairs])
