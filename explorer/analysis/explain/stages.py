"""A stretch of a text, followed through every stage of the pipeline."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np

from explorer.display.characters import char_end
from explorer.display.labels import step_label
from explorer.display.text import shortened, visible
from explorer.display.tokens import Look, Token
from explorer.engine.document import Document, char_start
from explorer.engine.stages.outcome import Stages
from explorer.engine.stages.stage import Stage
from explorer.engine.trace import PreTokenTrace, trace_pre_token

MOST_TOKENS = 120  # of an excerpt
MOST_BYTES = 1500
_WORD_REACH = 8  # pre-tokens on each side of the cursor, in scripts without spaces
_CONTEXT = 256  # bytes around an excerpt, so that its ends are not taken for the text's
_LISTED_CHANGES = 8


@dataclass(frozen=True)
class Part:
    """Some text, or a tile."""

    text: str
    changed: bool = False  # by normalization
    tokens: range = range(0)  # the places in the encoding that it stands for
    id: int | None = None
    look: Look = Look.PLAIN


@dataclass(frozen=True)
class Row:
    """One stage. It has text, tiles or neither."""

    title: str
    summary: str = ""
    text: tuple[Part, ...] = ()
    tiles: tuple[Part, ...] = ()
    rule: str = ""  # what this vocabulary does at this stage
    in_text: bool = False  # its tiles are a run of the text's tokens


def word_at(document: Document, index: int) -> range:
    """The tokens from one white space to the next, in whole pre-tokens."""
    encoding, data = document.encoding, document.data

    def joined(at: int) -> bool:
        if not 0 < at < len(encoding):
            return False
        seam = data[max(0, encoding.ends[at - 1] - 1) : encoding.starts[at] + 1]
        return not any(space in seam for space in b" \t\r\n")

    word = encoding.pre_token_of(index)
    for _ in range(_WORD_REACH):
        if joined(word.start):
            word = range(encoding.pre_token_of(word.start - 1).start, word.stop)
        if joined(word.stop):
            word = range(word.start, encoding.pre_token_of(word.stop).stop)
    return word


def excerpt(document: Document, covered: range, index: int) -> tuple[range, bool]:
    """The selection in whole pre-tokens, or else the word, and whether it had to be cut short."""
    encoding = document.encoding
    if covered:
        whole = range(
            encoding.pre_token_of(covered[0]).start, encoding.pre_token_of(covered[-1]).stop
        )
    else:
        whole = word_at(document, index)
    start = max(whole.start, min(index - MOST_TOKENS // 2, whole.stop - MOST_TOKENS))
    shown = range(start, min(whole.stop, start + MOST_TOKENS))
    return shown, shown != whole


def traces_of(document: Document, tokens: range) -> Iterator[PreTokenTrace]:
    at = tokens.start
    while at < tokens.stop:
        yield (trace := trace_pre_token(document, at))
        at = trace.tokens.stop


def rows_of(
    document: Document, tokens: range, traces: Sequence[PreTokenTrace], most_bytes: int = MOST_BYTES
) -> tuple[Row, ...]:
    tokenizer, data = document.tokenizer, document.data
    start, end = _typed_span(document, tokens, most_bytes)
    first = char_start(data, max(0, start - _CONTEXT))
    window = data[first : char_start(data, end + _CONTEXT)]
    stages = tokenizer.stages([window.decode()], document.parse_special)
    pairs = _changes(stages, window, start - first, end - first)
    added = {token.id for token in tokenizer.added_tokens}
    found = [
        trace.tokens.start
        for trace in traces
        if trace.steps is None
        and trace.ids[0] in added
        and trace.tokens.start in document.body
        and trace.text == tokenizer.vocabulary.spelling(trace.ids[0])
    ]
    pre_tokens = (
        Part(
            shortened(visible(t.data[:400] if tokenizer.vocabulary.byte_level else t.text), 60),
            tokens=t.tokens,
        )
        for t in traces
        if t.tokens.start in document.body and t.tokens.start not in found
    )
    return (
        Row("Typed", text=tuple(Part(visible(old), old != new) for old, new in pairs if old)),
        _special_row(document, found),
        _normalized_row(tokenizer.normalizers, pairs),
        Row(
            "Pre-tokens",
            tiles=tuple(pre_tokens),
            rule=_rule(tokenizer.pre_tokenizers) or "no split",
        ),
        Row(
            "Tokens",
            tokenizer.description,
            tiles=tuple(_tile(document, n) for n in tokens),
            in_text=True,
        ),
        _added_row(document),
    )


def _typed_span(document: Document, tokens: range, most_bytes: int) -> tuple[int, int]:
    """The tokens' span in the typed text, with any dropped text that borders on it."""
    encoding, data = document.encoding, document.data
    if not tokens:
        return 0, char_start(data, most_bytes)
    start, end = int(encoding.starts[tokens.start]), int(encoding.ends[tokens.stop - 1])
    before = int(encoding.ends[tokens.start - 1]) if tokens.start else 0
    after = int(encoding.starts[tokens.stop]) if tokens.stop < len(encoding) else len(data)
    start = min(start, max(before, start - most_bytes // 4))
    end += len(data[end:after] if after == len(data) else data[end:after].split(b" ")[0])
    return char_start(data, start), char_start(data, min(end, start + most_bytes))


def _changes(stages: Stages, data: bytes, start: int, end: int) -> list[tuple[str, str]]:
    """(typed, normalized) for each stretch of start:end. Added tokens count as unchanged."""
    rest = stages.normalized.rest
    at_end = (rest.starts == end) & (end == len(data))
    spans = [  # widened, because a normalizer can spell out the bytes of a character
        (char_start(data, rest.starts[n]), char_end(data, int(rest.ends[n])), rest.text[n])
        for n in np.flatnonzero((rest.starts >= start) & ((rest.starts < end) | at_end))
    ]
    for cut in (stages.typed, stages.normalized):
        if cut.found is not None:
            for a, b in zip(cut.found.starts.tolist(), cut.found.ends.tolist(), strict=True):
                if start <= a < end:
                    place = next((n for n, span in enumerate(spans) if span[0] >= b), len(spans))
                    a, b = char_start(data, a), char_end(data, b)
                    spans.insert(place, (a, b, data[a:b].decode()))
    pairs: list[tuple[str, str]] = []
    done = start
    for a, b, text in spans:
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


def _special_row(document: Document, found: list[int]) -> Row:
    if found:
        tiles = tuple(_tile(document, n) for n in found)
        return Row("Special tokens", "taken out first", tiles=tiles)
    return Row("Special tokens", "none here" if document.parse_special else "read as ordinary text")


def _normalized_row(normalizers: Sequence[Stage], pairs: list[tuple[str, str]]) -> Row:
    changes = [
        f"{old} → {new}" if old and new else f"{new} added" if new else f"{old} removed"
        for old, new in dict.fromkeys(
            (_isolated(old), _isolated(new)) for old, new in pairs if old != new
        )
    ]
    if not changes:
        return Row("Normalized", "no change", rule=_rule(normalizers))
    summary = ", ".join(changes[:_LISTED_CHANGES]) + ", …" * (len(changes) > _LISTED_CHANGES)
    text = tuple(Part(visible(new), old != new) for old, new in pairs if new)
    return Row("Normalized", summary, text, rule=_rule(normalizers))


def _added_row(document: Document) -> Row:
    tokenizer = document.tokenizer
    sides = {"before": tokenizer.prefix_ids, "after": tokenizer.suffix_ids}
    places = " and ".join(
        f"{' '.join(visible(tokenizer.vocabulary.spelling(each)) for each in ids)} {side}"
        for side, ids in sides.items()
        if ids
    )
    if not places:
        return Row("Added", "nothing")
    if not document.add_special:
        return Row("Added", "nothing", rule=f"adding BOS/EOS would put {places} the text")
    outside = [*range(document.body.start), *range(document.body.stop, len(document.encoding))]
    return Row("Added", f"{places} the text", tiles=tuple(_tile(document, n) for n in outside))


def _tile(document: Document, index: int) -> Part:
    token = Token.at(document, index)
    label = step_label(document.tokenizer, token.id)
    return Part(label, tokens=range(index, index + 1), id=token.id, look=token.look)


def _rule(stages: Sequence[Stage]) -> str:
    described = ", then ".join(stage.describe() for stage in stages)
    return " ".join(map(visible, described.split(" ")))


def _isolated(text: str) -> str:
    shown = shortened(visible(text), 24)
    return shown if shown.isascii() else f"\u2068{shown}\u2069"
