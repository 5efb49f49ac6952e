"""What a worker does with one batch of rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from explorer.analysis.stats.counting import Counts, TokenCounter
from explorer.analysis.stats.scripts import scripts_of_rows
from explorer.corpus.rows import Row
from explorer.corpus.values import contents
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError

_TEMPLATE_COLUMNS = ("tools", "documents", "chat_template_kwargs")


class Conversation(NamedTuple):
    messages: Any
    columns: dict[str, Any]  # those that a template reads


Content = str | Conversation
"""The part of a row that a worker needs."""


def content_of(row: Row) -> Content:
    if row.text is not None:
        return row.text
    return Conversation(row.messages, {key: row.fields.get(key) for key in _TEMPLATE_COLUMNS})


def text_of(content: Content) -> str:
    """A text as it is, or the texts of the messages, with no template."""
    return well_formed(content if isinstance(content, str) else "\n".join(contents(content[0])))


def encoded_text(tokenizer: Tokenizer, row: Row) -> str:
    """The text whose tokens were counted: for messages, the prompt. It may run a template."""
    if row.text is not None:
        return well_formed(row.text)
    from explorer.analysis.chat.rows import render_row

    return render_row(tokenizer, row.messages, row.fields).prompt


@dataclass(frozen=True)
class Task:
    tokenizers: tuple[Tokenizer, ...]
    parse_special: bool = True
    add_special: bool = False  # to texts; a chat template writes its own
    by_script: bool = False


class Counted(NamedTuple):
    counts: list[Counts]  # for each vocabulary
    scripts: list[str] | None


class BatchCounter:
    def __init__(self, task: Task) -> None:
        self._task = task
        self._counters = [TokenCounter(each, 1 / len(task.tokenizers)) for each in task.tokenizers]

    def count(self, batch: Sequence[Content]) -> Counted:
        texts = list(map(text_of, batch))
        chats = {n: each for n, each in enumerate(batch) if isinstance(each, Conversation)}
        plain = ["" if n in chats else text for n, text in enumerate(texts)] if chats else texts
        results = []
        for counter in self._counters:
            counts, tokenizer = counter.count(plain, self._task.parse_special), counter.tokenizer
            if self._task.add_special:
                counts.tokens += len(tokenizer.prefix_ids) + len(tokenizer.suffix_ids)
            if chats:
                _count_conversations(counter, chats, counts)
            results.append(counts)
        return Counted(results, scripts_of_rows(texts) if self._task.by_script else None)


def _count_conversations(
    counter: TokenCounter, conversations: dict[int, Conversation], counts: Counts
) -> None:
    from explorer.analysis.chat.process import TemplateStopped
    from explorer.analysis.chat.rows import render_row

    rendered = {}
    for place, conversation in conversations.items():
        try:
            rendered[place] = render_row(counter.tokenizer, *conversation)
        except TemplateStopped:
            raise
        except ExplorerError as error:
            counts.failures[place] = str(error)
    places = np.fromiter(rendered, np.int64)
    whole = counter.count([row.prompt for row in rendered.values()])
    parts = counter.count([text for row in rendered.values() for text in row.texts])
    owners = np.repeat(np.arange(len(places)), [len(row.texts) for row in rendered.values()] or 0)
    own = np.bincount(owners, parts.tokens, len(places))
    counts.tokens[places], counts.unknown[places] = whole.tokens, whole.unknown
    counts.lost[places], counts.template[places] = whole.lost, np.maximum(whole.tokens - own, 0)
    counts.failures |= {int(places[number]): why for number, why in whole.failures.items()}
