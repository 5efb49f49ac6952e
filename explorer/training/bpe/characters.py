"""Finds the characters of which a pair of partial tokens is a part."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from explorer.display.labels import tile_label
from explorer.display.text import visible
from explorer.engine.arrays import Ints
from explorer.training.bpe.history import BpeHistory
from explorer.training.bpe.words import GAP
from explorer.training.run import most_frequent
from explorer.translation import _

_SEARCHED = 200_000  # symbols; words are in order of first sight, so frequent ones come early
_PLACES = 40


def pair_notes(run: BpeHistory, pairs: Sequence[tuple[int, int]], step: int) -> list[str]:
    """Where each pair's two tokens meet after a step. Whole characters need no note."""
    notes, cut = [], None
    for left, right in pairs:
        first, second = run.token(left).data, run.token(right).data
        if not _continues(second[0]):
            partial = tile_label(first)[1] or tile_label(second)[1]
            notes.append(_("across two") if partial else "")
            continue
        edges, ids = cut = cut or _tokens_at(run, step)
        places = edges[1:][(ids[:-1] == left) & (ids[1:] == right)]
        found = [visible(each) for each in characters_at(run, places, 0, 0)]
        if not found:
            notes.append(_("in a character"))
        else:
            note = _("in {character}") if len(found) == 1 else _("in {character} etc.")
            notes.append(note.format(character=found[0]))
    return notes


def characters_at(run: BpeHistory, places: Ints, before: int, after: int) -> list[str]:
    """The whole characters that cover so many bytes around the places, commonest first."""
    words, seen = run.start.words, Counter[str]()
    counts = words.counts[words.word_at(places)]
    for index in most_frequent(counts, _PLACES):
        place = int(places[index])
        head = _bytes(run, max(0, place - before - 3), place)
        around = head + _bytes(run, place, place + after + 3)
        start, end = len(head) - before, len(head) + after
        while start > 0 and _continues(around[start]):
            start -= 1
        while end < len(around) and _continues(around[end]):
            end += 1
        seen[around[start:end].decode("utf-8", "ignore")] += int(counts[index])
    return [text for text, _count in seen.most_common() if text]


def _continues(byte: int) -> bool:
    return byte & 0xC0 == 0x80


def _tokens_at(run: BpeHistory, step: int) -> tuple[Ints, Ints]:
    """Where the tokens of the first words begin after a step, and their ids."""
    joined_at = run.joined_at[:_SEARCHED].copy()  # training may be writing to it
    edges = np.flatnonzero(joined_at > step)
    joined_at[edges] = 0
    made_at = np.maximum.reduceat(joined_at, edges)
    return edges, np.where(made_at, run.size_at(0) + made_at - 1, run.start.words.symbols[edges])


def _bytes(run: BpeHistory, start: int, end: int) -> bytes:
    symbols = run.start.words.symbols[start:end].tolist()
    return b"".join(b"\0" if id == GAP else run.token(id).data for id in symbols)
