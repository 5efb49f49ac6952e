"""The tokenizer's keys in a GGUF file's metadata, with llama.cpp's defaults."""

from typing import Any

from explorer.errors import ExplorerError
from explorer.formats.files import Fields
from explorer.formats.piece_list import PieceList
from explorer.translation import _

_ROLE_KEYS = {"unk": "unknown", "sep": "seperator", "pad": "padding"}  # sic
# By tokenizer model, the ids of the roles that the file does not name.
_DEFAULT_IDS = {
    "llama": {"unk": 0, "bos": 1, "eos": 2},
    "bert": {"pad": 0, "unk": 100, "bos": 101, "sep": 102, "mask": 103},
    "t5": {"pad": 0, "eos": 1, "unk": 2},
}


class GgufVocabulary:
    def __init__(self, metadata: dict[str, Any]) -> None:
        keys = {
            key.removeprefix("tokenizer.ggml."): value
            for key, value in metadata.items()
            if key.startswith("tokenizer.")
        }
        if "model" not in keys or "tokens" not in keys:
            raise ExplorerError(
                _("It holds no vocabulary (in a split model, only the first part does)")
            )
        self.keys = Fields(keys, _("the tokenizer metadata"))
        self.model, self.pre = self.keys.get("model", str), self.keys.get("pre", str, "")
        self.name = str(metadata.get("general.name", ""))
        self.architecture = str(metadata.get("general.architecture", ""))
        texts = self.array("tokens", str)
        pieces, count = [text or f"[EMPTY_{n}]" for n, text in enumerate(texts)], len(texts)
        scores = list(map(float, self.array("scores", float, int)[:count])) or [0.0] * count
        self.listed = PieceList(
            pieces, scores, self.array("token_type", int)[:count] or [1] * count
        )
        self.ids = {piece: id_ for id_, piece in enumerate(pieces)}

    def array(self, key: str, *kinds: type) -> list[Any]:
        values = self.keys.get(key, list, [])
        if values and not isinstance(values[0], kinds):
            raise ExplorerError(_("“{key}” in its metadata has the wrong type").format(key=key))
        return values

    def id_of(self, role: str, default: int = -1) -> int | None:
        """The token with a role such as "bos". An id beyond the vocabulary counts as not given."""
        given = self.keys.get(f"{_ROLE_KEYS.get(role, role)}_token_id", int, -1)
        default = _DEFAULT_IDS.get(self.model, {}).get(role, default)
        return next((id_ for id_ in (given, default) if 0 <= id_ < len(self.listed.pieces)), None)

    def text_of(self, role: str) -> str | None:
        return None if (id_ := self.id_of(role)) is None else self.listed.pieces[id_]

    def adds(self, role: str, by_default: bool) -> bool:
        return self.keys.get(f"add_{role}_token", bool, by_default)

    def wrapping(self, role: str, wanted: bool, default_id: int = -1) -> tuple[int, ...]:
        """The ids to put on one side of a text."""
        id_ = self.id_of(role, default_id)
        return (id_,) if wanted and id_ is not None else ()
