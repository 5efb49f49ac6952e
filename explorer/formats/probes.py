"""Texts on which a vocabulary and its conversion to another format are compared."""

import json
import random
from collections.abc import Sequence

from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.formats.transformers.notes import VARIED_TEXTS, ids_of_texts
from explorer.translation import _

_SAMPLE = 1500


def ordinary_texts(tokenizer: Tokenizer) -> list[str]:
    """Varied texts, and some of the tokens alone and in pairs, with single spaces inside only."""
    return [text for text in _texts(tokenizer) if _is_ordinary(text)]


def spaced_texts(tokenizer: Tokenizer) -> list[str]:
    """Texts with runs of white space, or white space at an end."""
    runs = [f"a{space * n}b" for n in range(2, 40) for space in " \n\t"]
    return [text for text in _texts(tokenizer) if not _is_ordinary(text)] + runs


def added_token_texts(tokenizer: Tokenizer) -> list[str]:
    tokens = sorted(tokenizer.added_tokens, key=lambda token: token.special)
    forms = ("{}", "a{}b", "a {} b")
    return [form.format(token.content) for token in tokens[:20] + tokens[-20:] for form in forms]


def difference(ours: Tokenizer, saved: Tokenizer, texts: Sequence[str]) -> str:
    """A sentence on the first text whose ids differ, or nothing."""
    rows = zip(texts, ids_of_texts(ours, texts), ids_of_texts(saved, texts), strict=True)
    for text, mine, other in rows:
        if mine != other:
            example = _("{text} is {saved} in the file and {ours} here.")
            return example.format(text=json.dumps(text, ensure_ascii=False), saved=other, ours=mine)
    return ""


def _texts(tokenizer: Tokenizer) -> list[str]:
    vocabulary, choice = tokenizer.vocabulary, random.Random(0).choice
    ids = (vocabulary.kinds == Kind.NORMAL).nonzero()[0].tolist()
    ids = ids[:: len(ids) // _SAMPLE + 1] + ids[-_SAMPLE:]
    tokens = [vocabulary.bytes_of(id_).decode(errors="ignore")[:100] for id_ in ids]
    return [*VARIED_TEXTS, *map(str.strip, tokens), *(text + choice(tokens) for text in tokens)]


def _is_ordinary(text: str) -> bool:
    return text == " ".join(text.split())
