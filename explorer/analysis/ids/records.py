"""The token that one entry of a list stands for, be it a value or a record of logprobs."""

import re

from explorer.analysis.ids.roles import words_of
from explorer.analysis.ids.syntax import Node, unquoted

Item = int | str | bytes  # an id, a spelling or decoded string, or a token's bytes

_TOKEN_ID = re.compile(r"token_id:([0-9]{1,18})")
_BYTES = re.compile(r"bytes:([ -~]+)")


def item_of(node: Node) -> Item:
    """A number's or a string's value. APIs write "token_id:7" and "bytes:\\xe2" as strings."""
    if node.kind == "number":
        return int(node.text)
    value = unquoted(node.text)
    if isinstance(value, bytes):
        return value
    if match := _TOKEN_ID.fullmatch(value):
        return int(match[1])
    if match := _BYTES.fullmatch(value):
        return re.sub(rb"\\x([0-9a-fA-F]{2})", lambda m: bytes([int(m[1], 16)]), match[1].encode())
    return value


def token_of(record: Node) -> Item | None:
    """The token that a record is about, or None if it is some other record.

    An id says more than bytes, and bytes more than a string, which cannot hold half a character.
    """
    if not record.is_group or not record.items:
        return None
    first, kinds = record.items[0], [item.kind for item in record.items]
    if not any(item.label for item in record.items):
        if sorted(kinds) == ["number", "string"]:  # ('The', 464)
            return int(record.items[kinds.index("number")].text)
        if kinds[:2] == ["word", "number"] and re.fullmatch(r"-?\d+\.[\de-]+", first.text):
            return int(record.items[1].text)  # SGLang: (logprob, id, text)
        return None
    if re.fullmatch("[0-9]{1,18}", first.label) and "logprob" in _fields(first):
        return int(first.label)  # vLLM: {464: Logprob(...), ...} lists the chosen token first
    fields = _fields(record)
    text = next((fields[key] for key in ("token", "piece", "tokenstr") if key in fields), None)
    about_a_token = text or "logprob" in fields or {"text", "special"} <= fields.keys()
    for id in (fields.get("tokenid"), fields.get("id") if about_a_token else None):
        if id and id.kind == "number":
            return int(id.text)
    if text is None or text.kind not in ("string", "number"):
        return None
    item = item_of(text)
    data = fields["bytes"].items if "bytes" in fields else []
    if isinstance(item, str) and data and all(_is_byte(node) for node in data):
        return bytes(int(node.text) for node in data)
    return item


def ids_of_map(group: Node) -> list[Item]:
    """The ids of {464: 'The'} or {'Ġferry': 26450}, and none for other objects."""
    items = group.items
    if all(item.kind == "string" and re.fullmatch("[0-9]{1,18}", item.label) for item in items):
        return [int(item.label) for item in items]
    tokens = any(re.match("[ ĠĊ▁]|##", item.label) for item in items)
    if tokens and len(items) > 1 and all(item.kind == "number" and item.label for item in items):
        return [int(item.text) for item in items]
    return []


def _fields(record: Node) -> dict[str, Node]:
    return {"".join(words_of(item.label)): item for item in record.items}


def _is_byte(node: Node) -> bool:
    return node.kind == "number" and 0 <= int(node.text) < 256
