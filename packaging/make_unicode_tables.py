"""Write explorer/engine/unicode.json: what the reference libraries believe about each character.

tokenizers mixes Unicode 8, 9 and 16, so its tables are read off the library itself, by giving it
every code point. llama.cpp uses Unicode 15.1. Run this when the pinned tokenizers changes:

    pip install "tokenizers==0.23.*" unicodedata2==15.1.0
    python packaging/make_unicode_tables.py
"""

import json
from collections.abc import Callable, Iterable
from pathlib import Path

import regex
import unicodedata2
from tokenizers import Regex, normalizers, pre_tokenizers

TARGET = Path(__file__).parents[1] / "explorer" / "engine" / "unicode.json"
EVERY = [chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000]
CATEGORIES = "LuLlLtLmLoMnMcMeNdNlNoPcPdPsPePiPfPoSmScSkSoZsZlZpCcCfCoCn"


def ranges(chars: Iterable[str]) -> str:
    """The characters as hex ranges: "41-5A AA"."""
    runs: list[list[int]] = []
    for code in sorted(map(ord, chars)):
        if runs and runs[-1][1] == code - 1:
            runs[-1][1] = code
        else:
            runs.append([code, code])
    return " ".join(f"{a:X}" if a == b else f"{a:X}-{b:X}" for a, b in runs)


def matching(char_class: str) -> set[str]:
    """What Oniguruma matches with the class."""
    keep = normalizers.Replace(Regex(f"[^{char_class}]{{1,1000}}"), "")
    return set(keep.normalize_str("".join(EVERY)))


def where(test: Callable[[str], bool]) -> set[str]:
    return set(filter(test, EVERY))


def changes(normalizer: normalizers.Normalizer) -> dict[str, str]:
    return {c: new for c in EVERY if (new := normalizer.normalize_str(c)) != c}


def deleted(normalizer: normalizers.Normalizer) -> set[str]:
    return {c for c, new in changes(normalizer).items() if not new}


def bert(*, clean: bool = False, accents: bool = False) -> normalizers.Normalizer:
    return normalizers.BertNormalizer(clean, False, accents, False)


def cuts(pre_tokenizer: pre_tokenizers.PreTokenizer, text: str) -> int:
    return len(pre_tokenizer.pre_tokenize_str(text)) - 1


def normalization() -> dict[str, set[str]]:
    """The characters that the normal forms know, and those that can join the one before."""
    nfd, nfc = normalizers.NFD().normalize_str, normalizers.NFC().normalize_str
    decomposed = changes(normalizers.NFKD())
    # Only a combining character lets U+0334 (class 1) move ahead of U+0345 (class 240).
    trailing = where(lambda c: c not in decomposed and nfd(f"\u0345{c}\u0334")[0] != "\u0345")
    for char in decomposed:
        parts = nfd(char)
        if len(parts) > 1 and nfc(parts) == char:
            trailing.add(parts[-1])
    trailing |= {c for c, parts in decomposed.items() if parts[0] in trailing}
    known = {*decomposed, *"".join(decomposed.values()), *trailing}
    return {"normal-known": known, "normal-trailing": trailing}


def clusters() -> dict[str, set[str]]:
    """What continues a grapheme cluster, and what nothing continues.

    A character map with a one-byte key swallows the whole of a short cluster that starts with it.
    """
    units = [256 << 10] + [0] * 1023
    for byte in range(1, 256):
        units[256 ^ byte] = byte | 1 << 8 | 512 << 10
        units[256 ^ byte ^ 512] = 1 << 31
    trie = b"".join(unit.to_bytes(4, "little") for unit in units)
    charsmap = normalizers.Precompiled(len(trie).to_bytes(4, "little") + trie + b"x\0")
    return {
        "extender": where(lambda c: charsmap.normalize_str("a" + c) == "x"),
        # Beyond U+FFFF a character and a mark are never under six bytes, so it cannot matter.
        "cluster-control": where(
            lambda c: c <= "\uffff" and len(charsmap.normalize_str(c + "\u0301")) > 1
        ),
    }


def scripts() -> list[str]:
    """The groups of characters that UnicodeScripts keeps together. The rest join any group."""
    split = pre_tokenizers.UnicodeScripts()
    known = sorted(where(lambda c: cuts(split, f"a{c}a") + cuts(split, f"α{c}α") > 0))
    groups: dict[str, list[str]] = {}
    for run, _ in split.pre_tokenize_str("".join(known)):
        first = next((c for c in groups if cuts(split, c + run[0]) == 0), run[0])
        groups.setdefault(first, []).extend(run)
    return [ranges(group) for group in groups.values()]


def main() -> None:
    sets = {name: matching(rf"\p{{{name}}}") for name in regex.findall("..", CATEGORIES)}
    words, digits = pre_tokenizers.Whitespace(), pre_tokenizers.Digits()
    punctuation = pre_tokenizers.Punctuation()
    nfd = normalizers.NFD().normalize_str
    sets |= normalization() | clusters()
    sets |= {
        "unassigned-in-15.1": where(lambda c: unicodedata2.category(c) == "Cn"),
        "space": matching(r"\s"),
        "word": where(lambda c: cuts(words, f"a{c}a") == 0),
        "numeric": where(lambda c: cuts(digits, f"1{c}1") == 0),
        "punctuation": where(lambda c: cuts(punctuation, f"a{c}a") == 2),
        "mark": deleted(normalizers.StripAccents()),
        "bert-control": deleted(bert(clean=True)),
        "bert-accent": {c for c in deleted(bert(accents=True)) if nfd(c) == c},
    }
    tables = {
        "sets": {name: ranges(chars) for name, chars in sets.items()},
        "scripts": scripts(),
        "lowercase": " ".join(c + new for c, new in changes(normalizers.Lowercase()).items()),
    }
    TARGET.write_text(json.dumps(tables, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
