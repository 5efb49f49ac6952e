"""What is said about the start of a BPE run, and about why a pair won."""

from explorer.display.labels import tile_label
from explorer.engine.arrays import Ints
from explorer.engine.bytemap import hex_form, to_g_form
from explorer.training.bpe.characters import characters_at
from explorer.training.bpe.history import BpeHistory
from explorer.training.bpe.merging import TOP_PAIRS
from explorer.training.scene import Show, Token, formula
from explorer.translation import _, join_list, join_sentences, ngettext, pgettext


def alphabet_size(run: BpeHistory) -> str:
    count = run.size_at(0)
    if run.settings.base:
        return ngettext("{count:,} token", "{count:,} tokens", count).format(count=count)
    if run.settings.trainer.byte_level:
        return _("256 bytes")
    reserved = run.start.first_mergeable
    count -= reserved
    if reserved == 1:
        size = ngettext("{count:,} character and <unk>", "{count:,} characters and <unk>", count)
    else:
        size = ngettext(
            "{count:,} character and {others:,} other tokens",
            "{count:,} characters and {others:,} other tokens",
            count,
        )
    return size.format(count=count, others=reserved)


def opening(run: BpeHistory) -> str:
    start, settings, count = run.start, run.settings, len(run.start.words)
    words = ngettext(
        "The corpus has {count:,} distinct word.", "The corpus has {count:,} distinct words.", count
    ).format(count=count)
    said = [_("The corpus is not split into words.") if settings.split == "none" else words]
    if settings.base:
        extending = _("{name} cuts it here, and new merges come after all of its own.")
        said.append(extending.format(name=settings.base.name))
    elif settings.trainer.byte_level:
        said.append(_("Every byte is a token, so no text is ever unknown."))
    else:
        alphabet = start.spellings[start.first_mergeable :]
        text = "".join(alphabet)
        if 0 < len(text) <= 30 and text.isprintable() and " " not in text:
            said.append(_("The alphabet is {characters}.").format(characters=" ".join(alphabet)))
        if settings.trainer.byte_fallback:
            said.append(_("Any other character falls back to its bytes."))
        else:
            said.append(_("Any other character is <unk>."))
    return join_sentences(said)


def why_it_won(run: BpeHistory, step: int, show: Show) -> str:
    top = run.merges[step - 1].top
    winner, merged = top[0], run.lengths[step - 1] - run.lengths[step]
    count = winner.times
    tied = [pair for pair in top if pair.times == count]
    if merged < count:
        said = [_("Side by side {count:,} times (overlaps count; {merged:,} can merge).")]
        said += [_("That is a tie.")] * (len(tied) > 1)
    else:
        said = [_how_often(count, len(tied))]
    if len(tied) > 1 and run.settings.tie_break == "first-seen":
        said.append(_("It wins because it comes first in the corpus."))
    elif len(tied) > 1:
        said.append(_("It wins because its ids ({left:,} and {right:,}) are the lowest."))
    if language := run.merges[step - 1].language:
        said.insert(0, _("It is the turn of {language}, the dearest with a pair to merge."))
    rival = formula((run.token(tied[-1].left), run.token(tied[-1].right)), show)
    figures = {"count": count, "merged": merged, "tied": len(tied), "rival": rival}
    return join_sentences(
        each.format(language=language, left=winner[0], right=winner[1], **figures) for each in said
    )


def _how_often(count: int, tied: int) -> str:
    if tied == 1:
        return ngettext(
            "Side by side once, and no other pair is left.",
            "Side by side {count:,} times, more than any other pair.",
            count,
        )
    if tied == 2:
        return ngettext(
            "Side by side once, tied with {rival}.",
            "Side by side {count:,} times, tied with {rival}.",
            count,
        )
    if tied < TOP_PAIRS:
        return ngettext(
            "Side by side once, a {tied}-way tie.",
            "Side by side {count:,} times, a {tied}-way tie.",
            count,
        )
    return ngettext(
        "Side by side once, a tie of {tied} pairs or more.",
        "Side by side {count:,} times, a tie of {tied} pairs or more.",
        count,
    )


def what_it_makes(run: BpeHistory, step: int, places: Ints, show: Show) -> str:
    merge = run.merges[step - 1]
    made = _("It becomes token {id:,}.").format(id=merge.token)
    data, left = run.token(merge.token).data, run.token(merge.top[0].left).data
    if tile_label(data)[1]:
        texts = characters_at(run, places, len(left), len(data) - len(left))
        return join_sentences([made, _part_of(run, texts, show)]) if texts else made
    if len(text := data.decode()) > 1:
        return made
    whole = _("The bytes now make a whole character: U+{code:04X}, {character}.")
    whole = whole.format(code=ord(text), character=show(run.token(merge.token)))
    return join_sentences([made, whole])


def _part_of(run: BpeHistory, texts: list[str], show: Show) -> str:
    """Only characters that the run does make into one token are said to be grown into."""
    first = texts[0].encode()
    labels = [show(Token(text, text.encode())) for text in texts[:3]]
    shown = [pgettext("a character in a sentence", "{text}").format(text=each) for each in labels]
    if len(first) <= 8 and labels[0] != hex_form(first):
        shown[0] = _("{character} ({bytes})").format(character=shown[0], bytes=hex_form(first))
    if len(texts) > 3:
        sentence = _("Its bytes are part of {characters} and others.")
    elif len(texts) == 1 and to_g_form(first) in run.spellings:
        sentence = _("It is growing into {characters}.")
    else:
        sentence = _("Its bytes are part of {characters}.")
    return sentence.format(characters=join_list(shown))
