"""What the inspector shows of one pre-token."""

from dataclasses import dataclass, field

from explorer.analysis.explain.layout import TileRow
from explorer.analysis.explain.merge_tree import MergeTree
from explorer.translation import _


@dataclass(frozen=True)
class Explanation:
    """One sentence, with a merge tree or rows of tiles as its picture."""

    sentence: str
    tree: MergeTree | None = None
    rows: tuple[TileRow, ...] = ()
    title: str = field(default_factory=lambda: _("Merge tree"))  # of its picture
