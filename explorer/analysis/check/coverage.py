"""Checks that every text can be spelled: missing bytes, unknown tokens and dropped characters."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from explorer.analysis.check.finding import MOST_EXAMPLES, Finding, Status, shown
from explorer.analysis.check.subject import Subject
from explorer.analysis.check.trial import Fault, Trial
from explorer.analysis.vocabulary.summary import token_of_byte
from explorer.translation import N_, _, listed, ngettext

_LOSSES = {
    Fault.REFUSED: N_("{text} cannot be encoded: it has no token, and there is no unknown token."),
    Fault.DROPPED: N_("{text} is dropped: it has no token, and there is no unknown token."),
    Fault.UNKNOWN: N_(
        "Characters such as {text} become the unknown token. That is normal for a model "
        "that cannot spell in bytes, such as BERT or T5."
    ),
}
_TRIED = 40  # characters for each byte


class MissingBytes(NamedTuple):
    """Each byte with a character that is lost for want of it."""

    needed: dict[int, str]
    rare: dict[int, str]  # only control, private and unassigned characters have them


def unknown(subject: Subject) -> Iterator[Finding]:
    if subject.data:
        yield _in_data(subject.data)
    if _has_bytes(subject):
        yield from _bytes(missing_bytes(subject))
    else:
        yield from _characters(subject)


def missing_bytes(subject: Subject) -> MissingBytes:
    """A byte is not missed if its characters have tokens of their own, or are normalized away."""
    missing = MissingBytes({}, {})
    for byte in range(256):
        if token_of_byte(subject.tokenizer.vocabulary, byte) is None:
            tried = _characters_by_byte().get(byte, [])
            lost = (each for each in tried if subject.probes.faults_of(each) & _LOSSES.keys())
            if character := next(lost, ""):
                (missing.needed if _is_text(character) else missing.rare)[byte] = character
    return missing


def _has_bytes(subject: Subject) -> bool:
    return subject.tokenizer.vocabulary.byte_level or subject.tokenizer.model.byte_fallback


def _is_text(character: str) -> bool:
    return character.isprintable() or character in "\t\n\r"


@cache
def _characters_by_byte() -> dict[int, list[str]]:
    """For each byte of UTF-8, characters from all over Unicode that hold it. Text comes first."""
    codes = [*range(0x800), *range(0x800, 0xD800, 13), *range(0xE000, 0x20000, 13)]
    found: dict[int, list[str]] = {}
    for character in map(chr, [*codes, *range(0x20000, 0x110000, 0x1001)]):
        for byte in set(character.encode()):
            found.setdefault(byte, []).append(character)
    for byte, every in found.items():
        chosen = list(filter(_is_text, every)) or every
        found[byte] = chosen[:: len(chosen) // _TRIED + 1]
    return found


def _bytes(missing: MissingBytes) -> Iterator[Finding]:
    if missing.needed:
        sentence = ngettext(
            "The byte {bytes} has no token, so text such as {text} is lost.",
            "{count} bytes have no token ({bytes}), so text such as {text} is lost.",
            len(missing.needed),
        )
        yield _about_bytes(Status.FAILURE, sentence, missing.needed)
    elif missing.rare:
        sentence = ngettext(
            "The byte {bytes} has no token. Only control and unassigned characters such as "
            "{text} are lost, which is normal where the training text had none.",
            "{count} bytes have no token ({bytes}). Only control and unassigned characters such "
            "as {text} are lost, which is normal where the training text had none.",
            len(missing.rare),
        )
        yield _about_bytes(Status.WARNING, sentence, missing.rare)
    else:
        yield Finding(Status.OK, _("No byte is missing that a test character needs."))


def _about_bytes(status: Status, sentence: str, lost: dict[int, str]) -> Finding:
    examples = list(dict.fromkeys(lost.values()))[:MOST_EXAMPLES]
    names = listed(f"{byte:02X}" for byte in lost)
    sentence = sentence.format(count=len(lost), bytes=names, text=shown(examples[0]))
    return Finding(status, sentence, examples)


def _characters(subject: Subject) -> Iterator[Finding]:
    probes = subject.probes
    faults = [fault for fault in _LOSSES if probes.faulty[fault]]
    if faults and token_of_byte(subject.tokenizer.vocabulary, 0xE4) is not None:
        sentence = _("There are tokens for bytes, but byte fallback is off, so they are not used.")
        yield Finding(Status.WARNING, sentence)
    for fault in faults:
        examples = probes.examples(fault)
        status = Status.WARNING if fault is Fault.UNKNOWN else Status.FAILURE
        yield Finding(status, _(_LOSSES[fault]).format(text=shown(examples[0])), examples)
    if not faults:
        yield Finding(Status.OK, _("No test text gives the unknown token."))


def _in_data(data: Trial) -> Finding:
    examples = [text for fault in _LOSSES for text in data.examples(fault)][:MOST_EXAMPLES]
    if not examples:
        return Finding(Status.OK, _("Nothing in the data is unknown."))
    unk_id = data.tokenizer.model.unk_id
    if unk_id is None:
        sentence = _("Text that has no token is in {rows:,} of the data's {total:,} rows.")
    else:
        sentence = _(
            "The unknown token makes up {count:,} of the data's {tokens:,} tokens, "
            "in {rows:,} of {total:,} rows."
        )
    sentence = sentence.format(
        rows=sum(data.faulty[fault] for fault in _LOSSES),
        total=data.rows,
        count=0 if unk_id is None else data.uses[unk_id],
        tokens=data.uses.sum(),
    )
    return Finding(Status.WARNING, sentence, examples)
