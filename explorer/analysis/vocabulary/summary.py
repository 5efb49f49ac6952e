"""A vocabulary in a few words: how its size adds up, its scripts, its pipeline, its bytes."""

import numpy as np

from explorer.analysis.vocabulary.index import UNREACHABLE, Index
from explorer.analysis.vocabulary.scripts import GROUPS
from explorer.display.characters import code_point, name
from explorer.display.text import counted, visible
from explorer.engine.bytemap import BYTE_CHARS, byte_spelling
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind, Vocabulary
from explorer.translation import _


def size_sum(index: Index) -> str:
    """The size as a sum that counts each token once: "256 bytes + 50,000 merges + 1 special"."""
    model, vocabulary = index.tokenizer.model, index.tokenizer.vocabulary
    normal = (vocabulary.kinds == Kind.NORMAL) & ~index.kinds[UNREACHABLE]
    nouns = {
        "fallback byte": vocabulary.kinds == Kind.BYTE,
        "byte" if vocabulary.byte_level else "character": normal & ~index.compound,
    }
    terms = [counted(int(mask.sum()), noun) for noun, mask in nouns.items() if mask.any()]
    if compounds := int((normal & index.compound).sum()):
        terms.append(model.describe_compounds(compounds))
    others = {
        UNREACHABLE: _("{count:,} unreachable"),
        "added": _("{count:,} added"),
        "special": _("{count:,} special"),
    }
    for kind, term in others.items():
        if count := index.kinds[kind].sum():
            terms.append(term.format(count=count))
    return " + ".join(term.replace(" ", "\N{NO-BREAK SPACE}") for term in terms)


def script_sentence(index: Index) -> str:
    counts = np.bincount(index.scripts[index.present], minlength=len(index.script_names))
    shares = sorted(zip(counts.tolist(), index.script_names, strict=True), reverse=True)
    shares = [(count, script) for count, script in shares if count and script not in GROUPS]
    if not shares:
        return "No token holds a letter."
    (most, first), others = shares[0], shares[1:]
    opening = f"{first} script takes {most / counts.sum():.0%} of them"
    if not others:
        return f"{opening}, and no other script has any."
    rest = counted(sum(count for count, _script in others), "token")
    if len(others) == 1:
        return f"{opening}; {others[0][1]} has {rest}."
    return f"{opening}; {len(others)} other scripts share {rest}."


def pipeline(index: Index) -> list[tuple[str, list[str]]]:
    """Each step from text to ids: its name, and what it does here."""
    tokenizer = index.tokenizer

    def named(ids: list[int] | tuple[int, ...]) -> str:
        more = f" and {len(ids) - 5:,} more" if len(ids) > 5 else ""
        return ", ".join(f"{index.label(id_)} ({id_})" for id_ in ids[:5]) + more

    added = list(dict.fromkeys(token.id for token in tokenizer.added_tokens))
    ends = {"before": tokenizer.prefix_ids, "after": tokenizer.suffix_ids}
    steps = {
        "Cut out special tokens": [named(added)] if added else [],
        "Normalize": [stage.describe() for stage in tokenizer.normalizers],
        "Pre-tokenize": [stage.describe() for stage in tokenizer.pre_tokenizers],
        f"Apply the model: {tokenizer.description}": _model(tokenizer),
        "Add BOS and EOS, if asked": [
            f"{named(ids)} {side} the text" for side, ids in ends.items() if ids
        ],
    }
    return list(steps.items())


def id_range(index: Index) -> str:
    size, gaps = len(index.present), int((~index.present).sum())
    return f"Ids run from 0 to {size - 1:,}" + (f", with {gaps:,} left empty." if gaps else ".")


def _model(tokenizer: Tokenizer) -> list[str]:
    model, vocabulary = tokenizer.model, tokenizer.vocabulary
    lines = model.describe(byte_level=vocabulary.byte_level)
    if model.byte_fallback:
        lines.append("spell a character that has no token as its bytes")
    elif model.unk_token is not None and not vocabulary.byte_level:
        lines.append(f"give {visible(model.unk_token)} for what cannot be spelled")
    return lines


def token_of_byte(vocabulary: Vocabulary, byte: int) -> int | None:
    return vocabulary.id_of(BYTE_CHARS[byte] if vocabulary.byte_level else byte_spelling(byte))


def byte_sentence(vocabulary: Vocabulary | None, byte: int) -> str:
    character = BYTE_CHARS[byte]
    sentence = f"Byte {byte:02X} ({_role(byte)}) is written {character}, {code_point(character)}."
    if vocabulary is None:
        return sentence
    token_id = token_of_byte(vocabulary, byte)
    if token_id is None:
        lack = "has no token for it" if vocabulary.byte_level else "does not use the Ġ form"
        return f"{sentence} This vocabulary {lack}."
    if vocabulary.byte_level:
        return f"{sentence} Here it is token {token_id}."
    return f"{sentence} This vocabulary writes {byte_spelling(byte)} instead: token {token_id}."


def _role(byte: int) -> str:
    if byte < 0x80:
        return name(chr(byte)).lower().replace("(no name)", "a control character")
    if byte < 0xC0:
        return "continues a character"
    if not 0xC2 <= byte <= 0xF4:
        return "never occurs in UTF-8"
    return f"starts a character of {2 + (byte >= 0xE0) + (byte >= 0xF0)} bytes"
