"""One language under one vocabulary: what was counted, and the ratios of those counts."""

from dataclasses import dataclass

_FLATTERING = 0.01  # of the characters, unknown or dropped


@dataclass(frozen=True)
class Row:
    vocabulary: str
    language: str  # the code
    name: str
    reference: str  # its name
    reference_tokens: int | None  # for the same lines; None if the text is not parallel
    has_floor: bool
    mark: str = ""  # the combining mark that pre-tokens are most often cut at
    doubtful: bool = False  # the lines' lengths do not follow the reference's
    lines: int = 0
    unmatched: int = 0  # lines that only one of this language and the reference has
    trained_on: int = 0  # lines
    tokens: int = 0
    pre_tokens: int = 0
    mark_cuts: int = 0  # pre-tokens that start inside a word, next to a combining mark
    other_cuts: int = 0  # and those that start elsewhere inside a word
    bytes: int = 0
    characters: int = 0
    printed: int = 0  # characters other than white space
    cut: int = 0
    unknown: int = 0
    dropped: int = 0
    unspaced: int = 0  # characters of scripts that are written without spaces
    words: int = 0
    word_tokens: int = 0
    cut_words: int = 0

    @property
    def premium(self) -> float | None:
        return ratio(self.tokens, self.reference_tokens)

    @property
    def floor(self) -> float | None:
        return ratio(self.pre_tokens, self.reference_tokens) if self.has_floor else None

    @property
    def ceiling(self) -> float | None:
        return ratio(self.bytes, self.reference_tokens)

    @property
    def spaced(self) -> bool:
        return self.unspaced * 2 <= self.printed

    @property
    def lost(self) -> float:
        """The share of characters that are unknown or dropped."""
        return ratio(self.unknown + self.dropped, self.printed) or 0.0

    @property
    def flattered(self) -> bool:
        return self.lost >= _FLATTERING

    @property
    def flags(self) -> dict[str, str]:
        """Reasons to be careful with the figures: a short label for each, and a sentence."""
        flags = {}
        if self.reference_tokens is None:
            flags["not parallel"] = (
                "The text is not parallel, so there is no premium, floor or ceiling."
            )
        if self.flattered:
            flags["flattered"] = (
                f"Flattered: {self.lost:.1%} of the characters are unknown or dropped, and cost "
                "little or nothing."
            )
        if self.trained_on:
            flags["training text"] = (
                f"Measured on training text: the vocabulary learned from {self.trained_on:,} of "
                f"these {self.lines:,} lines, so other text will cost more."
            )
        if self.doubtful:
            flags["may not be parallel"] = (
                f"The lengths of the lines do not follow those in {self.reference}: they may be "
                "shifted, or no translation."
            )
        if self.unmatched:
            flags["lines missing"] = (
                f"Lines left out, as they are empty here or in {self.reference}: "
                f"{self.unmatched:,}."
            )
        return flags


def ratio(part: int, whole: int | None) -> float | None:
    return part / whole if whole else None
