"""What the checks are given: a vocabulary, tried on the probes and on the user's data."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from explorer.analysis.chat.ending import TurnEnd, known_stops, turn_end
from explorer.analysis.check.trial import Trial
from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.stats.batches import text_of
from explorer.analysis.vocabulary.index import PARTIAL, RARE, UNREACHABLE, UNUSED, Index
from explorer.corpus.content import Conversation, parts_of
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import RowStream
from explorer.engine.arrays import Mask
from explorer.engine.deployment import Stops
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import blocks, report
from explorer.translation import _

RARELY = 4  # uses, at most
PROBES = (
    "Hello, World!",
    "Café naïve Straße",
    "two  spaces",
    " leading space",
    "trailing space ",
    "line one\nline two",
    "a\tb\r\nc",
    "cafe\u0301",
    "ﬁve ＡＢＣ ½ x²",
    "don't , isn't . a ' b",
    "unbelievably retokenized",
    "f(x) = {a[0]: b_c} <= ~1 | 2^3",
    '"#$%&*+-/;>?@\\`',
    "the quick brown fox jumps over",
    "THE LAZY DOG, QUICK BROWN FOX",
    "JUMPS VERY FAR 0123456789",
    "a lazy dog",
    "你好，世界",
    "こんにちは、カタカナ",
    "안녕하세요",
    "नमस्ते दुनिया",
    "مرحبا بالعالم",
    "Привет, мир",
    "Γειά σου κόσμε",
    "שלום עולם",
    "สวัสดีชาวโลก",
    "வணக்கம்",
    "ሰላም",
    "Tiếng Việt",
    "🙂 👩\u200d💻",
    "“quoted” — €5",
    "no\u00a0break",
    "𠮷 𓀀",
)


@dataclass(frozen=True, eq=False)
class Subject:
    index: Index
    probes: Trial
    data: Trial | None
    notes: list[str]  # what was read, guessed and skipped; a check may add to them
    data_set: DataSet | None = None  # for a check that reads the rows itself
    limit: int | None = None  # the tokens that training keeps of a row
    weights: EmbeddingTable | None = None  # the model's, if it is to be checked

    @classmethod
    def of(
        cls,
        index: Index,
        data_set: DataSet | None,
        limit: int | None,
        weights: EmbeddingTable | None,
    ) -> "Subject":
        probes, data, notes = Trial(index.tokenizer), None, []
        probes.add(PROBES)
        if data_set:
            # Text files are read whole, or every token with a line end would seem unused.
            stream = RowStream(replace(data_set, text_rows="files"))
            data, own_notes = Trial(index.tokenizer), dict[str, None]()
            data.add(_texts(stream, index.tokenizer, own_notes))
            notes = [*stream.notes(), *own_notes]
        return cls(index, probes, data, notes, data_set, limit, weights)

    @property
    def tokenizer(self) -> Tokenizer:
        return self.index.tokenizer

    @property
    def stops(self) -> Stops | None:
        return known_stops(self.tokenizer)

    @cached_property
    def turn_end(self) -> TurnEnd | None:
        return turn_end(self.tokenizer)

    @cached_property
    def unreachable(self) -> Mask:
        """The index's, without those that a rank file still gives for a whole pre-token."""
        index = self.index
        marked = index.kinds[UNREACHABLE].copy()
        ids = np.flatnonzero(marked & ~index.kinds[PARTIAL]).tolist()
        for block in blocks(len(ids), 2_000):
            with suppress(ExplorerError):
                encodings = self.tokenizer.encode_batch([index.texts[id_] for id_ in ids[block]])
                for id_, encoding in zip(ids[block], encodings, strict=True):
                    marked[id_] = id_ not in encoding.ids
        return marked

    @cached_property
    def usage(self) -> dict[str, Mask]:
        """The tokens that the data never or rarely uses, of those that plain text can give."""
        if self.data is None:
            return {}
        index, uses = self.index, self.data.uses
        usable = index.present & ~index.kinds["special"] & ~self.unreachable
        return {UNUSED: usable & (uses == 0), RARE: usable & np.isin(uses, range(1, RARELY + 1))}


def _texts(stream: RowStream, tokenizer: Tokenizer, notes: dict[str, None]) -> Iterator[str]:
    title = _("Checking the data")
    stream.choose_columns()
    stream.takes_ids = True
    for row in stream:
        report(title, stream.done, stream.total)
        if Conversation in map(type, parts_of(row.content)):
            notes[_("The vocabulary is tried on the messages' texts, without the template.")] = None
        yield text_of(row.content, tokenizer)
