"""Cuts the rows into batches, and says what a worker does with one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from explorer.analysis.stats.contents import ContentCounter
from explorer.analysis.stats.counts import Counts
from explorer.analysis.stats.scripts import scripts_of_rows
from explorer.corpus.content import Content, Tokenized, texts_in
from explorer.corpus.rows import Row
from explorer.corpus.values import size_of
from explorer.engine.tokenizer import Tokenizer, well_formed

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


def text_of(content: Content, tokenizer: Tokenizer | None = None) -> str:
    """A text as it is, or the texts of the messages, with no template. `tokenizer` decodes ids."""
    if isinstance(content, str):
        return well_formed(content)
    if isinstance(content, Tokenized) and tokenizer:
        return tokenizer.decode(id_ for id_ in content.ids if id_ in tokenizer.vocabulary)
    return well_formed("\n".join(texts_in(content)))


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
        self._task, share = task, 1 / len(task.tokenizers)
        self._counters = [
            ContentCounter(each, share, task.parse_special, task.add_special)
            for each in task.tokenizers
        ]

    def count(self, batch: Sequence[Content]) -> Counted:
        counts = [counter.count(batch) for counter in self._counters]
        if not self._task.by_script:
            return Counted(counts, None)
        first = self._task.tokenizers[0]
        return Counted(counts, scripts_of_rows([text_of(content, first) for content in batch]))
