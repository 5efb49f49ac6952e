"""The vocabulary in a GGUF file, as llama.cpp tokenizes with it."""

import unicodedata
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from explorer.engine import unicode
from explorer.engine.models.bpe import BPE
from explorer.engine.models.scored_bpe import ScoredBPE
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.segments import Segments
from explorer.engine.stages import decoders, normalizers
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.charsmap import Charsmap, SentencePieceNormalizer
from explorer.engine.stages.dialects import LLAMA_CPP
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import (
    Behavior,
    ByteLevel,
    Split,
    WhitespaceSplit,
    split_at,
)
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.engine.tokenizer import ChatFormat, Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.files import Fields, unsupported
from explorer.formats.gguf_metadata import read_metadata
from explorer.formats.gguf_splits import SPLITS
from explorer.formats.piece_list import PieceList, Type
from explorer.formats.words import with_word_boundaries


def read(path: Path) -> Tokenizer:
    metadata = read_metadata(path)
    keys = {
        k.removeprefix("tokenizer.ggml."): v
        for k, v in metadata.items()
        if k.startswith("tokenizer.")
    }
    if "model" not in keys or "tokens" not in keys:
        raise ExplorerError("It holds no vocabulary (in a split model, only the first part does)")
    file = _File(Fields(keys, "the tokenizer metadata"))
    builders = {"llama": _scored_bpe, "gpt2": _byte_level, "bert": _wordpiece, "t5": _unigram}
    if (kind := file.keys.get("model", str)) not in builders:
        raise unsupported(f"The GGUF tokenizer model “{kind}”")
    name = str(metadata.get("general.name", ""))
    return replace(
        builders[kind](file),
        added_tokens=file.added_tokens(name.lower()),
        longest_added_first=True,
        chat=file.chat_format(),
    )


class _File:
    def __init__(self, keys: Fields) -> None:
        self.keys = keys
        pieces = self.array("tokens", str, [])
        scores = self.array("scores", float, [0.0] * len(pieces))
        self.listed = PieceList(pieces, scores, self.array("token_type", int, [1] * len(pieces)))
        self.ids = {piece: id_ for id_, piece in enumerate(pieces)}

    def array(self, key: str, kind: type, default: list[Any]) -> list[Any]:
        values = self.keys.get(key, list, default)
        if values and not isinstance(values[0], kind):
            raise ExplorerError(f"“{key}” in its metadata has the wrong type")
        return values

    def id_of(self, role: str, default: int = -1) -> int | None:
        id_ = self.keys.get(f"{role}_token_id", int, default)
        return id_ if 0 <= id_ < len(self.listed.pieces) else None

    def text_of(self, role: str, default: int = -1) -> str | None:
        return None if (id_ := self.id_of(role, default)) is None else self.listed.pieces[id_]

    def wrapping(self, role: str, default_id: int, by_default: bool) -> tuple[int, ...]:
        id_ = self.id_of(role, default_id)
        return (
            (id_,)
            if id_ is not None and self.keys.get(f"add_{role}_token", bool, by_default)
            else ()
        )

    def added_tokens(self, model_name: str) -> tuple[AddedToken, ...]:
        phi3 = "phi-3" in model_name or "phi3" in model_name
        pieces, types = self.listed.pieces, self.listed.types
        return tuple(
            AddedToken(
                pieces[id_],
                id_,
                special=types[id_] != Type.USER_DEFINED,
                rstrip=phi3 and pieces[id_] not in ("<unk>", "<s>", "<|endoftext|>"),
            )
            for id_ in self.listed.ids_of(Type.CONTROL, Type.UNKNOWN, Type.USER_DEFINED)
            if pieces[id_]
        )

    def chat_format(self) -> ChatFormat:
        prefix = "tokenizer.chat_template"
        templates = {
            key.removeprefix(prefix).removeprefix(".") or "default": value
            for key, value in self.keys.values.items()
            if key.startswith(prefix) and isinstance(value, str)
        }
        roles = {"bos": "bos", "eos": "eos", "unk": "unknown", "pad": "padding"}
        texts = {f"{name}_token": self.text_of(role) for name, role in roles.items()}
        return ChatFormat(templates, {name: text for name, text in texts.items() if text})


def _sentencepiece_decoder(file: _File, prefixed: bool) -> tuple[decoders.Decoder]:
    control = frozenset(file.listed.texts_of(Type.CONTROL, Type.UNKNOWN, Type.USER_DEFINED))
    return (decoders.SentencePiece(control, drops_one_space=prefixed),)


