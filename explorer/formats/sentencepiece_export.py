"""Write a vocabulary as a SentencePiece .model, or say why that cannot give the same ids."""

from dataclasses import replace
from typing import Any

import numpy as np

from explorer.engine.bytemap import BYTE_OF_SPELLING
from explorer.engine.models.bpe import BPE
from explorer.engine.models.scored_bpe import ScoredBPE
from explorer.engine.models.unigram import Unigram
from explorer.engine.stages import patterns
from explorer.engine.stages.charsmap import Charsmap, SentencePieceNormalizer
from explorer.engine.stages.dummy_prefix import FirstDummyPrefix
from explorer.engine.stages.normalizers import Prepend, Replace
from explorer.engine.stages.pre_tokenizers import Metaspace, Split, WordBoundaries
from explorer.engine.stages.stage import SPACE_MARK
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.errors import UnsupportedError
from explorer.formats import probes, sentencepiece_model
from explorer.formats.marked_patterns import marked
from explorer.formats.piece_list import Type
from explorer.formats.words import with_word_boundaries
from explorer.translation import _

_TYPES = {
    Kind.NORMAL: Type.NORMAL,
    Kind.BYTE: Type.BYTE,
    Kind.UNKNOWN: Type.UNKNOWN,
    Kind.SPECIAL: Type.CONTROL,
    Kind.ADDED: Type.USER_DEFINED,
    Kind.UNUSED: Type.UNUSED,
}
# Pieces that were learned within these patterns keep to their words without them.
_TRAINING_SPLITS = (patterns.BY_KIND, patterns.WORDS_WITH_THEIR_SPACE, "<0x")
_SCORE_STEP = 1 / 64  # float32 adds multiples of this exactly, as far as SentencePiece's sums go


def model_file(tokenizer: Tokenizer) -> bytes:
    proto = _proto(tokenizer)
    if not _has_split(tokenizer):
        saved, texts = sentencepiece_model.from_proto(proto), probes.ordinary_texts(tokenizer)
        if example := probes.difference(tokenizer, saved, texts):
            raise _refusal(_("Its ids would change: {example}").format(example=example))
    return bytes(proto.SerializeToString())


def model_notes(tokenizer: Tokenizer) -> list[str]:
    """Where the .model gives other ids, with an example."""
    saved = sentencepiece_model.from_proto(_proto(tokenizer))
    texts = probes.spaced_texts(tokenizer) + probes.ordinary_texts(tokenizer)
    example = probes.difference(tokenizer, saved, texts)
    note = _(
        "SentencePiece has no split pattern, always puts its own space in front and rounds its "
        "scores, so a few texts get other ids: {example}"
    )
    return [note.format(example=example)] if example else []


def as_sentencepiece(tokenizer: Tokenizer) -> Tokenizer:
    """A trained vocabulary without its split pattern, so that every format gives the same ids."""
    if not _has_split(tokenizer):
        return tokenizer
    model = tokenizer.model
    if isinstance(model, Unigram):
        scores = np.round(model.scores / _SCORE_STEP) * _SCORE_STEP
        model = Unigram(model.pieces, scores.tolist(), model.unk_id, model.byte_fallback)
        kept = (s for s in tokenizer.pre_tokenizers if _source(s) not in _TRAINING_SPLITS[:2])
        return with_word_boundaries(replace(tokenizer, model=model, pre_tokenizers=tuple(kept)))
    saved = sentencepiece_model.from_proto(_proto(tokenizer))
    return replace(
        tokenizer,
        model=saved.model,
        normalizers=saved.normalizers,
        pre_tokenizers=saved.pre_tokenizers,
    )


def _source(stage: object) -> str:
    return stage.pattern.source if isinstance(stage, Split) else ""


def _has_split(tokenizer: Tokenizer) -> bool:
    return any(_source(stage).strip() for stage in tokenizer.pre_tokenizers)


def _refusal(cause: str) -> UnsupportedError:
    message = _("A SentencePiece .model cannot hold this vocabulary. {cause} Save tokenizer.json.")
    return UnsupportedError(message.format(cause=cause))


