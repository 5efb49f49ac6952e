"""Describes one step of a BPE run: the words it touches, its rivals, and why it won."""

from itertools import pairwise

import numpy as np

from explorer.engine.arrays import Ints, changes
from explorer.training.bpe import sentences
from explorer.training.bpe.characters import pair_notes
from explorer.training.bpe.history import BpeHistory
from explorer.training.run import most_frequent
from explorer.training.scene import (
    ROWS,
    Balance,
    Entry,
    Growth,
    Listing,
    Row,
    Scene,
    Show,
    Tile,
    formula,
)
from explorer.translation import _, join_sentences

_LETTERS, _NEWEST = 30, 24  # the most tokens of the alphabet, and merged ones, that are listed
_CLASSROOM = 8  # words; in a corpus this small, every word keeps its row
_WHOLE = 64  # symbols; a longer word is shown in excerpts
_BEFORE, _AFTER = 5, 40  # tokens of an excerpt on each side of the merge


def scene(run: BpeHistory, step: int, show: Show) -> Scene:
    def merge_entry(row: int) -> Entry:
        merge = run.merges[row]
        left, right, count = merge.top[0]
        return Entry(tuple(map(run.token, (left, right, merge.token))), count, f"{count:,}")

    words, reason = run.start.words, ""
    merge = merge_entry(step - 1).tokens if step else ()
    if step:
        places: Ints = np.flatnonzero(run.joined_at == step)
        headline, reason = formula(merge, show), sentences.why_it_won(run, step, show)
        explanation = join_sentences([reason, sentences.what_it_makes(run, step, places, show)])
    else:
        places = words.starts[words.telling(ROWS)]
        headline, explanation = sentences.alphabet_size(run), sentences.opening(run)
    whole = len(words) <= _CLASSROOM and bool(words.lengths.max(initial=0) <= _WHOLE)
    # A whole corpus is listed as it was read, which is the order that settles a tie.
    shown = words.starts.tolist() if whole else _examples(run, places)
    rows = [_row(run, place, step) for place in shown]
    if whole:  # a lone space or line end between the words has no pair
        rows = [row for row in rows if not _is_blank(row)] or rows
    return Scene(
        step,
        headline,
        explanation,
        rows,
        _("Most frequent pairs"),
        _pairs(run, max(0, step - 1)) or [],
        [Listing(_("Merges"), run.steps, merge_entry, step - 1)],
        whole_corpus=whole,
        merge=merge,
        reason=reason,
        recount=_pairs(run, step) if step else None,
        growth=_growth(run, step),
        balance=(_balance(run, max(0, step - 1)), _balance(run, step)) if run.languages else None,
    )


def _balance(run: BpeHistory, step: int) -> Balance:
    turn = run.merges[step].language if step < len(run.merges) else ""
    return Balance(run.language_lengths(step), turn)


def _pairs(run: BpeHistory, step: int) -> list[Entry] | None:
    """The most frequent pairs after a step, if training has counted them."""
    declined, exhausted = run.declined, run.exhausted  # read first, as the run may be growing
    following = run.merges[step] if step < len(run.merges) else declined
    if following is None:
        return [] if exhausted else None
    notes = pair_notes(run, [(pair.left, pair.right) for pair in following.top], step)
    return [
        Entry((run.token(left), run.token(right)), count, f"{count:,}", note)
        for (left, right, count), note in zip(following.top, notes, strict=True)
    ]


def _growth(run: BpeHistory, step: int) -> Growth:
    letters = range(run.size_at(0))
    newest = range(run.size_at(max(0, step - _NEWEST)), run.size_at(step))
    return Growth(
        sentences.alphabet_size(run),
        tuple(map(run.token, letters)) if len(letters) <= _LETTERS else (),
        tuple(map(run.token, newest)),
    )


def _is_blank(row: Row) -> bool:
    return len(row.tiles) == 1 and row.tiles[0].token.data in (b" ", b"\n")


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
