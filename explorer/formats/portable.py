"""SentencePiece's BPE, said in the terms of tokenizer.json: a list of merges and plain stages."""

from dataclasses import replace

import numpy as np

from explorer.engine.models.bpe import BPE
from explorer.engine.models.scored_bpe import ScoredBPE
from explorer.engine.stages import decoders
from explorer.engine.stages.charsmap import Precompiled, SentencePieceNormalizer
from explorer.engine.stages.dummy_prefix import FirstDummyPrefix
from explorer.engine.stages.normalizers import Prepend, Replace
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import Metaspace
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import UnsupportedError
from explorer.formats import probes
from explorer.translation import N_, _

_INEXACT = N_(
    "tokenizer.json cannot reproduce this SentencePiece model exactly. {example} "
    "Save it as NAME.model."
)
# Metaspace puts nothing before a text that starts with its mark. No text starts with a plain
# space once spaces are ▁, so the first stage always adds one, and the second makes it ▁.
_FIRST_DUMMY_PREFIX = (
    Metaspace(" ", "first", split=False),
    Metaspace(SPACE_MARK, "never", split=False),
)


def portable(tokenizer: Tokenizer) -> Tokenizer:
    """The same vocabulary in parts that tokenizer.json has. Raises if that changes plain text."""
    model = tokenizer.model
    match tokenizer.normalizers:
        case [*before, SentencePieceNormalizer() as spaces] if isinstance(model, BPE):
            first_only = FirstDummyPrefix() in before
        case _:
            return _with_plain_decoders(tokenizer)
    prefixed = spaces.add_dummy_prefix
    # tokenizers would put the dummy space into a normalized token's own text.
    added = (replace(t, normalized=t.normalized and not prefixed) for t in tokenizer.added_tokens)
    result = replace(
        tokenizer,
        model=_listed(model) if isinstance(model, ScoredBPE) else model,
        normalizers=_normalizers(spaces),
        pre_tokenizers=(*_FIRST_DUMMY_PREFIX * first_only, *tokenizer.pre_tokenizers),
        added_tokens=tuple(added),
        decoders=_decoders(prefixed or first_only),
        longest_added_first=False,
        normalizes_added=True,
    )
    if example := probes.difference(tokenizer, result, probes.ordinary_texts(tokenizer)):
        raise UnsupportedError(_(_INEXACT).format(example=example))
    return result


def portable_notes(tokenizer: Tokenizer) -> list[str]:
    """Where the tokenizer.json of a SentencePiece model gives other ids, with an example."""
    if (saved := portable(tokenizer)) is tokenizer:
        return []
    texts = probes.spaced_texts(tokenizer) + probes.added_token_texts(tokenizer)
    example = probes.difference(tokenizer, saved, texts)
    note = _("tokenizer.json has its own rules for white space and added tokens: {example}")
    return [note.format(example=example)] if example else []


def _with_plain_decoders(tokenizer: Tokenizer) -> Tokenizer:
    match tokenizer.decoders:
        case [decoders.SentencePiece(drops_one_space=prefixed)]:
            return replace(tokenizer, decoders=_decoders(prefixed))
    return tokenizer


def _decoders(prefixed: bool) -> tuple[decoders.Decoder, ...]:
    spaces = decoders.Replace(Pattern.literal(SPACE_MARK), " ")
    strip = [decoders.Strip(" ", 1, 0)] if prefixed else []
    return (spaces, decoders.ByteFallback(), decoders.Fuse(), *strip)


def _listed(model: ScoredBPE) -> BPE:
    """Of equal scores SentencePiece takes the leftmost, which grows one run of spaces to its
    full length before the next. Listing the longer piece first does the same."""
    merges, spelling = model.reachable, {id_: text for text, id_ in model.symbol_ids.items()}
    sizes = np.array([len(spelling[id_]) for id_ in merges.results.tolist()], np.int64)
    merges = merges.take(np.lexsort((-sizes, merges.ranks)))
    rows = zip(merges.lefts.tolist(), merges.rights.tolist(), strict=True)
    pairs = [(spelling[left], spelling[right]) for left, right in rows]
    if lacking := {part for pair in pairs for part in pair} - model.ids.keys():
        example = _("“{character}” occurs only inside longer pieces.")
        raise UnsupportedError(_(_INEXACT).format(example=example.format(character=min(lacking))))
    return BPE.from_merges(
        model.ids,
        pairs,
        unk_token=model.unk_token,
        byte_fallback=model.byte_fallback,
        fuse_unk=True,
    )


def _normalizers(spaces: SentencePieceNormalizer) -> tuple[Stage, ...]:
    stages: list[Stage] = [Precompiled(spaces.charsmap)] if spaces.charsmap.blob else []
    if spaces.remove_extra_whitespaces:
        stages += Replace(Pattern(" {2,}"), " "), Replace(Pattern(r"\A | \z"), "")
    if spaces.add_dummy_prefix:
        stages.append(Prepend(SPACE_MARK))
    return (*stages, Replace(Pattern.literal(" "), SPACE_MARK))
