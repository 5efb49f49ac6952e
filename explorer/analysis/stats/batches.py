"""Cuts the rows into batches, and says what a worker does with one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.analysis.stats.counting import Counts, TokenCounter
from explorer.analysis.stats.scripts import scripts_of_rows
from explorer.corpus.meaning import Content, Conversation, texts_in
from explorer.corpus.rows import Row
from explorer.corpus.values import size_of
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError

_FIRST_BATCH, _BATCH = 64_000, 512_000  # bytes; batches double, so the first comes soon
_ROW_BYTES = 25  # what a row counts for beyond its values, which bounds the rows of a batch


def in_batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    """Bounded by all that the rows hold, such as a picture inside a message."""
    batch: list[Row] = []
    size, most = 0, _FIRST_BATCH
    for row in rows:
        batch.append(row)
        size += _ROW_BYTES + size_of(row.content) + (size_of(row.fields) if row.fields else 0)
        if size >= most:
            yield batch
            batch, size, most = [], 0, min(2 * most, _BATCH)
    if batch:
        yield batch


def text_of(content: Content) -> str:
    """A text as it is, or the texts of the messages, with no template."""
    return well_formed(content if isinstance(content, str) else "\n".join(texts_in(content)))


def encoded_text(tokenizer: Tokenizer, row: Row) -> str:
    """The text whose tokens were counted: for messages, the prompt. It may run a template."""
    if isinstance(row.content, str):
        return well_formed(row.content)
    from explorer.analysis.chat.rows import render_row

    return render_row(tokenizer, row.content).prompt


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
            rendered[place] = render_row(counter.tokenizer, conversation)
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
