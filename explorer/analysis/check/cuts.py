"""Checks how numbers and indentation are cut."""

from collections.abc import Iterator

from explorer.analysis.check.finding import Finding, Status
from explorer.analysis.check.subject import Subject
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import _

_NUMBERS = [
    *map(str, range(1000)),
    *(str(1234567 + 7919 * step**2)[:size] for size in (4, 5, 7) for step in range(0, 300, 3)),
]
_DEPTH = 8  # spaces
_INDENTS = ("\n", "\n" + " " * (_DEPTH // 2), "\n" + " " * _DEPTH, "\n\t", " ")


def digits(subject: Subject) -> Iterator[Finding]:
    try:
        cuts = _cuts(subject.tokenizer)
    except ExplorerError:
        cuts = {}
    if not cuts or any(sum(cut) != len(number) for number, cut in cuts.items()):
        yield Finding(
            Status.WARNING,
            _("Some digits have no token, or do not come back as digits."),
            ["0123456789"],
        )
        return
    size = max(map(max, cuts.values()))
    if size == 1:
        yield Finding(Status.OK, _("In the test numbers, each digit is a token."), ["1234567"])
    elif all(cut == _groups(len(number), size) for number, cut in cuts.items()):
        sentence = _("The test numbers are cut into groups of {size} digits, from the left.")
        yield Finding(Status.OK, sentence.format(size=size), ["1234567"])
    elif all(cut[::-1] == _groups(len(number), size) for number, cut in cuts.items()):
        sentence = _("The test numbers are cut into groups of {size} digits, from the right.")
        yield Finding(Status.OK, sentence.format(size=size), ["1234567"])
    else:
        yield _irregular(cuts)


def _cuts(tokenizer: Tokenizer) -> dict[str, tuple[int, ...]]:
    """For each number, how many of its digits each token holds."""
    cuts = {}
    for number, encoding in zip(_NUMBERS, tokenizer.encode_batch(_NUMBERS), strict=True):
        texts = map(tokenizer.vocabulary.bytes_of, encoding.ids)
        sizes = (sum(byte in b"0123456789" for byte in text) for text in texts)
        cuts[number] = tuple(filter(None, sizes))
    return cuts


def _groups(length: int, size: int) -> tuple[int, ...]:
    return tuple(min(size, length - start) for start in range(0, length, size))


def _irregular(cuts: dict[str, tuple[int, ...]]) -> Finding:
    by_length: dict[int, dict[tuple[int, ...], str]] = {}
    for number, cut in cuts.items():
        by_length.setdefault(len(number), {}).setdefault(cut, number)
    examples = list(max(by_length.values(), key=lambda ways: min(len(ways), 3)).values())[:3]
    sentence = _(
        "Numbers of the same length are cut in different ways, and {count:,} of the numbers "
        "0 to 999 are one token. That is normal for models such as GPT-2 and BERT, "
        "and makes arithmetic harder."
    )
    whole = sum(len(cuts[str(number)]) == 1 for number in range(1000))
    return Finding(Status.WARNING, sentence.format(count=whole), examples)


def whitespace(subject: Subject) -> Iterator[Finding]:
    texts = [f"if x:{indent}y" for indent in _INDENTS]
    try:
        flat, half, deep, tab, inline = (e.ids for e in subject.tokenizer.encode_batch(texts))
    except ExplorerError:
        yield Finding(Status.WARNING, _("Indented text cannot be encoded."), [texts[2]])
        return
    if deep == half:
        sentence = _(
            "Indentation is lost: its depth makes no difference to the ids. "
            "That is normal for models of prose, such as BERT and T5, and unfit for code."
        )
        yield Finding(Status.WARNING, sentence, texts[1:3])
    elif len(deep) - len(half) >= _DEPTH // 2:
        sentence = _(
            "Each space of indentation is a token. "
            "That is normal for models of prose, such as GPT-2, and makes code costly."
        )
        yield Finding(Status.WARNING, sentence, [texts[2]])
    else:
        sentence = _("Indents of 4 and 8 spaces get different ids, and their spaces share tokens.")
        yield Finding(Status.OK, sentence, [texts[2]])
    if flat == inline:
        yield Finding(Status.WARNING, _("A line end gives the same ids as a space."))
    elif tab == flat:
        yield Finding(Status.WARNING, _("A tab at the start of a line is lost."), [texts[3]])
