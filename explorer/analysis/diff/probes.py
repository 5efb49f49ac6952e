"""Texts on which normalizers and split patterns are likely to disagree."""

import random
import re
import string
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product

from explorer.analysis.diff.sides import Side
from explorer.engine.stages.stage import Stage
from explorer.engine.tokenizer import Tokenizer

_WORDS = (
    *(
        "Hello",
        "hello",
        "HELLO",
        "the",
        "The",
        "camelCase",
        "XMLHttp",
        "snake_case",
        "a",
        "I",
        "x1",
    ),
    *("it's", "don't", "we're", "I've", "I'm", "we'll", "he'd", "IT'S", "DON'T", "WE'LL", "it’s"),
    *(
        "1",
        "12",
        "123",
        "2024",
        "12345",
        "1000000",
        "3.14",
        "1,000",
        "٢٠٢٤",
        "२०२४",
        "１２",
        "½",
        "²",
    ),
    *("café", "cafe\u0301", "Über", "İ", "ß", "ΟΔΟΣ", "Việt", "ﬁ", "Ａ", "ｶﾞ", "™", "…", "\u212b"),
    *("Привет", "مرحبا", "مَرْحَبًا", "שלום", "नमस्ते", "বাংলা", "தமிழ்", "สวัสดี", "한국어"),
    *("你好", "中国", "。", "，", "こんにちは", "カタカナ", "😀", "👩\u200d💻", "❤\ufe0f", "𠮷"),
    *("...", "!!", "->", "//", "();", "://", "$", "_", "-", ".", ",", "'", '"', "/", "▁", "##"),
)
_SPACES = (
    *(" ", "  ", "   ", "\n", "\n\n", "\r\n", "\r", "\t", " \n", "\n ", "\xa0", "\u3000"),
    *(
        "\u200b",
        "\u2028",
        "\x85",
        "\x0b",
        "\x0c",
        "\x00",
        "\x1c",
        "\x7f",
        "\xad",
        "\ufeff",
        "\ufffd",
    ),
)
_MIXES, _MOST_ADDED = 2_000, 2_000


def general(a: Tokenizer, b: Tokenizer) -> Iterator[str]:
    """Digits, white space, case, marks, scripts and added tokens, alone and side by side."""
    atoms = (*_WORDS, *_SPACES)
    yield from atoms
    yield from (f"a{atom}b {atom} {atom}" for atom in (*atoms, *string.punctuation))
    for character, count in product("0 \n\t-=a", (*range(2, 20), 33, 65, 101, 201)):
        yield from (character * count, f"a{character * count}b")
    added = list(dict.fromkeys(each.content for each in (*a.added_tokens, *b.added_tokens)))
    yield from added[:_MOST_ADDED]
    for content in added[:10] + added[-10:]:
        yield from around(content)
    for stage in (*a.normalizers, *a.pre_tokenizers, *b.normalizers, *b.pre_tokenizers):
        for literal in _literals(stage):
            yield from around(literal)
    chance = random.Random(0)
    for _ in range(_MIXES):
        yield "".join(chance.choice(chance.choice((_WORDS, _WORDS, _SPACES))) for _ in range(5))


def around(text: str) -> Iterator[str]:
    """The text by itself, beside spaces and letters, and as a normalizer might be given it."""
    for before, after in product(("", " ", "a", "a ", "\n"), ("", " ", "a", " a", "\n")):
        yield before + text + after
    yield from (text * 2, text.upper(), text.lower(), unicodedata.normalize("NFD", text))
    yield "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in text)  # full-width


def _literals(stage: Stage) -> list[str]:
    """The plain strings in a stage's pattern."""
    source = getattr(getattr(stage, "pattern", None), "source", "")
    plain = re.sub(r"\\(\W)", r"\1", source)
    return list(dict.fromkeys([plain, *re.findall(r"\w{2,}", source)[:50]])) if source else []


@cache
def characters() -> list[str]:
    """Every character, but for a sample of the ideographs and Korean syllables."""
    assigned = [
        character
        for character in map(chr, (*range(0x20000), *range(0xE0000, 0xE0200)))
        if unicodedata.category(character) not in ("Cn", "Cs", "Co")
        and not (_is_one_of_many(character) and ord(character) % 64)
    ]
    return ["a".join(assigned[at : at + 16]) + "'s" for at in range(0, len(assigned), 16)]


def _is_one_of_many(character: str) -> bool:
    return "\u3400" <= character <= "\ud7a3" and not "\ua000" <= character < "\uac00"


def tokens(sides: Sequence[Side]) -> Iterator[str]:
    """Every token. A split changes ids only where a token would reach across it."""
    a, b = sides
    data = a.data + [b.data[id_] for id_ in b.alone.nonzero()[0].tolist()]
    for at in range(0, len(data), 8):
        yield b"\n".join(data[at : at + 8]).decode(errors="ignore")


def in_turn(sources: Iterable[Iterator[bytes]]) -> Iterator[bytes]:
    """One word from each source, again and again, so that none uses up the search."""
    active = list(sources)
    while taken := [(each, word) for each in active for word in islice(each, 1)]:
        active = [each for each, _word in taken]
        yield from (word for _each, word in taken)
