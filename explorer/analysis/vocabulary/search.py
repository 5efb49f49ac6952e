"""Finds tokens by text, id, spelling, hex or pattern, and counts them by script and length."""

import math
import time
from dataclasses import dataclass
from enum import Enum

import numpy as np
import regex

from explorer.analysis.vocabulary.index import UNTRAINED, Index
from explorer.analysis.vocabulary.strings import folded
from explorer.display.text import MARKS, quoted, shortened, visible
from explorer.engine.arrays import Ints, Mask
from explorer.engine.bytemap import from_g_form
from explorer.engine.tokenizer import well_formed
from explorer.errors import ExplorerError
from explorer.progress import blocks
from explorer.translation import _, join_list

LONGEST = 16  # tokens of this many characters or more are counted together
_TOKEN_SECONDS, _TOTAL_SECONDS = 0.5, 3.0  # what a pattern may take
_MOST_REPEATS = 100_000

_UNMARK = str.maketrans({mark: character for character, mark in MARKS.items()})
_HEX_SIGNS = regex.compile(r"0x|\\x|[‹›<>,\s]", regex.I)
_ID = r"([0-9]{1,3}(?:,[0-9]{3}){1,2}|[0-9]{1,9})"
_IDS = regex.compile(rf"\s*{_ID}(?:\s*[-–]\s*{_ID})?\s*")


class Mode(Enum):
    ANY = "any"
    TEXT = "text"
    ID = "id"
    SPELLING = "g-form"
    HEX = "hex"
    PATTERN = "pattern"


@dataclass(frozen=True)
class Query:
    text: str = ""
    mode: Mode = Mode.ANY
    script: str = ""
    kind: str = ""  # a key of Index.kinds
    length: int = 0


@dataclass(frozen=True, eq=False)
class Found:
    """The matches and their counts. A chart's counts ignore its own filter, to keep its bars."""

    ids: Ints  # the closest matches first
    by_script: dict[str, int]  # the largest first
    by_length: dict[int, int]


def search(index: Index, query: Query) -> Found:
    tier, found = np.zeros(len(index.present), np.int8), index.present.copy()
    if query.text:
        tiers = _tiers(index, well_formed(query.text), query.mode)
        tier = np.select(tiers, list(range(len(tiers))), -1).astype(np.int8)
        found &= tier >= 0
    if query.kind:
        found &= index.kinds.get(query.kind, False)
    lengths, names = np.minimum(index.lengths, LONGEST), index.script_names
    of_script = np.array([query.script in ("", name) for name in names])[index.scripts]
    of_length = (lengths == query.length) | (not query.length)
    ids = np.flatnonzero(found & of_script & of_length)
    if index.table and query.kind == UNTRAINED:
        ids = ids[np.argsort(index.table.distances[ids], kind="stable")]
    scripts = np.bincount(index.scripts[found & of_length], minlength=len(names)).tolist()
    counts = sorted(zip(names, scripts, strict=True), key=lambda entry: -entry[1])
    by_length = np.bincount(lengths[found & of_script], minlength=LONGEST + 1).tolist()
    return Found(
        ids[np.argsort(tier[ids], kind="stable")],
        {name: count for name, count in counts if count or name == query.script},
        dict(enumerate(by_length[1:], 1)),
    )


def token_named(index: Index, text: str) -> int:
    """The one token that the text gives, or else that it spells."""
    text = well_formed(text)
    ids = index.tokenizer.encode(text.translate(_UNMARK)).ids
    if len(ids) == 1 and ids[0] != index.tokenizer.model.unk_id:
        return ids[0]
    if (spelled := index.tokenizer.vocabulary.id_of(text)) is not None:
        return spelled
    message = _("{text} is not one token: it gives [{tokens}]. Give one token's text or spelling.")
    tokens = shortened(join_list(map(index.label, ids[:40])), 80)
    raise ExplorerError(message.format(text=quoted(shortened(visible(text), 40)), tokens=tokens))


