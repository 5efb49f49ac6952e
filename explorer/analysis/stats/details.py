"""A closer look at one group under one vocabulary, worked out from the rows that were kept."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from explorer.analysis.languages.costliest import Item, costliest
from explorer.analysis.languages.diagnosis import diagnosis, pattern_is_the_cause
from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.stats.batches import text_of
from explorer.analysis.stats.counting import TokenCounter, lost_characters
from explorer.analysis.stats.long_runs import costly_run
from explorer.analysis.stats.results import CountedRow, Stats
from explorer.analysis.stats.scripts import NO_LETTERS
from explorer.analysis.stats.sentences import group_label
from explorer.corpus.parallel import Language, ParallelText
from explorer.corpus.rows import Row
from explorer.engine.arrays import slices
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import _, ngettext

_CHARACTERS = 400_000  # that are looked at
_MOST = 100


class LostText(NamedTuple):
    text: str
    times: int
    row: Row  # one that has it


class UsedToken(NamedTuple):
    id: int
    times: int


@dataclass(frozen=True)
class Details:
    """`longest` is exact. The rest comes from the rows that `basis` names."""

    longest: tuple[CountedRow, ...]
    diagnosis: str
    pattern_is_the_cause: bool
    words: tuple[Item, ...]  # the costliest
    lost: tuple[LostText, ...]  # in the rows that lose most, and in the sample
    tokens: tuple[UsedToken, ...]  # the most used
    texts: tuple[str, ...]  # the sample's
    basis: str
    runs: tuple[str | None, ...]  # for each of `longest`, what `costly_run` finds


def details(stats: Stats, group_name: str | None, vocabulary: int) -> Details:
    """The rows must have been counted with `keep_rows`. Messages are taken without a template."""
    group, tokenizer = stats.groups[group_name], stats.tokenizers[vocabulary]
    figures, sample = group.figures[vocabulary], _encodable(tokenizer, group.sample)
    texts, counter = [text for _row, text in sample], TokenCounter(tokenizer)
    is_named = group_name and (stats.group_by or group_name != NO_LETTERS)
    label = group_label(stats, group_name) if is_named else _("this text")
    language = Language(label, texts.copy, None)
    meter = LanguageMeter(tokenizer, ParallelText(label, {label: language}), label)
    measured = meter.measure(label)
    used = Counter(id_ for encoding in tokenizer.encode_batch(texts) for id_ in encoding.ids)
    lossy = [kept.row for kept in figures.most_lost]
    lossy = list({id(row): row for row in (*lossy, *group.sample)}.values()) if lossy else []
    return Details(
        figures.longest,
        diagnosis(measured) if texts else _("No row of this group could be encoded."),
        pattern_is_the_cause(measured),
        costliest(meter, label).words,
        _lost(tokenizer, _encodable(tokenizer, lossy)),
        tuple(UsedToken(*each) for each in used.most_common(_MOST)),
        tuple(texts),
        _basis(sample, group.rows, stats.partial or bool(stats.population)),
        tuple(
            costly_run(counter, text_of(row.content, tokenizer), n) for n, row in figures.longest
        ),
    )


def _encodable(tokenizer: Tokenizer, rows: Iterable[Row]) -> list[tuple[Row, str]]:
    """The first rows with their texts, up to a bound, less those that cannot be encoded."""
    chosen, room = [], _CHARACTERS
    for row in rows:
        if room > 0 and (text := text_of(row.content, tokenizer)[:room]):
            chosen.append((row, text))
            room -= len(text)
    failures = TokenCounter(tokenizer).count([text for _row, text in chosen]).failures
    return [each for place, each in enumerate(chosen) if place not in failures]


def _lost(tokenizer: Tokenizer, rows: list[tuple[Row, str]]) -> tuple[LostText, ...]:
    if not rows:
        return ()
    texts = [text for _row, text in rows]
    lost = lost_characters(tokenizer, tokenizer.place(tokenizer.stages(texts)), "".join(texts))
    times, examples, start = Counter[str](), dict[str, Row](), 0
    for row, text in rows:
        turns = np.flatnonzero(
            np.diff(lost[start : start + len(text)], prepend=False, append=False)
        )
        start += len(text)
        for run in slices(text, turns[::2], turns[1::2]):
            times[run] += 1
            examples.setdefault(run, row)
    return tuple(LostText(run, count, examples[run]) for run, count in times.most_common(_MOST))


def _basis(sample: list[tuple[Row, str]], rows: int, has_more: bool) -> str:
    if has_more:
        return _("From {count:,} of the rows that were counted.").format(count=len(sample))
    if len(sample) == rows and sum(len(text) for _row, text in sample) < _CHARACTERS:
        return ngettext("From the only row.", "From all {count:,} rows.", rows).format(count=rows)
    message = _("From a random sample of the text, in {count:,} of the {total:,} rows.")
    return message.format(count=len(sample), total=rows)