def _scored_bpe(file: _File) -> Tokenizer:
    listed, prefixed = file.listed, file.keys.get("add_space_prefix", bool, True)
    mergeable = [id_ for id_, piece in enumerate(listed.pieces) if piece]
    model = ScoredBPE.from_scores(
        listed.pieces,
        listed.scores,
        mergeable,
        unk_token=file.text_of("unknown", 0),
        byte_fallback=True,
    )
    tokenizer = Tokenizer(
        model,
        normalizers=(SentencePieceNormalizer(Charsmap(b""), (), prefixed, False),),
        prefix_ids=file.wrapping("bos", 1, True),
        suffix_ids=file.wrapping("eos", 2, False),
        decoders=_sentencepiece_decoder(file, prefixed),
    )
    return with_word_boundaries(tokenizer)


def _byte_level(file: _File) -> Tokenizer:
    name = file.keys.get("pre", str, "")
    if (splits := SPLITS.get(name or "default")) is None:
        raise unsupported(f"The GGUF pre-tokenizer “{name}”")
    lines = dict.fromkeys(
        file.array("merges", str, [])
    )  # here the first of two equal merges counts
    pairs = [(line[:at], line[at + 1 :]) for line in lines if (at := line.find(" ", 1)) > 0]
    stages = [Split(Pattern(source, LLAMA_CPP, trusted=True)) for source in splits.patterns]
    note = (
        "The file names no pre-tokenizer. llama.cpp's default is used; it may not be the model's."
    )
    return Tokenizer(
        BPE.from_merges(file.ids, pairs, ignore_merges=splits.ignore_merges),
        pre_tokenizers=(*stages, ByteLevel(use_regex=False)),
        prefix_ids=file.wrapping("bos", 11, splits.adds_bos),
        suffix_ids=file.wrapping("eos", 11, False),
        decoders=(
            decoders.ByteLevel(frozenset(file.listed.texts_of(Type.CONTROL, Type.USER_DEFINED))),
        ),
        notes=() if name else (note,),
    )


def _unigram(file: _File) -> Tokenizer:
    blob = bytes(byte & 0xFF for byte in file.array("precompiled_charsmap", int, []))
    prefixed = file.keys.get("add_space_prefix", bool, False)
    tidy = file.keys.get("remove_extra_whitespaces", bool, False)
    tokenizer = Tokenizer(
        file.listed.unigram(file.id_of("unknown", 2), float64=True),
        normalizers=(SentencePieceNormalizer(Charsmap(blob), (), prefixed, tidy),),
        prefix_ids=file.wrapping("bos", -1, False),
        suffix_ids=file.wrapping("eos", 1, True),
        decoders=_sentencepiece_decoder(file, prefixed),
    )
    return with_word_boundaries(tokenizer)


def _wordpiece(file: _File) -> Tokenizer:
    first, last = file.id_of("bos", 101), file.id_of("seperator", 102)  # sic
    return Tokenizer(
        WordPiece(file.ids, file.text_of("unknown", 100), "", 2**31),
        normalizers=(_BertLetters(),),
        pre_tokenizers=(_BertWords(),),
        prefix_ids=() if first is None else (first,),
        suffix_ids=() if last is None else (last,),
        decoders=(decoders.Metaspace(),),
    )


@dataclass(frozen=True)
class _BertLetters(Stage):
    def apply(self, pieces: Segments) -> Segments:
        assigned = ~unicode.in_category("Cn", LLAMA_CPP.unicode)
        pieces = pieces.map_chars(
            lambda c: unicodedata.normalize("NFD", c)[0], assigned[pieces.codes]
        )
        control = unicode.in_category(("Cc", "Cf", "Co"), LLAMA_CPP.unicode) & ~unicode.char_set(
            "space"
        )
        pieces = pieces.without(control[pieces.codes] | (pieces.codes == 0xFFFD))
        lower = unicode.lowercase()
        return pieces.map_chars(lambda c: lower.get(c, c), assigned[pieces.codes])

    def describe(self) -> str:
        return "keep each character's base letter, delete control characters, lowercase"


@dataclass(frozen=True)
class _BertWords(Stage):
    def apply(self, pieces: Segments) -> Segments:
        pieces = WhitespaceSplit().apply(pieces)
        codes, version = pieces.codes, LLAMA_CPP.unicode
        alone = unicode.in_category("P", version)[codes] | normalizers.is_han(codes)
        alone |= unicode.in_category("S", version)[codes] & (codes < 0x7F)
        return normalizers.Prepend(SPACE_MARK).apply(split_at(pieces, alone, Behavior.ISOLATED))

    def describe(self) -> str:
        return "cut at white space, punctuation and Han characters, put ▁ before each word"

    @property
    def space_mark(self) -> str:
        return SPACE_MARK
