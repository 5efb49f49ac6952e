"""What an extension does to text that it was not meant for."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from explorer.analysis.languages.names import name_of
from explorer.corpus import samples
from explorer.corpus.parallel_sources import open_parallel
from explorer.engine.tokenizer import Tokenizer
from explorer.training.marks import main_scripts
from explorer.translation import _

_EXAMPLES = 3


@dataclass(frozen=True)
class Example:
    """A line whose ids change, and the tokens from the first difference to the last."""

    line: str
    before: tuple[int, ...]
    after: tuple[int, ...]


@dataclass(frozen=True)
class OtherText:
    name: str
    lines: int
    changed: int
    examples: tuple[Example, ...]
    same_script: bool
    """It is written as the corpus is, so it is meant to change, or bound to."""


def other_texts(
    base: Tokenizer, tokenizer: Tokenizer, scripts: Collection[str]
) -> tuple[OtherText, ...]:
    """Compares the ids of each line of the built-in samples.

    `scripts` are the corpus's. Latin is shared too widely for a change in it to be taken as meant.
    """
    own = set(scripts) - {"Latin"}
    found = []
    for name, text in sample_texts().items():
        lines = [line for line in text if line.strip()]
        ids = zip(lines, base.encode_batch(lines), tokenizer.encode_batch(lines), strict=True)
        changed = [(line, a.ids, b.ids) for line, a, b in ids if a.ids != b.ids]
        examples = tuple(_example(*each) for each in changed[:_EXAMPLES])
        same_script = not own.isdisjoint(main_scripts(lines)[:1])
        found.append(OtherText(name, len(lines), len(changed), examples, same_script))
    return tuple(found)


def sample_texts() -> dict[str, Sequence[str]]:
    languages = open_parallel(None).languages
    code = {_("Program code"): samples.corpus("code").text.splitlines()}
    return {name_of(key): language.read() for key, language in languages.items()} | {**code}


def _example(line: str, before: Sequence[int], after: Sequence[int]) -> Example:
    head = _alike(before, after)
    tail = _alike(before[head:][::-1], after[head:][::-1])
    return Example(line, *(tuple(ids[head : len(ids) - tail]) for ids in (before, after)))


def _alike(first: Sequence[int], second: Sequence[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(first), len(second)))
