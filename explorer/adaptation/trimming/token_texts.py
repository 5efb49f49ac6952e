"""Which tokens a text can use, judging by the characters that it may hold."""

from collections.abc import Collection, Sequence
from itertools import groupby

import numpy as np

from explorer.engine.arrays import Mask
from explorer.engine.segments import Segments
from explorer.engine.stages.normalizers import ByteMap
from explorer.engine.stages.stage import apply_all
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks
from explorer.training.scripts import SHARED, characters_in, pieces_in, pieces_of


class TokenTexts:
    """Each token's characters, by id. A byte-level token may hold parts of characters too."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer, known = tokenizer, tokenizer.vocabulary
        split = pieces_in if known.byte_level else bytes.decode
        self.texts: list[Sequence[str]] = []
        for block in blocks(len(known), 5_000):
            normal = enumerate((known.kinds[block] == Kind.NORMAL).tolist(), block.start)
            self.texts += (split(known.bytes_of(id)) if is_text else "" for id, is_text in normal)

    def made_of(self, characters: Collection[str]) -> Mask:
        allowed = self._with_parts(characters)
        return np.array([bool(text) and allowed.issuperset(text) for text in self.texts])

    def in_scripts(self, scripts: Sequence[str]) -> Mask:
        """The tokens of text in these scripts, with the digits, signs and marks that all share.

        A normalizer can take a character out of its script, as NFKC makes a Greek μ of the sign µ.
        So a token may also hold what one such character becomes.
        """
        own = frozenset[str]().union(*map(characters_in, (*scripts, *SHARED)))
        images = "\0".join(text for text in self._normalized(own) if not own.issuperset(text))
        foreign, usable = set(images) - own, self.made_of(own)
        for id in np.flatnonzero(self.made_of(own | foreign) & ~usable).tolist():
            runs = groupby(self.texts[id], foreign.__contains__)
            usable[id] = all("".join(run) in images for is_foreign, run in runs if is_foreign)
        return usable

    def _with_parts(self, characters: Collection[str]) -> set[str]:
        return pieces_of(characters) if self._tokenizer.vocabulary.byte_level else set(characters)

    def _normalized(self, characters: Collection[str]) -> list[str]:
        stages = tuple(s for s in self._tokenizer.normalizers if not isinstance(s, ByteMap))
        return apply_all(stages, Segments.of(list(characters))).by_stretch(len(characters))
