"""The split `marks`: a pipeline's own cuts, but not at the combining marks of a corpus's scripts.

Most patterns take words to be runs of \\p{L}. Vowel signs are \\p{M}, so हिन्दी falls into six
pre-tokens that no merge can join. Counting all of \\p{M} as letters would cure that, but would
also change the ids of every other script that has marks.
"""

import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import regex

from explorer.display.characters import script_name
from explorer.engine import unicode
from explorer.engine.arrays import Ints, Mask, code_points
from explorer.engine.stages.dialects import translate
from explorer.engine.stages.normalizers import ByteMap
from explorer.engine.stages.patterns import GPT2, Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split
from explorer.engine.stages.stage import Stage
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import UnsupportedError
from explorer.progress import checkpoint
from explorer.translation import _, join_list

_MARKED = 0.002  # marks per letter; below this, a script's marks are accidents
_OF_ALL, _OF_THE_MAIN = 0.01, 0.1  # a script's least share of all letters, and of the main script's
_ONE_CHARACTER = regex.compile(r"(?s)(\[\^?\]?(?:\\.|(?1)|[^\]])*+\])|\\[pPx]\{[^}]*\}|\\.")


@dataclass(frozen=True)
class Script:
    name: str
    """The first word of its letters' Unicode names, such as Devanagari."""
    letter: str
    """Its commonest letter and mark in the corpus, on which a pipeline is tried."""
    mark: str
    marks: frozenset[str]
    """All its own marks, and the shared ones, such as U+0301, that the corpus puts on it."""
    stray: bool
    """Whether the corpus has too little of it to be meant."""


def scripts_in(texts: Iterable[str]) -> list[Script]:
    """The scripts that the texts write with combining marks, the commonest first.

    >>> [script.name for script in scripts_in(["Hindi is हिन्दी"])]
    ['Devanagari']
    """
    return _marked_scripts(_letters_and_marks(texts))


def scripts_cut(tokenizer: Tokenizer, languages: Iterable[Counter[str]]) -> list[str]:
    """The names of the scripts that the pipeline cuts at marks, from each language's characters."""
    names = []
    for characters in languages:
        letters = {c: times for c, times in characters.most_common() if _category("L")[ord(c)]}
        found = Counter({(letter, ""): times for letter, times in letters.items()})
        for mark in (c for c in characters if _category("M")[ord(c)]):
            # A shared mark is taken to stand on the commonest letter, and any other on its own.
            on = next(iter(letters), mark) if _script_of(mark) == "Combining" else mark
            found[on, mark] = characters[mark]
        meant = (script for script in _marked_scripts(found) if not script.stray)
        names += [script.name for script in meant if cuts_at_marks(tokenizer, script)]
    return list(dict.fromkeys(names))


def _marked_scripts(letters_and_marks: Counter[tuple[str, str]]) -> list[Script]:
    letters: defaultdict[str, Counter[str]] = defaultdict(Counter)
    marks: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for (letter, mark), count in letters_and_marks.items():
        name = _script_of(letter)
        if not mark:
            letters[name][letter] += count
        elif _script_of(mark) in (name, "Combining"):
            marks[name][mark] += count
    sizes = Counter({name: found.total() for name, found in letters.items()})
    marked = [name for name, size in sizes.most_common() if marks[name].total() >= _MARKED * size]
    least = max(_OF_ALL * sizes.total(), _OF_THE_MAIN * sizes[marked[0]]) if marked else 0
    return [
        Script(
            name,
            letters[name].most_common(1)[0][0],
            marks[name].most_common(1)[0][0],
            frozenset(marks[name]) | _marks_by_script()[name],
            sizes[name] < least,
        )
        for name in marked
    ]


def main_scripts(texts: Iterable[str]) -> list[str]:
    """The names of the scripts, with marks or without, in which the texts are mostly written."""
    sizes: Counter[str] = Counter()
    for (letter, _mark), count in _letters_and_marks(texts).items():
        sizes[_script_of(letter)] += count
    return [name for name, size in sizes.most_common() if size >= _OF_THE_MAIN * sizes.total()]


def cuts_at_marks(tokenizer: Tokenizer, script: Script) -> bool:
    """Whether the pipeline cuts a word of this script more often with marks than without."""
    bare = replace(tokenizer, normalizers=(), added_tokens=())
    plain, marked = script.letter * 2, (script.letter + script.mark) * 2
    return len(bare.pre_tokenize([marked])) > len(bare.pre_tokenize([plain]))


