"""The figures that are shown, each with its definition."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.analysis.languages.row import Row, ratio
from explorer.translation import N_, _, join_sentences, number


@dataclass(frozen=True)
class Metric:
    key: str
    english_title: str
    spec: str  # of `format`
    value: Callable[[Row], float | None]
    english_definition: str
    needs_spaces: bool = False
    unit: str = ""

    @property
    def title(self) -> str:
        return _(self.english_title)

    @property
    def definition(self) -> str:
        about = [self.english_definition, *[_ABOUT_WORDS] * self.needs_spaces]
        return join_sentences(map(_, about))

    def of(self, row: Row) -> float | None:
        """None where the metric does not hold."""
        return None if self.needs_spaces and not row.spaced else self.value(row)

    def text(self, row: Row) -> str:
        if (value := self.of(row)) is not None:
            return number(value, self.spec) + self.unit
        return _("n/a") if self.needs_spaces and not row.spaced else "–"


_ABOUT_WORDS = N_(
    "A word is a run of letters, marks and digits. Not meaningful (n/a) for scripts that are "
    "written without spaces."
)

PREMIUM = Metric(
    "premium",
    # Translators: how many times the reference language's tokens a language takes.
    N_("Premium"),
    ".2f",
    lambda row: row.premium,
    N_("Tokens ÷ the reference language's tokens for the same lines."),
    unit="×",
)
FLOOR = Metric(
    "floor",
    # Translators: the lowest premium that more merges could reach.
    N_("Floor"),
    ".2f",
    lambda row: row.floor,
    N_(
        "Pre-tokens ÷ the reference's tokens: the least that more merges could reach. "
        "SentencePiece models count their ▁ words. There is none where a token can cross words."
    ),
    unit="×",
)
CEILING = Metric(
    "ceiling",
    # Translators: the highest premium possible, at one token a byte.
    N_("Ceiling"),
    ".2f",
    lambda row: row.ceiling,
    N_("UTF-8 bytes ÷ the reference's tokens: the premium at one token a byte."),
    unit="×",
)
BYTES_PER_TOKEN = Metric(
    "bytes_per_token",
    N_("Bytes/token"),
    ".2f",
    lambda row: ratio(row.bytes, row.tokens),
    N_(
        "UTF-8 bytes ÷ tokens. It compares vocabularies on one text. It does not compare scripts, "
        "as a letter takes one byte in English and three in Hindi."
    ),
)
TOKENS = Metric(
    "tokens",
    N_("Tokens"),
    ",",
    lambda row: row.tokens,
    N_("The tokens of all lines, each encoded on its own, with no special tokens added."),
)
METRICS = (
    PREMIUM,
    FLOOR,
    CEILING,
    TOKENS,
    Metric(
        "characters_per_token",
        N_("Chars/token"),
        ".2f",
        lambda row: ratio(row.characters, row.tokens),
        N_("Characters (code points, spaces included) ÷ tokens."),
    ),
    BYTES_PER_TOKEN,
    Metric(
        "tokens_per_word",
        N_("Tokens/word"),
        ".2f",
        lambda row: ratio(row.word_tokens, row.words),
        N_("How many tokens hold a part of the average word."),
        needs_spaces=True,
    ),
    Metric(
        "words_cut",
        N_("Words cut"),
        ".0%",
        lambda row: ratio(row.cut_words, row.words),
        N_("The share of words that take more than one token."),
        needs_spaces=True,
    ),
    Metric(
        "characters_cut",
        N_("Chars cut"),
        ".0%",
        lambda row: ratio(row.cut, row.printed),
        N_("The share of characters, white space aside, that are cut apart into several tokens."),
    ),
    Metric(
        "unknown",
        # Translators: the share of characters that become the unknown token.
        N_("Unknown"),
        ".1%",
        lambda row: ratio(row.unknown, row.printed),
        N_("The share of characters, white space aside, that become the unknown token."),
    ),
    Metric(
        "dropped",
        N_("Dropped"),
        ".1%",
        lambda row: ratio(row.dropped, row.printed),
        N_("The share of characters, white space aside, that are in no token at all."),
    ),
)

ABOUT_GINI = N_(
    "The Gini coefficient of the languages' premiums: 0 when all cost the same, and nearer 1 the "
    "more unequal they are. Lower is fairer. A vocabulary that is flattered by unknown or "
    "dropped text gets no rank."
)


def gini(rows: Iterable[Row]) -> float | None:
    """Half the mean difference between two premiums, relative to the mean premium."""
    premiums = np.array([row.premium for row in rows if row.premium is not None])
    if len(premiums) < 2 or not premiums.any():
        return None
    return float(np.abs(premiums[:, None] - premiums).mean() / (2 * premiums.mean()))


@dataclass(frozen=True)
class Fairness:
    gini: float
    rank: int | None  # 1 is the fairest; None if unknown or dropped text flatters the figure

    def __str__(self) -> str:
        # Translators: "flattered": unknown or dropped text makes the figure look better than it is.
        text = _("Gini {gini:.3f}") if self.rank else _("Gini {gini:.3f}, flattered")
        return text.format(gini=self.gini)


def fairness(results: Sequence[Sequence[Row]]) -> list[Fairness | None]:
    """For the rows of each vocabulary."""
    values = [(gini(rows), any(row.flattered for row in rows)) for rows in results]
    ranked = sorted(value for value, flattered in values if value is not None and not flattered)
    return [
        None if value is None else Fairness(value, None if flattered else ranked.index(value) + 1)
        for value, flattered in values
    ]


def cheapest_first(rows: Iterable[Row]) -> list[Row]:
    """By premium. Languages without one cannot be ranked, and follow in order of name."""

    def cost(row: Row) -> tuple[bool, float, str]:
        return row.premium is None, row.premium or 0, row.name

    return sorted(rows, key=cost)
