"""Reads a chat request, as people send it to a server or keep it in a data set."""

import json
from typing import Any

from explorer.corpus import content
from explorer.corpus.meaning import Filled, Meaning
from explorer.corpus.messages import as_message, parse, written_out
from explorer.corpus.shapes import TEMPLATE_COLUMNS, with_system
from explorer.errors import ExplorerError
from explorer.translation import N_, _

Conversation = dict[str, Any]
"""A request as it was written: "messages", and perhaps "tools" and other keys."""

_EXAMPLE = '[{"role": "user", "content": "Hello"}]'
_NO_MESSAGES = N_("There are no messages. Write a list such as {example}.")
_NO_ROLE = N_("Message {number} has no “role”. Write a list such as {example}.")


def read_conversation(written: str) -> Conversation:
    """A list of messages, or an object with "messages" in it, as JSON or as Python prints it."""
    return conversation_of(_parsed(written.removeprefix("\ufeff")))


def conversation_of(value: Any) -> Conversation:
    """Checks the shape, and gives ShareGPT's messages OpenAI's names."""
    conversation = dict(value) if isinstance(value, dict) else {"messages": value}
    if conversation.get("messages") is None:
        conversation["messages"] = conversation.pop("conversations", None)
    if conversation["messages"] is None:  # a row of a data set, in another shape
        [found] = Meaning().of(conversation)
        if isinstance(found, Filled) and isinstance(found.content, content.Conversation):
            return found.content.request()
    for key in conversation.keys() & {"messages", *TEMPLATE_COLUMNS}:
        conversation[key] = written_out(conversation[key])  # as a data set's row may have them
    messages = conversation["messages"]
    if not isinstance(messages, list) or not messages:
        raise ExplorerError(_(_NO_MESSAGES).format(example=_EXAMPLE))
    messages = [_message(*each) for each in enumerate(messages, 1)]
    conversation["messages"] = with_system(messages, conversation.get("system"))
    if conversation["messages"] is not messages:
        del conversation["system"]
    return conversation


def as_json(conversation: Conversation) -> str:
    """For editing: indented, with the messages last, and as a bare list if there is no more."""
    others = {key: value for key, value in conversation.items() if key != "messages"}
    messages = conversation["messages"]
    whole = others | {"messages": messages} if others else messages
    return json.dumps(whole, ensure_ascii=False, indent=1)


def _parsed(written: str) -> Any:
    try:
        return parse(written)
    except json.JSONDecodeError as error:
        mistake = _(
            "The messages are not valid JSON: {cause} at line {line}, column {column}. "
            "Write a list such as {example}."
        ).format(
            cause=error.msg.removesuffix(" at"),
            line=error.lineno,
            column=error.colno,
            example=_EXAMPLE,
        )
        raise ExplorerError(mistake) from None
    except (RecursionError, ValueError):
        raise ExplorerError(
            _("The messages are nested too deeply, or hold a huge number.")
        ) from None


def _message(number: int, value: Any) -> dict[str, Any]:
    if (message := as_message(value)) is None:
        raise ExplorerError(_(_NO_ROLE).format(number=number, example=_EXAMPLE))
    return message
