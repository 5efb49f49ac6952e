"""A data set's figures as a table of words, for a terminal or a notebook."""

from collections.abc import Iterator

from explorer.analysis.audit.faults import FaultKind
from explorer.analysis.stats import export, sentences
from explorer.analysis.stats.findings import findings, row_notes, with_name
from explorer.analysis.stats.results import Stats
from explorer.display.text import one_line, shortened
from explorer.translation import _

_TOLD = (FaultKind.REFUSED, FaultKind.NOTHING_KEPT, FaultKind.CUT_OFF, FaultKind.OVER_LIMIT)


def cells(stats: Stats, number: int, limit: int | None) -> list[list[str]]:
    """One vocabulary's header and groups. A figure that is zero under every one is left out."""
    records, size = export.records(stats, limit), len(stats.groups)
    titles = {"rows": _("Rows"), "tokens": _("Tokens"), "margin": "±", "median": _("Median")}
    titles |= {"p99": "p99", "max": _("Max"), "over_limit": _("Over the limit")}
    titles |= {"trained_tokens": _("Trained"), "template_tokens": _("Template")}
    titles |= {"unknown": _("Unknown"), "lost_characters": _("Lost characters")}
    titles |= {"failed": _("Failed")}
    keys = [key for key in titles if any(record[key] for record in records)]
    table = [[one_line(stats.group_by or _("Script")), *(titles[key] for key in keys)]]
    for name, record in zip(stats.groups, records[number * size :], strict=False):
        label = one_line(shortened(sentences.group_label(stats, name), 40))
        table.append([label, *("" if record[key] is None else f"{record[key]:,}" for key in keys)])
    return table


def below(stats: Stats, number: int, limit: int | None) -> Iterator[str]:
    """The sentences under one vocabulary's table."""
    if limit is not None:
        yield sentences.beyond(stats, number, limit)
    if training := sentences.training(stats, number, limit):
        yield training


def notes(stats: Stats) -> Iterator[str]:
    """What was read, what may mislead, and the faults that nothing else in the table tells."""
    yield from (*stats.notes, *row_notes(stats), *sentences.cautions(stats))
    for number, tokenizer in enumerate(stats.tokenizers):
        for each in findings(stats, number):
            if each.first.kind not in _TOLD:
                yield with_name(each.sentence(tokenizer), stats, tokenizer)
