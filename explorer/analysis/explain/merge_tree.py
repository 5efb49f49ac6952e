"""The merges of one pre-token as a tree, whose leaves are its starting symbols."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import groupby

from explorer.analysis.explain.layout import symbol_label
from explorer.display.characters import characters_in
from explorer.display.text import glyph, quoted
from explorer.engine.models.merges import MergeTrace
from explorer.engine.models.model import Token
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace
from explorer.translation import _, ngettext


@dataclass(frozen=True)
class Node:
    text: str
    symbol: Token
    leaves: range
    depth: int = 0
    merge: int = 0  # its number, counted from 1
    parts: tuple[int, ...] = ()  # the two nodes that it joins


@dataclass(frozen=True)
class Outcome:
    """A token of the result. Its place is in leaves, of which it may have a fraction."""

    id: int
    index: int  # in the encoding
    start: float
    end: float


@dataclass(frozen=True)
class MergeTree:
    nodes: tuple[Node, ...]  # the leaves, then the merges in the order in which they happened
    leaf_count: int
    outcomes: tuple[Outcome, ...]
    characters: tuple[tuple[str, range], ...]  # over their bytes, if any has several
    whole: bool

    @property
    def merges(self) -> tuple[Node, ...]:
        return self.nodes[self.leaf_count :]

    def standing(self, step: int) -> list[Node]:
        """The symbols after that many merges, from left to right."""
        made = self.nodes[: self.leaf_count + step]
        used = {part for node in made for part in node.parts}
        unused = (node for number, node in enumerate(made) if number not in used)
        return sorted(unused, key=lambda node: node.leaves.start)

    def narration(self, step: int) -> str:
        if not step:
            return ngettext(
                "It starts as {count:,} symbol. Of the neighbours that have a merge, the pair "
                "with the lowest number is joined first.",
                "It starts as {count:,} symbols. Of the neighbours that have a merge, the "
                "pair with the lowest number is joined first.",
                self.leaf_count,
            ).format(count=self.leaf_count)
        node = self.merges[step - 1]
        left, right = (quoted(self.nodes[part].text) for part in node.parts)
        return _("Step {step} of {count}: merge {merge:,} joins {left} and {right}.").format(
            step=step, count=len(self.merges), merge=node.merge, left=left, right=right
        )


def tree_of(tokenizer: Tokenizer, trace: PreTokenTrace, steps: MergeTrace) -> MergeTree:
    nodes = [
        Node(symbol_label(tokenizer, trace, symbol), symbol, range(n, n + 1))
        for n, symbol in enumerate(steps.symbols)
    ]
    row = list(range(len(nodes)))
    for merge in steps.merges:
        at = bisect_left(row, merge.token[1], key=lambda n: nodes[n].symbol[1])
        while (nodes[row[at]].symbol[0], nodes[row[at + 1]].symbol[0]) != (merge.left, merge.right):
            at += 1  # the fallback bytes of a character all start at the same place
        left, right = nodes[row[at]], nodes[row[at + 1]]
        nodes.append(
            Node(
                symbol_label(tokenizer, trace, merge.token),
                merge.token,
                range(left.leaves.start, right.leaves.stop),
                max(left.depth, right.depth) + 1,
                merge.rank + 1,
                (row[at], row[at + 1]),
            )
        )
        row[at : at + 2] = [len(nodes) - 1]
    starts = sorted(symbol[1] for symbol in steps.symbols)
    return MergeTree(
        tuple(nodes),
        len(starts),
        _outcomes(tokenizer, trace, starts),
        _characters(tokenizer, trace, starts),
        steps.whole,
    )


def _outcomes(tokenizer: Tokenizer, trace: PreTokenTrace, starts: list[int]) -> tuple[Outcome, ...]:
    outcomes: list[Outcome] = []
    for span, group in groupby(tokenizer.model.tokenize_word(trace.text), lambda token: token[1:]):
        ids, (first, stop) = [token[0] for token in group], _leaves(starts, *span)
        share = (stop - first) / len(ids)
        for n, token_id in enumerate(ids):
            index = trace.tokens.start + len(outcomes)
            outcomes.append(Outcome(token_id, index, first + n * share, first + (n + 1) * share))
    return tuple(outcomes)


def _characters(
    tokenizer: Tokenizer, trace: PreTokenTrace, starts: list[int]
) -> tuple[tuple[str, range], ...]:
    spans = [(n, n + 1, character) for n, character in enumerate(trace.text)]
    if (
        tokenizer.vocabulary.byte_level
        and trace.data.decode(errors="replace").encode() == trace.data
    ):
        spans = list(characters_in(trace.data, 0, len(trace.data)))
    over = [(glyph(text), range(*_leaves(starts, start, end))) for start, end, text in spans]
    several = any(len(leaves) > 1 for _, leaves in over)
    return tuple(each for each in over if each[1]) if several else ()


def _leaves(starts: list[int], start: int, end: int) -> tuple[int, int]:
    return bisect_left(starts, start), bisect_left(starts, end)
