"""Unicode's scripts: those that a corpus is written in, and the characters that they have."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from functools import cache

import regex

from explorer.display.characters import script
from explorer.engine.bytemap import from_g_form
from explorer.engine.unicode import CODE_POINTS
from explorer.errors import ExplorerError
from explorer.translation import _

SHARED = ("Common", "Inherited")  # digits, signs and marks, which text in any script may hold
_MAIN = 0.05  # a main script's least share of the bytes that belong to any script
_KANA, _JAPANESE = {"Hiragana", "Katakana"}, ("Han", "Hiragana", "Katakana")
_WORDS, _LENGTH = 50_000, 200  # enough to tell the scripts
_PIECE = regex.compile("(?s)[\udc80-\udcff][\udc80-\udcbf]*|.")


def data_of(spelling: str, *, byte_level: bool) -> bytes:
    """The bytes of a pre-token or a learned token."""
    return (byte_level and from_g_form(spelling)) or spelling.encode(errors="replace")


def character_counts(words: Counter[str], *, byte_level: bool) -> Counter[str]:
    """The characters of the commonest pre-tokens."""
    counts: Counter[str] = Counter()
    for word, times in words.most_common(_WORDS):
        for character in data_of(word[:_LENGTH], byte_level=byte_level).decode(errors="ignore"):
            counts[character] += times
    return counts


def scripts_of(characters: Counter[str]) -> list[str]:
    """The main scripts, the commonest first. Kana brings all three of Japanese.

    >>> scripts_of(Counter("Hindi is हिन्दी, 12")), scripts_of(Counter("これ"))
    (['Devanagari', 'Latin'], ['Hiragana', 'Han', 'Katakana'])
    """
    sizes: Counter[str] = Counter()
    for character, times in characters.items():
        if (name := script(character)) not in (*SHARED, "Unknown"):
            sizes[name] += times * len(character.encode())
    main = [name for name, size in sizes.most_common() if size >= _MAIN * sizes.total()]
    if _KANA.intersection(main):
        main += [name for name in _JAPANESE if name not in main]
    return main


def scripts_named(names: Iterable[str]) -> list[str]:
    """Unicode's names for scripts that a user gave by name or code.

    >>> scripts_named(["latin", "Deva", "Japanese"])
    ['Latin', 'Devanagari', 'Han', 'Hiragana', 'Katakana']
    """
    found: list[str] = []
    for name in names:
        if name.lower() in ("japanese", "jpan"):
            found += _JAPANESE
            continue
        member = None
        if regex.fullmatch(r"[A-Za-z_ -]+", name):
            with suppress(regex.error):
                member = regex.search(rf"\p{{sc={name}}}", _every_character())
        if member is None or script(member[0]) == "Unknown":
            message = _(
                "There is no script “{name}”. Use Unicode's names, such as Latin, Cyrillic, "
                "Arabic, Devanagari, Han or Hangul, or else Japanese."
            )
            raise ExplorerError(message.format(name=name))
        found.append(script(member[0]))
    return list(dict.fromkeys(found))


@cache
def characters_in(name: str) -> frozenset[str]:
    """A script's characters, with those that it shares with a few others, such as ー."""
    runs = regex.findall(rf"[\p{{sc={name}}}\p{{scx={name}}}]+", _every_character())
    return frozenset("".join(runs))


@cache
def _every_character() -> str:
    return "".join(map(chr, range(CODE_POINTS)))


def pieces_of(characters: Iterable[str]) -> set[str]:
    r"""The characters and every run of their bytes, written as `pieces_in` finds them.

    >>> sorted(pieces_of("é"))
    ['é', '\udca9', '\udcc3']
    """
    runs = {
        data[start:end]
        for data in map(str.encode, characters)
        for end in range(len(data) + 1)
        for start in range(end)
    }
    return {run.decode(errors="surrogateescape") for run in runs}


def pieces_in(data: bytes) -> list[str]:
    r"""A token's whole characters, and its parts of characters as escaped bytes.

    >>> pieces_in(b"\xa9a\xe4\xbd")
    ['\udca9', 'a', '\udce4\udcbd']
    """
    return list(_PIECE.findall(data.decode(errors="surrogateescape")))
