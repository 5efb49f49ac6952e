"""Finds every warning in a text, a small block at a time."""

import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import regex

from explorer.analysis.totals.counts import Counts
from explorer.analysis.warnings import compatibility, lookalikes
from explorer.analysis.warnings.doubled_bos import doubled_bos
from explorer.analysis.warnings.finding import Finding, LineEndings
from explorer.analysis.warnings.losses import losses
from explorer.analysis.warnings.note import Note
from explorer.display.characters import code_point, name
from explorer.engine.document import Document
from explorer.progress import blocks, checkpoint
from explorer.translation import N_, _, ngettext

_BLOCK = 4000  # characters, a millisecond or two of work
_OVERLAP = 200
_PART = 1_000_000  # bytes of whole lines; while they are decoded, no other thread runs

_HIDDEN = r"\u00ad\u180e\u200b-\u200d\u2060-\u2064\u3164\ufeff\U000e0000-\U000e007f"
_SELECTOR = r"[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
_BIDI = r"\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069"
_SPACES = r"\u00a0\u2000-\u200a\u202f\u205f"
_EMOJI = r"[\p{Extended_Pictographic}\p{Emoji_Modifier}]"
# A letter or mark of a script whose shapes a joiner can change.
_SHAPED = (
    r"[[\p{L}\p{M}\p{Nd}]--[\p{Latin}\p{Cyrillic}\p{Greek}\p{Han}\p{Hiragana}\p{Katakana}"
    r"\p{Hangul}\p{Script_Extensions=Latin}\p{Script_Extensions=Common}\ufe00-\ufe0f]]"
)
_UNSPACED = r"[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
# Invisible characters that belong where they are.
_AT_HOME = regex.compile(
    "(?V1)"
    + "|".join(
        (
            rf"(?<={_EMOJI}\ufe0f?)\u200d(?={_EMOJI})",
            rf"(?<={_SHAPED})[\u200c\u200d]{{1,2}}|[\u200c\u200d](?={_SHAPED})",
            r"(?<=\U0001f3f4)[\U000e0030-\U000e007a]{3,7}\U000e007f",  # the flag of Wales
            rf"(?<={_UNSPACED})\u200b(?={_UNSPACED})",  # how these scripts separate words
            r"(?<=\p{Mongolian})[\u180e\u202f]",
        )
    )
)

Verdict = tuple[str, str] | None  # the detail and the replacement, or None for a false alarm


@dataclass(frozen=True)
class _Rule:
    kind: str
    pattern: "regex.Pattern[str]"
    judge: Callable[[str, int, int], Verdict]
    applies: Callable[[str], object] = bool  # a quick test of a whole block


def scan(document: Document) -> list[Finding]:
    """In the order of the text."""
    data, findings, start = document.data, list[Finding](), 0
    while start < len(data):
        end = data.find(b"\n", start + _PART) + 1 or len(data)
        findings += _findings(data[start:end].decode(), start)
        start = end
    if data.endswith((b" ", b"\t")) and (end := len(data.rstrip(b" \t"))):
        detail = _("The next word's token would have carried this space")
        findings.append(Finding(_("Trailing space"), detail, end, data[end:].decode(), ""))
    if ends := data.count(b"\r\n"):
        detail = ngettext(
            "A carriage return before the newline, on {count:,} line",
            "A carriage return before the newline, on {count:,} lines",
            ends,
        ).format(count=ends)
        first = data.find(b"\r\n")
        findings.append(LineEndings(_("Windows line ending"), detail, first, "\r\n", "\n"))
    reported = {each.found[0] for each in findings if not each.found[0].isprintable()}
    reported.update(*(each.found for each in findings if compatibility.RUN.match(each.found)))
    findings += [*doubled_bos(document), *losses(document, reported)]
    return sorted(findings, key=lambda each: each.start)


def lost_text(counts: Counts) -> list[Note]:
    """What the tokens do not hold of their text."""
    notes = []
    if count := counts.unknown:
        unknown = ngettext(
            "{count:,} token is unknown: the vocabulary cannot spell its text.",
            "{count:,} tokens are unknown: the vocabulary cannot spell their text.",
            count,
        )
        title = ngettext("{count:,} unknown token", "{count:,} unknown tokens", count)
        notes.append(Note(unknown.format(count=count), title.format(count=count)))
    if count := counts.dropped:
        dropped = ngettext(
            "{count:,} character is in no token, not counting spaces and line ends.",
            "{count:,} characters are in no token, not counting spaces and line ends.",
            count,
        )
        title = ngettext("{count:,} dropped character", "{count:,} dropped characters", count)
        notes.append(Note(dropped.format(count=count), title.format(count=count)))
    return notes


def _findings(text: str, offset: int) -> Iterator[Finding]:
    hits, done = sorted((*hit, rule.kind) for rule in _RULES for hit in _hits(rule, text)), 0
    for block in blocks(len(hits), 500):
        for start, end, detail, replacement, kind in hits[block]:
            done, offset = start, offset + len(text[done:start].encode())
            yield Finding(_(kind), detail, offset, text[start:end], replacement)


def _hits(rule: _Rule, text: str) -> Iterator[tuple[int, int, str, str]]:
    done = 0
    for block in blocks(len(text), _BLOCK):
        stop = block.stop + _OVERLAP
        if (part := text[block.start : stop]).isascii() or not rule.applies(part):
            continue
        for number, match in enumerate(rule.pattern.finditer(text, max(done, block.start), stop)):
            if match.start() >= block.stop:
                break
            if number % 100 == 99:
                checkpoint()
            done = match.end()
            if verdict := rule.judge(text, *match.span()):
                yield match.start(), done, *verdict


def _becomes(replacement: str) -> Callable[[str, int, int], Verdict]:
    def judge(text: str, start: int, end: int) -> Verdict:
        if (home := _AT_HOME.match(text, start)) and home.end() == end:
            return None
        first, more = f"{code_point(text[start])} {name(text[start])}", end - start - 1
        detail = _("{character}, and {count:,} more").format(character=first, count=more)
        return detail if more else first, replacement * (end - start)

    return judge


def _composed(text: str, start: int, end: int) -> Verdict:
    composed = unicodedata.normalize("NFC", text[start:end])
    if len(composed) >= end - start:
        return None
    parts = " + ".join(map(code_point, text[start:end][:4]))
    return _("{character} is written as {parts}").format(character=composed, parts=parts), composed


_RULES = (
    _Rule(N_("Zero-width character"), regex.compile(f"[{_HIDDEN}]+"), _becomes("")),
    # One selector chooses a character's look. More of them, or one on a letter, only hide data.
    _Rule(
        N_("Zero-width character"),
        regex.compile(rf"{_SELECTOR}(?<=(?:[A-Za-z ]|{_SELECTOR}).){_SELECTOR}*"),
        _becomes(""),
    ),
    _Rule(N_("Bidi control"), regex.compile(f"[{_BIDI}]+"), _becomes("")),
    _Rule(N_("Unusual space"), regex.compile(f"[{_SPACES}]+"), _becomes(" ")),
    _Rule(
        N_("Decomposed form"),
        regex.compile(r"\P{M}[\p{M}\u1161-\u11c2]+"),
        _composed,
        lambda part: not unicodedata.is_normalized("NFC", part),
    ),
    _Rule(N_("Compatibility character"), compatibility.RUN, compatibility.ordinary_form),
    _Rule(
        N_("Look-alike letter"), lookalikes.SUSPECT, lookalikes.unmask, lookalikes.FOREIGN.search
    ),
)
