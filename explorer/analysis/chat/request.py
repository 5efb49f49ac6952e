"""Reads a chat request, as people send it to a server or keep it in a data set."""

import ast
import json
import warnings
from typing import Any

from explorer.errors import ExplorerError
from explorer.translation import N_, _

Conversation = dict[str, Any]
"""A request as it was written: "messages", and perhaps "tools" and other keys."""

_EXAMPLE = '[{"role": "user", "content": "Hello"}]'
_SHAREGPT_ROLES = {
    **dict.fromkeys(("human", "prompter"), "user"),
    **dict.fromkeys(("gpt", "chatgpt", "bing", "bard", "bot", "model"), "assistant"),
    **dict.fromkeys(("observation", "function_response"), "tool"),
    "function_call": "assistant",
}
_NO_MESSAGES = N_("There are no messages. Write a list such as {example}.")
_NO_ROLE = N_("Message {number} has no “role”. Write a list such as {example}.")


def read_conversation(written: str) -> Conversation:
    """A list of messages, or an object with "messages" in it, as JSON or as Python prints it."""
    return conversation_of(parsed(written.removeprefix("\ufeff")))


def conversation_of(value: Any) -> Conversation:
    """Checks the shape, and gives ShareGPT's messages OpenAI's names."""
    conversation = dict(value) if isinstance(value, dict) else {"messages": value}
    if conversation.get("messages") is None:
        conversation["messages"] = conversation.pop("conversations", None)
    messages = conversation["messages"]
    if not isinstance(messages, list) or not messages:
        raise ExplorerError(_(_NO_MESSAGES).format(example=_EXAMPLE))
    return conversation | {"messages": [_message(*each) for each in enumerate(messages, 1)]}


def as_json(conversation: Conversation) -> str:
    """For editing: indented, with the messages last, and as a bare list if there is no more."""
    others = {key: value for key, value in conversation.items() if key != "messages"}
    messages = conversation["messages"]
    whole = others | {"messages": messages} if others else messages
    return json.dumps(whole, ensure_ascii=False, indent=1)


def parsed(written: str) -> Any:
    """The value of JSON, or of what Python prints."""
    try:
        try:
            return json.loads(written, strict=False)  # a line break may be typed as it is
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
        try:
            with warnings.catch_warnings(action="ignore"):  # about escapes such as \d
                return json.loads(json.dumps(ast.literal_eval(written.strip())))
        except (SyntaxError, ValueError, TypeError, MemoryError):
            raise ExplorerError(mistake) from None
    except (RecursionError, ValueError):
        raise ExplorerError(
            _("The messages are nested too deeply, or hold a huge number.")
        ) from None


def _message(number: int, message: Any) -> dict[str, Any]:
    if isinstance(message, dict):
        if isinstance(message.get("role"), str):
            return message
        if isinstance(speaker := message.get("from"), str):
            role = _SHAREGPT_ROLES.get(speaker.lower(), speaker.lower())
            others = {key: value for key, value in message.items() if key not in ("from", "value")}
            return others | {"role": role, "content": message.get("value", others.get("content"))}
    raise ExplorerError(_(_NO_ROLE).format(number=number, example=_EXAMPLE))
