"""Every token of a tokenizer, by id: its spelling, its bytes and its kind."""

from collections.abc import Sequence
from enum import IntEnum

import numpy as np

from explorer.engine.arrays import Ints
from explorer.engine.bytemap import BYTE_OF_SPELLING, from_g_form
from explorer.engine.models.model import Model
from explorer.engine.stages.added_tokens import AddedToken


class Kind(IntEnum):
    NORMAL = 0
    BYTE = 1  # byte fallback: <0xE4>
    UNKNOWN = 2
    SPECIAL = 3
    ADDED = 4  # cut out of the text like a special token, but always
    UNUSED = 5  # never emitted; also the kind of an id that has no token


class Vocabulary:
    def __init__(
        self, model: Model, added: Sequence[AddedToken], *, byte_level: bool, space_mark: str
    ) -> None:
        self.byte_level, self.space_mark = byte_level, space_mark
        self._model, self._added_ids = model, {token.content: token.id for token in added}
        ids, listed = model.entries()
        spellings = np.full(max([*ids, *self._added_ids.values()], default=-1) + 1, None)
        spellings[ids] = np.fromiter(listed, object, len(listed))
        self.kinds = np.where(spellings.astype(np.bool_), Kind.NORMAL, Kind.UNUSED).astype(np.uint8)
        self.kinds[list(model.unused)] = Kind.UNUSED
        if model.byte_fallback:
            self.kinds[[model.ids[byte] for byte in BYTE_OF_SPELLING if byte in model.ids]] = (
                Kind.BYTE
            )
        for token in reversed(added):  # an id with two names shows the first
            spellings[token.id] = token.content
            self.kinds[token.id] = Kind.SPECIAL if token.special else Kind.ADDED
        if model.unk_id is not None:
            self.kinds[model.unk_id] = Kind.UNKNOWN
        self.spellings: list[str | None] = spellings.tolist()

    def __len__(self) -> int:
        """The highest id plus one. Some vocabularies leave ids out."""
        return len(self.spellings)

    def __contains__(self, token_id: int) -> bool:
        return 0 <= token_id < len(self.spellings) and self.spellings[token_id] is not None

    def spelling(self, token_id: int) -> str:
        """As the vocabulary's own file writes it: Ġthe, ▁the, ##ing, <0xE4>."""
        return self.spellings[token_id] or ""

    def kind(self, token_id: int) -> Kind:
        return Kind(self.kinds[token_id])

    def kinds_of(self, ids: Ints) -> Ints:
        """An id beyond the vocabulary, as pasted ones may be, is of the kind UNKNOWN."""
        beyond = (ids < 0) | (ids >= len(self.kinds))
        return np.where(beyond, np.uint8(Kind.UNKNOWN), self.kinds.take(ids, mode="clip"))

    def id_of(self, spelling: str) -> int | None:
        return self._added_ids.get(spelling, self._model.ids.get(spelling))

    def bytes_of(self, token_id: int) -> bytes:
        """The bytes of normalized text that the token stands for."""
        spelling, kind = self.spelling(token_id), self.kinds.item(token_id)
        if kind == Kind.BYTE:
            return bytes([BYTE_OF_SPELLING[spelling]])
        if kind in (Kind.NORMAL, Kind.UNUSED):
            spelling = spelling.removeprefix(self._model.continuing_subword_prefix) or spelling
            spelling = spelling.removesuffix(self._model.end_of_word_suffix) or spelling
            if self.byte_level and (data := from_g_form(spelling)) is not None:
                return data
        if self.space_mark and kind not in (Kind.SPECIAL, Kind.UNKNOWN):
            spelling = spelling.replace(self.space_mark, " ")
        return spelling.encode(errors="replace")
