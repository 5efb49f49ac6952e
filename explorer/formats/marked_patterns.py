"""Split patterns for text whose spaces have already been written as ▁.

Our SentencePiece-style trainers split first and write ▁ afterwards. tokenizers 1.0 can only do
it the other way round, so the file has the stages swapped and its patterns rewritten.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import regex

from explorer.engine.stages import patterns
from explorer.engine.stages.dialects import ONIGURUMA, translate
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import Metaspace, Split
from explorer.engine.stages.stage import SPACE_MARK, Stage

_MARK_SPACES = Metaspace(SPACE_MARK, "never", split=False)
_ONE_CHARACTER = regex.compile(
    r"(?s)(\[\^?\]?(?:\\.|(?1)|[^\]])*+\])|\\[pPx]\{[^}]*\}|\\x\w\w|\\u\w{4}|\\.|[ ▁]"
)


def with_metaspace_first(stages: Sequence[Stage]) -> Sequence[Stage]:
    """Stages that cut alike, except that they take a typed ▁ for a space."""
    splits = [stage for stage in stages if isinstance(stage, Split)]
    if list(stages) != [*splits, _MARK_SPACES]:
        return stages
    return [_MARK_SPACES, *(replace(s, pattern=Pattern(marked(s.pattern.source))) for s in splits)]


def marked(source: str) -> str:
    r"""The pattern that matches ▁ wherever this one matches a space, and nowhere else.

    >>> print(marked(r" ?\S+|\s"))
    ▁?[\S&&[^▁]]+|[\s▁]
    """
    return str(_ONE_CHARACTER.sub(lambda match: _marked_item(match[0]), source))


def is_ours(source: str) -> bool:
    """Whether it is one of our own patterns, marked. Those are known to be `local`."""
    return SPACE_MARK in source and source in _ours()


@cache
def _ours() -> set[str]:
    usual = (patterns.BY_KIND, patterns.WORDS_WITH_THEIR_SPACE)
    return set(map(marked, (*usual, *patterns.NAMED.values())))


def _marked_item(item: str) -> str:
    if item == " ":
        return SPACE_MARK
    compiled = regex.compile(translate(item, ONIGURUMA), regex.V1)
    space, mark = bool(compiled.fullmatch(" ")), bool(compiled.fullmatch(SPACE_MARK))
    if space == mark:  # also for anchors, which match neither
        return item
    return f"[{item}{SPACE_MARK}]" if space else f"[{item}&&[^{SPACE_MARK}]]"
