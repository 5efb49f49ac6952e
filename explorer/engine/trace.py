"""Finds the pre-token of a token in a document, and asks the model for its steps on it."""

from dataclasses import dataclass

import numpy as np

from explorer.engine.bytemap import from_g_form
from explorer.engine.document import Document, char_start
from explorer.engine.models.model import Trace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind

LONGEST_TRACED = 2_000  # characters of a pre-token; the steps of a longer one are not listed


@dataclass(frozen=True)
class PreTokenTrace:
    tokens: range  # places in the encoding
    ids: tuple[int, ...]
    text: str  # as the model sees it: normalized, and in Ġ form for a byte-level model
    data: bytes  # the same as plain bytes
    steps: Trace | None  # None: added, looked up whole, or too long


def trace_pre_token(document: Document, index: int) -> PreTokenTrace:
    """The model's steps on the pre-token that a token belongs to."""
    tokenizer, tokens = document.tokenizer, document.encoding.pre_token_of(index)
    ids = tuple(document.encoding.id_array[tokens.start : tokens.stop].tolist())
    vocabulary = tokenizer.vocabulary
    text = _pre_token_text(document, tokens) if index in document.body else None
    if text is None:
        shown = ids[:LONGEST_TRACED]
        spelled = "".join(map(vocabulary.spelling, shown))
        return PreTokenTrace(tokens, ids, spelled, b"".join(map(vocabulary.bytes_of, shown)), None)
    data = from_g_form(text) if vocabulary.byte_level else None
    if data is None:
        data = (text.replace(mark, " ") if (mark := vocabulary.space_mark) else text).encode()
    steps = tokenizer.model.trace(text, ids) if len(text) <= LONGEST_TRACED else None
    return PreTokenTrace(tokens, ids, text, data, steps)


def made_by(tokenizer: Tokenizer, token_id: int) -> str:
    """A few words on where a token comes from: "merge 19,271", "single byte"."""
    vocabulary, model = tokenizer.vocabulary, tokenizer.model
    kind = vocabulary.kind(token_id)
    if kind != Kind.NORMAL:
        return "byte fallback" if kind == Kind.BYTE else f"{kind.name.lower()} token"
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
    tokenizer, data, anchors = document.tokenizer, document.data, document.anchors
    here, margin = int(np.searchsorted(anchors, tokens.start, "right")) - 1, 8
    while True:
        start = (
            char_start(data, document.encoding.starts[anchors[here - margin]])
            if here > margin
            else 0
        )
        last = here + margin >= len(anchors)
        end = (
            len(data)
            if last
            else char_start(data, document.encoding.starts[anchors[here + margin]])
        )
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
        if not document.exact or (start == 0 and last):
            return None
        margin *= 8
