"""Words in which a letter of one script poses as a letter of another."""

from collections import Counter

import regex

from explorer.display.characters import code_point, script, script_name
from explorer.translation import _

# Only letters that common fonts draw alike. α, ν, ρ and μ are left out: TNFα and μm are honest.
_LATIN_OF = {
    "Cyrillic": dict(
        zip("аеорсухіјѕһԁԛԝАВЕКМНОРСТХІЈЅ", "aeopcyxijshdqwABEKMHOPCTXIJS", strict=True)
    ),
    "Greek": dict(zip("οϲϳΑΒΕΖΗΙΚΜΝΟΡΤΥΧ", "ocjABEZHIKMNOPTYX", strict=True)),
}
_TWINS = {"Latin": _LATIN_OF["Cyrillic"] | _LATIN_OF["Greek"]} | {
    name: {latin: own for own, latin in table.items()} for name, table in _LATIN_OF.items()
}
_POSING = "".join(_TWINS["Latin"])
_FOREIGN = r"\p{Cyrillic}\p{Greek}"
_LETTER = rf"[\p{{Latin}}{_FOREIGN}]"
_HONEST = regex.compile(rf"(?V1)[[{_FOREIGN}]--[{_POSING}]]")
_LATIN = regex.compile(r"\p{Latin}")
_AROUND = 60  # characters

FOREIGN = regex.compile(f"[{_FOREIGN}]")
# A word of two scripts, or one that could be read as Latin throughout.
SUSPECT = regex.compile(
    rf"(?<!{_LETTER})(?:(?:\p{{Latin}}++[{_FOREIGN}]|[{_FOREIGN}]++\p{{Latin}}){_LETTER}*+"
    rf"|[{_POSING}]++(?!{_LETTER}))"
)


def unmask(text: str, start: int, end: int) -> tuple[str, str] | None:
    """What is wrong with a suspect word, and the word in one script. None if it is innocent."""
    word = text[start:end]
    scripts = Counter(map(script, word))
    around = text[max(start - _AROUND, 0) : end + _AROUND]
    in_latin = not _HONEST.search(around)
    if "Latin" not in scripts and not (in_latin and len(_LATIN.findall(around)) > 2 * len(word)):
        return None
    if text[start - 1 : start] in ("\\", "%"):  # "\xа" and "%sа" in source code
        return None
    if word[-1].isupper() and word[-2:-1].islower():  # two words that lack a space: ΕπόμενοA.5
        return None
    for name in sorted({*scripts, "Latin"} & {*_TWINS}, key=lambda n: (n == "Latin") != in_latin):
        strangers = [letter for letter in word if script(letter) != name]
        if strangers and all(letter in _TWINS[name] for letter in strangers):
            first = strangers[0]
            detail = _("{script} {letter} ({code}) among {other_script} letters").format(
                script=script_name(script(first)),
                letter=first,
                code=code_point(first),
                other_script=script_name(name),
            )
            return detail, word.translate(str.maketrans(_TWINS[name]))
        if not strangers:
            break
    return None
