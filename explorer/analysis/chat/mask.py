"""The assistant mask: the tokens of a prompt that training computes its loss on."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from explorer.analysis.chat import process
from explorer.analysis.chat.conversation import variables
from explorer.analysis.chat.origins import Chat, special_among
from explorer.engine.arrays import Mask
from explorer.engine.encoding import Encoding

_GENERATION = re.compile(r"\{%[-+]?\s*generation\s*[-+]?%\}")


class AssistantMask(NamedTuple):
    tokens: Mask
    exact: bool  # the template marks them with {% generation %}; if not, they are an estimate


def assistant_mask(
    chat: Chat, encoding: Encoding, blocks: Iterable[Sequence[int]] | None = None
) -> AssistantMask:
    """For an encoding of the prompt. If exact, it is transformers' return_assistant_tokens_mask.

    `blocks` are the spans of {% generation %}, if the caller has them from its own render.
    """
    if not marks_generation(chat.template):
        return AssistantMask(_estimate(chat, encoding), exact=False)
    if blocks is None:
        given = variables(chat.document.tokenizer, chat.conversation, chat.generation_prompt)
        blocks = process.generation_spans(chat.template, given)
    mask = np.zeros(len(encoding), np.bool_)
    for span in blocks:
        start, end = (len(chat.text[:at].encode()) for at in span)
        mask |= (encoding.ends > start) & (encoding.starts < end)
    return AssistantMask(mask, exact=True)


@lru_cache(maxsize=16)
def marks_generation(template: str) -> bool:
    return _GENERATION.search(template) is not None


def _estimate(chat: Chat, encoding: Encoding) -> Mask:
    """Each of the assistant's turns, from its first text to the special token after its last."""
    mask = np.zeros(len(encoding), np.bool_)
    if not any(message["role"] == "assistant" for message in chat.conversation["messages"]):
        return mask
    special = special_among(chat.document.tokenizer, encoding)
    closing = [*np.flatnonzero(special).tolist(), len(mask)]
    turns = [list(spans) for _role, spans in groupby(chat.spans, lambda span: span.is_answer)]
    firsts = encoding.ends.searchsorted([turn[0].start for turn in turns], "right").tolist()
    stops = encoding.starts.searchsorted([turn[-1].end for turn in turns]).tolist()
    for turn, (first, limit), stop in zip(
        turns, pairwise([*firsts, len(mask)]), stops, strict=True
    ):
        if turn[0].is_answer:
            end = closing[bisect_left(closing, stop)]
            mask[first : end + 1 if end < limit else stop] = True
    return mask
