"""Where pasted ids first differ from those of a text, and why."""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from explorer.analysis.ids.decoding import first_difference, token_text
from explorer.display.text import shortened, visible
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.translation import _, ngettext

_REACH = 200  # tokens after a difference that are read to find its cause


@dataclass(frozen=True)
class Difference:
    at: int
    causes: tuple[str, ...]  # empty where none can be established


@dataclass(frozen=True)
class _Side:
    name: str
    ids: Sequence[int]
    tokenizer: Tokenizer

    def special(self, id: int) -> bool:
        vocabulary = self.tokenizer.vocabulary
        return id in vocabulary and vocabulary.kind(id) in (Kind.SPECIAL, Kind.ADDED)

    def named(self, at: int) -> str:
        return f"{token_text(self.ids[at], self.tokenizer)} ({self.ids[at]})"

    def opens_at(self, at: int) -> bool:
        """Whether a stretch of text begins here."""
        return at == 0 or self.special(self.ids[at - 1])

    def text(self, at: int) -> str:
        vocabulary = self.tokenizer.vocabulary
        parts = (
            vocabulary.bytes_of(id) if id in vocabulary else b"\xff"
            for id in self.ids[at : at + _REACH]
        )
        return b"".join(parts).decode(errors="surrogateescape")


def compare(pasted: list[int], own: Sequence[int], tokenizer: Tokenizer) -> Difference | None:
    at = first_difference(pasted, own)
    if at is None:
        return None
    sides = (
        # Translators: this and “the text's ids” are what {list} stands for.
        _Side(_("the pasted ids"), pasted, tokenizer),
        _Side(_("the text's ids"), own, tokenizer),
    )
    return Difference(at, tuple(_causes(*sides, at)))


def _causes(pasted: _Side, own: _Side, at: int) -> Iterator[str]:
    if at < len(pasted.ids) and pasted.ids[at] not in pasted.tokenizer.vocabulary:
        yield _("{id} is not an id of this vocabulary.").format(id=pasted.ids[at])
        return
    for test in _TESTS:
        for a, b in ((pasted, own), (own, pasted)):
            if cause := test(a, b, at):
                yield cause
                if test is _extra_at_start:  # often harmless, so look at what follows it too
                    yield from _after_start(pasted, own)
                return


def _after_start(*sides: _Side) -> Iterator[str]:
    pasted, own = (
        _Side(side.name, side.ids[len(list(takewhile(side.special, side.ids))) :], side.tokenizer)
        for side in sides
    )
    if (at := first_difference(pasted.ids, own.ids)) is None:
        yield _("The rest is the same.")
    else:
        yield from list(_causes(pasted, own, at)) or [_("The rest differs too.")]


# Each test asks whether `a` has something at `at` that `b` lacks, and if so says what.


def _special_as_text(a: _Side, b: _Side, at: int) -> str:
    # As text, its first characters may have merged with the token before it.
    for place in range(at, min(at + 3, len(a.ids))):
        if a.special(a.ids[place]) and a.ids[place] not in b.ids[at : place + 2]:
            spelled = a.text(at).partition(a.tokenizer.vocabulary.spelling(a.ids[place]))
            if spelled[1] and _folded(b.text(at)).startswith(_folded("".join(spelled[:2]))):
                return _(
                    "A special token read as text: {token} is one token in {list}, but is spelled "
                    "out in {other_list}."
                ).format(token=a.named(place), list=a.name, other_list=b.name)
    return ""


def _extra_at_start(a: _Side, b: _Side, at: int) -> str:
    if at >= len(a.ids) or not all(map(a.special, a.ids[: at + 1])):
        return ""
    run = len(list(takewhile(a.ids[0].__eq__, a.ids)))
    if run == 2 and at < 2:
        return _(
            "A doubled BOS: {list} start with {token} twice. This happens when a text "
            "already holds it, as a chat template's does, and the tokenizer adds it "
            "again."
        ).format(list=a.name, token=a.named(0))
    if run > 2 and at < run:
        return _("Padding on the left: {list} start with {token} {run:,} times.").format(
            list=a.name, token=a.named(0), run=run
        )
    if at < len(b.ids) and b.special(b.ids[at]) and list(a.ids[at + 1 : at + 2]) != [b.ids[at]]:
        return ""
    return _("A start token, such as BOS: only {list} have {token} in front.").format(
        list=a.name, token=a.named(at)
    )


def _leading_space(a: _Side, b: _Side, at: int) -> str:
    ours, theirs = a.text(at), b.text(at)
    if a.opens_at(at) and theirs and ours[:1] == " " and _agree(ours[1:], theirs):
        if _agree(ours, theirs):
            return ""
        if at:
            cause = _("A leading space: only {list} have one after {token}.")
            return cause.format(list=a.name, token=a.named(at - 1))
        return _("A leading space: only {list} have one at the start.").format(list=a.name)
    return ""


def _longer(a: _Side, b: _Side, at: int) -> str:
    ours, theirs = a.text(at), b.text(at)
    if len(a.ids) <= at + _REACH and ours != theirs == ours.rstrip():
        extra = shortened(visible(ours[len(theirs) :]), 12)
        return _("Trailing white space: only {list} end with {extra}.").format(
            list=a.name, extra=extra
        )
    if at < len(b.ids):
        return ""
    if all(map(a.special, a.ids[at:])):
        return _("An end token (EOS) or padding: only {list} end with {token}.").format(
            list=a.name, token=a.named(at)
        )
    more = len(a.ids) - at
    return ngettext(
        "Truncation, or a longer text: {list} go on for {count:,} more token.",
        "Truncation, or a longer text: {list} go on for {count:,} more tokens.",
        more,
    ).format(list=a.name, count=more)


def _same_text(a: _Side, b: _Side, at: int) -> str:
    ours, theirs = a.text(at), b.text(at)
    vocabulary = a.tokenizer.vocabulary
    if not ours or not theirs or not (vocabulary.byte_level or vocabulary.space_mark):
        return ""
    for change, cause in (
        (str, _("The same text, cut differently: it was encoded in pieces, or a model wrote it.")),
        (lambda text: text.replace("\r\n", "\n"), _("Line ends: one has CR LF, the other LF.")),
        (
            lambda text: unicodedata.normalize("NFC", text),
            _("Composed against decomposed letters."),
        ),
        (str.casefold, _("Upper against lower case.")),
    ):
        x, y = change(ours), change(theirs)
        if x == y or (min(len(x), len(y)) > 60 and x[:60] == y[:60]):
            return cause
    return ""


def _folded(text: str) -> str:
    return "".join(text.split()).casefold()


def _agree(a: str, b: str) -> bool:
    """Whether two texts begin alike, as far as the shorter goes."""
    length = min(len(a), len(b), 12)
    return length > 0 and a[:length] == b[:length]


_TESTS: tuple[Callable[[_Side, _Side, int], str], ...] = (
    _special_as_text,
    _extra_at_start,
    _leading_space,
    _longer,
    _same_text,
)
