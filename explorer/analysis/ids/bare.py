"""Reads a paste that is nothing but ids, tokens or hex, with no list around them."""

import re

from explorer.analysis.ids.lists import Listed
from explorer.analysis.ids.records import Item
from explorer.analysis.ids.roles import Role
from explorer.analysis.ids.spellings import MARKED, in_quotes, is_utf8
from explorer.analysis.ids.syntax import parse, unquoted
from explorer.engine.bytemap import from_g_form
from explorer.engine.vocabulary import Vocabulary
from explorer.errors import ExplorerError
from explorer.translation import _

_ID = re.compile(r"-?[0-9]{1,18}")
_WORD = re.compile(r"[^\s,;\[\](){}]+")
_WRAPPING = re.compile(
    r"\b[A-Za-z_][\w.]{0,40}\(|\b(?:device|dtype)=[^\s,)]+|\bshape=\([0-9, ]*+\)"
)
_LABEL = re.compile(r"[A-Za-z_ ]++[:=]")
_TOKENS_LABEL = re.compile(r"(?:[^\n]{0,120}?[\s:])?(?:tokens|pieces) ?[:=]\s+", re.IGNORECASE)
_HEX = re.compile(r"(?:[0-9A-Fa-f]{2})++")
_HEX_WRAPPING = re.compile(r"0x|\\x|[\s,|:\[\]]|^b?['\"]|['\"]$")


def looks_like_hex(written: str) -> bool:
    """Digits alone are ids, and letters alone are tokens."""
    digits = _HEX.fullmatch(_HEX_WRAPPING.sub("", written))
    signs = re.search(r"[A-Fa-f|x]", written) and re.search(r"\d", written)
    return bool(digits and signs) and not re.fullmatch(r"b?(['\"]).*\1", written)


def read_hex(written: str) -> bytes:
    try:
        return bytes.fromhex(_HEX_WRAPPING.sub("", written))
    except ValueError:
        message = _("This is not hex. Write two digits for each byte: E4 BD A0.")
        raise ExplorerError(message) from None


def only_spellings(written: str, vocabulary: Vocabulary) -> bool:
    """Whether it is surely tokens, even if brackets and digits are among them."""
    known = (vocabulary.id_of(word) is not None for word in written.split())
    return bool(MARKED.search(written)) and all(known)


def read_bare(written: str, vocabulary: Vocabulary, form: str | None) -> Listed:
    label = _LABEL.match(written)
    words = _WORD.findall(_WRAPPING.sub(" ", written[label.end() if label else 0 :]))
    numbers = sum(bool(re.match(r"-?[0-9]", word)) for word in words)
    numeric = 2 * numbers >= len(words) and not MARKED.search(written)
    if not words and re.search(r"[^-0-9\s,\[\]]", written):
        numeric = False  # punctuation, which may be a token
    if form == "ids" or (form is None and numeric and not _strings(written)):
        ids = [word for word in words if word not in ("...", "…")]
        stray = next((word for word in ids if not _ID.fullmatch(word)), "")
        row: list[Item] = [] if stray else [int(word) for word in ids]
        return Listed("", Role.IDS, [row], elided=len(ids) < len(words), stray=stray)
    return Listed("", Role.TOKENS, [_strings(written) or _tokens(written, vocabulary, form)])


def _strings(written: str) -> list[Item]:
    """The strings of a paste that holds nothing else."""
    nodes = parse(written) if re.match(r"b?['\"]", written) else []
    if any(node.kind != "string" or node.label for node in nodes):
        return []
    return [unquoted(node.text) for node in nodes]


def _tokens(written: str, vocabulary: Vocabulary, form: str | None) -> list[Item]:
    if label := _TOKENS_LABEL.match(written):
        written = written[label.end() :]
    words = written.split()
    if written[0:1] + written[-1:] == "[]" and re.search(r"\S, ", written):  # [Hello, Ġworld]
        words = re.split(r",\s+", written[1:-1].strip())
    unknown = [word for word in words if vocabulary.id_of(word) is None]
    if form is None and not all(map(_is_spelling, unknown)):
        foreign = 2 * sum(map(_is_spelling, words)) >= len(words)  # another vocabulary's tokens
        if not foreign or any(re.search(r"""\w[:=]|['"],""", word) for word in unknown):
            raise ExplorerError(_not_understood(written, unknown[0]))
    return list(words)


def _is_spelling(word: str) -> bool:
    data = None if word.isascii() else from_g_form(word)
    return bool(MARKED.search(word)) or (data is not None and is_utf8(data))


def _not_understood(written: str, word: str) -> str:
    if "Encoding(num_tokens=" in written:
        return _("A printed Encoding does not show its ids. Print its .ids or .tokens instead.")
    return _(
        "No ids, tokens or hex were found: {word} is not an id or a token of this vocabulary. "
        "Paste a list such as [15496, 995] or ['Hello', 'Ġworld']."
    ).format(word=in_quotes(word))