def _proto(tokenizer: Tokenizer) -> Any:
    model, vocabulary = tokenizer.model, tokenizer.vocabulary
    if not isinstance(model, BPE | Unigram) or vocabulary.space_mark != SPACE_MARK:
        cause = _("It is {kind}, not BPE or Unigram that writes a space as ▁.")
        raise _refusal(cause.format(kind=tokenizer.description))
    if model.unk_id is None:
        raise _refusal(_("It has no unknown token."))
    if len(set(filter(None, vocabulary.spellings))) < len(vocabulary):
        raise _refusal(_("It leaves ids out, or spells two of them alike."))
    if model.byte_fallback and not BYTE_OF_SPELLING.keys() <= model.ids.keys():
        raise _refusal(_("It has tokens for some bytes only."))
    proto, spaces = sentencepiece_model.message_class()(), _spaces(tokenizer)
    scores = (
        model.scores if isinstance(model, Unigram | ScoredBPE) else _merge_scores(tokenizer, model)
    )
    for id_, kind in enumerate(_types(tokenizer)):
        score = float(scores[id_]) if kind in (Type.NORMAL, Type.UNUSED) else 0.0
        proto.pieces.add(text=vocabulary.spelling(id_), score=score, type=kind)
    trainer, normalizer = proto.trainer, proto.normalizer
    unigram = isinstance(model, Unigram)
    trainer.model_type = sentencepiece_model.UNIGRAM if unigram else sentencepiece_model.BPE
    trainer.vocab_size, trainer.byte_fallback = len(vocabulary), model.byte_fallback
    trainer.whitespace_as_suffix = spaces.whitespace_as_suffix
    roles = {**tokenizer.role_ids, "unk": model.unk_id}
    for role in ("unk", "bos", "eos", "pad"):
        setattr(trainer, f"{role}_id", roles.get(role, -1))
        if role in roles:
            setattr(trainer, f"{role}_piece", vocabulary.spelling(roles[role]))
    normalizer.charsmap = spaces.charsmap.blob
    normalizer.add_dummy_prefix = spaces.add_dummy_prefix
    normalizer.remove_extra_whitespaces = spaces.remove_extra_whitespaces
    return proto


def _types(tokenizer: Tokenizer) -> list[Type]:
    types = [_TYPES[Kind(kind)] for kind in tokenizer.vocabulary.kinds.tolist()]
    for stage in tokenizer.normalizers:
        for text in stage.verbatim if isinstance(stage, SentencePieceNormalizer) else ():
            types[tokenizer.model.ids[text]] = Type.USER_DEFINED
    return types


def _merge_scores(tokenizer: Tokenizer, model: BPE) -> Any:
    """The earlier a piece's merge, the higher its score."""
    merges = model.reachable
    last = len(merges.results)
    places = np.full(len(tokenizer.vocabulary), 2.0 * last)
    places[merges.results] = np.arange(last)
    if _has_split(tokenizer):  # as the pattern does, leave a run's last space to the next word
        blank = [id_ for text, id_ in model.ids.items() if text.replace(SPACE_MARK, " ").isspace()]
        places[blank] += last
    return -places


def _spaces(tokenizer: Tokenizer) -> SentencePieceNormalizer:
    """The stages as SentencePiece's one normalizer."""
    result, prefixed = SentencePieceNormalizer(Charsmap(b""), (), False, False), False
    harmless = {" ", *_TRAINING_SPLITS, *map(marked, _TRAINING_SPLITS)}
    for stage in tokenizer.normalizers + tokenizer.pre_tokenizers:
        match stage:
            case SentencePieceNormalizer():
                result = stage
            case FirstDummyPrefix() | Prepend(" " | "▁"):
                prefixed = True
            case Metaspace(" " | "▁", scheme):
                prefixed |= scheme != "never"
            case Replace(pattern, "▁") if pattern.source.removeprefix("\\") == " ":
                pass
            case Split(pattern) if pattern.source.replace("\\ ", " ") in harmless:
                pass
            case WordBoundaries():
                pass
            case _:
                cause = _("SentencePiece has no such step: {step}.")
                raise _refusal(cause.format(step=stage.describe()[:110]))
    return replace(result, add_dummy_prefix=result.add_dummy_prefix or prefixed)
