"""The text as a vocabulary's first merges cut it, and what is said about that."""

from dataclasses import dataclass

import numpy as np

from explorer.analysis.history.merge_history import Change, MergeHistory
from explorer.display.labels import tile_label
from explorer.display.text import quoted
from explorer.display.tiles import DocumentTiles, TiledText, TileToken
from explorer.engine.document import Document
from explorer.translation import _, ngettext


@dataclass(frozen=True)
class EarlyCut:
    position: int
    document: Document
    tiles: TiledText
    changes: list[Change]

    @classmethod
    def of(
        cls, history: MergeHistory, document: Document, changes: list[Change], position: int
    ) -> "EarlyCut":
        """`changes` are the merges that touch the text."""
        cut = history.recut(document, position)
        return cls(position, cut, TiledText(cut.data, _EarlyTiles(cut)), changes)

    def joined_since(self, earlier: "EarlyCut") -> list[int]:
        """The offsets at which an earlier cut parts two tokens and this one does not."""
        seams = np.setdiff1d(earlier.document.encoding.ends, self.document.encoding.ends)
        return list(map(int, seams))

    @property
    def warning(self) -> str:
        count = len(self.document.encoding)
        return ngettext(
            "{count:,} token so far: not the model's ids.",
            "{count:,} tokens so far: not the model's ids.",
            count,
        ).format(count=count)

    @property
    def last_merge(self) -> str:
        """A sentence on the latest merge that has touched the text."""
        done = [each for each in self.changes if each.position <= self.position]
        if not done:
            return _("No merge has touched this text yet.")
        position, token, parts = done[-1]
        vocabulary = self.document.tokenizer.vocabulary
        known = [each for each in (token, *parts) if each in vocabulary]
        made, *pair = (quoted(tile_label(vocabulary.bytes_of(each))[0]) for each in known)
        if len(pair) < 2:
            return _("Merge {number:,} makes {token}.").format(number=position, token=made)
        return _("Merge {number:,} joins {left} and {right} into {token}.").format(
            number=position, left=pair[0], right=pair[1], token=made
        )


class _EarlyTiles(DocumentTiles):
    """Without ids. Single symbols are neutral, and a merged token keeps its hue as others fuse."""

    def token(self, index: int) -> TileToken:
        token, vocabulary = super().token(index), self._document.tokenizer.vocabulary
        symbols = token.bytes if vocabulary.byte_level else token.bytes.decode(errors="replace")
        return token._replace(id=None, hue=token.id if len(symbols) > 1 else None)
