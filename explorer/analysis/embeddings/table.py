"""A vocabulary's embedding table, with what was measured on it."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from explorer.analysis.embeddings import untrained
from explorer.analysis.embeddings.tensor import Floats, StoredRows, Tensor
from explorer.engine.arrays import Ints, Mask
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind, Vocabulary
from explorer.errors import ExplorerError, FileError
from explorer.progress import blocks, report
from explorer.translation import _

_PADDING = 1024  # spare rows that any table may have; a large one may have a tenth more


class Neighbour(NamedTuple):
    id: int
    similarity: float  # the cosine of the two rows, once the mean row is taken from both


@dataclass(frozen=True, eq=False)
class EmbeddingTable:
    """The masks and `distances` have an entry for each id of the vocabulary."""

    tokenizer: Tokenizer
    rows: StoredRows
    has_row: Mask  # false too for an id that has no token
    distances: Floats  # see `untrained`; infinite where there is no row
    untrained: Mask
    _mean: Floats
    _centred_lengths: Floats

    @classmethod
    def read(
        cls, tokenizer: Tokenizer, folder: Path, may_be_short: bool = False
    ) -> "EmbeddingTable":
        """With `may_be_short`, too few rows are no error, so that a check can name the tokens."""
        vocabulary = tokenizer.vocabulary
        report(_("Reading the embedding table"))
        rows = StoredRows(folder, len(vocabulary))
        if not (may_be_short and len(rows) < len(vocabulary)):
            check_fit(str(folder), rows.tensor, vocabulary)
        with np.errstate(invalid="ignore", over="ignore"):
            total = sum(block.sum(axis=0).astype(np.float64) for block in rows.blocks())
            mean = np.asarray(total / len(rows), np.float32)
            from_mean = np.sqrt(rows.squared_distances(mean))
        if not np.isfinite(from_mean).all():
            cause = _("The embedding table holds NaN or infinite values")
            raise FileError(rows.path, cause, _("Open an earlier checkpoint."))
        has_row = np.array([each is not None for each in vocabulary.spellings])
        has_row[len(rows) :] = False
        distances = np.full(len(vocabulary), np.inf, np.float32)
        distances[has_row] = untrained.distances(rows, mean, from_mean)[np.flatnonzero(has_row)]
        lengths = np.maximum(from_mean, untrained.TINY)
        return cls(tokenizer, rows, has_row, distances, distances < untrained.LIMIT, mean, lengths)

    def untrained_ids(self) -> Ints:
        """The clearest cases first."""
        return np.argsort(self.distances, kind="stable")[: self.untrained.sum()]

    def is_untrained(self, ids: Ints) -> Mask:
        """False for an id beyond the vocabulary, as a pasted one may be."""
        return self.untrained.take(ids, mode="clip") & (ids >= 0) & (ids < len(self.untrained))

    @cached_property
    def untrained_set(self) -> frozenset[int]:
        """For asking about one id."""
        return frozenset(self.untrained_ids().tolist())

    def nearest(self, token_id: int, count: int, among: Ints | None = None) -> list[Neighbour]:
        """The other tokens whose rows are most like this one's, the most alike first."""
        if not (0 <= token_id < len(self.has_row) and self.has_row[token_id]):
            raise ExplorerError(
                _("Token {id} has no row in the embedding table.").format(id=token_id)
            )
        lengths = self._centred_lengths
        direction = (self.rows.take([token_id])[0] - self._mean) / lengths[token_id]
        cosines = np.clip((self.rows.dot(direction) - self._mean @ direction) / lengths, -1, 1)
        others = np.flatnonzero(self.has_row) if among is None else among[self.has_row[among]]
        others = others[others != token_id]
        best = others[np.argsort(-cosines[others], kind="stable")[:count]]
        return list(map(Neighbour, best.tolist(), cosines[best].tolist()))

    def copies(self) -> list[list[int]]:
        """Each group of tokens whose rows are the same, bit for bit."""
        stored, ids = self.rows.mapped(), np.flatnonzero(self.has_row).tolist()
        groups = defaultdict(list)
        for part in blocks(len(ids), 256):
            for token_id in ids[part]:
                groups[hash(stored[token_id].tobytes())].append(token_id)
        return [group for group in groups.values() if len(group) > 1]


def check_fit(place: str, tensor: Tensor, vocabulary: Vocabulary) -> None:
    """Refuses another vocabulary's table. Spare rows, and added tokens with none, are common."""
    size = len(vocabulary)
    is_short = (vocabulary.kinds[tensor.rows :] == Kind.NORMAL).any()
    if is_short or tensor.rows > size + max(size // 10, _PADDING):
        cause = _("{tensor} has {rows:,} rows, which does not fit a vocabulary of {size:,} tokens")
        raise FileError(
            place,
            cause.format(tensor=tensor.name, rows=tensor.rows, size=size),
            _("Check that the tokenizer and the weights belong to the same model."),
        )
