"""Finds what a template uses nothing of, by changing it and seeing the prompt stay the same."""

import re
from collections.abc import Iterator
from typing import Any

from explorer.analysis.chat.conversation import REASONING, each_text, flattened
from explorer.analysis.chat.origins import Chat

# Digits, so that a mark outlives changes of case and escaping. It holds its message's number.
_MARK = re.compile(r"7305918264(\d+)4628195037")
_NOT_VARIABLES = ("messages", "chat_template", "continue_final_message", "add_generation_prompt")
_ALSO_FOR_SERVERS = ("tool_choice", "parallel_tool_calls", "response_format")


def unused_keys(chat: Chat) -> list[str]:
    """The request's keys that make no difference, whether they are changed or left out."""
    request = flattened(chat.conversation)
    return [
        key
        for key, value in request.items()
        if key not in _NOT_VARIABLES + _ALSO_FOR_SERVERS
        and value not in ([], {}, None)
        and chat.prompt_of({k: v for k, v in request.items() if k != key}) == chat.text
        and chat.prompt_of(request | {key: _changed(value)}) == chat.text
    ]


def unused_in_messages(chat: Chat) -> Iterator[tuple[str, list[int]]]:
    """Each key of the messages, with the numbers of those in which its text is not used."""
    messages = chat.conversation["messages"]
    keys = dict.fromkeys(key for each in messages for key in each if each[key])
    reasoning = [key for key in keys if key in REASONING]
    for group in [[key] for key in keys if key not in REASONING] + [reasoning]:
        marked = [_marked(each, group, number) for number, each in enumerate(messages, 1)]
        tried = [at + 1 for at, each in enumerate(messages) if marked[at] != each]
        rendered = chat.prompt_of(chat.conversation | {"messages": marked}) if tried else None
        if rendered is not None and _MARK.sub("", rendered) == chat.text:
            found = set(map(int, _MARK.findall(rendered)))
            if missing := [number for number in tried if number not in found]:
                yield next(key for key in group if messages[missing[0] - 1].get(key)), missing


def is_media(part: Any) -> bool:
    """Whether a part of a message's content is an image, a sound, a video or a file."""
    kind = str(part.get("type")) if isinstance(part, dict) else ""
    return any(word in kind for word in ("image", "audio", "video", "file"))


def _changed(value: Any) -> Any:
    if isinstance(value, int | float):
        return not value if isinstance(value, bool) else value + 1
    return each_text(value, lambda text: text + "0")


def _marked(message: dict[str, Any], keys: list[str], number: int) -> dict[str, Any]:
    def mark(text: str) -> str:
        core = text.rstrip()
        return f"{core}7305918264{number}4628195037{text[len(core) :]}" if core else text

    changed = dict(message)
    for key in keys:
        value = message.get(key)
        if key == "name" and message["role"] == "tool":
            continue  # It only says which call is answered.
        if isinstance(value, list):
            changed[key] = [part if is_media(part) else each_text(part, mark) for part in value]
        elif value:
            changed |= each_text({key: value}, mark)
    return changed
