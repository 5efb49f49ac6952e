"""What servers change in a request before they render it, and apply_chat_template does not."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import Any

from explorer.analysis.chat.request import Conversation
from explorer.translation import _


def mended(conversation: Conversation) -> Iterator[tuple[Conversation, list[str]]]:
    """The request with each set of a server's changes, fewest first, and how to make them."""
    remedies = {
        with_parsed_arguments: _("Write the “arguments” of tool calls as objects, as servers do."),
        _with_joined_parts: _("Join the parts of each “content” into one string, as servers do."),
        _with_content: _('Write "" for each “content” that is null or missing, as servers do.'),
    }
    changes = [change for change in remedies if change(conversation) != conversation]
    for count in range(1, len(changes) + 1):
        for chosen in combinations(changes, count):
            request = conversation
            for change in chosen:
                request = change(request)
            yield request, [remedies[change] for change in chosen]


def with_parsed_arguments(conversation: Conversation) -> Conversation:
    """The arguments of tool calls as objects, where they are JSON strings."""
    return _replaced(conversation, "tool_calls", _parsed_calls)


def _with_joined_parts(conversation: Conversation) -> Conversation:
    """The content as one string, where it is a list of text parts."""
    return _replaced(conversation, "content", _joined)


def _with_content(conversation: Conversation) -> Conversation:
    messages = [each | {"content": each.get("content") or ""} for each in conversation["messages"]]
    return conversation | {"messages": messages}


def _replaced(
    conversation: Conversation, key: str, change: Callable[[list[Any]], Any]
) -> Conversation:
    messages = [
        each | {key: change(each[key])} if isinstance(each.get(key), list) else each
        for each in conversation["messages"]
    ]
    return conversation | {"messages": messages}


def _parsed_calls(calls: list[Any]) -> list[Any]:
    return [_parsed_call(call) if isinstance(call, dict) else call for call in calls]


def _parsed_call(call: dict[str, Any]) -> dict[str, Any]:
    if isinstance(call.get("function"), dict):
        return call | {"function": _parsed_call(call["function"])}
    if isinstance(call.get("arguments"), str):
        with suppress(ValueError, RecursionError):
            return call | {"arguments": json.loads(call["arguments"] or "{}")}
    return call


def _joined(parts: list[Any]) -> Any:
    if all(isinstance(part, dict) and isinstance(part.get("text"), str) for part in parts):
        return "\n".join(part["text"] for part in parts)
    return parts
