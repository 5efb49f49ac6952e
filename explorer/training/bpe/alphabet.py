"""Where training starts: the first tokens, and the corpus's words spelled in them."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from explorer.engine.arrays import Ints, code_points, lengths, runs
from explorer.engine.bytemap import BYTE_CHARS, BYTE_OF_SPELLING
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.training.bpe.extending import COVERAGE, cut_words
from explorer.training.bpe.pairs import LengthLimit
from explorer.training.bpe.words import Words
from explorer.training.settings import Settings
from explorer.translation import _, join_sentences, ngettext


@dataclass(frozen=True)
class Start:
    spellings: list[str]
    """By id. An id that an extended vocabulary skips has an empty spelling."""
    words: Words
    first_mergeable: int
    """Special tokens and fallback bytes have the ids below this."""
    left_out: int = 0
    """How many of the corpus's characters found no room in the vocabulary."""
    sources: Ints | None = None
    """For each word, the number of the pre-token that it is part of, if those were cut further."""

    def words_of(self, part: Counter[str], whole: Counter[str]) -> Words:
        """The words of a part of the corpus, such as one language."""
        counts = np.fromiter((part[text] for text in whole), np.int64, len(whole))
        return self.words.recounted(counts if self.sources is None else counts[self.sources])

    def length_limit(self, settings: Settings) -> LengthLimit | None:
        if settings.max_token_length is None:
            return None
        sizes = lengths(self.spellings) if settings.base else np.ones(len(self.spellings), np.int64)
        return LengthLimit(settings.max_token_length, sizes)


def starting_point(counts: Counter[str], blank: Tokenizer, settings: Settings) -> Start:
    texts = list(counts)
    frequencies = np.fromiter(counts.values(), np.int64, len(texts))
    if settings.base is not None:
        return _continued(texts, frequencies, blank, settings)
    codes, sizes = code_points("".join(texts)), lengths(texts)
    checkpoint()
    spellings = [token.content for token in blank.added_tokens]
    fallback = settings.trainer.byte_fallback
    if fallback:
        spellings = list(dict.fromkeys([*spellings, *BYTE_OF_SPELLING]))
    reserved = len(spellings)
    marks = ("", settings.end_of_word) if settings.end_of_word else ("",)

    if settings.trainer.byte_level:
        require_room(reserved + len(BYTE_CHARS), settings)
        alphabet, left_out = np.sort(code_points(BYTE_CHARS)), 0
    else:
        require_room(reserved, settings)
        room = (settings.vocab_size - reserved) // len(marks)
        weights = np.repeat(frequencies, sizes)
        alphabet, left_out = _commonest(codes, weights, room, COVERAGE if fallback else 1)
    spellings += [chr(code) + mark for mark in marks for code in alphabet.tolist()]

    id_of = np.zeros(0x110000, np.int32)  # 0 is <unk>
    id_of[alphabet] = reserved + np.arange(len(alphabet))
    ids: Ints = id_of[codes]
    if settings.end_of_word:
        last = np.cumsum(sizes) - 1
        ids[last[ids[last] > 0]] += len(alphabet)
    if fallback:
        ids, sizes = _fall_back_to_bytes(ids, codes, sizes, spellings)
    checkpoint()
    return Start(spellings, Words.of(ids, sizes, frequencies), reserved, left_out)


def crowding(start: Start, settings: Settings) -> str:
    """A warning if an alphabet of characters leaves no room for anything longer."""
    if (
        settings.base
        or settings.trainer.byte_level
        or (not start.left_out and len(start.spellings) < settings.vocab_size)
    ):
        return ""
    full = _("The alphabet fills the vocabulary.")
    if start.left_out:
        full = ngettext(
            "The alphabet fills the vocabulary and leaves out {count:,} rare character.",
            "The alphabet fills the vocabulary and leaves out {count:,} rare characters.",
            start.left_out,
        ).format(count=start.left_out)
    needed = len(start.spellings) + start.left_out * (2 if settings.end_of_word else 1)
    remedy = _("Choose a size well above {needed:,} to learn longer tokens.")
    return join_sentences([full, remedy.format(needed=needed)])


def require_room(needed: int, settings: Settings) -> None:
    if settings.vocab_size < needed:
        what = settings.base.name if settings.base else _(settings.trainer.title)
        raise ExplorerError(
            _(
                "{name} starts with {needed:,} tokens here, and the vocabulary size counts them "
                "all. Choose a size above {needed:,}."
            ).format(name=what, needed=needed)
        )


def _commonest(codes: Ints, weights: Ints, room: int, coverage: float) -> tuple[Ints, int]:
    """The characters that get a token, by code point, and how many more wanted one."""
    counts = np.bincount(codes, weights)
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    wanted = len(order)
    if coverage < 1:
        covered = np.cumsum(counts[order])
        wanted = min(wanted, int(np.searchsorted(covered, coverage * counts.sum())) + 1)
    return np.sort(order[: min(room, wanted)]), max(0, wanted - room)


def _fall_back_to_bytes(
    ids: Ints, codes: Ints, sizes: Ints, spellings: list[str]
) -> tuple[Ints, Ints]:
    unknown = np.flatnonzero(ids == 0)
    if not len(unknown):
        return ids, sizes
    encoded = [chr(code).encode("utf-8", "surrogatepass") for code in codes[unknown].tolist()]
    widths = np.ones(len(ids), np.int64)
    widths[unknown] = lengths(encoded)
    ends = np.cumsum(widths)
    byte_ids = np.array([spellings.index(spelling) for spelling in BYTE_OF_SPELLING])
    ids = np.repeat(ids, widths)
    places = runs(ends[unknown] - widths[unknown], widths[unknown])
    ids[places] = byte_ids[np.frombuffer(b"".join(encoded), np.uint8)]
    return ids, np.diff(ends[np.cumsum(sizes) - 1], prepend=0)


def _continued(texts: list[str], frequencies: Ints, blank: Tokenizer, settings: Settings) -> Start:
    """The words as the extended vocabulary cuts them, so that new merges come after all its own."""
    known = blank.vocabulary
    require_room(len(known), settings)
    spellings = [spelling or "" for spelling in known.spellings]
    ids, sizes, sources = cut_words(texts, blank)
    return Start(spellings, Words.of(ids, sizes, frequencies[sources]), 0, sources=sources)
