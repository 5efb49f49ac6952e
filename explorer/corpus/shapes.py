"""The shapes that data sets give their rows. A new one is a function and an entry in `SHAPES`."""

from collections.abc import Callable, Iterable, Mapping
from itertools import compress
from typing import Any, NamedTuple, TypeGuard

from explorer.corpus.content import (
    IGNORED,
    Completion,
    Content,
    Conversation,
    Part,
    Several,
    Tokenized,
    with_generation_prompt,
)
from explorer.corpus.messages import (
    Messages,
    as_message,
    as_messages,
    looks_like_messages,
    written_out,
)
from explorer.corpus.skips import Reason
from explorer.corpus.values import as_text, is_missing, value_at
from explorer.translation import N_

TEMPLATE_COLUMNS = ("tools", "documents", "chat_template_kwargs")
CHAT_COLUMNS = ("system", *TEMPLATE_COLUMNS)
MASK_COLUMNS = ("labels", "assistant_masks", "completion_mask", "attention_mask")
_PROMPTS = ("prompt", "conversations", "messages")

Cells = dict[str, Any]


class Skipped(NamedTuple):
    reason: Reason


class Shape(NamedTuple):
    needs: tuple[str, ...]  # the columns that tell it
    others: tuple[str, ...]  # those that it reads where they are there
    read: Callable[[Cells], Content | Skipped | None]  # None if the row has another shape
    note: str = ""  # names it, with a place for the {names} of its columns

    def fits(self, columns: Iterable[str]) -> bool:
        """Whether a table has its columns. An answer may be an object, as "chosen.value" shows."""
        folded = {name.casefold() for name in columns}
        if len(self.needs) > 1:
            folded |= {name.partition(".")[0] for name in folded}
        return folded.issuperset(self.needs)


def column_shape(name: str) -> Shape:
    """One column, whose values say whether it holds a text, messages, several texts or ids."""
    others = MASK_COLUMNS if name.casefold() == "input_ids" else CHAT_COLUMNS
    return Shape((name,), others, lambda row: cell_content(row, name))


def cell_content(row: Cells, name: str) -> Content | Skipped | None:
    value, folded = value_at(row, name), name.casefold()
    if is_missing(value):
        return None
    if messages := as_messages(value):
        return conversation(messages, row)
    if folded.endswith(("ids", "tokens")) and _are_numbers(ids := written_out(value)):
        return _tokenized(ids, row) if folded == "input_ids" else Tokenized(ids)
    if isinstance(value, str):
        is_for_messages = folded in ("messages", "conversations")
        if folded == "input_ids" or (
            is_for_messages and (looks_like_messages(value) or value == "[]")
        ):
            return Skipped("not-text")  # cut off, say, as a spreadsheet's cell is
        return value
    if isinstance(value, list) and all(isinstance(item, str | None) for item in value):
        return Several(tuple(filter(None, value))) if any(value) else Skipped("empty")
    if isinstance(value, list | dict | bytes):
        return Skipped("not-text" if value else "empty")
    return as_text(value)


def conversation(messages: Messages, row: Mapping[str, Any]) -> Conversation:
    """With the row's system prompt, unless the messages have their own, and its tools."""
    columns = {}
    for key, value in row.items():
        name = str(key).casefold()
        if name not in CHAT_COLUMNS or is_missing(value):
            continue
        if name == "system":
            messages = with_system(messages, value)
        elif cell := written_out(value):  # Tables keep these as JSON text.
            columns[name] = cell
    return Conversation(messages, columns)


def with_system(messages: Messages, system: Any) -> Messages:
    if system and isinstance(system, str) and messages[0]["role"] != "system":
        return [{"role": "system", "content": system}, *messages]
    return messages


def _are_numbers(value: Any) -> TypeGuard[list[int]]:
    if not isinstance(value, list) or not value or not set(map(type, value)) <= {int, bool}:
        return False
    return bool(max(max(value), -min(value)) < 2**63)


