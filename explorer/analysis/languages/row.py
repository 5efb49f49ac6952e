"""One language under one vocabulary: what was counted, and the ratios of those counts."""

from dataclasses import dataclass, field

from explorer.analysis.languages.names import label_of
from explorer.translation import N_, _

_FLATTERING = 0.01  # of the characters, unknown or dropped

FLAG_LABELS = {
    "not-parallel": N_("not parallel"),
    "flattered": N_("flattered"),
    "training-text": N_("training text"),
    "doubtful": N_("may not be parallel"),
    "lines-missing": N_("lines missing"),
}


@dataclass(frozen=True)
class Row:
    vocabulary: str
    language: str  # the code
    name: str  # in English, as exports and tour files have it; the window shows `label`
    reference: str  # its English name
    reference_tokens: int | None  # for the same lines; None if the text is not parallel
    has_floor: bool
    mark: str = ""  # the combining mark that pre-tokens are most often cut at
    doubtful: bool = False  # the lines' lengths do not follow the reference's
    codes: tuple[str, ...] = field(default=(), repr=False)  # of all the text's languages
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
    def label(self) -> str:
        return label_of(self.name, self.codes)

    @property
    def reference_label(self) -> str:
        return label_of(self.reference, self.codes)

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
        """Reasons to be careful with the figures: a sentence under each key of FLAG_LABELS."""
        flags = {}
        if self.reference_tokens is None:
            flags["not-parallel"] = _(
                "The text is not parallel, so there is no premium, floor or ceiling."
            )
        if self.flattered:
            flags["flattered"] = _(
                "Flattered: {share:.1%} of the characters are unknown or dropped, and cost "
                "little or nothing."
            ).format(share=self.lost)
        if self.trained_on:
            flags["training-text"] = _(
                "Measured on training text: the vocabulary learned from {count:,} of "
                "these {lines:,} lines, so other text will cost more."
            ).format(count=self.trained_on, lines=self.lines)
        if self.doubtful:
            flags["doubtful"] = _(
                "The lengths of the lines do not follow those in {reference}: they may be "
                "shifted, or no translation."
            ).format(reference=self.reference_label)
        if self.unmatched:
            flags["lines-missing"] = _(
                "Lines left out, as they are empty here or in {reference}: {count:,}."
            ).format(reference=self.reference_label, count=self.unmatched)
        return flags

    def flag_labels(self, without: str = "") -> list[str]:
        return [_(FLAG_LABELS[key]) for key in self.flags if key != without]


def ratio(part: int, whole: int | None) -> float | None:
    return part / whole if whole else None
