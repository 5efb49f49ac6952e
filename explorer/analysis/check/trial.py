"""Encodes and decodes texts, and records what goes wrong and which tokens occur."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from functools import cache

import numpy as np

from explorer.analysis.check.finding import MOST_EXAMPLES
from explorer.engine.encoding import Encoding
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError
from explorer.progress import checkpoint

_BATCH = 100_000  # characters
_KEPT = 12  # texts for each fault, from which the examples are cut
_SHORT = 32  # characters
_LINE_START = re.compile(r"\S\n(?=\w)")


class Fault(Enum):
    CHANGED = auto()  # by the normalizer or the pre-tokenizer
    GARBLED = auto()  # by the decoder
    UNKNOWN = auto()
    DROPPED = auto()  # by a model that has neither a token for it nor an unknown token
    REFUSED = auto()  # encoding raises an error


class Trial:
    def __init__(self, tokenizer: Tokenizer) -> None:
        self.tokenizer = tokenizer
        self.rows = 0
        self.faulty: Counter[Fault] = Counter()  # rows
        self.unsound = self._last_unsound = 0  # rows with any fault, and the latest of them
        self.uses = np.zeros(len(tokenizer.vocabulary), np.int64)  # by id
        self._kept: dict[Fault, list[str]] = {fault: [] for fault in Fault}
        self._last_row: dict[Fault, int] = {}
        self._bytes_of = cache(tokenizer.vocabulary.bytes_of)
        self._is_dropped = cache(lambda symbol: not tokenizer.model.tokenize_word(symbol))

    def add(self, texts: Iterable[str]) -> None:
        """Each text is a row, and must be `well_formed`."""
        batch: list[tuple[int, str]] = []
        size = 0
        for text in texts:
            self.rows += 1
            for part in _parts(text):
                batch.append((self.rows, part))
                size += len(part)
                if size >= _BATCH:
                    self._add_batch(batch)
                    batch, size = [], 0
        self._add_batch(batch)

    def faults_of(self, text: str) -> set[Fault]:
        return self._judged([text])[0][1]

    def examples(self, fault: Fault) -> list[str]:
        """Short texts with this fault, cut from the first that had it."""
        length = _SHORT if fault in (Fault.CHANGED, Fault.GARBLED) else 1
        found: dict[str, None] = {}
        for text in self._kept[fault]:
            if len(found) < MOST_EXAMPLES:
                found[self._shrunk(text, fault, length)] = None
        return list(found)

    def _add_batch(self, batch: list[tuple[int, str]]) -> None:
        judged = self._judged([text for row, text in batch]) if batch else []
        for (row, text), (_encoding, faults) in zip(batch, judged, strict=True):
            if faults and row != self._last_unsound:
                self.unsound, self._last_unsound = self.unsound + 1, row
            for fault in faults:
                self.faulty[fault] += self._last_row.get(fault) != row
                self._last_row[fault] = row
                if len(self._kept[fault]) < _KEPT:
                    self._kept[fault].append(text)
        if ids := [encoding.id_array for encoding, _faults in judged]:
            self.uses += np.bincount(np.concatenate(ids), minlength=len(self.uses))

    def _judged(self, texts: Sequence[str]) -> list[tuple[Encoding, set[Fault]]]:
        """Halves the batch until each text that is refused stands alone."""
        checkpoint()
        try:
            encodings = self.tokenizer.encode_batch(texts, parse_special=False)
        except ExplorerError:
            if half := len(texts) // 2:
                return self._judged(texts[:half]) + self._judged(texts[half:])
            return [(Encoding.inserted([], 0), {Fault.REFUSED})]
        faults = list(map(self._faults, texts, encodings))
        if self._drops([text for text, found in zip(texts, faults, strict=True) if found]):
            for text, found in zip(texts, faults, strict=True):
                if found and self._drops([text]):
                    found.discard(Fault.CHANGED)
                    found.add(Fault.DROPPED)
        return list(zip(encodings, faults, strict=True))

    def _faults(self, text: str, encoding: Encoding) -> set[Fault]:
        known = self.tokenizer.vocabulary.kinds[encoding.id_array] != Kind.UNKNOWN
        ids = encoding.id_array[known].tolist()
        decoded = self.tokenizer.decode(ids)
        if known.all() and decoded == text:
            return set()
        faults = set() if known.all() else {Fault.UNKNOWN}
        return (
            faults | {Fault.GARBLED} if self._garbled(ids, decoded) else faults or {Fault.CHANGED}
        )

    def _garbled(self, ids: list[int], decoded: str) -> bool:
        """Whether the decoder gives other text than the tokens stand for."""
        vocabulary, model = self.tokenizer.vocabulary, self.tokenizer.model
        meant = b"".join(map(self._bytes_of, ids)).decode(errors="replace")
        meant, decoded = meant.replace("\ufffd", ""), decoded.replace("\ufffd", "")
        holds_spaces = vocabulary.byte_level or vocabulary.space_mark
        if holds_spaces and not (model.end_of_word_suffix or model.continuing_subword_prefix):
            return _words(meant) != _words(decoded)
        return "".join(meant.split()) != "".join(decoded.split())  # The decoder must guess them.

    def _drops(self, texts: Sequence[str]) -> bool:
        if not texts or self.tokenizer.model.unk_id is not None:
            return False
        symbols = set(self.tokenizer.stages(texts, parse_special=False).pre_tokens.text)
        return any(map(self._is_dropped, symbols))

    def _shrunk(self, text: str, fault: Fault, length: int) -> str:
        while len(text) > length:
            half, quarter = len(text) // 2, len(text) // 4
            parts = [text[:half], text[half:], text[quarter : quarter + half]]
            # A space at the edge of a part can be a fault that the whole text does not have.
            parts = [part.strip() for part in parts] + parts
            shorter = next((part for part in parts if fault in self.faults_of(part)), None)
            if shorter is None:
                break
            text = shorter
        return text


def _words(text: str) -> list[str]:
    """Decoders differ in the spaces that they take back at the start and after added tokens."""
    return list(filter(None, text.split(" ")))


def _parts(text: str) -> Iterator[str]:
    """A long text in parts. Each ends before a line that starts with a letter, if there is one."""
    start = 0
    while len(text) - start > _BATCH:
        line = _LINE_START.search(text, start + _BATCH // 2, start + _BATCH)
        stop = line.end() if line else start + _BATCH
        yield text[start:stop]
        start = stop
    yield text[start:]
