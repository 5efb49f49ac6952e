"""Whether a stretch of a text could be found among the text's ids, as a stop string is sought."""

from dataclasses import dataclass

from explorer.analysis.ids.decoding import listed_ids, token_text
from explorer.display.text import quoted
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import _, join_sentences, ngettext


@dataclass(frozen=True)
class Selection:
    ids: list[int]  # of the tokens that it touches
    alone: list[int]  # of its text, encoded on its own
    starts_inside: bool
    ends_inside: bool

    @property
    def matches(self) -> bool:
        return self.ids == self.alone and not self.starts_inside and not self.ends_inside


def selection_of(document: Document, start: int, end: int, covered: range) -> Selection:
    """`covered` are the tokens that have a byte in start:end. There must be some."""
    part = document.encoding[covered.start : covered.stop]
    text = document.data[start:end].decode(errors="ignore")
    alone = document.tokenizer.encode(text, document.parse_special)
    ids, own = part.ids, alone.ids
    # What a vocabulary puts before a text, such as a lone ▁, stands just outside the selection.
    before = document.encoding[max(0, covered.start - 1) : covered.start]
    if before.spans == [(start, start)] and before.ids + ids == own:
        ids = own
    return Selection(ids, own, bool(part.starts[0] < start), bool(part.ends[-1] > end))


def selection_sentence(selection: Selection, tokenizer: Tokenizer) -> str:
    ids, count = selection.ids, len(selection.ids)
    first, last = (quoted(token_text(each, tokenizer)) for each in (ids[0], ids[-1]))
    if selection.matches:
        return ngettext(
            "The selection is {count:,} whole token, and has the same id on its own.",
            "The selection is {count:,} whole tokens, and has the same ids on its own.",
            count,
        ).format(count=count)
    if selection.starts_inside and selection.ends_inside:
        edges = _("The selection starts inside {first} and ends inside {last}.")
        if count == 1:
            edges = _("The selection lies inside {first}.")
    elif selection.starts_inside:
        edges = _("The selection starts inside {first}.")
    elif selection.ends_inside:
        edges = _("The selection ends inside {last}.")
    else:
        edges = ""
    sentences = [edges.format(first=first, last=last)]
    if ids != selection.alone:
        sentences.append(_other_ids(ids, selection.alone))
    return join_sentences(sentences)


def _other_ids(ids: list[int], alone: list[int]) -> str:
    """Names the ids between those that both lists begin and end with."""
    head = 0
    while head < min(len(ids), len(alone)) - 1 and ids[head] == alone[head]:
        head += 1
    ids, alone = ids[head:], alone[head:]
    while min(len(ids), len(alone)) > 1 and ids[-1] == alone[-1]:
        ids.pop()
        alone.pop()
    return _("On its own, the selection has other ids: {alone} in place of {here}.").format(
        alone=listed_ids(alone, 4) or _("nothing"), here=listed_ids(ids, 4)
    )
