"""The one thing to know about a data set, and about one of its groups."""

from explorer.analysis.stats.results import Stats
from explorer.analysis.stats.sentences import cheapest, group_label
from explorer.display.text import quoted, shortened
from explorer.translation import _, ngettext


def headline(stats: Stats, number: int, limit: int) -> str:
    """The rows over the limit, and the group that has most of them."""
    over = {
        name: stats.estimate(group.figures[number].distribution.beyond(limit).rows)
        for name, group in stats.groups.items()
    }
    rows, counted = over.pop(None), stats.all.figures[number].distribution
    worst = max(over, key=over.__getitem__, default=None)
    if not rows and stats.population:
        message = _("No row of the sample is over {limit:,} tokens; its longest has {longest:,}")
    elif not rows:
        message = _("No row is over {limit:,} tokens; the longest has {longest:,}")
    elif stats.population:
        message = _("About {rows:,} of the {total:,} rows are over {limit:,} tokens")
    elif len(over) > 1 and rows > 1 and 2 * over[worst] > rows:
        message = _("{rows:,} rows are over {limit:,} tokens; {most:,} of them are {group}")
    else:
        message = ngettext(
            "{rows:,} row is over {limit:,} tokens", "{rows:,} rows are over {limit:,} tokens", rows
        )
    return message.format(
        rows=rows,
        limit=limit,
        longest=counted.max,
        total=stats.population,
        most=over.get(worst),
        group=quoted(shortened(" ".join(group_label(stats, worst).split()), 24)),
    )


def total(stats: Stats, number: int) -> str:
    figures = stats.all.figures[number]
    tokens, margin = figures.tokens, stats.margin(figures)
    if margin:
        message = _("Tokens with {name}: about {tokens:,} ± {margin:,}.")
    elif figures.lacks_template:
        message = _("Tokens with {name}: about {tokens:,}, as it has no chat template.")
    elif figures.template:
        message = _("Tokens with {name}: {tokens:,}, of which its chat template adds {share:.0%}.")
    else:
        message = _("Tokens with {name}: {tokens:,}.")
    name, share = stats.tokenizers[number].name, figures.template / (tokens or 1)
    return message.format(name=name, tokens=stats.estimate(tokens), margin=margin, share=share)


def saving(stats: Stats, number: int, limit: int) -> str:
    """Names the cheapest vocabulary, and where that is clear, what changing to it would bring."""
    figures, best = stats.all.figures, stats.all.cheapest.vocabulary
    now, then = figures[number], figures[best]
    if then.tokens >= now.tokens or any(each.flattered or each.texts_alone for each in figures):
        return cheapest(stats)
    rows = stats.estimate(then.beyond(limit).rows)
    return ngettext(
        "{name} is the cheapest: it needs {share} fewer, and leaves {rows:,} row over the limit.",
        "{name} is the cheapest: it needs {share} fewer, and leaves {rows:,} rows over the limit.",
        rows,
    ).format(
        name=stats.tokenizers[best].name,
        share=percent(now.tokens - then.tokens, now.tokens),
        rows=rows,
    )


def group_headline(stats: Stats, name: str | None, number: int) -> str:
    group, everything = stats.groups[name], stats.all
    tokens = group.figures[number].tokens
    if not (rows := group.figures[number].distribution.rows):
        return _("No row could be counted")
    if group.rows == everything.rows:
        return _("{tokens:,.1f} tokens in the average row").format(tokens=tokens / rows)
    return _("{tokens} of the tokens, {rows} of the rows").format(
        tokens=percent(tokens, everything.figures[number].tokens),
        rows=percent(group.rows, everything.rows),
    )


def percent(part: int, whole: int) -> str:
    """Rounded, but never to none or all of the whole.

    >>> percent(1, 1000), percent(1, 4), percent(999, 1000), percent(0, 0)
    ('<1%', '25%', '>99%', '0%')
    """
    share = f"{part / (whole or 1):.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(share, share) if 0 < part < whole else share
