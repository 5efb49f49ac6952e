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


@dataclass(frozen=True)
class Listing:
    title: str
    size: int
    entry: Callable[[int], Entry]
    current: int | None = None
    """If the entries are the run's steps, the row of this one (-1 at the start)."""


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


def formula(tokens: tuple[Token, ...], show: Show) -> str:
    """a, a + b or a + b → ab."""
    return " → ".join([" + ".join(map(show, tokens[:2])), *map(show, tokens[2:])])


def times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count:,} times")


def percent(probability: float) -> str:
    if probability < 1e-6:
        return "<0.0001%"
    return f"{100 * probability:#.2g}%" if probability < 0.099 else f"{probability:.0%}"
