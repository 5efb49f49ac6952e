"""What a comparison of two tokenizers finds."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

from explorer.display.text import quoted, shortened, visible
from explorer.translation import N_, _


class Topic(StrEnum):
    """What a difference is about, in the order in which they are listed."""

    RENUMBERED = "renumbered"
    ADDED = "tokens-added"
    REMOVED = "tokens-removed"
    MODEL = "model"
    NORMALIZER = "normalizer"
    PRE_TOKENIZER = "pre-tokenizer"
    SPECIAL = "special-tokens"
    BOS_EOS = "bos-eos"
    ROLES = "roles"
    CHAT = "chat-template"
    DECODER = "decoder"
    CLASS = "tokenizer-class"
    TRUNCATION = "truncation"
    PADDING = "padding"
    STOPS = "stop-tokens"
    FILES = "files"

    @property
    def heading(self) -> str:
        return _(_HEADINGS[self])


_HEADINGS = {
    Topic.RENUMBERED: N_("Renumbered"),
    Topic.ADDED: N_("Tokens added"),
    Topic.REMOVED: N_("Tokens removed"),
    Topic.MODEL: N_("Model"),
    Topic.NORMALIZER: N_("Normalizer"),
    Topic.PRE_TOKENIZER: N_("Pre-tokenizer"),
    Topic.SPECIAL: N_("Special tokens"),
    Topic.BOS_EOS: N_("BOS and EOS"),
    Topic.ROLES: N_("Roles"),
    Topic.CHAT: N_("Chat template"),
    Topic.DECODER: N_("Decoder"),
    Topic.CLASS: N_("In transformers"),
    Topic.TRUNCATION: N_("Truncation"),
    Topic.PADDING: N_("Padding"),
    Topic.STOPS: N_("Stop tokens"),
    Topic.FILES: N_("Files"),
}
# For these, a text is looked for even where the difference is certain.
_SEARCHED = (Topic.RENUMBERED, Topic.ADDED, Topic.REMOVED, Topic.BOS_EOS)
_SHOWN_IDS = 12


class Verdict(StrEnum):
    SAME = "same"
    OTHER_SETTINGS = "other-settings"  # no text was found whose ids differ
    OTHER_IDS = "other-ids"
    OTHER_CUTS = "other-cuts"


@dataclass(frozen=True)
class Example:
    """A text and its ids from each tokenizer. The ids differ, or else their decodings."""

    text: str
    a: list[int]
    b: list[int]
    parse_special: bool = True
    add_special: bool = False
    library: str | None = None  # the one that gives these ids, if the files alone give others
    decoded: tuple[str, str] | None = None  # if it is the decoded texts that differ

    @property
    def is_of_files(self) -> bool:
        """Whether the vocabulary files give these ids, and the ids are what differs."""
        return not self.library and not self.decoded

    @property
    def lines(self) -> list[str]:
        """For an example that cannot be drawn with the files' own tokens."""
        text = quoted(visible(shortened(self.text, 40)))
        if self.decoded:
            return [_("The text was {text}.").format(text=text)]
        line = _("{library} gives these ids for {text}:").format(library=self.library, text=text)
        return [line, f"A: {_counted(self.a)}", f"B: {_counted(self.b)}"]


def _counted(ids: list[int]) -> str:
    if len(ids) <= _SHOWN_IDS:
        return str(ids)
    ends = (", ".join(map(str, part)) for part in (ids[:4], ids[-4:]))
    return _("[{ids}], {count:,} in all").format(ids=", …, ".join(ends), count=len(ids))


@dataclass(frozen=True)
class Difference:
    topic: Topic
    message: str
    details: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    certain: bool = False  # it counts even without an example
    ids: Sequence[int] = ()  # all the tokens that were added, in B's ids, or removed, in A's

    @property
    def counts(self) -> bool:
        """If not, it may be only another spelling of the same thing."""
        return self.certain or bool(self.examples)

    @property
    def lines(self) -> tuple[str, ...]:
        """The details, and the examples that are told in words."""
        if self.certain and not self.examples and self.topic in _SEARCHED:
            return *self.details, _("No text was found whose ids this changes.")
        told = (line for each in self.examples if not each.is_of_files for line in each.lines)
        return *self.details, *told

    def as_dict(self) -> dict[str, Any]:
        return {
            "kind": self.topic.value,
            "message": self.message,
            "details": list(self.lines),
            "examples": list(map(asdict, self.examples)),
            "ids": list(self.ids),
        }


@dataclass(frozen=True)
class RowShare:
    """How many rows of a data set get other ids."""

    rows: int
    differing: int
    first: list[tuple[str, str]]  # the place and the text of each of the first that differ
    notes: list[str]

    @property
    def message(self) -> str:
        share = self.differing / self.rows
        percent = (
            "<0.1%" if 0 < share < 0.001 else ">99.9%" if 0.999 < share < 1 else f"{share:.1%}"
        )
        message = _("Rows that get other ids: {differing:,} of {rows:,} ({percent}).")
        return message.format(differing=self.differing, rows=self.rows, percent=percent)

    @property
    def details(self) -> list[str]:
        return [f"{place}: {quoted(visible(shortened(text, 70)))}" for place, text in self.first]

    def as_dict(self) -> dict[str, Any]:
        return {
            "rows": self.rows,
            "differing": self.differing,
            "share": self.differing / self.rows,
            "first": [{"place": place, "text": text} for place, text in self.first],
            "notes": self.notes,
        }


@dataclass(frozen=True)
class Diff:
    verdict: Verdict
    message: str
    differences: list[Difference]
    unproven: list[Difference]  # written differently, with no effect that was found
    scope: list[str]  # sentences on what was compared, and on what could not be
    data: RowShare | None = None

    @property
    def same(self) -> bool:
        return self.verdict is Verdict.SAME

    def as_dict(self) -> dict[str, Any]:
        examples = [asdict(each) for found in self.differences for each in found.examples]
        return {
            "same": self.same,
            "verdict": self.verdict.value,
            "message": self.message,
            "differences": [each.as_dict() for each in self.differences],
            "examples": [each for n, each in enumerate(examples) if each not in examples[:n]],
            "unproven": [each.as_dict() for each in self.unproven],
            "scope": self.scope,
            "data": self.data and self.data.as_dict(),
        }
