"""Fills the {placeholders} of a tour's captions from the text and the vocabulary on show."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from string import Formatter

from explorer.analysis.totals.counts import Counts, count
from explorer.display.characters import CATEGORIES, category, code_point
from explorer.display.text import counted, glyph, shortened, visible
from explorer.display.tokens import Token
from explorer.engine.bytemap import hex_form
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer

MISSING = "…"  # a figure that its view has not measured
_MOST_TOKENS, _MOST_CHARACTERS, _LONGEST_LIST = 24, 4, 90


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

    def tokens(self, show: Callable[[Token], str], between: str = " ") -> str:
        tokens = (show(Token.at(self.document, n)) for n in range(self.counts.tokens))
        return shortened(_listed(tokens, between, _MOST_TOKENS), _LONGEST_LIST)

    def characters(self, describe: Callable[[str], str]) -> str:
        described = (f"{glyph(each)} = {describe(each)}" for each in dict.fromkeys(self.text))
        return _listed(described, ",  ", _MOST_CHARACTERS)

    def categories(self) -> str:
        """The first character of each category."""
        firsts: dict[str, str] = {}
        for each in dict.fromkeys(self.text):
            firsts.setdefault(category(each), each)
        described = (f"{glyph(c)} = {CATEGORIES[code]} ({code})" for code, c in firsts.items())
        return _listed(described, ",  ", _MOST_CHARACTERS)

    def lines(self) -> str:
        sizes = (len(self.tokenizer.encode(line)) for line in self.text.splitlines())
        return _listed((f"{size:,}" for size in sizes), ", ", _MOST_TOKENS)


def _listed(items: Iterable[str], between: str, most: int) -> str:
    firsts = list(islice(items, most + 1))
    return between.join(firsts[:most]) + " …" * (len(firsts) > most) or "nothing"


FIGURES: dict[str, Callable[[_Cut], str]] = {
    "vocabulary": lambda cut: shortened(cut.tokenizer.name, 40),
    "size": lambda cut: counted(len(cut.tokenizer.vocabulary), "token"),
    "tokens": lambda cut: counted(cut.counts.tokens, "token"),
    "characters": lambda cut: counted(cut.counts.characters, "character"),
    "bytes": lambda cut: counted(cut.counts.bytes, "byte"),
    "pre-tokens": lambda cut: counted(int(cut.document.encoding.opens.sum()), "pre-token"),
    "unknown": lambda cut: f"{cut.counts.unknown:,}",
    "cut": lambda cut: counted(cut.counts.cut, "character"),
    "lines": _Cut.lines,
    "pieces": lambda cut: cut.tokens(lambda token: f"[{token.text}]"),
    "spellings": lambda cut: cut.tokens(lambda token: f"[{visible(token.spelling)}]"),
    "ids": lambda cut: cut.tokens(lambda token: str(token.id), ", "),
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
    return [(name, argument or "") for _, name, argument, _ in parts if name is not None]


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
        for literal, name, argument, _ in Formatter().parse(caption):
            words.append(literal)
            if name in FIGURES:
                words.append(FIGURES[name](cuts[argument or ""]))
            elif name:
                words.append(self.given.get(f"{name}:{argument}" if argument else name, MISSING))
        return "".join(words)
