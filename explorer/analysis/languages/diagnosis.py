"""Why a language costs what it does, in a sentence."""

import re
import unicodedata

from explorer.analysis.languages.metrics import BYTES_PER_TOKEN
from explorer.analysis.languages.row import Row, ratio
from explorer.translation import N_, _, join_sentences, ngettext

_ABOUT_EQUAL = 1.1
_HIGH_FLOOR = 1.25
_MANY = 0.2  # of the pre-tokens, or of the characters
_VOWEL = re.compile(r"VOWEL|VIRAMA|ASAT|COENG|THAI|ARABIC|HEBREW POINT")

# By where the pattern cuts: see `_where`.
_NEVER_WHOLE = {
    "characters": N_(
        "The split pattern cuts words between their characters, so no number of merges can make "
        "them whole."
    ),
    "vowels": N_(
        "The split pattern cuts words at vowel signs, so no number of merges can make them whole."
    ),
    "marks": N_(
        "The split pattern cuts words at their marks, so no number of merges can make them whole."
    ),
}
_NEVER_BELOW = {
    "characters": N_(
        "The split pattern cuts words between their characters, so no number of merges can bring "
        "it below {floor:.2f}×."
    ),
    "vowels": N_(
        "The split pattern cuts words at vowel signs, so no number of merges can bring it below "
        "{floor:.2f}×."
    ),
    "marks": N_(
        "The split pattern cuts words at their marks, so no number of merges can bring it below "
        "{floor:.2f}×."
    ),
}

# By what shows the lack of merges best: see `_with_symptom`.
_NOT_THE_PATTERN = {
    "bytes": N_(
        "The split pattern is not what holds {language} back: {bytes:.0%} of its characters are "
        "cut into bytes."
    ),
    "words": N_(
        "The split pattern is not what holds {language} back: {words:.0%} of its words are cut "
        "into pieces."
    ),
    "length": N_(
        "The split pattern is not what holds {language} back: a token holds {length:.1f} "
        "characters."
    ),
    "none": N_("The split pattern is not what holds {language} back."),
}
_LACKS_LONG_TOKENS = {
    "bytes": N_(
        "The vocabulary lacks long tokens for {language}: {bytes:.0%} of its characters are cut "
        "into bytes."
    ),
    "words": N_(
        "The vocabulary lacks long tokens for {language}: {words:.0%} of its words are cut into "
        "pieces."
    ),
    "length": N_(
        "The vocabulary lacks long tokens for {language}: a token holds {length:.1f} characters."
    ),
    "none": N_("The vocabulary lacks long tokens for {language}."),
}
_LACKS_MERGES = {
    "bytes": N_("{language} only lacks merges: {bytes:.0%} of its characters are cut into bytes."),
    "words": N_("{language} only lacks merges: {words:.0%} of its words are cut into pieces."),
    "length": N_("{language} only lacks merges: a token holds {length:.1f} characters."),
    "none": N_("{language} only lacks merges."),
}


def headline(row: Row) -> str:
    if row.premium is None:
        return bytes_a_token(row)
    if row.name == row.reference:
        return ngettext(
            "The reference: {count:,} token", "The reference: {count:,} tokens", row.tokens
        ).format(count=row.tokens)
    message = _("{premium:.2f}× the tokens of {reference}")
    return message.format(premium=row.premium, reference=row.reference_label)


def bytes_a_token(row: Row) -> str:
    return _("{bytes} bytes a token").format(bytes=BYTES_PER_TOKEN.text(row))


def pattern_is_the_cause(row: Row) -> bool:
    """Whether cuts inside words keep the language costly, however many merges it gets."""
    inside = row.mark_cuts + row.other_cuts
    high = row.floor is None or row.floor > _ABOUT_EQUAL
    return row.has_floor and high and inside > _MANY * row.pre_tokens


def diagnosis(row: Row) -> str:
    premium, floor = row.premium, row.floor
    shares = ""
    if not row.lines:
        message = _("{language} has no line that {reference} has too.")
    elif row.lost >= _MANY / 2 and row.unknown >= row.dropped:
        message = _(
            "The vocabulary cannot spell {language}: {lost:.0%} of its characters become the "
            "unknown token, so the count says little about its cost."
        )
    elif row.lost >= _MANY / 2:
        message = _(
            "The vocabulary cannot spell {language}: {lost:.0%} of its characters are dropped, so "
            "the count says little about its cost."
        )
    elif premium is not None and row.name == row.reference:
        message = _("Every other language is measured against {language}, line by line.")
    elif premium is not None and premium <= _ABOUT_EQUAL:
        message = _("The vocabulary serves {language} about as well as {reference}, or better.")
    elif pattern_is_the_cause(row):
        message = _((_NEVER_WHOLE if floor is None else _NEVER_BELOW)[_where(row)])
        shares = _shares(row)
    elif premium is None:
        return _with_symptom(_NOT_THE_PATTERN, row)
    elif floor is None:
        no_floor = _("Tokens may cross words here, so no pattern sets a floor.")
        return join_sentences([no_floor, _with_symptom(_LACKS_LONG_TOKENS, row)])
    elif floor > _HIGH_FLOOR:
        message = _(
            "{language} takes more words and signs to say the same, and no token may cross them, "
            "so more merges could bring it down to {floor:.2f}× but no further."
        )
        shares = _shares(row)
    else:
        allowed = _("The split pattern would allow {floor:.2f}×.").format(floor=floor)
        return f"{_with_symptom(_LACKS_MERGES, row)} {allowed}"
    cause = message.format(
        language=row.label, reference=row.reference_label, lost=row.lost, floor=floor
    )
    return join_sentences([cause, shares])


def _shares(row: Row) -> str:
    """Each pre-token costs a token whatever the merges are. The rest could be merged away."""
    if not row.has_floor or row.pre_tokens >= row.tokens:
        return ""
    fixed = round(row.pre_tokens / row.tokens, 2)
    message = _(
        "The pattern accounts for {pattern:.0%} of its tokens, and missing merges for {merges:.0%}."
    )
    return message.format(pattern=fixed, merges=1 - fixed)


def _where(row: Row) -> str:
    if row.other_cuts > row.mark_cuts:
        return "characters"
    return "vowels" if _VOWEL.search(unicodedata.name(row.mark, "")) else "marks"


def _with_symptom(sentences: dict[str, str], row: Row) -> str:
    if (cut := ratio(row.cut, row.printed) or 0) >= _MANY:
        symptom, value = "bytes", cut
    elif row.spaced and row.words:
        symptom, value = "words", row.cut_words / row.words
    elif row.tokens:
        symptom, value = "length", row.characters / row.tokens
    else:
        symptom, value = "none", 0
    return _(sentences[symptom]).format(language=row.label, **{symptom: value})
