"""Chat messages in the shapes that people keep them in, brought to OpenAI's."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from typing import Any

from explorer.corpus.values import well_formed

Messages = list[dict[str, Any]]

_SHAREGPT_ROLES = {
    **dict.fromkeys(("human", "prompter"), "user"),
    **dict.fromkeys(("gpt", "chatgpt", "bing", "bard", "bot", "model"), "assistant"),
    **dict.fromkeys(("observation", "function_response"), "tool"),
    "function_call": "assistant",
}
_WRITTEN_MESSAGES = re.compile(r"""\s*(\{\s*["']messages["']\s*:\s*)?\[\s*["']?\{\s*\\?["']""")
_NUMPY = re.compile(
    r"""(?P<item_end> '(?:[^'\\]|\\.)*+' | "(?:[^"\\]|\\.)*+" | [\]}] ) (?P<gap> \s+ (?=['"{\[]) )?
    | array (?=\()
    | ,\s*dtype=[^)]{1,20} (?=\))""",
    re.VERBOSE | re.DOTALL,
)


def as_message(value: Any) -> dict[str, Any] | None:
    """One message in OpenAI's shape, or None if the value names no speaker.

    >>> as_message({"from": "human", "value": "Hi"})
    {'role': 'user', 'content': 'Hi'}
    """
    if not isinstance(value, dict):
        return None
    if isinstance(value.get("role"), str):
        return value
    speaker = value.get("from")
    if not isinstance(speaker, str):
        return None
    if speaker.lower() not in _SHAREGPT_ROLES and not value.keys() & {"value", "content"}:
        return None  # an e-mail's header, say
    role = _SHAREGPT_ROLES.get(speaker.lower(), speaker.lower())
    others = {key: item for key, item in value.items() if key not in ("from", "value")}
    return others | {"role": role, "content": value.get("value", value.get("content"))}


def as_messages(value: Any) -> Messages | None:
    """The messages in OpenAI's shape, if the value holds any, even written out as a string."""
    if isinstance(value, str) and not looks_like_messages(value):
        return None
    value = written_out(value)
    if isinstance(value, dict):
        value = value.get("messages")
    if not isinstance(value, list) or not value:
        return None
    messages = []
    for item in value:
        if (message := as_message(item)) is None:
            return None
        messages.append(message)
    return messages


def looks_like_messages(text: str) -> bool:
    """Whether the text begins as a list of objects does."""
    return _WRITTEN_MESSAGES.match(text) is not None


def written_out(value: Any) -> Any:
    """The list or object that a cell spells out, whole or item by item. Other values stay.

    >>> written_out('[{"a": 1}]') == written_out(['{"a": 1}']) == [{"a": 1}]
    True
    """
    value = _parsed_cell(value)
    return list(map(_parsed_cell, value)) if isinstance(value, list) else value


def parse(written: str) -> Any:
    """The value of JSON, or of what Python or numpy prints. Otherwise it raises JSON's error.

    >>> parse("[{'a': array([], dtype=object)} {'a': None}]")
    [{'a': []}, {'a': None}]
    """
    try:
        return json.loads(written, strict=False)  # a line break may be typed as it is
    except json.JSONDecodeError as error:
        try:
            with warnings.catch_warnings(action="ignore"):  # about escapes such as \d
                return json.loads(json.dumps(ast.literal_eval(_as_python(written.strip()))))
        except (SyntaxError, ValueError, TypeError, MemoryError):
            raise error from None


def contents(messages: Messages) -> Iterator[str]:
    """What was said, without roles, pictures or tool calls."""
    for message in messages:
        content = message.get("content")
        for part in content if isinstance(content, list) else [content]:
            text = part.get("text") if isinstance(part, dict) else part
            if isinstance(text, str):
                yield text


def _parsed_cell(value: Any) -> Any:
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    try:
        return well_formed(parse(value))
    except (ValueError, RecursionError):
        return value


def _as_python(written: str) -> str:
    """numpy prints no commas between items, and an inner list as array([...], dtype=object)."""

    def replacement(match: re.Match[str]) -> str:
        return f"{match['item_end']}," if match["gap"] else match["item_end"] or ""

    return _NUMPY.sub(replacement, written)
