"""Looks among candidate texts for one that shows a difference, and shrinks it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice

from explorer.analysis.diff.results import Example, Topic
from explorer.analysis.diff.sides import Side
from explorer.analysis.diff.trial import CannotEncode, Trial
from explorer.progress import checkpoint

Shows = Callable[[Trial, int], bool]
"""Whether a text of a trial, whose ids differ, shows what is looked for."""

_FIRST_BATCH, _LARGEST_BATCH = 50, 4_000  # texts
_MOST_REFUSALS = 600  # after these, a batch that cannot be encoded is left out whole
_MOST_JUDGED = 1_000  # of the texts of a batch that are cut differently


class Search:
    def __init__(self, a: Side, b: Side) -> None:
        self.a, self.b = a, b
        self.refusals = 0
        self.by_cause: dict[Topic, str] = {}  # the first text met for each cause

    def survey(self, texts: Iterable[str], wanted: Iterable[Topic] = tuple(Topic)) -> None:
        """Fills `by_cause`, until it has all that is wanted."""
        missing = set(wanted) - self.by_cause.keys()
        for trial in self._trials(texts if missing else (), parse_special=True):
            recut = (n for n in trial.differing() if trial.a.common[n] != trial.b.common[n])
            for number in islice(recut, _MOST_JUDGED):
                self.by_cause.setdefault(trial.cause(number), trial.texts[number])
            if missing <= self.by_cause.keys():
                return

    def proof(self, cause: Topic) -> tuple[Example, ...]:
        """The text that `survey` met for this cause, as short as it can be."""
        texts = [self.by_cause[cause]] if cause in self.by_cause else []
        return self.shortest(texts, lambda trial, number: trial.cause(number) is cause)

    def first(
        self, texts: Iterable[str], shows: Shows, parse_special: bool = True
    ) -> tuple[Example, ...]:
        """One example, or none."""
        for trial in self._trials(texts, parse_special):
            for n in trial.differing():
                if shows(trial, n):
                    return (Example(trial.texts[n], trial.a.ids[n], trial.b.ids[n], parse_special),)
        return ()

    def shortest(
        self, texts: Iterable[str], shows: Shows, parse_special: bool = True
    ) -> tuple[Example, ...]:
        """The first example, with parts taken out for as long as it stays one."""
        found = self.first(texts, shows, parse_special)
        while found and (less := self.first(_shorter(found[0].text), shows, parse_special)):
            found = less
        return found

    def cut_alike(self, texts: Iterable[str]) -> Iterator[tuple[str, list[int], list[int]]]:
        """The texts that both cut into the same tokens, with their ids in A and in B."""
        for trial in self._trials(texts, parse_special=True):
            for n, text in enumerate(trial.texts):
                if trial.a.common[n] == trial.b.common[n]:
                    yield text, trial.a.ids[n], trial.b.ids[n]

    def _trials(self, texts: Iterable[str], parse_special: bool) -> Iterator[Trial]:
        remaining, size = filter(None, texts), _FIRST_BATCH
        while batch := list(islice(remaining, size)):
            yield from self._encodable(batch, parse_special)
            size = min(4 * size, _LARGEST_BATCH)

    def _encodable(self, texts: Sequence[str], parse_special: bool) -> list[Trial]:
        checkpoint()
        try:
            return [Trial(self.a, self.b, texts, parse_special)]
        except CannotEncode:
            self.refusals += 1
        if len(texts) == 1 or (self.refusals > _MOST_REFUSALS and len(texts) > _FIRST_BATCH):
            return []
        halves = texts[: len(texts) // 2], texts[len(texts) // 2 :]
        return [trial for half in halves for trial in self._encodable(half, parse_special)]


def _shorter(text: str) -> Iterator[str]:
    """Short stretches of the text, and then the text without a half, a quarter and so on."""
    if len(text) <= 200:
        for size in range(1, min(len(text), 5)):
            yield from (text[at : at + size] for at in range(len(text) - size + 1))
    size = len(text)
    while size := size // 2:
        if size * 200 < len(text):
            return
        yield from (text[:at] + text[at + size :] for at in range(0, len(text), size))
