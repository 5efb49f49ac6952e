"""The sequence on show beside other vocabularies' tokens of its text. It is made in the worker."""

from dataclasses import dataclass

from explorer.analysis.compare.differences import Differences, differences, following
from explorer.analysis.compare.verdict import verdict
from explorer.analysis.totals.counts import Counts, count
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.worker import publish


@dataclass(frozen=True, eq=False)
class Comparison:
    lanes: tuple[Tokens, ...]  # the first is the sequence on show
    differences: Differences
    counts: tuple[Counts, ...]  # of each lane
    verdict: str
    problems: dict[Tokenizer, str]  # why a vocabulary has no lane

    @property
    def data(self) -> bytes:
        return self.lanes[0].document.data


def compare(leader: Tokens, latest: dict[Tokenizer, Tokens | None]) -> Comparison:
    """`latest` has each other vocabulary's last tokens, from which the next are an edit away.

    They are renewed one by one, so that the work of a comparison that is dropped is not lost.
    """
    problems: dict[Tokenizer, str] = {}

    def advance(settle: bool) -> Comparison:
        lanes = [leader]
        for tokenizer, before in list(latest.items()):
            old = None if before is None else before.document
            try:
                document = following(tokenizer, old, leader.document)
                document = document.settled() if settle else document
            except ExplorerError as error:
                problems[tokenizer] = str(error)
                continue
            same = before is not None and document is old
            lanes.append(before if before is not None and same else Tokens.of(document, before))
            latest[tokenizer] = lanes[-1]
        encodings = [each.document.encoding for each in lanes]
        found = differences(encodings, len(leader.document.data))
        counts = tuple(count(each.document) for each in lanes)
        return Comparison(tuple(lanes), found, counts, verdict(encodings, found), problems)

    quick = advance(settle=False)
    if all(each.document.exact for each in quick.lanes[1:]):
        return quick
    publish(quick)
    return advance(settle=True)
