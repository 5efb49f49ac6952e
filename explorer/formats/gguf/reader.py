"""The vocabulary in a GGUF file, as llama.cpp tokenizes with it."""

from dataclasses import replace
from pathlib import Path

from explorer.engine.deployment import Deployment
from explorer.engine.models.scored_bpe import ScoredBPE
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.stages import decoders
from explorer.engine.stages.charsmap import Charsmap, SentencePieceNormalizer
from explorer.engine.tokenizer import ROLES, ChatFormat, Tokenizer
from explorer.errors import UnsupportedError
from explorer.formats.gguf.added import added_token_notes, added_tokens, stops
from explorer.formats.gguf.bpe import listed_bpe
from explorer.formats.gguf.metadata import read_metadata
from explorer.formats.gguf.stages import BaseLetters, BertWords, DeleteControls, SimpleLowercase
from explorer.formats.gguf.vocabulary import GgufVocabulary
from explorer.formats.words import with_word_boundaries
from explorer.translation import _


def read(path: Path) -> Tokenizer:
    metadata = read_metadata(path)
    file = GgufVocabulary(metadata)
    if file.model not in _BUILDERS:
        message = _(
            "The GGUF tokenizer model “{model}” is not supported. Open the model's "
            "tokenizer.json if it has one, or count with llama.cpp's llama-tokenize."
        )
        raise UnsupportedError(message.format(model=file.model))
    added = added_tokens(file)
    tokenizer = _BUILDERS[file.model](file, frozenset(token.content for token in added))
    size = metadata.get(f"{file.architecture}.vocab_size")
    return replace(
        tokenizer,
        added_tokens=added,
        longest_added_first=True,
        notes=(*tokenizer.notes, *added_token_notes(file)),
        chat=_chat_format(file),
        role_ids={role: id_ for role in ROLES if (id_ := file.id_of(role)) is not None},
        model_vocab_size=size if type(size) is int else None,
        config=_config(file.architecture, metadata.get(f"{file.architecture}.context_length")),
        deployment=Deployment(stops(file)),
    )


def _config(architecture: str, context_length: object) -> dict[str, object]:
    kind = architecture.replace("qwen35", "qwen3_5").replace("moe", "_moe")
    length = {"model_max_length": context_length} if type(context_length) is int else {}
    return {"model_type": kind, **length}


def _chat_format(file: GgufVocabulary) -> ChatFormat:
    prefix = "tokenizer.chat_template"
    templates = {
        key.removeprefix(prefix).removeprefix(".") or "default": value
        for key, value in file.keys.values.items()
        if key.startswith(prefix) and isinstance(value, str)
    }
    texts = {f"{role}_token": file.text_of(role) for role in ("bos", "eos", "unk", "pad")}
    return ChatFormat(templates, {name: text for name, text in texts.items() if text})


def _scored_bpe(file: GgufVocabulary, verbatim: frozenset[str]) -> Tokenizer:
    listed, prefixed = file.listed, file.keys.get("add_space_prefix", bool, True)
    model = ScoredBPE.from_scores(
        listed.pieces,
        listed.scores,
        list(range(len(listed.pieces))),
        unk_token=file.text_of("unk"),
        byte_fallback=True,
    )
    tokenizer = Tokenizer(
        model,
        normalizers=(SentencePieceNormalizer(Charsmap(b""), (), prefixed, False),),
        prefix_ids=file.wrapping("bos", file.adds("bos", True)),
        suffix_ids=file.wrapping("eos", file.adds("eos", False)),
        decoders=(decoders.SentencePiece(verbatim, drops_one_space=prefixed),),
    )
    return with_word_boundaries(tokenizer)


def _unigram(file: GgufVocabulary, verbatim: frozenset[str]) -> Tokenizer:
    blob = bytes(byte & 0xFF for byte in file.array("precompiled_charsmap", int))
    prefixed = file.keys.get("add_space_prefix", bool, False)
    tidy = file.keys.get("remove_extra_whitespaces", bool, False)
    tokenizer = Tokenizer(
        file.listed.unigram(file.id_of("unk"), float64=True),
        normalizers=(SentencePieceNormalizer(Charsmap(blob), (), prefixed, tidy),),
        prefix_ids=file.wrapping("bos", file.adds("bos", False)),
        suffix_ids=file.wrapping("eos", file.adds("eos", True)),
        decoders=(decoders.SentencePiece(verbatim, drops_one_space=prefixed),),
    )
    return with_word_boundaries(tokenizer)


def _wordpiece(file: GgufVocabulary, verbatim: frozenset[str]) -> Tokenizer:
    lowercase = file.keys.get("normalizer.lowercase", bool, True)
    stages = {
        BaseLetters(): file.keys.get("normalizer.strip_accents", bool, lowercase),
        DeleteControls(): True,
        SimpleLowercase(): lowercase,
    }
    return Tokenizer(
        WordPiece(file.ids, file.text_of("unk"), "", 2**31),
        normalizers=tuple(stage for stage, used in stages.items() if used),
        pre_tokenizers=(BertWords(),),
        prefix_ids=file.wrapping("bos", True),
        suffix_ids=file.wrapping("sep", True),
        decoders=(decoders.Metaspace(),),
    )


_BUILDERS = {
    "llama": _scored_bpe,
    "t5": _unigram,
    "bert": _wordpiece,
    **dict.fromkeys(("gpt2", "gemma4", "whitespace"), listed_bpe),
}
