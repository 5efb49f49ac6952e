"""What a comparison of two tokenizers finds."""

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
}


class Verdict(StrEnum):
    SAME = "same"
    OTHER_SETTINGS = "other-settings"  # no text was found whose ids differ
    OTHER_IDS = "other-ids"
    OTHER_CUTS = "other-cuts"


@dataclass(frozen=True)
class Example:
    """A text and its ids from each tokenizer, which differ under these switches."""

    text: str
    a: list[int]
    b: list[int]
    parse_special: bool = True
    add_special: bool = False


@dataclass(frozen=True)
class Difference:
    topic: Topic
    message: str
    details: tuple[str, ...] = ()
    examples: tuple[Example, ...] = ()
    certain: bool = False  # it counts even without an example

    @property
    def counts(self) -> bool:
        """If not, it may be only another spelling of the same thing."""
        return self.certain or bool(self.examples)

    @property
    def lines(self) -> tuple[str, ...]:
        """The details, and a word on an example that was looked for in vain."""
        if self.certain and not self.examples and self.topic not in (Topic.ROLES, Topic.CHAT):
            return *self.details, _("No text was found whose ids this changes.")
        return self.details

    def as_dict(self) -> dict[str, Any]:
        return {
            "kind": self.topic.value,
            "message": self.message,
            "details": list(self.lines),
            "examples": list(map(asdict, self.examples)),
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
            "data": self.data and self.data.as_dict(),
        }
