"""Lines up a typed text with its normalized form."""

from itertools import groupby

import numpy as np

from explorer.display.characters import char_end
from explorer.engine.arrays import Ints, Mask
from explorer.engine.document import char_start
from explorer.engine.segments import Segments
from explorer.engine.stages.outcome import Stages


def changes_in(stages: Stages, data: bytes, start: int, end: int) -> list[tuple[str, str]]:
    """(typed, normalized) for each stretch of start:end. Added tokens count as unchanged."""
    pairs: list[tuple[str, str]] = []
    done = start
    for a, b, text in _spans(stages, data, start, end):
        if a > done:
            pairs.append((data[done:a].decode(), ""))
        old = data[max(a, done) : max(b, done)].decode()
        if a < done and pairs:  # one typed character became several
            old, text = pairs[-1][0] + old, pairs.pop()[1] + text
        pairs.append((old, text))
        done = max(done, b)
    if done < end:
        pairs.append((data[done:end].decode(), ""))
    joined: list[tuple[str, str]] = []
    for same, group in groupby(pairs, lambda pair: pair[0] == pair[1]):
        run = list(group)
        text = "".join(old for old, _ in run)
        joined += [(text, text)] if same else run
    return joined


def _spans(stages: Stages, data: bytes, start: int, end: int) -> list[tuple[int, int, str]]:
    """The normalized text and the added tokens in order, each part with its typed bytes."""
    rest = stages.normalized.rest
    at_end = (rest.starts == end) & (end == len(data))
    rest = rest.take((rest.starts >= start) & ((rest.starts < end) | at_end))
    untouched = _untouched(rest, Segments.of([data.decode()]))
    goes_on = untouched[1:] & untouched[:-1] & (rest.starts[1:] == rest.ends[:-1])
    firsts = np.flatnonzero(np.append(len(rest) > 0, ~goes_on))
    stops: Ints = np.append(firsts, len(rest))[1:]
    columns = firsts, stops, rest.starts[firsts], rest.ends[stops - 1]
    spans = [  # widened, because a normalizer can spell out the bytes of a character
        (char_start(data, a), char_end(data, b), rest.text[first:stop])
        for first, stop, a, b in np.column_stack(columns).tolist()
    ]
    order = np.maximum.accumulate([2 * span[0] + 1 for span in spans]).tolist()
    for found in stages.added:
        for a, b in zip(found.starts.tolist(), found.ends.tolist(), strict=True):
            if start <= a < end:
                order.append(2 * b)  # before the first character that starts at its end
                a, b = char_start(data, a), char_end(data, b)
                spans.append((a, b, data[a:b].decode()))
    return [spans[n] for n in np.argsort(order, kind="stable").tolist()]


def _untouched(normalized: Segments, typed: Segments) -> Mask:
    """The characters that are as they were typed, and share their bytes with no neighbour."""
    starts, ends = normalized.starts, normalized.ends
    twin = np.searchsorted(typed.starts, starts, "right") - 1
    same: Mask = (typed.starts[twin] == starts) & (typed.ends[twin] == ends)
    same &= typed.codes[twin] == normalized.codes
    apart = ends[:-1] <= starts[1:]
    same[1:] &= apart
    same[:-1] &= apart
    return same
