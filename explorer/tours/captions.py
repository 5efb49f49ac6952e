"""Fills the {placeholders} of a tour's captions from the text and the vocabulary on show."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from string import Formatter

from explorer.analysis.totals.counts import Counts, count
from explorer.display.characters import CATEGORIES, category, code_point
from explorer.display.text import glyph, shortened, visible
from explorer.display.tokens import Token
from explorer.engine.bytemap import hex_form
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import (
    _,
    join_list,
    ngettext,
    number,
    pgettext,
)

_Join = Callable[[Iterable[str]], str]
MISSING = "…"  # a figure that its view has not measured
_MOST_TOKENS, _MOST_CHARACTERS, _LONGEST_LIST = 24, 4, 90


def amount(noun: str, count: int) -> str:
    """A number with its noun, in the form that the user's language gives it.

    >>> amount("byte", 1), amount("token", 50_257)
    ('1 byte', '50,257 tokens')
    """
    return {
        "token": ngettext("{count:,} token", "{count:,} tokens", count),
        "pre-token": ngettext("{count:,} pre-token", "{count:,} pre-tokens", count),
        "character": ngettext("{count:,} character", "{count:,} characters", count),
        "byte": ngettext("{count:,} byte", "{count:,} bytes", count),
        "id": ngettext("{count:,} id", "{count:,} ids", count),
        "pair": ngettext("{count:,} pair", "{count:,} pairs", count),
        "merge": ngettext("{count:,} merge", "{count:,} merges", count),
        "round": ngettext("{count:,} round", "{count:,} rounds", count),
        "step": ngettext("{count:,} step", "{count:,} steps", count),
        "replacement character": ngettext(
            "{count:,} replacement character", "{count:,} replacement characters", count
        ),
    }[noun].format(count=count)


class _Cut:
    """One text under one vocabulary."""

    def __init__(self, tokenizer: Tokenizer, text: str) -> None:
        self.tokenizer, self.text = tokenizer, text

    @cached_property
    def document(self) -> Document:
        return Document.of(self.tokenizer, self.text)

    @cached_property
    def counts(self) -> Counts:
        return count(self.document)

    def tokens(self, show: Callable[[Token], str], join: _Join = " ".join) -> str:
        tokens = (show(Token.at(self.document, n)) for n in range(self.counts.tokens))
        return shortened(_listed(tokens, join, _MOST_TOKENS), _LONGEST_LIST)

    def characters(self, describe: Callable[[str], str]) -> str:
        described = (f"{glyph(each)} = {describe(each)}" for each in dict.fromkeys(self.text))
        return _described(described)

    def categories(self) -> str:
        """The first character of each category."""
        firsts: dict[str, str] = {}
        for each in dict.fromkeys(self.text):
            firsts.setdefault(category(each), each)
        described = (f"{glyph(c)} = {_(CATEGORIES[code])} ({code})" for code, c in firsts.items())
        return _described(described)

    def lines(self) -> str:
        sizes = (len(self.tokenizer.encode(line)) for line in self.text.splitlines())
        return _listed(map(number, sizes), join_list, _MOST_TOKENS)


def _described(characters: Iterable[str]) -> str:
    # Translators: what stands between the items of a list such as "a = 61,  b = 62".
    return _listed(characters, pgettext("list separator", ",  ").join, _MOST_CHARACTERS)


def _listed(items: Iterable[str], join: _Join, most: int) -> str:
    firsts = list(islice(items, most + 1))
    if len(firsts) > most:
        return f"{join(firsts[:most])} …"
    return join(firsts) or pgettext("empty list", "nothing")


FIGURES: dict[str, Callable[[_Cut], str]] = {
    "vocabulary": lambda cut: shortened(cut.tokenizer.name, 40),
    "size": lambda cut: amount("token", len(cut.tokenizer.vocabulary)),
    "tokens": lambda cut: amount("token", cut.counts.tokens),
    "characters": lambda cut: amount("character", cut.counts.characters),
    "bytes": lambda cut: amount("byte", cut.counts.bytes),
    "pre-tokens": lambda cut: amount("pre-token", int(cut.document.encoding.opens.sum())),
    "unknown": lambda cut: number(cut.counts.unknown),
    "cut": lambda cut: amount("character", cut.counts.cut),
    "lines": _Cut.lines,
    "pieces": lambda cut: cut.tokens(lambda token: f"[{token.text}]"),
    "spellings": lambda cut: cut.tokens(lambda token: f"[{visible(token.spelling)}]"),
    "ids": lambda cut: cut.tokens(lambda token: str(token.id), join_list),
    "code-points": lambda cut: cut.characters(code_point),
    "utf-8": lambda cut: cut.characters(lambda each: hex_form(each.encode())),
    "categories": _Cut.categories,
}


def placeholders(caption: str) -> list[tuple[str, str]]:
    """Raises a ValueError for a stray brace.

    >>> placeholders("{tokens}, but {tokens:bpe} with BPE")
    [('tokens', ''), ('tokens', 'bpe')]
    """
    parts = Formatter().parse(caption)
    return [(name, argument or "") for _text, name, argument, _flag in parts if name is not None]


@dataclass(frozen=True)
class CaptionContext:
    """What a caption speaks of."""

    tokenizer: Tokenizer
    text: str
    others: Mapping[str, Tokenizer] = field(default_factory=dict)  # for {tokens:name}
    given: Mapping[str, str] = field(default_factory=dict)  # the view's own figures

    def fill(self, caption: str) -> str:
        cuts = {"": _Cut(self.tokenizer, self.text)}
        cuts |= {name: _Cut(other, self.text) for name, other in self.others.items()}
        words = []
        for literal, name, argument, _flag in Formatter().parse(caption):
            words.append(literal)
            if name in FIGURES:
                words.append(FIGURES[name](cuts[argument or ""]))
            elif name:
                words.append(self.given.get(f"{name}:{argument}" if argument else name, MISSING))
        return "".join(words).strip()
