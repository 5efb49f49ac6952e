"""The faults that a training sequence can have, and the sentence for each."""

from collections.abc import Iterable
from enum import Enum
from typing import NamedTuple

from explorer.display.text import shortened, visible
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import N_, _


class FaultKind(Enum):
    """The gravest come first. A value is the name that exported rows give it."""

    REFUSED = "refused"
    UNKNOWN_ID = "unknown-id"
    SHIFTED = "shifted-labels"
    OTHER_LABELS = "other-labels"
    LABELS_LENGTH = "labels-length"
    NOTHING_TRAINED = "nothing-trained"
    NOTHING_KEPT = "nothing-within-limit"
    DOUBLED_BOS = "doubled-bos"
    MASKED_END = "masked-end"
    NO_END = "no-end"
    USER_TRAINED = "user-trained"
    ANSWER_MASKED = "answer-masked"
    CUT_OFF = "cut-off"
    TYPED_SPECIAL = "typed-special"
    BOS_IN_TEXT = "bos-in-text"
    NO_ANSWER = "no-answer"
    OVER_LIMIT = "over-limit"

    @property
    def title(self) -> str:
        return _(_WORDS[self][0])

    @property
    def may_be_meant(self) -> bool:
        """Whether a sound run can have it, so that it is worth only a warning."""
        return self in _MAY_BE_MEANT


class SequenceFault(NamedTuple):
    kind: FaultKind
    place: int | None = None  # of the token that shows it; for a fault of length, the limit
    id: int = 0  # that token's
    detail: int | str = ""  # the label there, the labels' length, or the template's reason

    def sentence(self, tokenizer: Tokenizer) -> str:
        vocabulary = tokenizer.vocabulary
        spelling = vocabulary.spelling(self.id) if self.id in vocabulary else ""
        return _(_WORDS[self.kind][1]).format(
            place=self.place,
            id=self.id,
            detail=self.detail,
            token=shortened(visible(spelling), 40),
            name=tokenizer.name,
        )


def first_of_each_kind(faults: Iterable[SequenceFault]) -> list[SequenceFault]:
    firsts: dict[FaultKind, SequenceFault] = {}
    for fault in faults:
        firsts.setdefault(fault.kind, fault)
    return list(firsts.values())


_MAY_BE_MEANT = (
    FaultKind.CUT_OFF,
    FaultKind.TYPED_SPECIAL,
    FaultKind.BOS_IN_TEXT,
    FaultKind.NO_ANSWER,
    FaultKind.OVER_LIMIT,
)
_WORDS = {
    FaultKind.REFUSED: (N_("The chat template fails"), N_("Its reason: {detail}")),
    FaultKind.UNKNOWN_ID: (
        N_("An id is beyond the vocabulary"),
        N_("{name} has no id {id}, which stands at #{place}."),
    ),
    FaultKind.SHIFTED: (
        N_("The labels are shifted"),
        N_(
            "The labels are the ids shifted by one place. A causal model of transformers "
            "shifts them itself, and would then learn the wrong token."
        ),
    ),
    FaultKind.OTHER_LABELS: (
        N_("The labels are not the ids"),
        N_("The label at #{place} is {detail}, but the id there is {id}."),
    ),
    FaultKind.LABELS_LENGTH: (
        N_("The labels do not fit the ids"),
        N_("The labels are not as long as the ids, so they are not read as a mask over them."),
    ),
    FaultKind.NOTHING_TRAINED: (
        N_("Nothing is trained on"),
        N_("Every label is masked, so nothing is left to learn."),
    ),
    FaultKind.NOTHING_KEPT: (
        N_("The limit leaves nothing to train on"),
        N_("The first trained token lies beyond the limit of {place:,}."),
    ),
    FaultKind.DOUBLED_BOS: (
        N_("BOS is doubled"),
        N_(
            "{token} stands twice in a row, at #{place}. A common cause is adding special tokens "
            "to a prompt that the template has rendered."
        ),
    ),
    FaultKind.MASKED_END: (
        N_("The end of the answer is masked"),
        N_(
            "EOS is masked: {token} at #{place} is not trained on, so the model does not learn "
            "to stop. A common cause is padding with EOS."
        ),
    ),
    FaultKind.NO_END: (
        N_("An answer has no end of turn"),
        N_("No token ends the turn after #{place}, so the model does not learn to stop."),
    ),
    FaultKind.USER_TRAINED: (
        N_("The mask covers the user's text"),
        N_("The user's text is trained on from #{place}, though other text is masked."),
    ),
    FaultKind.ANSWER_MASKED: (
        N_("The mask misses part of an answer"),
        N_("The answer's token at #{place} is not trained on."),
    ),
    FaultKind.CUT_OFF: (
        N_("An answer is cut off"),
        N_("Trained tokens lie beyond the limit of {place:,}, so the answer loses its end."),
    ),
    FaultKind.TYPED_SPECIAL: (
        N_("A special token is typed into a message"),
        N_("A message holds {token}, which is read as special token {id}, not text."),
    ),
    FaultKind.BOS_IN_TEXT: (
        N_("BOS will be doubled"),
        N_("The text starts with {token}, and adding special tokens puts another before it."),
    ),
    FaultKind.NO_ANSWER: (
        N_("There is no answer"),
        N_("The assistant says nothing, so nothing is trained on."),
    ),
    FaultKind.OVER_LIMIT: (
        N_("The limit cuts the text"),
        N_("It has more tokens than the limit of {place:,}."),
    ),
}
