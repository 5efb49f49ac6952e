"""What trimming keeps, saves and changes, in words, for the window and the command line."""

from collections.abc import Iterator

from explorer.adaptation.trimming.report import Trimmed, Trimming
from explorer.display.characters import script_name
from explorer.translation import N_, _, join_list, ngettext

CAUTION = N_(
    "The ids are new, so the model's rows must be cut to match: kept_ids.json in a saved folder "
    "lists the old ones."
)
ORDER = N_(
    "Bytes and special tokens always stay. Then come the tokens that the text uses, with all that "
    "they are merged from, and then the likeliest others of its scripts."
)


def headline(trimming: Trimming, size: int) -> str:
    before = len(trimming.base.vocabulary)
    return _("{before:,} → {after:,} tokens").format(before=before, after=size)


def parameters(trimming: Trimming, size: int) -> str:
    """Empty where no config.json tells."""
    rows, width = trimming.base.model_vocab_size, trimming.parameters_per_token
    if not rows or not width or size >= rows:
        return ""
    sentence = _("That saves {saved:,} of the {total:,} embedding parameters.")
    return sentence.format(saved=(rows - size) * width, total=rows * width)


def promises(result: Trimmed) -> Iterator[str]:
    """What is still cut as it was."""
    trimming, size = result.trimming, len(result.kept_ids)
    if trimming.scripts and size == trimming.sizes[-1]:
        sentence = _("Text in these scripts is cut exactly as before: {scripts}.")
        yield sentence.format(scripts=_scripts(trimming))
    if trimming.usage.words and size >= trimming.ranking.data:
        sentence = _("The data is cut exactly as before. That takes {count:,} of the tokens.")
        yield sentence.format(count=trimming.ranking.data)


def changes(result: Trimmed) -> Iterator[str]:
    """What is no longer so for the data and its scripts."""
    trimming, size = result.trimming, len(result.kept_ids)
    if size < trimming.ranking.data:
        yield _(
            "The data needs {needed:,} tokens. Without the rarest of them, {share:.1%} of its "
            "words are cut differently, and its tokens change by {growth:+.1%}."
        ).format(needed=trimming.ranking.data, share=result.changed_words, growth=result.growth)
    if size < trimming.ranking.spelled and result.lost_characters:
        sentence = _("Some of the data can no longer be spelled. That takes {count:,} tokens.")
        yield sentence.format(count=trimming.ranking.spelled)
    if trimming.scripts and size < trimming.sizes[-1]:
        sentence = _(
            "Other text in these scripts may be cut differently: {scripts}. To keep all their "
            "tokens takes {count:,}."
        )
        yield sentence.format(scripts=_scripts(trimming), count=trimming.sizes[-1])


def unspelled(result: Trimmed) -> Iterator[str]:
    count, unknown = result.lost_characters, result.tokenizer.model.unk_token
    if count and unknown:
        yield ngettext(
            "{count:,} token of a single character is gone, and its text becomes {unknown}.",
            "{count:,} tokens of single characters are gone, and their text becomes {unknown}.",
            count,
        ).format(count=count, unknown=unknown)
    elif count:
        yield ngettext(
            "{count:,} token of a single character is gone, and its text is lost.",
            "{count:,} tokens of single characters are gone, and their text is lost.",
            count,
        ).format(count=count)
    if names := [other.name for other in result.others if other.unspelled]:
        sentence = _("These built-in samples can no longer be spelled in full: {names}.")
        yield sentence.format(names=join_list(names))


def other_costs(result: Trimmed) -> Iterator[str]:
    """The samples that can still be spelled, the dearest first."""
    changed = [each for each in result.others if each.after != each.before and not each.unspelled]
    changed.sort(key=lambda each: -each.after / each.before)
    if changed:
        costs = join_list(f"{each.name} {each.after / each.before - 1:+.0%}" for each in changed)
        yield _("The built-in samples whose number of tokens changes: {costs}.").format(costs=costs)


def _scripts(trimming: Trimming) -> str:
    return join_list(map(script_name, trimming.scripts))