def keeping_marks(tokenizer: Tokenizer, scripts: Sequence[Script]) -> tuple[Tokenizer, list[str]]:
    """The tokenizer with these scripts' marks as letters, and notes on what was chosen."""
    chosen = [each for each in scripts if not each.stray and cuts_at_marks(tokenizer, each)]
    if chosen:
        stages = tuple(_stages(tokenizer, chosen))
        tokenizer = replace(tokenizer, pre_tokenizers=stages)
        note = _("The combining marks of these scripts stay with their letters: {scripts}.")
    else:
        note = _("The split is unchanged: it cuts none of the corpus's scripts at its marks.")
    if failed := [each for each in chosen if cuts_at_marks(tokenizer, each)]:
        raise _cannot_keep(tokenizer, failed)
    notes = [note.format(scripts=_names(chosen))]
    if left := [each for each in scripts if each.stray and cuts_at_marks(tokenizer, each)]:
        note = _("These scripts are rare in the corpus, and are split as before: {scripts}.")
        notes.append(note.format(scripts=_names(left)))
    return tokenizer, notes


def _stages(tokenizer: Tokenizer, scripts: Sequence[Script]) -> Iterator[Stage]:
    stages = iter(tokenizer.pre_tokenizers)
    for stage in stages:
        if isinstance(stage, Split):
            yield replace(stage, pattern=_with_marks(stage.pattern, scripts))
        elif isinstance(stage, ByteLevel) and stage.use_regex:
            if stage.add_prefix_space:  # after a Split, it would put a space before every word
                raise _cannot_keep(tokenizer, scripts)
            yield Split(_with_marks(Pattern(GPT2), scripts))
            yield replace(stage, use_regex=False)
        else:
            yield stage
        if isinstance(stage, ByteLevel | ByteMap):  # later stages see bytes, and no marks
            yield from stages


def _with_marks(pattern: Pattern, scripts: Sequence[Script]) -> Pattern:
    """Makes each character class treat a script's marks as it treats its letters."""

    def rewritten(match: regex.Match) -> str:
        item: str = match[0]
        compiled = regex.compile(translate(item, pattern.dialect), regex.V1)
        wanted: dict[bool, set[str]] = {True: set(), False: set()}
        for script in scripts:
            takes = bool(compiled.fullmatch(script.letter))
            wanted[takes] |= {m for m in script.marks if bool(compiled.fullmatch(m)) != takes}
        added, removed = _ranges(wanted[True]), _ranges(wanted[False])
        if item.startswith("[") and r"\p{L}" in item and "&&" not in item:
            # Every regex engine reads this form, and not all read nested classes.
            return item.replace(r"\p{L}", rf"\p{{L}}{added}{removed}", 1)
        item = f"[{item}{added}]" if added else item
        return f"[{item}&&[^{removed}]]" if removed else item

    return replace(pattern, source=_ONE_CHARACTER.sub(rewritten, pattern.source))


def _ranges(characters: set[str]) -> str:
    r"""The inside of a character class.

    >>> print(_ranges(set("\u0901\u0902\u0903\u093c")))
    \x{901}-\x{903}\x{93C}
    """
    codes, parts = set(map(ord, characters)), []
    for code in sorted(codes):
        if code - 1 not in codes:
            parts.append(rf"\x{{{code:X}}}")
        elif code + 1 not in codes:
            parts.append(rf"-\x{{{code:X}}}")
    return "".join(parts)


def _letters_and_marks(texts: Iterable[str]) -> Counter[tuple[str, str]]:
    """Counts each letter as (letter, ""), and each mark as (the letter it is on, mark)."""
    found: Counter[tuple[str, str]] = Counter()
    for codes in _in_batches(texts):
        mark = _category("M")[codes]
        base = codes[np.maximum.accumulate(np.arange(len(codes)) * ~mark)]
        keys = (base.astype(np.int64) << 21 | codes * mark)[_category("L")[base]]
        distinct, counts = np.unique(keys, return_counts=True)
        for key, count in zip(distinct.tolist(), counts.tolist(), strict=True):
            found[chr(key >> 21), chr(key & 0x1FFFFF).strip("\0")] += count
    return found


def _in_batches(texts: Iterable[str]) -> Iterator[Ints]:
    batch = ""
    for text in texts:
        batch += f" {well_formed(text)}"
        if len(batch) > 100_000:
            checkpoint()
            yield code_points(batch)
            batch = ""
    yield code_points(f"{batch} ")


@cache
def _category(name: str) -> Mask:
    return unicode.in_category(name, "16")


@cache
def _marks_by_script() -> defaultdict[str, set[str]]:
    marks = defaultdict(set)
    for mark in map(chr, np.flatnonzero(_category("M")).tolist()):
        marks[_script_of(mark)].add(mark)
    return marks


def _script_of(character: str) -> str:
    return unicodedata.name(character, "Unnamed").split()[0].title()


def _names(scripts: Sequence[Script]) -> str:
    return join_list(script_name(script.name) for script in scripts)


def _cannot_keep(tokenizer: Tokenizer, scripts: Sequence[Script]) -> UnsupportedError:
    message = _(
        "The pre-tokenizer of {name} cannot be changed to keep just the marks of {scripts} with "
        "their letters. Choose the split o200k, which keeps all marks but changes more ids."
    )
    return UnsupportedError(message.format(name=tokenizer.name, scripts=_names(scripts)))
