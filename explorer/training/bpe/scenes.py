"""Describes one step of a BPE run: the words it touches, its rivals, and why it won."""

import unicodedata
from collections import Counter
from itertools import pairwise

import numpy as np

from explorer.display.text import counted
from explorer.engine.arrays import Ints, changes
from explorer.engine.bytemap import hex_form
from explorer.training.bpe.history import BpeHistory
from explorer.training.bpe.merging import TOP_PAIRS, Merge
from explorer.training.run import most_frequent
from explorer.training.scene import (
    ROWS,
    Entry,
    Listing,
    Row,
    Scene,
    Show,
    Tile,
    Token,
    formula,
    times,
)

_CLASSROOM = 8  # words; in a corpus this small, every word keeps its row
_WHOLE = 64  # symbols; a longer word is shown in excerpts
_BEFORE, _AFTER = 5, 40  # tokens of an excerpt on each side of the merge


def scene(run: BpeHistory, step: int, show: Show) -> Scene:
    def merge_entry(row: int) -> Entry:
        merge = run.merges[row]
        left, right, count = merge.top[0]
        return Entry(tuple(map(run.token, (left, right, merge.token))), count, f"{count:,}")

    words, steps = run.start.words, run.steps
    top = run.merges[max(0, step - 1)].top if steps else ()
    bars = [Entry((run.token(a), run.token(b)), count, f"{count:,}") for a, b, count in top]
    if step:
        merge = run.merges[step - 1]
        places: Ints = np.flatnonzero(run.joined_at == step)
        headline = formula(merge_entry(step - 1).tokens, show)
        explanation = _why(run, step, show) + _partial_character(run, merge, places, show)
    else:
        places = words.starts[words.telling(ROWS)]
        headline, explanation = _opening(run)
    whole = len(words) <= _CLASSROOM and bool(words.lengths.max(initial=0) <= _WHOLE)
    if whole:
        places = words.starts
    rows = [_row(run, place, step) for place in _examples(run, places)]
    merges = Listing("Merges", steps, merge_entry, step - 1)
    return Scene(
        step, headline, explanation, rows, "Most frequent pairs", bars, [merges], whole_corpus=whole
    )


def _opening(run: BpeHistory) -> tuple[str, str]:
    start, base = run.start, run.settings.base
    words = f"The corpus has {counted(len(start.words), 'distinct word')}"
    if run.settings.split == "none":
        words = "The corpus is not split into words"
    if base:
        return counted(run.size_at(0), "token"), (
            f"{words}, cut here by {base.name}. New merges come after all of its own."
        )
    if run.settings.trainer.byte_level:
        return "256 bytes", f"{words}. Every byte is a token, so no text is ever unknown."
    alphabet = start.spellings[start.first_mergeable :]
    listed = f" The alphabet is {' '.join(alphabet)}." if _plain(alphabet) else ""
    rest = "falls back to its bytes" if run.settings.trainer.byte_fallback else "is <unk>"
    return counted(len(alphabet), "character"), f"{words}.{listed} Any other character {rest}."


def _plain(alphabet: list[str]) -> bool:
    text = "".join(alphabet)
    return 0 < len(text) <= 30 and text.isprintable() and " " not in text


def _why(run: BpeHistory, step: int, show: Show) -> str:
    merge = run.merges[step - 1]
    winner, merged = merge.top[0], run.lengths[step - 1] - run.lengths[step]
    overlaps = f" (overlaps count; {merged:,} can merge)" if merged < winner.times else ""
    found = f"Side by side {times(winner.times)}{overlaps}"
    made = f"It becomes token {merge.token:,}."
    tied = [pair for pair in merge.top if pair.times == winner.times]
    if len(tied) == 1:
        return f"{found}, more than any other pair. {made}"
    rival = formula((run.token(tied[1].left), run.token(tied[1].right)), show)
    if len(tied) == 2:
        tie = f"tied with {rival}"
    elif len(tied) < TOP_PAIRS:
        tie = f"a {len(tied)}-way tie"
    else:
        tie = f"a tie of {TOP_PAIRS} pairs or more"
    if run.settings.tie_break == "first-seen":
        rule = "it comes first in the corpus"
    else:
        rule = f"its ids ({winner.left:,} and {winner.right:,}) are the lowest"
    return f"{found}, {tie}. It wins because {rule}. {made}"


