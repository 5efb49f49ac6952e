"""A vocabulary in a few words: how its size adds up, its scripts, its pipeline, its bytes."""

import numpy as np

from explorer.analysis.vocabulary.index import UNREACHABLE, Index
from explorer.analysis.vocabulary.scripts import GROUPS, script_label
from explorer.display.characters import code_point, name
from explorer.display.text import visible
from explorer.engine.bytemap import BYTE_CHARS, byte_spelling
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind, Vocabulary
from explorer.translation import _, listed, ngettext, untranslated


def size_sum(index: Index) -> str:
    """The size as a sum that counts each token once: "256 bytes + 50,000 merges + 1 special"."""
    model, vocabulary = index.tokenizer.model, index.tokenizer.vocabulary
    normal = (vocabulary.kinds == Kind.NORMAL) & ~index.kinds[UNREACHABLE]
    terms = []
    if count := int((vocabulary.kinds == Kind.BYTE).sum()):
        term = ngettext("{count:,} fallback byte", "{count:,} fallback bytes", count)
        terms.append(term.format(count=count))
    if count := int((normal & ~index.compound).sum()):
        if vocabulary.byte_level:
            term = ngettext("{count:,} byte", "{count:,} bytes", count)
        else:
            term = ngettext("{count:,} character", "{count:,} characters", count)
        terms.append(term.format(count=count))
    if compounds := int((normal & index.compound).sum()):
        terms.append(model.describe_compounds(compounds))
    others = {
        UNREACHABLE: _("{count:,} unreachable"),
        "added": _("{count:,} added"),
        "special": _("{count:,} special"),
    }
    for kind, term in others.items():
        if count := int(index.kinds[kind].sum()):
            terms.append(term.format(count=count))
    return " + ".join(term.replace(" ", "\N{NO-BREAK SPACE}") for term in terms)


def script_sentence(index: Index) -> str:
    counts = np.bincount(index.scripts[index.present], minlength=len(index.script_names))
    shares = sorted(zip(counts.tolist(), index.script_names, strict=True), reverse=True)
    shares = [(count, script) for count, script in shares if count and script not in GROUPS]
    if not shares:
        return _("No token holds a letter.")
    (most, first), others = shares[0], shares[1:]
    rest = sum(count for count, _script in others)
    if not others:
        message = _("{script} script takes {share:.0%} of them, and no other script has any.")
    elif len(others) == 1:
        message = ngettext(
            "{script} script takes {share:.0%} of them; {other} has {count:,} token.",
            "{script} script takes {share:.0%} of them; {other} has {count:,} tokens.",
            rest,
        )
    else:
        message = ngettext(
            "{script} script takes {share:.0%} of them; {scripts} other scripts share "
            "{count:,} token.",
            "{script} script takes {share:.0%} of them; {scripts} other scripts share "
            "{count:,} tokens.",
            rest,
        )
    return message.format(
        script=script_label(first),
        share=most / counts.sum(),
        other=script_label(others[0][1]) if others else "",
        scripts=len(others),
        count=rest,
    )


def pipeline(index: Index) -> list[tuple[str, list[str]]]:
    """Each step from text to ids: its name, and what it does here."""
    tokenizer = index.tokenizer

    def named(ids: list[int] | tuple[int, ...]) -> str:
        return listed([f"{index.label(id_)} ({id_})" for id_ in ids], 5)

    added = list(dict.fromkeys(token.id for token in tokenizer.added_tokens))
    ends = (
        (_("{tokens} before the text"), tokenizer.prefix_ids),
        (_("{tokens} after the text"), tokenizer.suffix_ids),
    )
    steps = {
        _("Cut out special tokens"): [named(added)] if added else [],
        _("Normalize"): [stage.describe() for stage in tokenizer.normalizers],
        _("Pre-tokenize"): [stage.describe() for stage in tokenizer.pre_tokenizers],
        _("Apply the model: {model}").format(model=tokenizer.description): _model(tokenizer),
        _("Add BOS and EOS, if asked"): [
            side.format(tokens=named(ids)) for side, ids in ends if ids
        ],
    }
    return list(steps.items())


def id_range(index: Index) -> str:
    size, gaps = len(index.present), int((~index.present).sum())
    if not gaps:
        return _("Ids run from 0 to {last:,}.").format(last=size - 1)
    message = _("Ids run from 0 to {last:,}, with {count:,} left empty.")
    return message.format(last=size - 1, count=gaps)


def _model(tokenizer: Tokenizer) -> list[str]:
    model, vocabulary = tokenizer.model, tokenizer.vocabulary
    lines = model.describe(byte_level=vocabulary.byte_level)
    if model.byte_fallback:
        lines.append(_("spell a character that has no token as its bytes"))
    elif model.unk_token is not None and not vocabulary.byte_level:
        line = _("give {token} for what cannot be spelled")
        lines.append(line.format(token=visible(model.unk_token)))
    return lines


def token_of_byte(vocabulary: Vocabulary, byte: int) -> int | None:
    return vocabulary.id_of(BYTE_CHARS[byte] if vocabulary.byte_level else byte_spelling(byte))


def byte_sentence(vocabulary: Vocabulary | None, byte: int) -> str:
    if vocabulary is None:
        return _how_written(byte)
    token_id = token_of_byte(vocabulary, byte)
    if token_id is None and vocabulary.byte_level:
        here = _("This vocabulary has no token for it.")
    elif token_id is None:
        here = _("This vocabulary does not use the Ġ form.")
    elif vocabulary.byte_level:
        here = _("Here it is token {id}.")
    else:
        here = _("This vocabulary writes {spelling} instead: token {id}.")
    return f"{_how_written(byte)} {here.format(spelling=byte_spelling(byte), id=token_id)}"


def _how_written(byte: int) -> str:
    with untranslated():
        unicode_name = name(chr(byte)).lower()
    if byte < 0x80 and unicode_name == "(no name)":
        message = _("Byte {byte} (a control character) is written {character}, {code}.")
    elif byte < 0x80:
        # Translators: {name} is the Unicode name of an ASCII character, such as "space".
        message = _("Byte {byte} ({name}) is written {character}, {code}.")
    elif byte < 0xC0:
        message = _("Byte {byte} (continues a character) is written {character}, {code}.")
    elif not 0xC2 <= byte <= 0xF4:
        message = _("Byte {byte} (never occurs in UTF-8) is written {character}, {code}.")
    else:
        # Translators: {size} is 2, 3 or 4.
        message = _(
            "Byte {byte} (starts a character of {size} bytes) is written {character}, {code}."
        )
    return message.format(
        byte=f"{byte:02X}",
        name=unicode_name,
        size=2 + (byte >= 0xE0) + (byte >= 0xF0),
        character=BYTE_CHARS[byte],
        code=code_point(BYTE_CHARS[byte]),
    )