def _tokenized(ids: list[int], row: Cells) -> Tokenized | Skipped:
    """Labels that are not as long as the ids stay as they are, for the audit to name."""
    cells = (written_out(value_at(row, name)) for name in MASK_COLUMNS)
    labels, *masks, attended = (cell if _are_numbers(cell) else None for cell in cells)
    for mask in filter(None, masks):
        given = labels or ids
        if len(mask) == len(given):
            labels = [label if on else IGNORED for label, on in zip(given, mask, strict=True)]
        else:
            labels = mask
    if attended and len(attended) == len(ids):
        if labels and len(labels) == len(ids):
            labels = list(compress(labels, attended))
        ids = list(compress(ids, attended))
    return Tokenized(ids, labels) if ids else Skipped("empty")


def _said(value: Any) -> Messages | str | None:
    """The messages or the text in a cell. None for anything else."""
    if value is None:
        return None
    if messages := as_messages(value):
        return messages
    if message := as_message(written_out(value)):
        return [message]
    if isinstance(value, int | float) and not isinstance(value, bool) and not is_missing(value):
        return as_text(value)
    return value if isinstance(value, str) else None


def _as_turn(role: str, said: Messages | str) -> Messages:
    return [{"role": role, "content": said}] if isinstance(said, str) else said


def _answered(prompt: Messages | str | None, answer: Messages | str, row: Cells) -> Part:
    if isinstance(answer, str) and not isinstance(prompt, list):
        return Completion(prompt, answer) if prompt else answer
    return conversation(_as_turn("user", prompt or []) + _as_turn("assistant", answer), row)


def _completion(row: Cells) -> Content | None:
    prompt, completion = _said(value_at(row, "prompt")), _said(value_at(row, "completion"))
    return _answered(prompt, completion or "", row) if prompt or completion else None


def _asked(row: Cells) -> Messages:
    """The earlier turns of an Alpaca row, and its instruction with its input."""
    history = written_out(value_at(row, "history"))
    turns = [
        {"role": role, "content": as_text(text)}
        for pair in (history if isinstance(history, list) else [])
        if isinstance(pair, list)
        for role, text in zip(("user", "assistant"), pair, strict=False)
    ]
    cells = (value_at(row, name) for name in ("instruction", "question", "input"))
    text = "\n".join(as_text(cell) for cell in cells if not is_missing(cell))
    return turns + _as_turn("user", text) if text else []


def _alpaca(row: Cells) -> Content | None:
    asked, output = _asked(row), value_at(row, "output")
    if not asked or (output is None and "instruction" not in row):
        return None
    return _answered(asked, "" if is_missing(output) else as_text(output), row)


def _preference(row: Cells) -> Content | Skipped | None:
    chosen, rejected = _said(value_at(row, "chosen")), _said(value_at(row, "rejected"))
    if not chosen and not rejected:
        return None
    if chosen is None or rejected is None:
        return Skipped("empty")
    prompt = next(filter(None, (_said(value_at(row, name)) for name in _PROMPTS)), None)

    def sequence(answer: Messages | str) -> Part:
        if isinstance(answer, list) and answer[0]["role"] != "assistant":
            return conversation(answer, row)  # It repeats the prompt.
        return _answered(prompt or _asked(row) or None, answer, row)

    return Several((sequence(chosen), sequence(rejected)), is_pair=True)


def _request(row: Cells) -> Content | None:
    body = value_at(row, "body")
    if not isinstance(body, dict) or not (messages := as_messages(body)):
        return None
    others = {key: value for key, value in body.items() if key != "messages"}
    return with_generation_prompt(Conversation(messages, others))


_ASKING = ("instruction", "question", "input", "history")
SHAPES = (  # A row has the first one that it fills.
    Shape(
        ("chosen", "rejected"),
        (*_PROMPTS, *_ASKING, *CHAT_COLUMNS),
        _preference,
        N_(
            "Each row is a preference pair ({names}): two sequences, of which the longer one is "
            "its length."
        ),
    ),
    *map(column_shape, ("text", "messages", "conversations")),
    column_shape("input_ids")._replace(note=N_("The rows are tokenized already ({names}).")),
    Shape(
        ("prompt", "completion"),
        CHAT_COLUMNS,
        _completion,
        N_("Each row is a prompt joined with its completion ({names})."),
    ),
    Shape(
        ("instruction", "output"),
        (*_ASKING, *CHAT_COLUMNS),
        _alpaca,
        N_("Each row is a user's message and an answer, in Alpaca's shape ({names})."),
    ),
    Shape(
        ("body.messages",),
        ("body",),
        _request,
        N_("Each row is a request of a batch file, with the generation prompt ({names})."),
    ),
)
