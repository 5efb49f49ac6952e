"""What Explain shows of one pre-token."""

from dataclasses import dataclass

from explorer.analysis.explain.layout import TileRow
from explorer.analysis.explain.merge_tree import MergeTree


@dataclass(frozen=True)
class Explanation:
    """One sentence, with a merge tree or rows of tiles as its picture."""

    sentence: str
    tree: MergeTree | None = None
    rows: tuple[TileRow, ...] = ()
    title: str = "Merge tree"  # of its picture
