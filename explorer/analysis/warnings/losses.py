"""Characters that the vocabulary's normalization deletes or turns into others."""

import codecs
import unicodedata
from collections import Counter
from collections.abc import Iterator

import numpy as np

from explorer.analysis.warnings.finding import Loss
from explorer.display.characters import code_point, name
from explorer.display.text import visible
from explorer.engine.document import Document
from explorer.engine.segments import Segments
from explorer.engine.stages.normalizers import ByteMap
from explorer.engine.stages.stage import apply_all
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks, checkpoint
from explorer.translation import N_, _, ngettext

KIND = N_("Lost in normalization")
_HARMLESS = (
    " \r\u0e33\u0eb3"  # NFKC writes the Thai and Lao vowel am in two parts that look the same
)


def losses(document: Document, reported: set[str]) -> Iterator[Loss]:
    """One for each lost character that is not `reported` already, and one for all capitals."""
    if not document.tokenizer.normalizers:
        return
    kept, data = _added_tokens(document), document.data
    for spelling in map(str.encode, kept):
        data = data.replace(spelling, b" " * len(spelling))
    counts: Counter[str] = Counter()
    for text in codecs.iterdecode((data[block] for block in blocks(len(data), 20_000)), "utf-8"):
        counts.update(text)
    characters = [each for each in counts if each not in _HARMLESS and each not in reported]
    changed = {
        old: new
        for old, new in zip(characters, _normalized(characters, document.tokenizer), strict=True)
        if new != unicodedata.normalize("NFC", old)
    }
    capitals = {old: new for old, new in changed.items() if new == old.lower()}
    groups = [{old: new} for old, new in changed.items() if old not in capitals]
    for swaps in filter(None, [capitals, *groups]):
        checkpoint()
        old, new = next(iter(swaps.items()))
        if swaps is capitals:
            detail = _("Capitals become lower case")
        else:
            detail = _("{character} becomes {new}") if new else _("{character} is deleted")
            detail = detail.format(character=f"{code_point(old)} {name(old)}", new=visible(new))
        if (count := sum(counts[each] for each in swaps)) > 1:
            detail = ngettext(
                "{change}, in {count:,} place", "{change}, in {count:,} places", count
            ).format(change=detail, count=count)
        yield Loss(_(KIND), detail, data.find(old.encode()), old, new, swaps, kept)


def _added_tokens(document: Document) -> tuple[str, ...]:
    vocabulary, ids = document.tokenizer.vocabulary, document.encoding.id_array
    is_added = np.isin(vocabulary.kinds_of(ids), (Kind.SPECIAL, Kind.ADDED, Kind.UNKNOWN))
    added = [each for each in np.unique(ids[is_added]).tolist() if each in vocabulary]
    return tuple(sorted(map(vocabulary.spelling, added), key=len, reverse=True))


def _normalized(characters: list[str], tokenizer: Tokenizer) -> Iterator[str]:
    """Each is put between zeros, out of reach of what is done to the ends of a text."""
    stages = [stage for stage in tokenizer.normalizers if not isinstance(stage, ByteMap)]
    texts = [f"0{character}0" for character in characters]
    mark = tokenizer.vocabulary.space_mark or " "
    results = apply_all(stages, Segments.of(texts)).by_stretch(len(texts)) if texts else []
    for character, result in zip(characters, results, strict=True):
        inner = result.partition("0")[2].rpartition("0")[0].replace(mark, " ")
        new = unicodedata.normalize("NFC", inner.strip(" ") or inner)
        yield new if result.count("0") >= 2 else character
