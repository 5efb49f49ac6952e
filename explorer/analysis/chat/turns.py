"""Finds where adding a turn changes the tokens of earlier turns.

A prompt cache is lost from there on, and a model trained on the whole conversation sees other
tokens than it saw when it wrote them.
"""

from typing import NamedTuple

import numpy as np

from explorer.analysis.chat.conversation import flattened
from explorer.analysis.chat.origins import Chat

LATEST_TURNS = 12  # Each turn that is tried means encoding the prompt again.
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
    tokenizer, changes = chat.document.tokenizer, []
    earlier, earlier_count = None, 0
    for count in counts:
        text = chat.prompt_of(
            request | {"messages": messages[:count], "add_generation_prompt": False}
        )
        if text is None:  # The template takes no conversation that ends here.
            continue
        ids = tokenizer.encode(text).id_array
        if earlier is not None:
            shared = min(len(earlier), len(ids))
            at = int(np.append(earlier[:shared] != ids[:shared], True).argmax())
            if at < len(earlier):
                shown = (tokenizer.decode(each[at : at + _SHOWN_TOKENS]) for each in (earlier, ids))
                before, after = (each.rstrip("\ufffd") for each in shown)  # a cut character
                changes.append(TurnChange(earlier_count + 1, at, before, after))
        earlier, earlier_count = ids, count
    return changes
