"""A row's values: found by the column's name, and read as text or as chat messages."""

import ast
import json
import re
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

Messages = list[dict[str, Any]]

_SHAREGPT_ROLES = {
    "human": "user",
    "gpt": "assistant",
    "chatgpt": "assistant",
    "bot": "assistant",
    "observation": "tool",
}
_WRITTEN_MESSAGES = re.compile(r"""\s*(\{\s*["']messages["']\s*:\s*)?\[\s*\{\s*["']""")
SURROGATE = re.compile("[\ud800-\udfff]")


def value_at(row: Any, name: str) -> Any:
    """The value of a column, or None. Dots lead into objects and lists, and case matters last.

    >>> value_at({"Meta": {"tags": ["a", "b"]}}, "meta.tags.1")
    'b'
    """
    if isinstance(row, list):
        row = {str(place): item for place, item in enumerate(row)}
    if not isinstance(row, dict):
        return None
    if name in row:
        return row[name]
    for fold in (str, str.casefold):
        wanted = fold(name)
        for key, value in row.items():
            start = fold(str(key))
            if wanted == start:
                return value
            if wanted.startswith(start + "."):
                inner = value_at(value, wanted[len(start) + 1 :])
                if inner is not None:
                    return inner
    return None


def flatten(row: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each column with its value. A nested field is named like "translation.en"."""
    for name, value in row.items():
        if isinstance(value, dict) and prefix.count(".") < 20:
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", value


def as_text(value: Any) -> str:
    if isinstance(value, str | None):
        return value or ""
    if isinstance(value, list | dict | int | float):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.decode(errors="replace") if isinstance(value, bytes) else str(value)


def as_messages(value: Any) -> Messages | None:
    """The messages in OpenAI's shape, if the value holds any, even written out as a string.

    >>> as_messages('[{"from": "human", "value": "Hi"}]')
    [{'role': 'user', 'content': 'Hi'}]
    """
    if isinstance(value, str):
        value = _parsed(value) if _WRITTEN_MESSAGES.match(value) else None
    if isinstance(value, dict):
        value = value.get("messages")
    if not (isinstance(value, list) and value and all(isinstance(each, dict) for each in value)):
        return None
    if all(isinstance(each.get("role"), str) for each in value):
        return value
    if all(isinstance(each.get("from"), str) and "value" in each for each in value):
        return [
            {"role": _SHAREGPT_ROLES.get(each["from"], each["from"]), "content": each["value"]}
            for each in value
        ]
    return None


def contents(messages: Messages) -> Iterator[str]:
    """What was said, without roles, pictures or tool calls."""
    for message in messages:
        content = message.get("content")
        for part in content if isinstance(content, list) else [content]:
            text = part.get("text") if isinstance(part, dict) else part
            if isinstance(text, str):
                yield text


def well_formed(value: Any) -> Any:
    """JSON data with U+FFFD for each half of a surrogate pair, which UTF-8 cannot hold."""
    return json.loads(SURROGATE.sub("\ufffd", json.dumps(value, ensure_ascii=False)))


def _parsed(written: str) -> Any:
    """JSON, or a list as Python prints it, which is how pandas saves one in a cell."""
    for parse in (json.loads, ast.literal_eval):
        with (
            suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError),
            warnings.catch_warnings(action="ignore"),
        ):
            return well_formed(parse(written.strip()))
    return None
