"""The pipeline that transformers 5 builds from a model's folder, made of our own stages."""

from dataclasses import dataclass, replace
from typing import Any

from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.models.unigram import Unigram
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.charsmap import Precompiled, SentencePieceNormalizer
from explorer.engine.stages.decoders import Decoder, SentencePiece
from explorer.engine.stages.stage import Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.formats.companions import UNNUMBERED, Companions
from explorer.formats.table import Source
from explorer.formats.transformers import config_tokens
from explorer.formats.transformers.classes import CLASSES, TokenizerClass
from explorer.formats.transformers.clean_up import with_clean_up

_BPE_OPTIONS_OFF: dict[str, Any] = {
    "unk_token": None,
    "continuing_subword_prefix": "",
    "end_of_word_suffix": "",
    "byte_fallback": False,
    "fuse_unk": False,
    "ignore_merges": False,
}


@dataclass(frozen=True)
class ModelFiles:
    tokenizer: Tokenizer  # the vocabulary file on its own
    source: Source
    companions: Companions
    chosen: str  # the class that transformers picks

    def sentinels(self) -> list[AddedToken]:
        """The <extra_id_…> that T5 appends to its SentencePiece model, the highest first."""
        if self.source is not Source.PIECES:
            return []
        tokens = config_tokens.extra_ids(self.companions, 100 if self.chosen == "T5" else 0)
        listed = {token.content for token in self.companions.listed_tokens()}
        return [] if tokens and tokens[0].content in listed else tokens[::-1]


def transformers_pipeline(files: ModelFiles) -> Tokenizer:
    """For a class in `CLASSES` that fits the file's model, or one that follows the file."""
    files = replace(files, companions=files.companions.as_in_transformers())
    file, companions, kind = files.tokenizer, files.companions, CLASSES.get(files.chosen)
    theirs = file
    decoders = kind.decoders(companions.config) if kind else file.decoders
    if (
        files.source is Source.PIECES
        and not kind
        and not companions.config.get("legacy", bool, True)
    ):
        theirs = Tokenizer(
            file.model, _character_map(file), CLASSES["Llama"].steps(companions.config)[1]
        )
    if kind:
        normalizers, pre_tokenizers = kind.steps(companions.config)
        normalizers = _character_map(file) if kind.model is Unigram else normalizers
        theirs = Tokenizer(_model(file.model, kind), normalizers, pre_tokenizers)
    names = config_tokens.role_names(companions, kind)
    theirs = config_tokens.with_tokens(theirs, _added_tokens(files, names))
    theirs = config_tokens.with_config_flags(theirs, companions)
    if files.source is Source.PIECES and not kind:
        names = {"bos": "<s>", "eos": "</s>", "unk": "<unk>"} | names
        decoders = tuple(map(_converted, decoders))
        tokens = (replace(token, normalized=False) for token in theirs.added_tokens)
        theirs = replace(theirs, added_tokens=tuple(tokens))
    wrapping = config_tokens.class_wrapping(theirs, companions, kind)
    if files.source is Source.JSON:
        wrapping = wrapping or (file.prefix_ids, file.suffix_ids)
    elif not (wrapping and any(wrapping)):
        default = (file.prefix_ids if files.chosen == "CodeLlama" else (), ())
        roles = config_tokens.role_ids(theirs, names)
        wrapping = config_tokens.flag_wrapping(companions, roles, default)
    theirs = replace(theirs, prefix_ids=wrapping[0], suffix_ids=wrapping[1], decoders=decoders)
    theirs = replace(theirs, role_ids=config_tokens.role_ids(theirs, names))
    return with_clean_up(theirs, companions.config.values)


def _added_tokens(files: ModelFiles, names: dict[str, str]) -> list[AddedToken]:
    """In the order in which transformers adds them. It numbers them by that order alone."""
    file, companions = files.tokenizer, files.companions
    if companions.lists_all_tokens:
        listed = companions.decoder_tokens
    else:
        own = file.added_tokens if files.source is Source.JSON else ()
        listed = {token.id: token for token in (*companions.listed_tokens(), *own)}
    named = companions.named_tokens()
    written = {token.content: token for token in named}
    tokens = [
        *files.sentinels(),
        *(listed[id_] for id_ in sorted(listed)),
        *(written.get(text, _default(text, files.chosen)) for text in names.values()),
        *named,
    ]
    if files.chosen == "T5":
        tokens += config_tokens.extra_ids(companions, 100)
    if files.source is Source.PIECES:
        tokens += file.added_tokens
    return [replace(token, id=UNNUMBERED) for token in tokens]


def _default(text: str, chosen: str) -> AddedToken:
    return AddedToken(text, UNNUMBERED, lstrip=(chosen, text) == ("MPNet", "<mask>"))


def _converted(decoder: Decoder) -> Decoder:
    """Once converted, SentencePiece's decoder treats control and unknown tokens as any other."""
    if not isinstance(decoder, SentencePiece):
        return decoder
    return replace(decoder, control=frozenset(), unk_token=None)


def _character_map(file: Tokenizer) -> tuple[Stage, ...]:
    for stage in file.normalizers:
        if isinstance(stage, Precompiled | SentencePieceNormalizer) and stage.charsmap.blob:
            return (Precompiled(stage.charsmap),)
    return ()


def _model(model: Model, kind: TokenizerClass) -> Model:
    if type(model) is BPE:
        options = _BPE_OPTIONS_OFF | dict(kind.options)
        if any(getattr(model, key) != value for key, value in options.items()):
            return replace(model, **options)
    if type(model) is Unigram and model.byte_fallback:
        return Unigram(model.pieces, model.scores.tolist(), model.unk_id)
    return model
