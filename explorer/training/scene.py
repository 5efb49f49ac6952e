"""What there is to see at one step of a run. Views draw these and know no model."""

from collections.abc import Callable
from dataclasses import dataclass, field

ROWS = 12


@dataclass(frozen=True)
class Token:
    spelling: str
    data: bytes
    color: int | None = None
    """A number that stays with the token. None for a token of the alphabet."""
    span: tuple[int, int] = field(default=(0, 0), compare=False)
    """In a text that was cut, the bytes that it stands for."""


Show = Callable[[Token], str]


@dataclass(frozen=True)
class Tile:
    token: Token
    parts: tuple[Token, ...] = ()
    """What this step fuses into the token, or breaks it into."""


@dataclass(frozen=True)
class Row:
    label: str
    tiles: tuple[Tile, ...]
    cut_before: bool = False
    """Whether this is an excerpt from further inside a long word."""
    cut_after: bool = False


@dataclass(frozen=True)
class Entry:
    """One token, a pair, or a pair and the token it makes, with a figure."""

    tokens: tuple[Token, ...]
    value: float
    label: str
    note: str = ""
    """For a pair of partial tokens, the character in which they meet."""


@dataclass(frozen=True)
class Listing:
    title: str
    size: int
    entry: Callable[[int], Entry]
    current: int | None = None
    """If the entries are the run's steps, the row of this one (-1 at the start)."""


@dataclass(frozen=True)
class Growth:
    """A vocabulary that grows by one token at each step."""

    alphabet: str
    """Its size in words: "256 bytes"."""
    letters: tuple[Token, ...]
    """The alphabet itself, if it is small."""
    newest: tuple[Token, ...]
    """The last tokens that were added, up to this step's."""


@dataclass(frozen=True)
class Balance:
    """The languages of a balanced run, between two merges."""

    lengths: dict[str, int]
    """In tokens."""
    turn: str
    """The language that gets the next merge. Empty if the run has none."""


@dataclass(frozen=True)
class Scene:
    step: int
    headline: str
    explanation: str
    rows: list[Row]
    bars_title: str
    bars: list[Entry]
    listings: list[Listing] = field(default_factory=list)
    breaking: bool = False
    """Whether tiles with parts break apart. Otherwise they fuse."""
    whole_corpus: bool = False
    """Whether the rows are all the words, and so the same at every step."""
    merge: tuple[Token, ...] = ()
    """The pair that wins at this step, and the token that it makes."""
    reason: str = ""
    """The first part of the explanation: why that pair wins."""
    recount: list[Entry] | None = None
    """The bars after the merge, if they are known yet."""
    growth: Growth | None = None
    balance: tuple[Balance, Balance] | None = None
    """Before and after the step, if the run is balanced."""


def formula(tokens: tuple[Token, ...], show: Show) -> str:
    """a, a + b or a + b → ab."""
    return " → ".join([" + ".join(map(show, tokens[:2])), *map(show, tokens[2:])])


def percent(probability: float) -> str:
    if probability < 1e-6:
        return "<0.0001%"
    return f"{100 * probability:#.2g}%" if probability < 0.099 else f"{probability:.0%}"
