"""The assistant mask: the tokens of a prompt that training computes its loss on."""

import re
from typing import NamedTuple

import numpy as np

from explorer.analysis.chat import process
from explorer.analysis.chat.conversation import variables
from explorer.analysis.chat.origins import Chat, special_among, text_spans
from explorer.engine.arrays import Mask
from explorer.engine.encoding import Encoding

_GENERATION = re.compile(r"\{%[-+]?\s*generation\s*[-+]?%\}")


class AssistantMask(NamedTuple):
    tokens: Mask
    exact: bool  # the template marks them with {% generation %}; if not, they are an estimate


def assistant_mask(chat: Chat, encoding: Encoding) -> AssistantMask:
    """For an encoding of the prompt. If exact, it is transformers' return_assistant_tokens_mask."""
    if not _GENERATION.search(chat.template):
        return AssistantMask(_estimate(chat, encoding), exact=False)
    given = variables(chat.document.tokenizer, chat.conversation, chat.generation_prompt)
    mask = np.zeros(len(encoding), np.bool_)
    for span in process.generation_spans(chat.template, given):
        start, end = (len(chat.text[:at].encode()) for at in span)
        mask |= (encoding.ends > start) & (encoding.starts < end)
    return AssistantMask(mask, exact=True)


def _estimate(chat: Chat, encoding: Encoding) -> Mask:
    """Each of the assistant's turns, from its first text to the special token after its last."""
    messages = chat.conversation["messages"]
    mask = np.zeros(len(encoding), np.bool_)
    if not any(message["role"] == "assistant" for message in messages):
        return mask
    own = text_spans(chat, lambda message: message["role"] == "assistant")[0]
    others = text_spans(chat, lambda message: message["role"] != "assistant")[0]
    limits = np.append(
        np.searchsorted(encoding.ends, [start for start, _ in others], "right"), len(mask)
    ).astype(int)
    closing = np.flatnonzero(special_among(chat.document.tokenizer, encoding))
    turns: dict[int, tuple[int, int]] = {}  # by the first token of the next role's text
    for start, end in own:
        first = int(np.searchsorted(encoding.ends, start, "right"))
        limit = int(limits[np.searchsorted(limits, first)])
        turns[limit] = turns.get(limit, (first,))[0], int(np.searchsorted(encoding.starts, end))
    for limit, (first, stop) in turns.items():
        after = closing[(closing >= stop) & (closing < limit)]
        mask[first : after[0] + 1 if len(after) else stop] = True
    return mask
