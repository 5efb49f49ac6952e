"""Counts whatever rows hold under one vocabulary: texts, conversations, completions and ids."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from explorer.analysis.audit.auditor import Auditor
from explorer.analysis.audit.faults import FaultKind, SequenceFault
from explorer.analysis.stats.conversations import ConversationCounter
from explorer.analysis.stats.counting import TokenCounter
from explorer.analysis.stats.counts import Counts
from explorer.analysis.stats.estimate import estimated
from explorer.analysis.stats.long_runs import LONG_ROW, costly_run
from explorer.analysis.stats.row_notes import NoteKind, RowNote
from explorer.corpus.content import (
    Completion,
    Content,
    Conversation,
    Part,
    Several,
    Tokenized,
    parts_of,
    texts_in,
)
from explorer.engine.arrays import runs_of
from explorer.engine.tokenizer import Tokenizer, well_formed


class ContentCounter:
    def __init__(
        self, tokenizer: Tokenizer, share: float, parse_special: bool, add_special: bool
    ) -> None:
        """`add_special` is for texts. A chat template writes its own, and ids stay as they are."""
        self._tokenizer, self._counter = tokenizer, TokenCounter(tokenizer, share)
        self._parse_special, self._add_special = parse_special, add_special
        self._auditor = Auditor(tokenizer)
        self._chats = ConversationCounter(self._counter, self._auditor)

    def count(self, batch: Sequence[Content]) -> Counts:
        parts = [part for content in batch for part in parts_of(content)]
        counts = self._of_parts(parts)
        if len(parts) > len(batch):
            counts = _by_row(counts, batch)
        for place in np.flatnonzero(counts.tokens >= LONG_ROW).tolist():
            tokens = int(counts.tokens[place] + counts.shorter[place])
            if run := costly_run(self._counter, "\n".join(texts_in(batch[place])), tokens):
                counts.notes[place] = [*counts.notes.get(place, ()), RowNote(NoteKind.RUN, run)]
        return counts

    def _of_parts(self, parts: list[Part]) -> Counts:
        counters: dict[type, Callable[[list[Any]], Counts]] = {
            Conversation: self._conversations,
            Completion: self._completions,
            Tokenized: self._tokenized,
        }
        kinds = dict.fromkeys(map(type, parts))
        if len(kinds) == 1:
            return counters.get(type(parts[0]), self._texts)(parts)
        counts = Counts.zeros(len(parts))
        for kind in kinds:
            places = [place for place, part in enumerate(parts) if type(part) is kind]
            counts.add(self._of_parts([parts[place] for place in places]), places)
        return counts

    def _texts(self, texts: list[str]) -> Counts:
        counts = self._counter.count(list(map(well_formed, texts)), self._parse_special)
        return self._wrapped(counts, texts)

    def _completions(self, rows: list[Completion]) -> Counts:
        texts = [well_formed(row.prompt + row.completion) for row in rows]
        counts, encodings = self._counter.encode(texts, self._parse_special)
        counts = self._wrapped(counts, texts)
        before = len(self._tokenizer.prefix_ids) if self._add_special else 0
        for place, encoding in encodings.items():
            size = len(well_formed(rows[place].prompt).encode())
            start, stop = (
                before + int(encoding.ends.searchsorted(size, "right")),
                counts.tokens[place],
            )
            counts.trained[place] = [(start, int(stop))] if start < stop else []
            counts.notes[place] = [RowNote(NoteKind.ESTIMATED_COMPLETION)]
            if not rows[place].completion:
                counts.faults.setdefault(place, []).append(SequenceFault(FaultKind.NO_ANSWER))
        return counts

    def _wrapped(self, counts: Counts, texts: list[str]) -> Counts:
        """With the start and end tokens, if they are asked for, and the fault of a second BOS."""
        if self._add_special:
            counts.tokens += len(self._tokenizer.prefix_ids) + len(self._tokenizer.suffix_ids)
        if self._parse_special:
            counts.faults = self._auditor.of_texts(texts, self._add_special)
        return counts

    def _conversations(self, rows: list[Conversation]) -> Counts:
        if self._tokenizer.chat.templates:
            return self._chats.count(rows)
        return estimated(self._counter, rows)

    def _tokenized(self, rows: list[Tokenized]) -> Counts:
        """Ids without labels have no trained tokens to count, and are audited as all trained."""
        counts, unknown = Counts.zeros(len(rows)), self._tokenizer.model.unk_id
        for place, row in enumerate(rows):
            ids = np.array(row.ids, np.int64)
            labels = ids if row.labels is None else np.array(row.labels, np.int64)
            counts.tokens[place], counts.unknown[place] = len(ids), (ids == unknown).sum()
            if row.labels and len(labels) == len(ids):
                counts.trained[place] = runs_of(labels >= 0)
            if faults := self._auditor.faults(ids, labels):
                counts.faults[place] = faults
            if self._auditor.starts_inside_a_turn(ids):
                counts.notes[place] = [RowNote(NoteKind.BLOCK)]
            elif (labels[1:] < 0).any() and not self._auditor.finds_turns(ids):
                counts.notes[place] = [RowNote(NoteKind.NO_TURNS)]
        return counts


def _by_row(parts: Counts, batch: Sequence[Content]) -> Counts:
    """A row's parts follow one another, unless they are a pair."""
    owners: list[int] = []
    counts, lengths = Counts.zeros(len(batch)), parts.tokens.tolist()
    for place, content in enumerate(batch):
        own = range(len(owners), len(owners) + len(parts_of(content)))
        owners += [place] * len(own)
        if isinstance(content, Several) and content.is_pair:
            counts.shorter[place] = min(lengths[number] for number in own)
            continue
        before = 0
        for number in own:
            if number in parts.trained:
                parts.trained[number] = [(a + before, b + before) for a, b in parts.trained[number]]
            before += lengths[number]
    counts.add(parts, owners)
    counts.tokens -= counts.shorter
    return counts
