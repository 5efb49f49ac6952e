"""Word-sized pre-tokens for the models that are given the whole text at once."""

from dataclasses import replace

import numpy as np

from explorer.engine.bytemap import BYTE_OF_SPELLING
from explorer.engine.models.bpe import BPE
from explorer.engine.models.running_unigram import RunningUnigram
from explorer.engine.stages.pre_tokenizers import WordBoundaries
from explorer.engine.tokenizer import Tokenizer


def with_word_boundaries(tokenizer: Tokenizer, *, mark_ends_words: bool = False) -> Tokenizer:
    """Add `WordBoundaries` where it provably changes no id."""
    model, stages = tokenizer.model, tokenizer.pre_tokenizers
    mark = next((s.space_mark for s in tokenizer.normalizers + stages if s.space_mark), "")
    if len(mark) != 1 or mark not in model.ids or len(tokenizer.pre_tokenize(["a b"])) > 1:
        return tokenizer
    if isinstance(model, BPE):
        affixes = model.continuing_subword_prefix or model.end_of_word_suffix
        # Merges reach across a dropped character, and an unknown token waits for fallback bytes.
        if model.byte_fallback:
            spells_all = BYTE_OF_SPELLING.keys() <= model.ids.keys()
        else:
            spells_all = model.unk_id is not None
        safe = spells_all and not (affixes or model.ignore_merges or _merges_symbols(model))
    else:
        safe = isinstance(model, RunningUnigram)  # it carries its sum across the cuts
    if not safe:
        return tokenizer
    # Unknown characters fuse, also across a cut, unless one side of it is known.
    newline_known = "\n" in model.ids or bool(model.fallback("\n"))
    boundaries = WordBoundaries.of(
        list(model.ids), mark, mark_ends_words=mark_ends_words, cuts_lines=newline_known
    )
    return replace(tokenizer, pre_tokenizers=(*stages, boundaries))


def _merges_symbols(model: BPE) -> bool:
    """Whether some merge takes a byte token or the unknown token as a part."""
    symbols = [
        model.ids.get(spelling, -1) for spelling in (*BYTE_OF_SPELLING, model.unk_token or "")
    ]
    return bool(np.isin((model.merges.lefts, model.merges.rights), symbols).any())
