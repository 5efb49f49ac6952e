"""Finds the pre-token of a token in a document, and asks the model for its steps on it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from explorer.engine.bytemap import from_g_form
from explorer.engine.document import Document, char_start
from explorer.engine.models.model import Model, Trace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.translation import _

LONGEST_TRACED = 2_000  # characters of a pre-token; the steps of a longer one are not listed


@dataclass(frozen=True)
class PreTokenTrace:
    tokens: range  # places in the encoding
    ids: tuple[int, ...]
    text: str  # as the model sees it: normalized, and in Ġ form for a byte-level model
    data: bytes  # the same as plain bytes
    model: Model | None  # None if the model never saw it, or it is too long

    @cached_property
    def steps(self) -> Trace | None:
        """None: added, looked up whole, or too long."""
        return None if self.model is None else self.model.trace(self.text, self.ids)


def trace_pre_token(document: Document, index: int) -> PreTokenTrace:
    """The model's steps on the pre-token that a token belongs to."""
    tokens = document.encoding.pre_token_of(index)
    text = _pre_token_text(document, tokens) if index in document.body else None
    return _trace(document, tokens, text)


def trace_all(document: Document) -> Iterator[PreTokenTrace]:
    """`trace_pre_token` for every pre-token of an exact document, from one pass."""
    texts: dict[int, str] = {}  # by the place of the first token
    done = document.body.start
    for block, placed, part in document.tokenizer.by_block(document.data, document.parse_special):
        words, numbers = block.stages.pre_tokens.words(), placed.pre_token.tolist()
        if not block.opens_pre_token:
            texts[next(reversed(texts))] += words[0]
        firsts = np.flatnonzero(part.opens & (placed.pre_token >= 0)).tolist()
        texts.update((done + first, words[numbers[first]]) for first in firsts)
        done += len(part)
    for start, stop in pairwise(
        [*np.flatnonzero(document.encoding.opens).tolist(), len(document.encoding)]
    ):
        text = texts.get(start) if stop - start <= LONGEST_TRACED else None
        yield _trace(document, range(start, stop), text)


def _trace(document: Document, tokens: range, text: str | None) -> PreTokenTrace:
    ids = tuple(document.encoding.id_array[tokens.start : tokens.stop].tolist())
    vocabulary = document.tokenizer.vocabulary
    if text is None:
        shown = ids[:LONGEST_TRACED]
        spelled = "".join(map(vocabulary.spelling, shown))
        return PreTokenTrace(tokens, ids, spelled, b"".join(map(vocabulary.bytes_of, shown)), None)
    data = from_g_form(text) if vocabulary.byte_level else None
    if data is None:
        data = (text.replace(mark, " ") if (mark := vocabulary.space_mark) else text).encode()
    model = document.tokenizer.model if len(text) <= LONGEST_TRACED else None
    return PreTokenTrace(tokens, ids, text, data, model)


def made_by(tokenizer: Tokenizer, token_id: int) -> str:
    """A few words on where a token comes from: "merge 19,271", "single byte"."""
    vocabulary, model = tokenizer.vocabulary, tokenizer.model
    kind = vocabulary.kind(token_id)
    if kind != Kind.NORMAL:
        return {
            Kind.BYTE: _("byte fallback"),
            Kind.UNKNOWN: _("unknown token"),
            Kind.SPECIAL: _("special token"),
            Kind.ADDED: _("added token"),
            Kind.UNUSED: _("unused token"),
        }[kind]
    data, byte_level = vocabulary.bytes_of(token_id), vocabulary.byte_level
    compound = len(data if byte_level else data.decode()) > 1
    spelling = vocabulary.spelling(token_id)
    return model.origin(token_id, spelling, compound=compound, byte_level=byte_level)


def _pre_token_text(document: Document, tokens: range) -> str | None:
    """Run the pipeline on ever more of the text around the tokens, until it yields them."""
    wanted = document.encoding[tokens.start : tokens.stop]
    if len(wanted) > LONGEST_TRACED:
        return None
    # Tokens can share a span, so count from the first token that starts at the same byte.
    twins = tokens.start - max(
        int(np.searchsorted(document.encoding.starts, wanted.starts[0])), document.body.start
    )
    tokenizer, data, margin = document.tokenizer, document.data, 8
    while True:
        start, end = _window(document, tokens.start, margin)
        stages = tokenizer.stages([data[start:end].decode()], document.parse_special)
        placed = tokenizer.place(stages)
        at = (
            int(np.searchsorted(np.maximum.accumulate(placed.starts), wanted.starts[0] - start))
            + twins
        )
        if at < len(placed.ids):
            number = int(placed.pre_token[at])
            own = slice(at, at + 1) if number < 0 else np.flatnonzero(placed.pre_token == number)
            same_span = placed.ends[own].max() == wanted.ends[-1] - start
            if same_span and (
                not tokenizer.model.local or np.array_equal(placed.ids[own], wanted.id_array)
            ):
                return None if number < 0 else stages.pre_tokens.words()[number]
        if not document.exact or end - start == len(data):
            return None
        margin *= 8


def _window(document: Document, token: int, margin: int) -> tuple[int, int]:
    """The bytes from that many pre-tokens before a token to that many after it."""
    data, starts = document.data, document.encoding.starts
    at, reach = int(starts[token]), 256 * margin
    while True:
        anchors = document.anchors(max(0, at - reach), min(at + reach, len(data)))
        here = int(anchors.searchsorted(token, "right")) - 1
        inside = here > margin, here + margin < len(anchors)
        if (inside[0] or reach >= at) and (inside[1] or at + reach >= len(data)):
            break
        reach *= 16
    start = char_start(data, starts[anchors[here - margin]]) if inside[0] else 0
    return start, char_start(data, starts[anchors[here + margin]]) if inside[1] else len(data)
