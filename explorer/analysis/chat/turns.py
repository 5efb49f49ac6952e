"""Finds where adding a turn changes the tokens of earlier turns.

A prompt cache is lost from there on, and a model trained on the whole conversation sees other
tokens than it saw when it wrote them.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from explorer.analysis.chat.conversation import flattened
from explorer.analysis.chat.origins import Chat, special_among
from explorer.engine.document import Edit

LATEST_TURNS = 12  # Each turn that is tried means rendering the prompt again.
_SHOWN_TOKENS = 6
_NEXT_MESSAGE = {"role": "user", "content": "Go on."}


class TurnChange(NamedTuple):
    message: int  # the first of the added turn, from 1; one past the last for a turn yet to come
    token: int  # the first that changes, from 0
    before: str  # the text from there on, shortened
    after: str


def turn_starts(chat: Chat) -> list[int]:
    """How many messages come before each turn that follows another. A system message is none."""
    roles = [message["role"] for message in chat.conversation["messages"]]
    return [
        at for at in range(1, len(roles)) if roles[at - 1] not in (roles[at], "system", "developer")
    ]


def turn_changes(chat: Chat) -> list[TurnChange]:
    """Among the latest turns, and the user's next one if the assistant has just answered."""
    request = flattened(chat.conversation)
    messages = request["messages"]
    counts = [*turn_starts(chat)[-LATEST_TURNS:], len(messages)]
    continued = request.pop("continue_final_message", False)
    if messages[-1]["role"] == "assistant" and not messages[-1].get("tool_calls") and not continued:
        messages = [*messages, _NEXT_MESSAGE]
        counts.append(len(messages))
    if len(counts) < 2:
        return []
    request["add_generation_prompt"] = False
    prompts = [(n, chat.prompt_of(request | {"messages": messages[:n]})) for n in counts]
    # A template may take no conversation that ends at some turn.
    taken = [(count, text.encode()) for count, text in prompts if text is not None]
    changes = (_change(chat, count + 1, a, b) for (count, a), (_, b) in pairwise(taken))
    return [change for change in changes if change]


def _change(chat: Chat, message: int, earlier: bytes, later: bytes) -> TurnChange | None:
    """Encodes only from the last special token that both prompts share with the whole one."""
    tokenizer, whole = chat.document.tokenizer, chat.document.encoding
    shared = min(Edit.between(text, chat.document.data).at for text in (earlier, later))
    cuts = np.flatnonzero(special_among(tokenizer, whole) & (whole.ends < shared))
    first, start = (int(cuts[-1]), whole.starts[cuts[-1]]) if len(cuts) else (0, 0)
    a, b = (tokenizer.encode(text[start:].decode()).ids for text in (earlier, later))
    at = next((at for at, id in enumerate(a) if b[at : at + 1] != [id]), None)
    if at is None:
        return None
    shown = (tokenizer.decode(ids[at : at + _SHOWN_TOKENS]) for ids in (a, b))
    before, after = (text.rstrip("\ufffd") for text in shown)  # The last character may be cut.
    return TurnChange(message, first + at, before, after)
