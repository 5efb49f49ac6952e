"""The order in which tokens are kept. Any beginning of it is a sound vocabulary."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from explorer.adaptation.trimming.token_texts import TokenTexts
from explorer.adaptation.trimming.usage import Usage
from explorer.analysis.chat.sample import ANSWER, QUESTION, SYSTEM, TOOL, fitted_renderer
from explorer.engine.arrays import Ints, Mask, lengths
from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.models.bpe import BPE
from explorer.engine.models.unigram import Unigram
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import checkpoint
from explorer.training.scripts import data_of

_ASCII = frozenset(map(chr, range(128)))
_RESERVED = re.compile(r"\[unused\d+\]|<unused\d+>")


@dataclass(frozen=True, eq=False)
class Ranking:
    """Each number is the size at which a kind of token is complete."""

    order: Ints
    fixed: int
    """Bytes, added tokens and the others that always stay."""
    spelled: int
    """The data's characters."""
    data: int
    """The tokens that the data uses, and all that they are merged from."""
    alphabet: int
    """The scripts' characters. The likeliest of their longer tokens follow."""

    def kept(self, size: int) -> Ints:
        """The old ids, in the order of the new."""
        return np.sort(self.order[:size])


class Ranker:
    """What is known of a vocabulary before any data is seen."""

    def __init__(self, base: Tokenizer, scripts: Sequence[str]) -> None:
        """Without scripts, every token may be kept."""
        self._base, self._texts = base, TokenTexts(base)
        normal = base.vocabulary.kinds == Kind.NORMAL
        self._usable = self._texts.in_scripts(scripts) if scripts else normal
        self.characters: Mask = (lengths(self._texts.texts) == 1) & (not base.vocabulary.byte_level)
        """The tokens of one character. Where bytes are tokens, none is needed."""
        self._likeliest = _likeliest(base)
        self._parts = _parts(base)
        self._fixed = list(_fixed(base))

    def rank(self, usage: Usage) -> Ranking:
        order: dict[int, None] = {}

        def keep(ids: Iterable[int]) -> int:
            checkpoint()
            for id in ids:
                waiting = [id]
                while waiting:  # a token comes after its parts
                    parts = self._parts.get(waiting[-1], ())
                    if due := [part for part in parts if part not in order and part not in waiting]:
                        waiting.append(due[0])
                    else:
                        order[waiting.pop()] = None
            return len(order)

        def keep_likeliest(tokens: Mask) -> int:
            return keep(self._likeliest[tokens[self._likeliest]].tolist())

        seen, characters = self._characters_of(usage), self.characters
        fixed = keep(self._fixed)
        spelled = keep_likeliest(characters & self._texts.made_of(seen))
        data = keep(usage.needed(self._base.model))
        alphabet = keep_likeliest(characters & self._usable)
        if seen:  # Latin is many languages' script, and the data's letters tell which is meant
            keep_likeliest(self._usable & self._texts.made_of(seen | _ASCII))
        keep_likeliest(self._usable)
        return Ranking(np.fromiter(order, np.int64), fixed, spelled, data, alphabet)

    def _characters_of(self, usage: Usage) -> set[str]:
        byte_level = self._base.vocabulary.byte_level
        return set(data_of("".join(usage.words), byte_level=byte_level).decode(errors="ignore"))


def _fixed(base: Tokenizer) -> Iterator[int]:
    known, model, stops = base.vocabulary, base.model, base.deployment.stops
    yield from np.flatnonzero(~np.isin(known.kinds, (Kind.NORMAL, Kind.UNUSED))).tolist()
    symbols = BYTE_CHARS if known.byte_level else (known.space_mark, " ", "\n")
    for start in ("", model.continuing_subword_prefix):
        for end in ("", model.end_of_word_suffix):
            spellings = (start + symbol + end for symbol in symbols if symbol)
            yield from (model.ids[each] for each in spellings if each in model.ids)
    named = [*base.prefix_ids, *base.suffix_ids, *base.role_ids.values()]
    named += [item for item, _type_id in base.pair_template if isinstance(item, int)]
    yield from (id for id in (*named, *(stops.ids if stops else ())) if id in known)
    if isinstance(model, Unigram):  # the lowest score sets that of an unknown character
        yield int(model.scores.argmin())
    if base.chat.templates:
        yield from _template_ids(base)


def _template_ids(base: Tokenizer) -> Iterator[int]:
    """The tokens of the chat template's own words, which data does not show."""
    attempt = fitted_renderer(base).attempt
    for chat in (
        attempt(QUESTION, asks=True),
        attempt(SYSTEM, QUESTION, ANSWER),
        attempt(QUESTION, tools=[TOOL]),
    ):
        if chat:
            yield from base.encode(chat.text).ids


def _likeliest(base: Tokenizer) -> Ints:
    """All ids, by score. BPE and WordPiece have none, but give common tokens low ids."""
    known = base.vocabulary
    rarity = np.arange(len(known), dtype=np.float64)
    if isinstance(base.model, Unigram):
        rarity[: len(base.model.scores)] = -base.model.scores
    rarity[[id for token, id in base.model.ids.items() if _RESERVED.fullmatch(token)]] = np.inf
    return np.argsort(rarity, kind="stable")


def _parts(base: Tokenizer) -> dict[int, list[int]]:
    """For each token of BPE, those that it is merged from."""
    parts: defaultdict[int, list[int]] = defaultdict(list)
    if isinstance(base.model, BPE):
        merges = base.model.reachable
        rows = np.column_stack((merges.results, merges.lefts, merges.rights)).tolist()
        for result, left, right in rows:
            parts[result] += left, right
    return parts
