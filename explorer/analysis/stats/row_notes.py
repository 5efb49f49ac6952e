"""What is worth knowing about how a row was counted, as records that can be summed up."""

from enum import Enum, auto
from typing import NamedTuple

from explorer.display.text import one_line, quoted, shortened
from explorer.translation import _, ngettext


class NoteKind(Enum):
    ESTIMATED_MASK = auto()
    ESTIMATED_COMPLETION = auto()
    OPENAI_RULE = auto()
    TEXTS_ALONE = auto()
    LEFT_OUT = auto()  # of an estimate; the subject is a key
    UNUSED = auto()  # by the template; likewise
    SERVERS = auto()  # the subject is a sentence
    TURNS = auto()
    BLOCK = auto()
    NO_TURNS = auto()
    RUN = auto()  # the subject is its name, untranslated


WITHOUT_TEMPLATE = (NoteKind.OPENAI_RULE, NoteKind.TEXTS_ALONE)
ESTIMATES = (NoteKind.ESTIMATED_MASK, NoteKind.ESTIMATED_COMPLETION, *WITHOUT_TEMPLATE)


class RowNote(NamedTuple):
    kind: NoteKind
    subject: str = ""

    def sentence(self, count: int, first: str, name: str) -> str:
        """About `count` rows under the vocabulary `name`. `first` says where the first one is."""
        key = quoted(one_line(shortened(self.subject, 60)))
        return _message(self.kind, count).format(
            count=count,
            first=first,
            name=name,
            key=key,
            note=_(self.subject) if self.kind is NoteKind.RUN else self.subject,
        )


def _message(kind: NoteKind, count: int) -> str:
    match kind:
        case NoteKind.ESTIMATED_MASK:
            return _(
                "The trained tokens are an estimate: each answer, and the token that ends it. "
                "The template has no {{% generation %}} block to mark them."
            )
        case NoteKind.ESTIMATED_COMPLETION:
            return _(
                "The trained tokens are an estimate: those of the completion, without the EOS "
                "that a trainer may add."
            )
        case NoteKind.OPENAI_RULE:
            return _(
                "{name} has no chat template, so messages are an estimate by OpenAI's rule: their "
                "roles, contents and names, 3 tokens for each, and 3 for the reply."
            )
        case NoteKind.TEXTS_ALONE:
            return _(
                "{name} has no chat template, so messages are an estimate: their texts alone, "
                "without what a template adds."
            )
        case NoteKind.LEFT_OUT:
            return ngettext(
                "In {count:,} row the estimate leaves out {key} ({first}).",
                "In {count:,} rows the estimate leaves out {key} (the first is {first}).",
                count,
            )
        case NoteKind.UNUSED:
            return ngettext(
                "In {count:,} row the template used nothing of {key} ({first}).",
                "In {count:,} rows the template used nothing of {key} (the first is {first}).",
                count,
            )
        case NoteKind.SERVERS:
            return ngettext(
                "In {count:,} row ({first}): {note}",
                "In {count:,} rows (the first is {first}): {note}",
                count,
            )
        case NoteKind.TURNS:
            return ngettext(
                "In {count:,} row, adding a message changes earlier tokens ({first}).",
                "In {count:,} rows, adding a message changes earlier tokens "
                "(the first is {first}).",
                count,
            )
        case NoteKind.RUN:
            return ngettext(
                "In {count:,} long row, most tokens are in one run: {note} ({first}).",
                "In {count:,} long rows, most tokens are in one run: {note} "
                "(the first is {first}).",
                count,
            )
        case NoteKind.NO_TURNS:
            return ngettext(
                "In {count:,} row no turns of a chat template were found, so the mask was not "
                "held against them ({first}).",
                "In {count:,} rows no turns of a chat template were found, so the mask was not "
                "held against them (the first is {first}).",
                count,
            )
        case NoteKind.BLOCK:
            return ngettext(
                "{count:,} row starts inside a turn, as a block of packed conversations does, so "
                "it may end inside an answer ({first}).",
                "{count:,} rows start inside a turn, as blocks of packed conversations do, so "
                "they may end inside an answer (the first is {first}).",
                count,
            )
