"""The one audit of a sequence with its labels: a row of a data set, or of a pasted batch."""

from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from explorer.analysis.audit.faults import FaultKind, SequenceFault, first_of_each_kind
from explorer.analysis.audit.turns import Turn, TurnFinder
from explorer.engine.arrays import Ints, Mask
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind


class Auditor:
    """It asks the chat template a few questions once, so keep it for many sequences."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer, self._vocabulary = tokenizer, tokenizer.vocabulary
        self._bos = next(iter(tokenizer.prefix_ids), tokenizer.role_ids.get("bos"))

    def faults(self, ids: Ints, labels: Ints | None, by_turns: bool = True) -> list[SequenceFault]:
        """The first fault of each kind. A negative label masks its place.

        Without `by_turns`, the mask is not held against the turns, as our own estimate is not.
        """
        found = [*self._unknown(ids), *self._doubled_bos(ids, labels)]
        if labels is not None:
            found += self._of_labels(ids, labels, by_turns)
        return first_of_each_kind(found)

    def of_texts(self, texts: Sequence[str], add_special: bool) -> dict[int, list[SequenceFault]]:
        """The faults by the texts' places. A text has no mask, so it can only begin wrongly."""
        if self._bos is None or self._bos not in self._vocabulary:
            return {}
        bos, faults = self._vocabulary.spelling(self._bos), {}
        for place in [place for place, text in enumerate(texts) if text.startswith(bos)]:
            if texts[place].startswith(2 * bos):
                faults[place] = [SequenceFault(FaultKind.DOUBLED_BOS, 1, self._bos)]
            elif add_special and self._tokenizer.prefix_ids:
                faults[place] = [SequenceFault(FaultKind.BOS_IN_TEXT, 1, self._bos)]
        return faults

    def starts_inside_a_turn(self, ids: Ints) -> bool:
        """Whether the sequence is a block that was cut from conversations joined end to end."""
        opener, first = self._opener, int(ids[0])
        return opener is not None and opener in ids and not self._is_added(first)

    def finds_turns(self, ids: Ints) -> bool:
        """Whether the ids are in the template's format, so that a mask can be held against it."""
        return self._opener in ids if self._opener is not None else bool(self._finder.turns(ids))

    @cached_property
    def _finder(self) -> TurnFinder:
        return TurnFinder(self._tokenizer)

    @cached_property
    def _opener(self) -> int | None:
        """The token that opens the user's turn, if the template has one that no text spells."""
        opener = self._finder.opener
        return opener if opener is not None and self._is_added(opener) else None

    def _is_added(self, id_: int) -> bool:
        return id_ in self._vocabulary and self._vocabulary.kind(id_) in (Kind.SPECIAL, Kind.ADDED)

    def _unknown(self, ids: Ints) -> Iterator[SequenceFault]:
        if (beyond := (ids < 0) | (ids >= len(self._vocabulary))).any():
            place = int(beyond.argmax())
            yield SequenceFault(FaultKind.UNKNOWN_ID, place, int(ids[place]))

    def _doubled_bos(self, ids: Ints, labels: Ints | None) -> Iterator[SequenceFault]:
        if self._bos is None:
            return
        is_bos, roles = ids == self._bos, self._tokenizer.role_ids
        if self._bos in (roles.get("eos"), roles.get("pad")):
            # A run of it may be padding, or one text's end and the next one's start.
            is_meant = self._tokenizer.prefix_ids or (labels is not None and labels[1:2].sum() > 0)
            is_bos = is_bos[: 2 if is_meant and not is_bos[2:3].any() else 0]
        if (pairs := is_bos[:-1] & is_bos[1:]).any():
            yield SequenceFault(FaultKind.DOUBLED_BOS, int(pairs.argmax()) + 1, self._bos)

    def _of_labels(self, ids: Ints, labels: Ints, by_turns: bool) -> Iterator[SequenceFault]:
        if len(labels) != len(ids):
            if not self._tokenizer.suffix_ids:  # An encoder's ids have labels of their own.
                yield SequenceFault(FaultKind.LABELS_LENGTH)
            return
        trained = labels >= 0
        if not trained.any():
            yield SequenceFault(FaultKind.NOTHING_TRAINED)
            return
        if (unlike := trained & (labels != ids)).any():
            place = int(unlike.argmax())
            is_shifted = _agree(labels[:-1], ids[1:]) or _agree(labels[1:], ids[:-1])
            kind = FaultKind.SHIFTED if is_shifted else FaultKind.OTHER_LABELS
            yield SequenceFault(kind, place, int(ids[place]), int(labels[place]))
            return
        roles = self._tokenizer.role_ids
        if roles.get("pad") not in (None, roles.get("eos")):
            size = np.flatnonzero(trained | (ids != roles["pad"]))[-1] + 1
            ids, trained = ids[:size], trained[:size]
        turns = self._finder.turns(ids) if by_turns else []
        if any(turn.is_answer for turn in turns):
            yield from self._typed_ends(ids, turns)
            yield from self._of_questions(ids, trained, turns)
            yield from self._of_answers(ids, trained, turns)
        else:
            yield from self._of_last_stretch(ids, trained)

    def _typed_ends(self, ids: Ints, turns: Sequence[Turn]) -> Iterator[SequenceFault]:
        """A turn's end that plain text follows, where the template would open another turn."""
        if self._opener is None:
            return
        for turn in turns:
            if turn.end is not None:
                later = ids[turn.end + 1 : turn.stop].tolist()
                following = next((id_ for id_ in later if self._finder.bytes_of(id_).strip()), None)
                if following is not None and not self._is_added(following):
                    yield SequenceFault(FaultKind.TYPED_SPECIAL, turn.end, int(ids[turn.end]))

    def _of_questions(
        self, ids: Ints, trained: Mask, turns: Sequence[Turn]
    ) -> Iterator[SequenceFault]:
        """Training on everything is a choice. It may still leave out each text's first token."""
        for turn in turns:
            if not turn.is_answer and (own := trained[turn.text.start : turn.text.stop]).any():
                masked = ~trained & (self._vocabulary.kinds_of(ids) != Kind.SPECIAL)
                if (masked[:-1] & masked[1:]).any() or not own.all():
                    place = turn.text.start + int(own.argmax())
                    yield SequenceFault(FaultKind.USER_TRAINED, place, int(ids[place]))

    def _of_answers(
        self, ids: Ints, trained: Mask, turns: Sequence[Turn]
    ) -> Iterator[SequenceFault]:
        """An answer before the last may be masked as a whole."""
        answers = [turn for turn in turns if turn.is_answer and turn.text]
        for turn in answers:
            own = trained[turn.text.start : turn.text.stop]
            is_unfinished = turn.end is None and turn.stop == len(ids)
            is_block = is_unfinished and self.starts_inside_a_turn(ids)
            if not own.any() and (turn is not answers[-1] or is_unfinished):
                continue
            if not own.all():
                place = turn.text.start + int(own.argmin())
                yield SequenceFault(FaultKind.ANSWER_MASKED, place, int(ids[place]))
            if turn.end is None and not is_block:
                yield SequenceFault(FaultKind.NO_END, turn.text[-1], int(ids[turn.text[-1]]))
            elif turn.end is not None and own[-1] and not trained[turn.end]:
                yield SequenceFault(FaultKind.MASKED_END, turn.end, int(ids[turn.end]))

    def _of_last_stretch(self, ids: Ints, trained: Mask) -> Iterator[SequenceFault]:
        """Where no turns are known. A prompt's own turns end in masked tokens, so they pass."""
        marks = trained.tobytes()  # which are searched far sooner than a short array
        first, last = marks.find(True), marks.rfind(True)
        start = max(marks.rfind(False, 0, last), 0) + 1
        ends = [place for place in self._finder.ends_in(ids) if place >= max(first, 1)]
        if any(start <= place <= last for place in ends):
            return
        learned = trained[ends].any()
        if masked := [place for place in ends if place > last] or ([] if learned else ends):
            yield SequenceFault(FaultKind.MASKED_END, masked[0], int(ids[masked[0]]))
        elif first > 1 and self._finder.ends and not learned:
            yield SequenceFault(FaultKind.NO_END, last, int(ids[last]))


def _agree(labels: Ints, ids: Ints) -> bool:
    trained = labels >= 0
    return bool(trained.any() and (labels == ids)[trained].all())
