"""All that the Ids panel shows of a paste. It is worked out in the worker."""

from dataclasses import dataclass, replace

from explorer.analysis.ids.decoding import Decoded, decode, decode_row
from explorer.analysis.ids.pasted import Pasted
from explorer.display.tiles import TiledText
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.tabs.explore.ids.mask_view import mask_tiles
from explorer.translation import ngettext


@dataclass(frozen=True)
class Reading:
    tokenizer: Tokenizer
    pasted: Pasted
    ids: list[int] | None  # of the chosen sequence
    decoded: Decoded
    tiles: TiledText  # empty without labels
    title: str


def read_sequence(pasted: Pasted, number: int, tokenizer: Tokenizer) -> Reading:
    """`number` counts from 1, and 0 joins all sequences."""
    rows = pasted.sequences
    if rows and (number or len(rows) == 1):
        rows = (rows[max(0, min(number, len(rows)) - 1)],)
        ids, decoded = rows[0].ids, decode_row(rows[0], tokenizer)
        decoded = replace(decoded, notes=(*pasted.notes, *decoded.notes))
    else:
        ids, decoded = pasted.ids, decode(pasted, tokenizer)
    tiles = mask_tiles(ids, decoded.mask, tokenizer) if ids and decoded.mask else TiledText()
    count = sum(len(row.data or b"") for row in rows) if ids is None else len(ids)
    if ids is None:
        title = ngettext("TEXT OF {count:,} BYTE", "TEXT OF {count:,} BYTES", count)
    elif pasted.form == "ids":
        title = ngettext("TEXT OF {count:,} ID", "TEXT OF {count:,} IDS", count)
    else:
        title = ngettext("TEXT OF {count:,} TOKEN", "TEXT OF {count:,} TOKENS", count)
    return Reading(tokenizer, pasted, ids, decoded, tiles, title.format(count=count))
