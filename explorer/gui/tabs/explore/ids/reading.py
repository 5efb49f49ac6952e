"""What the Ids input makes of a paste. It is worked out in the worker."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.analysis.audit.faults import FaultKind
from explorer.analysis.ids.decoding import Decoded, decode, decode_row
from explorer.analysis.ids.document import own_document, spelled_document
from explorer.analysis.ids.fit import Fit, better_fit
from explorer.analysis.ids.listed import Listed
from explorer.analysis.ids.mask import batch_warnings
from explorer.analysis.ids.pasted import ListRefused, Pasted, read_pasted
from explorer.analysis.warnings.note import Note
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.tabs.explore.session import Offer
from explorer.translation import _, join_sentences


@dataclass(frozen=True)
class Paste:
    written: str
    form: str | None
    chosen: list[str]  # lists
    sequence: int  # counted from 1; 0 joins them all


@dataclass(frozen=True)
class Reading:
    offer: Offer
    text: str = ""
    lists: Sequence[Listed] = ()  # that the user may choose from
    sequences: int = 0
    fit: Fit | None = None


def read(paste: Paste, tokenizers: list[Tokenizer], expected: str) -> Reading:
    """The first tokenizer reads it. Another may fit better, above all if it spells `expected`."""
    tokenizer = tokenizers[0]
    try:
        pasted = read_pasted(paste.written, tokenizer.vocabulary, paste.form, paste.chosen)
    except ListRefused as error:
        return Reading(Offer(problem=str(error)), lists=error.lists)
    ids, labels, decoded = _sequence(pasted, paste.sequence, tokenizer)
    summary, fit = [pasted.choice], None
    notes = [Note(each) for each in (decoded.unknown, *decoded.notes) if each]
    if ids is None:
        tokens = Tokens.of(Document.of(tokenizer, decoded.text))
        summary.insert(0, _("The paste has no ids, so these are the tokens of its text."))
    elif own := own_document(ids, decoded.text, tokenizer):
        tokens = Tokens.of(own)
    else:
        tokens = replace(Tokens.of(spelled_document(ids, tokenizer)), foreign=True)
    if ids and pasted.form == "ids":
        fit = better_fit(ids, expected, tokenizer, tokenizers)
    places: list[int | None] = []
    if mask := decoded.mask:
        tokens = replace(tokens, trained=np.array(mask.trained), labels=labels)
        summary.insert(0, mask.summary)
        places = [each.token for each in mask.warnings]
        places += np.flatnonzero(mask.trained)[:1].tolist()
        # The badge finds a doubled BOS by itself.
        notes[:0] = [each for each in mask.warnings if each.title != FaultKind.DOUBLED_BOS.title]
    if len(pasted.sequences) > 1 and paste.sequence:  # Joined, they are among the notes already.
        notes += batch_warnings(pasted.sequences, tokenizer)
    offer = Offer(
        tokens,
        summary=join_sentences(summary),
        notes=tuple(notes),
        opens_at=next((each for each in places if each is not None), None),
    )
    return Reading(offer, decoded.text, pasted.lists, len(pasted.sequences), fit)


def _sequence(
    pasted: Pasted, number: int, tokenizer: Tokenizer
) -> tuple[list[int] | None, list[int] | None, Decoded]:
    """The ids, the labels and the text of the chosen sequence."""
    rows = pasted.sequences
    if not rows or (number == 0 and len(rows) > 1):
        return pasted.ids, None, decode(pasted, tokenizer)
    row = rows[max(0, min(number, len(rows)) - 1)]
    decoded = decode_row(row, tokenizer)
    return row.ids, row.labels, replace(decoded, notes=(*pasted.notes, *decoded.notes))
