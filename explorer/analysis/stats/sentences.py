"""What a data set's figures come to, in words."""

from collections.abc import Iterator

from explorer.analysis.stats.results import Stats
from explorer.analysis.stats.scripts import JAPANESE, NO_LETTERS
from explorer.corpus.rows import Row
from explorer.display.characters import script_name
from explorer.errors import ExplorerError
from explorer.translation import _, join_sentences, ngettext


def group_label(stats: Stats, name: str | None) -> str:
    if name is None:
        return _("All")
    if stats.group_by is None and name == NO_LETTERS:
        return _("No letters")
    if stats.group_by is None:
        return _("Japanese") if name == JAPANESE else script_name(name)
    return name or _("(empty)")


def place(row: Row) -> str:
    if row.path is None:
        return _("row {line:,}").format(line=row.line)
    return _("{file}, line {line:,}").format(file=row.path.name, line=row.line)


def cheapest(stats: Stats) -> str:
    """Names the cheapest vocabulary, or is empty if there is only one."""
    if len(stats.tokenizers) < 2:
        return ""
    number, flagged = stats.all.cheapest
    name, tokens = stats.tokenizers[number].name, stats.all.figures[number].tokens
    totals = [figures.tokens for figures in stats.all.figures]
    if len({figures.texts_alone for figures in stats.all.figures}) > 1:
        message = _("{name} is the cheapest of those that have a chat template.")
    elif flagged:
        message = _("{name} is the cheapest, but like the others it loses text or fails on rows.")
    elif min(totals) < tokens:
        message = _("{name} is the cheapest of those that keep all the text.")
    elif max(totals) == tokens:
        message = _("No vocabulary needs fewer tokens than {name}.")
    else:
        message = _("{name} is the cheapest, with {share:.1%} fewer tokens than {other}.")
    other = stats.tokenizers[totals.index(max(totals))].name
    return message.format(name=name, other=other, share=1 - tokens / (max(totals) or 1))


def beyond(stats: Stats, number: int, limit: int) -> str:
    rows, tokens = map(stats.estimate, stats.all.figures[number].beyond(limit))
    if not rows:
        return _("No counted row is over the limit of {limit:,}.").format(limit=limit)
    return ngettext(
        "{rows:,} row is over the limit of {limit:,}. Tokens beyond it: {tokens:,}.",
        "{rows:,} rows are over the limit of {limit:,}. Tokens beyond it: {tokens:,}.",
        rows,
    ).format(rows=rows, limit=limit, tokens=tokens)


def training(stats: Stats, number: int, limit: int | None) -> str:
    """The trained tokens, and what the limit does to them. Empty if no row trains on any."""
    figures = stats.all.figures[number]
    if not (trained := figures.trained) or not trained.tokens:
        return ""
    if figures.estimated or stats.population:
        sentences = [_("Trained on: about {tokens:,} ({share:.0%}).")]
    else:
        sentences = [_("Trained on: {tokens:,} ({share:.0%}).")]
    cut, rows = map(stats.estimate, (trained.tokens_beyond(limit), trained.rows_without(limit)))
    if cut:
        sentences.append(_("The limit cuts off {cut:,} of them."))
    if rows:
        sentences.append(ngettext("{rows:,} row keeps none.", "{rows:,} rows keep none.", rows))
    tokens, share = stats.estimate(trained.tokens), trained.tokens / figures.tokens
    return join_sentences(sentences).format(tokens=tokens, share=share, cut=cut, rows=rows)


def refuse_if_all_failed(stats: Stats) -> None:
    if not any(figures.distribution.rows for figures in stats.all.figures):
        row, reason = stats.failures[0][0]
        message = _("No row could be counted. The first is {row}: {reason}")
        raise ExplorerError(message.format(row=place(row), reason=reason))


def cautions(stats: Stats) -> Iterator[str]:
    """Why the figures may mislead."""
    if stats.partial:
        yield ngettext(
            "These figures are partial: only the first row was counted.",
            "These figures are partial: only the first {count:,} rows were counted.",
            stats.all.rows,
        ).format(count=stats.all.rows)
    for tokenizer, figures in zip(stats.tokenizers, stats.all.figures, strict=True):
        if figures.lost:
            yield ngettext(
                "{name} loses {count:,} character as unknown or dropped, so its count is low.",
                "{name} loses {count:,} characters as unknown or dropped, so its count is low.",
                figures.lost,
            ).format(name=tokenizer.name, count=figures.lost)
        if figures.failed:
            yield ngettext(
                "{name} fails on {count:,} row, which is left out of its figures.",
                "{name} fails on {count:,} rows, which are left out of its figures.",
                figures.failed,
            ).format(name=tokenizer.name, count=figures.failed)