def _partial_character(run: BpeHistory, merge: Merge, places: Ints, show: Show) -> str:
    """If the new token is not whole characters, those that it is most often growing into."""
    data = run.token(merge.token).data
    left = run.token(merge.top[0].left).data
    text = data.decode("utf-8", "ignore")
    if text.encode() == data:
        if len(text) == 1:
            name = unicodedata.name(text, "which has no name")
            return f" The bytes now make a whole character: U+{ord(text):04X}, {name}."
        return ""
    words, seen = run.start.words, Counter[str]()
    counts = words.counts[words.word_at(places)]
    for index in most_frequent(counts, 100):
        place = int(places[index])
        before = _bytes(run, max(0, place - len(left) - 3), place)
        around = before + _bytes(run, place, place + len(data) + 3)
        start = len(before) - len(left)
        end = start + len(data)
        while start > 0 and around[start] & 0xC0 == 0x80:
            start -= 1
        while end < len(around) and around[end] & 0xC0 == 0x80:
            end += 1
        seen[around[start:end].decode("utf-8", "ignore")] += int(counts[index])
    texts = [show(Token(text, text.encode())) for text, _ in seen.most_common(3)]
    first = seen.most_common(1)[0][0].encode()
    if len(first) <= 8:
        texts[0] += f" ({hex_form(first)})" if texts[0] != hex_form(first) else ""
    more = " and others" if len(seen) > 3 else ""
    return f" Its bytes cut through a character: it is growing into {', '.join(texts)}{more}."


def _bytes(run: BpeHistory, start: int, end: int) -> bytes:
    symbols = run.start.words.symbols[start:end].tolist()
    return b"".join(run.token(id).data if id >= 0 else b"\0" for id in symbols)


def _examples(run: BpeHistory, places: Ints) -> list[int]:
    """Some of the places, in the most frequent words: one a word, unless the word is long."""
    words = run.start.words
    word = words.word_at(places)
    stretch = (places - words.starts[word]) // _WHOLE
    apart = changes(word) | changes(stretch)
    chosen: list[int] = places[apart][most_frequent(words.counts[word[apart]], ROWS)].tolist()
    return chosen


def _row(run: BpeHistory, place: int, step: int) -> Row:
    words = run.start.words
    word = int(words.word_at(np.array([place]))[0])
    begin = int(words.starts[word])
    end = begin + int(words.lengths[word])
    low, high = begin, end
    if end - begin > _WHOLE:
        low, high = _excerpt(run.joined_at[begin:end], place - begin, step)
        low, high = low + begin, high + begin
    edges = [*(low + np.flatnonzero(run.joined_at[low:high] > step)).tolist(), high]
    tiles = []
    for start, stop in pairwise(edges):
        # A token was made by the last merge that joined two of its symbols.
        made_at = int(run.joined_at[start + 1 : stop].max(initial=0))
        merge = run.merges[made_at - 1] if made_at else None
        token = run.token(merge.token if merge else int(words.symbols[start]))
        fuses = merge and made_at == step
        tiles.append(
            Tile(token, tuple(map(run.token, merge.top[0][:2])) if merge and fuses else ())
        )
    return Row(f"× {words.counts[word]:,}", tuple(tiles), low > begin, high < end)


def _excerpt(joined_at: Ints, place: int, step: int) -> tuple[int, int]:
    """The token boundaries around a place in a word, found without scanning all of it."""
    reach = 512
    while True:
        low, high = max(0, place - reach), min(len(joined_at), place + reach)
        before = low + np.flatnonzero(joined_at[low : place + 1] > step)
        after = place + 1 + np.flatnonzero(joined_at[place + 1 : high] > step)
        if (len(before) > _BEFORE or low == 0) and (len(after) > _AFTER or high == len(joined_at)):
            stop = after[_AFTER] if len(after) > _AFTER else high
            return int(before[-_BEFORE - 1 :][0]), int(stop)
        reach *= 8
