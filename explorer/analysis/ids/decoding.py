"""The text behind pasted ids, and whatever is odd about them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import accumulate, chain

from explorer.analysis.ids.mask import Mask, batch_warnings, mask_of
from explorer.analysis.ids.pasted import Pasted
from explorer.analysis.ids.spellings import Row
from explorer.display.labels import step_label
from explorer.display.text import shortened
from explorer.engine.bytemap import hex_form
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import blocks
from explorer.translation import _, join_list, join_sentences, ngettext

STRAY_BYTES = re.compile("[\udc80-\udcff]+")
_MOST_NAMED = 8
_MOST_CHECKED = 100  # sequences, each of which is encoded again


@dataclass(frozen=True)
class Decoded:
    text: str
    unknown: str  # a sentence that names the ids outside the vocabulary, if there are any
    notes: tuple[str, ...]
    mask: Mask | None = None  # of a single sequence that was pasted with its labels


def decode(pasted: Pasted, tokenizer: Tokenizer) -> Decoded:
    """The sequences joined in order, with the notes on each of them."""
    rows, notes = pasted.sequences, list(pasted.notes)
    if len(rows) > 1 or (rows and not rows[0].labels):
        notes += [each.sentence for each in batch_warnings(rows, tokenizer)]
    for number, row in enumerate(rows[:_MOST_CHECKED], 1):
        one = decode_row(row, tokenizer)
        own = list(one.notes)
        if one.mask:
            warnings = one.mask.warnings if len(rows) == 1 else ()
            own[:0] = [one.mask.summary, *(each.sentence for each in warnings)]
        if len(rows) == 1:
            return replace(one, notes=(*notes, *own))
        notes += [_("Sequence {number}: {note}").format(number=number, note=note) for note in own]
    if rows[_MOST_CHECKED:]:
        message = _("Only the first {count} sequences were encoded again to compare their ids.")
        notes.append(message.format(count=_MOST_CHECKED))
    ids = [id for row in rows for id in row.ids or ()]
    return Decoded(text_of(joined(rows, tokenizer), tokenizer), _unknown(ids, tokenizer), (*notes,))


def joined(rows: Sequence[Row], tokenizer: Tokenizer) -> Row:
    """The sequences as one, so that a character may span two of them."""
    ids = [id for row in rows for id in row.ids or ()]
    if all(row.data is None for row in rows):
        return Row(ids)
    parts = (_bytes(row.ids or [], tokenizer) if row.data is None else [row.data] for row in rows)
    data = b"".join(chain.from_iterable(parts))
    return Row(None if any(row.ids is None for row in rows) else ids, data)


def text_of(row: Row, tokenizer: Tokenizer) -> str:
    if row.data is not None:
        return row.data.decode(errors="replace")
    return tokenizer.decode(id for id in row.ids or () if id in tokenizer.vocabulary)


def decode_row(row: Row, tokenizer: Tokenizer) -> Decoded:
    ids, text = row.ids, text_of(row, tokenizer)
    if ids is None:
        return Decoded(text, "", (*row.notes, *_invalid([row.data or b""], None)))
    places = [place for place, id in enumerate(ids) if id in tokenizer.vocabulary]
    known = [ids[place] for place in places]
    decoded = text if row.data is None else tokenizer.decode(known)
    unstable = _unstable(known, places, decoded, tokenizer) if known else ()
    notes = (*row.notes, *_invalid(_bytes(ids, tokenizer), ids), *unstable)
    mask = mask_of(ids, row.labels, tokenizer) if row.labels else None
    return Decoded(text, _unknown(ids, tokenizer), notes, mask)


def _bytes(ids: list[int], tokenizer: Tokenizer) -> list[bytes]:
    vocabulary = tokenizer.vocabulary
    parts: list[bytes] = []
    for block in blocks(len(ids), 2000):
        parts += [vocabulary.bytes_of(id) if id in vocabulary else b"" for id in ids[block]]
    return parts


def first_difference(a: Sequence[int], b: Sequence[int]) -> int | None:
    pairs = enumerate(zip(a, b, strict=False))
    past_the_shorter = None if len(a) == len(b) else min(len(a), len(b))
    return next((n for n, (x, y) in pairs if x != y), past_the_shorter)


def token_text(id: int, tokenizer: Tokenizer) -> str:
    vocabulary = tokenizer.vocabulary
    if id not in vocabulary:
        return _("(no such token)")
    return step_label(tokenizer, id)


def _unknown(ids: list[int], tokenizer: Tokenizer) -> str:
    unknown = list(dict.fromkeys(id for id in ids if id not in tokenizer.vocabulary))
    if not unknown:
        return ""
    sentences = [
        ngettext(
            "Left out as unknown to {name}: id {ids}.",
            "Left out as unknown to {name}: ids {ids}.",
            len(unknown),
        ).format(name=tokenizer.name, ids=listed_ids(unknown))
    ]
    if -100 in unknown:
        sentences.append(_("In training labels, -100 marks a place that the loss ignores."))
    if max(unknown) >= 0:
        sentences.append(_("Check that this is the vocabulary that made them."))
    return join_sentences(sentences)


def _invalid(parts: list[bytes], ids: list[int] | None) -> Iterator[str]:
    """A sentence for each run of bytes that is not UTF-8."""
    text = b"".join(parts).decode(errors="surrogateescape")
    ends, runs = list(accumulate(map(len, parts))), list(STRAY_BYTES.finditer(text))
    for run in runs[:_MOST_NAMED]:
        start = len(text[: run.start()].encode(errors="surrogateescape"))
        data = run[0].encode(errors="surrogateescape")
        shown = shortened(hex_form(data), 48)
        if ids is None:
            note = _("� stands for {bytes}, at byte {start:,}: not valid UTF-8.")
            yield note.format(bytes=shown, start=start)
        else:
            first, last = bisect_right(ends, start), bisect_right(ends, start + len(data) - 1)
            yield ngettext(
                "� stands for {bytes}, from id {ids} at #{place}: not valid UTF-8.",
                "� stands for {bytes}, from ids {ids} at #{place}: not valid UTF-8.",
                last + 1 - first,
            ).format(bytes=shown, ids=listed_ids(ids[first : last + 1]), place=first)
    if more := len(runs[_MOST_NAMED:]):
        yield ngettext(
            "Invalid UTF-8 in {count:,} more place.",
            "Invalid UTF-8 in {count:,} more places.",
            more,
        ).format(count=more)


def _unstable(ids: list[int], places: list[int], text: str, tokenizer: Tokenizer) -> Iterator[str]:
    again = None
    with suppress(ExplorerError):
        again = tokenizer.encode(text).ids
    if again is None:
        yield _(
            "These ids would not re-encode to themselves: the vocabulary cannot spell their text."
        )
    elif (at := first_difference(ids, again)) is not None and not _only_wrapped(ids, tokenizer):
        yield _(
            "These ids would not re-encode to themselves: from #{place}, their text gives "
            "{again} in place of {pasted}."
        ).format(
            place=places[min(at, len(ids) - 1)],
            again=listed_ids(again[at:], 4) or _("nothing"),
            pasted=listed_ids(ids[at:], 4) or _("nothing"),
        )


def _only_wrapped(ids: list[int], tokenizer: Tokenizer) -> bool:
    """Whether the ids are sound once BOS and EOS are taken off: a decoder may put a space there."""
    body = ids[len(tokenizer.prefix_ids) : len(ids) - len(tokenizer.suffix_ids)]
    if body == ids or [*tokenizer.prefix_ids, *body, *tokenizer.suffix_ids] != ids:
        return False
    return tokenizer.encode(tokenizer.decode(body)).ids == body


def listed_ids(ids: list[int], most: int = _MOST_NAMED) -> str:
    return join_list(map(str, ids[: most + 1]), most)