def _tiers(index: Index, text: str, mode: Mode) -> list[Mask]:
    """Sets of matches, from the closest to the loosest."""
    if mode is Mode.PATTERN:
        return [_by_pattern(index, text)]
    if mode is Mode.TEXT:
        return _by_text(index, text)
    if mode is Mode.SPELLING:
        return _by_spelling(index, text)
    by_id, data = _by_id(index, text), _bytes_of_hex(text)
    if mode is Mode.ID:
        if by_id is None:
            raise ExplorerError(_("Type an id such as 262, or a range such as 100-200."))
        return [by_id]
    if mode is Mode.HEX:
        if not data:
            raise ExplorerError(_("Type two hex digits for each byte, such as E4 BD."))
        return [*index.data.find(data)[::-1]]
    if len(text) > 2 and text[0] == text[-1] == "/" and text.strip("/"):
        return [index.data.find(text.encode())[0], _by_pattern(index, text[1:-1])]
    exact, alike, inside = _by_text(index, text)
    spelled, spelled_inside = _by_spelling(index, text)
    if inside.any() and from_g_form(text) and max(text) < "\u0100":
        # "é" is also the Ġ form of the byte E9, which would bring up much of Chinese.
        spelled_inside = inside
    hex_inside, hex_exact = index.data.find(data)
    if not _HEX_SIGNS.search(text.strip()):
        hex_inside = hex_exact  # "be" and "2024" are more likely text
    tiers = [exact, spelled, alike, hex_exact, inside, spelled_inside, hex_inside]
    return tiers if by_id is None else [by_id, *tiers]


def _by_text(index: Index, text: str) -> list[Mask]:
    plain = text.translate(_UNMARK)
    inside, alike = index.folded.find(folded(plain))
    alike |= index.folded.find(folded(" " + plain))[1]
    return [index.data.find(plain.encode())[1], alike, inside]


def _by_spelling(index: Index, text: str) -> list[Mask]:
    """The vocabulary's own spelling, and the Ġ form whether it uses that or not."""
    inside, exact = index.spellings.find(text.encode())
    g_inside, g_exact = index.data.find(from_g_form(text) or b"")
    return [exact | g_exact, inside | g_inside]


def _by_id(index: Index, text: str) -> Mask | None:
    if not (match := _IDS.fullmatch(text)):
        return None
    first, last = sorted(int(number.replace(",", "")) for number in match.groups(match[1]))
    result = np.zeros_like(index.present)
    result[first : last + 1] = True
    return result


def _bytes_of_hex(text: str) -> bytes:
    try:
        return bytes.fromhex(_HEX_SIGNS.sub(" ", text))
    except ValueError:
        return b""


def _by_pattern(index: Index, source: str) -> Mask:
    find, result = _compiled(source).search, np.zeros_like(index.present)
    deadline = time.thread_time() + _TOTAL_SECONDS
    try:
        for block in blocks(len(result), 250):
            for id_, text in enumerate(index.texts[block], block.start):
                result[id_] = find(text, timeout=_TOKEN_SECONDS) is not None
                if not id_ & 15 and time.thread_time() > deadline:
                    raise TimeoutError
    except (TimeoutError, MemoryError):
        raise ExplorerError(
            _(
                "The pattern was stopped: it backtracks for too long. Simplify it; nested repeats "
                "such as (a+)+ are the usual cause."
            )
        ) from None
    return result


def _compiled(source: str) -> "regex.Pattern[str]":
    # The compiler writes every counted repeat out, and cannot be interrupted.
    counts = regex.findall(r"\{\s*0*([1-9][0-9]{0,9})", source)
    if math.prod(map(int, counts)) > _MOST_REPEATS:
        raise ExplorerError(_("The pattern's repeat counts are too large. Use + or * instead."))
    try:
        return regex.compile(source, cache_pattern=False)
    except (regex.error, RecursionError, OverflowError, ValueError, KeyError) as error:
        if cause := getattr(error, "msg", ""):
            message = _("The pattern is not valid: {cause}.").format(cause=cause)
        else:
            message = _("The pattern is not valid: it cannot be compiled.")
        raise ExplorerError(message) from None
