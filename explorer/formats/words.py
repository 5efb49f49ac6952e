"""Word-sized pre-tokens for the models that are given the whole text at once."""

from dataclasses import replace

from explorer.engine.stages.pre_tokenizers import WordBoundaries
from explorer.engine.tokenizer import Tokenizer


def with_word_boundaries(tokenizer: Tokenizer, *, mark_ends_words: bool = False) -> Tokenizer:
    """Add `WordBoundaries` where it provably changes no id."""
    model, stages = tokenizer.model, tokenizer.pre_tokenizers
    mark = next((s.space_mark for s in tokenizer.normalizers + stages if s.space_mark), "")
    if len(mark) != 1 or mark not in model.ids or len(tokenizer.pre_tokenize(["a b"])) > 1:
        return tokenizer
    if not model.allows_word_boundaries():
        return tokenizer
    # Unknown characters fuse, also across a cut, unless one side of it is known.
    newline_known = "\n" in model.ids or bool(model.fallback("\n"))
    boundaries = WordBoundaries.of(
        list(model.ids), mark, mark_ends_words=mark_ends_words, cuts_lines=newline_known
    )
    return replace(tokenizer, pre_tokenizers=(*stages, boundaries))
