"""What a row means: a text or a conversation. Every command and view goes by this module.

A new shape of row is a type in `Content`, a case in `Meaning.of`, and its columns in
`Meaning.columns`, as no others are read from the file.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from explorer.corpus.messages import (
    Messages,
    as_messages,
    contents,
    looks_like_messages,
    written_out,
)
from explorer.corpus.skips import Reason
from explorer.corpus.values import as_text, flatten, is_missing, value_at

DEFAULT_FIELDS = ("text", "messages", "conversations")
TEMPLATE_COLUMNS = ("tools", "documents", "chat_template_kwargs")


class Conversation(NamedTuple):
    messages: Messages  # in OpenAI's shape
    columns: dict[str, Any]  # the others that a template reads, such as tools

    def request(self) -> dict[str, Any]:
        """As it would be sent to a server."""
        return self.columns | {"messages": self.messages}


Content = str | Conversation


class Filled(NamedTuple):
    column: str
    content: Content


@dataclass(frozen=True)
class Meaning:
    """How the rows of one table are understood.

    >>> Meaning(("text", "body")).of({"text": None, "body": "Hi"})
    Filled(column='body', content='Hi')
    """

    fields: tuple[str, ...]  # A row's first filled one counts.

    @property
    def columns(self) -> tuple[str, ...]:
        """All that `of` looks at."""
        return (*self.fields, *TEMPLATE_COLUMNS)

    def of(self, row: dict[str, Any]) -> Filled | Reason:
        """What the row holds, or else why it is skipped."""
        for name in self.fields:
            value = value_at(row, name)
            if not is_missing(value):
                return _meaning_of_cell(name, value, row)
        columns = {name.casefold() for name, _value in flatten(row)}
        has_field = not columns or any(name.casefold() in columns for name in self.fields)
        return "empty" if has_field else "missing"


def default_fields(columns: Sequence[str]) -> list[str]:
    """The columns that are read when none is chosen."""
    folded = [name.casefold() for name in columns]
    usual = [name for name in DEFAULT_FIELDS if name in folded]
    return usual or (list(columns) if len(columns) == 1 else [])


def template_columns(row: Mapping[str, Any]) -> dict[str, Any]:
    """The filled ones of a row's tools and the like, which tables keep as JSON text."""
    columns = {}
    for key, value in row.items():
        name = str(key).casefold()
        if name in TEMPLATE_COLUMNS and not is_missing(value) and (cell := written_out(value)):
            columns[name] = cell
    return columns


def texts_in(content: Content) -> list[str]:
    """The text, or what each message says, with no template."""
    return [content] if isinstance(content, str) else list(contents(content.messages))


def _meaning_of_cell(name: str, value: Any, row: dict[str, Any]) -> Filled | Reason:
    if messages := as_messages(value):
        return Filled(name, Conversation(messages, template_columns(row)))
    if isinstance(value, str):
        is_for_messages = name.casefold() in ("messages", "conversations")
        if is_for_messages and (looks_like_messages(value) or value == "[]"):
            return "not-text"  # cut off, say, as a spreadsheet's cell is
        return Filled(name, value)
    if isinstance(value, list | dict | bytes):
        return "not-text" if value else "empty"
    return Filled(name, as_text(value))
