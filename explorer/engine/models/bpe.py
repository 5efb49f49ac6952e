"""Byte-pair encoding: start from single characters and merge neighbours by rank."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from typing import Any, Self

import numpy as np

from explorer.engine.arrays import Ints, Mask, code_points, lengths, offsets
from explorer.engine.bytemap import BYTE_OF_SPELLING
from explorer.engine.models.lockstep import merge_words
from explorer.engine.models.merges import Merge, Merges, MergeTrace
from explorer.engine.models.model import Model, Token, Tokens, joined
from explorer.engine.unicode import CODE_POINTS
from explorer.errors import ExplorerError
from explorer.progress import blocks
from explorer.translation import _, ngettext

_FEW_CHARS = 600  # below this, setting up the arrays costs more than it saves


@dataclass(eq=False, repr=False)
class BPE(Model):
    ids: dict[str, int]
    merges: Merges
    unk_token: str | None = None  # without one, a character that is not a token is dropped
    continuing_subword_prefix: str = ""
    end_of_word_suffix: str = ""
    byte_fallback: bool = False
    fuse_unk: bool = False
    ignore_merges: bool = False  # a word that is a token is taken whole
    implied: bool = False  # the file has ranks or scores in the place of a list of merges
    name = "BPE"
    has_steps = True

    @classmethod
    def from_merges(
        cls, ids: dict[str, int], merges: Sequence[Sequence[str]], **options: Any
    ) -> Self:
        """Build the model from (left, right) spellings in the order of their rank."""
        skip = len(options.get("continuing_subword_prefix", ""))
        table = np.empty((len(merges), 3), np.int64)
        for block in blocks(len(merges), 3_000):
            parts = [part for a, b in merges[block] for part in (a, b, a + b[skip:])]
            found = list(map(ids.get, parts, repeat(-1)))
            if -1 in found:
                number = block.start + found.index(-1) // 3
                raise ExplorerError(
                    _(
                        "Merge {number:,} ({pair}) needs the token {token!r}, which is not in the "
                        "vocabulary."
                    ).format(
                        number=number + 1,
                        pair=" + ".join(map(repr, merges[number])),
                        token=parts[found.index(-1)],
                    )
                )
            table[block] = np.reshape(found, (-1, 3))
        return cls(ids, Merges.listed(*table.T), **options)

    @classmethod
    def from_ranks(cls, ids: dict[str, int]) -> Self:
        """As tiktoken does: join the neighbours that together spell the token of lowest id."""
        ranks = np.fromiter(ids.values(), np.int64, len(ids))
        return cls(ids, Merges.implied(list(ids), ranks, ranks), ignore_merges=True, implied=True)

    @property
    def has_affixes(self) -> bool:
        return bool(self.continuing_subword_prefix or self.end_of_word_suffix)

    def symbols(self, word: str) -> list[Token]:
        """The word before any merge."""
        symbols: list[Token] = []
        pending: list[Token] = []  # an unknown token waits, even past fallback bytes, to be fused
        for at, char in enumerate(word):
            if at:
                char = self.continuing_subword_prefix + char
            if at == len(word) - 1:
                char += self.end_of_word_suffix
            if (symbol := self._symbol_ids.get(char)) is not None:
                symbols += pending
                symbols.append((symbol, at, at + 1))
                pending = []
            elif fallback := self.fallback(char):
                symbols += [(byte, at, at + 1) for byte in fallback]
            elif self.unk_token is not None:
                start = pending.pop()[1] if pending and self.fuse_unk else at
                symbols += pending
                pending = [(self.unknown(char), start, at + 1)]
        return symbols + pending

    def tokenize_word(self, word: str, steps: list[Merge] | None = None) -> list[Token]:
        if self.ignore_merges and word in self.ids:
            return [(self.ids[word], 0, len(word))]
        symbols = self.symbols(word)
        return self.merges.recall(symbols) if steps is None else self.merges.apply(symbols, steps)

    def tokenize_words(self, words: Sequence[str]) -> Tokens:
        sizes = lengths(words)
        if sizes.sum() < _FEW_CHARS:
            return super().tokenize_words(words)
        symbols, bounds = self._all_symbols(words, whole=self.ignore_merges)
        return merge_words(self.merges, symbols, bounds)[0]

    def _all_symbols(self, words: Sequence[str], *, whole: bool) -> tuple[Tokens, Ints]:
        """The symbols of all words in a row, and where each word's symbols begin."""
        ids, sizes = self._char_ids[code_points("".join(words))], lengths(words)
        if self.has_affixes or (ids < 0).any():
            cut: list[list[Token]] = []
            for block in blocks(len(words), 500):
                cut += [
                    [(self.ids[w], 0, len(w))] if whole and w in self.ids else self.symbols(w)
                    for w in words[block]
                ]
            return joined(words, cut), offsets(lengths(cut))
        bounds, keep = offsets(sizes), np.ones(len(ids), np.bool_)
        if whole:
            known = np.fromiter(map(self.ids.get, words, repeat(-1)), np.int64, len(words))
            keep = np.repeat(known < 0, sizes)
            first = bounds[:-1][known >= 0]
            keep[first], ids[first] = True, known[known >= 0]
            sizes = np.where(known < 0, sizes, 1)
        edges = np.append(np.flatnonzero(keep), len(ids))
        return Tokens(ids[keep], edges[:-1], edges[1:]), offsets(sizes)

    @cached_property
    def _symbol_ids(self) -> dict[str, int]:
        return self.ids

    @cached_property
    def _char_ids(self) -> Ints:
        table = np.full(CODE_POINTS, -1, np.int32)
        chars = {ord(char): id_ for char, id_ in self._symbol_ids.items() if len(char) == 1}
        table[list(chars)] = list(chars.values())
        return table

    @cached_property
    def reachable(self) -> Merges:
        """The merges that can ever happen, one for each token that merging can make, by rank.

        Wherever a token forms, nothing outside it has interfered, so it forms just as it does
        when it is the whole word. That one pair is enough, which is how a rank file becomes a list.
        """
        merges = self.merges
        if self.has_affixes:
            return merges  # a spelling with affixes is not a word, so every listed merge counts
        words = [word for word in self.ids if word]
        symbols, bounds = self._all_symbols(words, whole=False)
        tokens, last_left = merge_words(merges, symbols, bounds)
        word_bounds = offsets(lengths(words))
        word = np.searchsorted(word_bounds, tokens.starts, "right") - 1
        whole = (tokens.starts == word_bounds[word]) & (tokens.ends == word_bounds[word + 1])
        left_of = np.full(merges.results.max(initial=0) + 1, -1)
        made = whole & (last_left[word] >= 0)
        left_of[tokens.ids[made]] = last_left[word[made]]
        rows = np.flatnonzero(left_of[merges.results] == merges.lefts)
        return merges.take(rows[np.argsort(merges.ranks[rows], kind="stable")])

    def merge_list(self) -> list[tuple[str, str]]:
        """The (left, right) spellings in the order of their rank."""
        merges = self.reachable if self.implied else self.merges
        spelling = {id_: token for token, id_ in self._symbol_ids.items()}
        pairs = zip(merges.lefts.tolist(), merges.rights.tolist(), strict=True)
        return [(spelling[left], spelling[right]) for left, right in pairs]

    def last_merge(self, token_id: int, spelling: str) -> Merge | None:
        """The merge that makes a token, if merging can reach it."""
        if self.has_affixes:
            rows = self.merges.take(np.flatnonzero(self.merges.results == token_id)[:1])
            found = zip(rows.ranks.tolist(), rows.lefts.tolist(), rows.rights.tolist(), strict=True)
            return next((Merge(*row, (token_id, 0, len(spelling))) for row in found), None)
        steps: list[Merge] = []
        self.merges.apply(self.symbols(spelling), steps)
        return steps[-1] if steps and steps[-1].token[0] == token_id else None

    def trace(self, word: str, ids: tuple[int, ...]) -> MergeTrace:
        symbols, merges = self.symbols(word), list[Merge]()
        merged = self.merges.apply(symbols, merges)
        whole = self.ignore_merges and word in self.ids and len(merged) > 1
        return MergeTrace(tuple(symbols), tuple(merges), whole)

    def describe(self, *, byte_level: bool) -> list[str]:
        merging = (
            _("start from single bytes and join neighbours, the earliest merge first")
            if byte_level
            else _("start from single characters and join neighbours, the earliest merge first")
        )
        return [merging] + [_("take a pre-token whole if it is a token")] * self.ignore_merges

    def origin(self, token_id: int, spelling: str, *, compound: bool, byte_level: bool) -> str:
        if merge := self.last_merge(token_id, spelling):
            return _("merge {number:,}").format(number=merge.rank + 1)
        if compound:
            return _("no merge reaches it")
        return _("single byte") if byte_level else _("single character")

    def parents(self, token_id: int, spelling: str) -> tuple[str, list[int]]:
        if merge := self.last_merge(token_id, spelling):
            title = _("Merge {number:,} joins").format(number=merge.rank + 1)
            return title, [merge.left, merge.right]
        merged = self.merges.apply(self.symbols(spelling))
        return _("Merging stops at"), [token[0] for token in merged]

    def children(self, token_id: int) -> Ints:
        merges = self.reachable
        return np.unique(merges.results[(merges.lefts == token_id) | (merges.rights == token_id)])

    def describe_children(self, count: int) -> str:
        some = ngettext("Part of {count:,} merge", "Part of {count:,} merges", count)
        return some.format(count=count) if count else _("Part of no merge")

    def describe_compounds(self, count: int) -> str:
        return ngettext("{count:,} merge", "{count:,} merges", count).format(count=count)

    def unreachable(self, compounds: Mask) -> Mask:
        return compounds & ~np.isin(np.arange(len(compounds)), self.reachable.results)

    def why_unreachable(self) -> str:
        if self.ignore_merges:
            return _("No merge reaches it: it appears only as a whole pre-token")
        return _("Unreachable: no merge leads to it")

    def allows_word_boundaries(self) -> bool:
        # Merges reach across a dropped character, and an unknown token waits for fallback bytes.
        if self.byte_fallback:
            spells_all = BYTE_OF_SPELLING.keys() <= self.ids.keys()
        else:
            spells_all = self.unk_id is not None
        if not spells_all or self.has_affixes or self.ignore_merges:
            return False
        stand_ins = [self.ids.get(each, -1) for each in (*BYTE_OF_SPELLING, self.unk_token or "")]
        return not np.isin((self.merges.lefts, self.merges.rights), stand_ins).any()

    @property
    def extensible(self) -> bool:
        return not self.has_affixes

    def extended(self, ids: dict[str, int], merges: Sequence[tuple[str, str]]) -> "BPE":
        return BPE.from_merges(
            ids,
            [*self.merge_list(), *merges],
            unk_token=self.unk_token,
            byte_fallback=self.byte_fallback,
            fuse_unk=self.fuse_unk,
            ignore_merges=self.ignore_merges,
        )

    def to_json(self, ids: dict[str, int]) -> dict[str, Any]:
        return {
            "type": "BPE",
            "dropout": None,
            "unk_token": self.unk_token,
            "continuing_subword_prefix": self.continuing_subword_prefix or None,
            "end_of_word_suffix": self.end_of_word_suffix or None,
            "fuse_unk": self.fuse_unk,
            "byte_fallback": self.byte_fallback,
            "ignore_merges": self.ignore_merges,
            "vocab": ids,
            "merges": self.merge_list(),
        }
