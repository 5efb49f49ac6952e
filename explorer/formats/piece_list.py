"""A list of pieces with scores and types, as SentencePiece models and GGUF files hold it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from explorer.engine.models.running_unigram import RunningUnigram
from explorer.errors import ExplorerError
from explorer.formats.files import check_ids
from explorer.translation import _


class Type(IntEnum):
    NORMAL = 1
    UNKNOWN = 2
    CONTROL = 3
    USER_DEFINED = 4
    UNUSED = 5
    BYTE = 6


@dataclass(frozen=True)
class PieceList:
    pieces: Sequence[str]
    scores: Sequence[float]
    types: Sequence[int]

    def __post_init__(self) -> None:
        check_ids([len(self.pieces)], _("The file"))
        if not 0 < len(self.pieces) == len(self.scores) == len(self.types):
            raise ExplorerError(_("It has no tokens, or not one score and one type for each"))
        if not all(map(math.isfinite, self.scores)):
            raise ExplorerError(_("A token's score is not a number"))

    def ids_of(self, *types: Type) -> list[int]:
        wanted = set(types)
        return [id_ for id_, kind in enumerate(self.types) if kind in wanted]

    def texts_of(self, *types: Type) -> list[str]:
        return [self.pieces[id_] for id_ in self.ids_of(*types)]

    def unigram(
        self, unk_id: int | None, *, byte_fallback: bool = False, float64: bool = False
    ) -> RunningUnigram:
        return RunningUnigram(
            self.pieces,
            self.scores,
            unk_id,
            byte_fallback,
            normal=self.ids_of(Type.NORMAL),
            user_defined=self.ids_of(Type.USER_DEFINED),
            unused=frozenset(self.ids_of(Type.UNUSED)),
            float64=float64,
        )
