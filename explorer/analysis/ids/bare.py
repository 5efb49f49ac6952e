"""Reads a paste that is nothing but ids, tokens or hex, with no list around them."""

import re

from explorer.analysis.ids.listed import Listed
from explorer.analysis.ids.records import Item
from explorer.analysis.ids.roles import Role
from explorer.analysis.ids.spellings import MARKED, is_utf8, item_in_quotes
from explorer.analysis.ids.syntax import parse, unquoted
from explorer.engine.bytemap import from_g_form
from explorer.engine.stages.stage import SPACE_MARK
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
_OPENS_MARKED = re.compile(rf"[ĠĊ{SPACE_MARK}]|##\w|<0x")
_SYNTAX = re.compile(r"""\w[:=]|['"\d][,\]]""")  # of a label or a list, in a word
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
    words = written.split()
    unknown = [word for word in words if vocabulary.id_of(word) is None]
    if not unknown:
        return bool(MARKED.search(written))
    marked = sum(bool(_OPENS_MARKED.match(word)) for word in words)
    likely = 4 * marked >= len(words) or bool(_OPENS_MARKED.match(words[0]))
    return likely and not any(map(_SYNTAX.search, unknown))


def read_bare(written: str, vocabulary: Vocabulary, form: str | None) -> Listed:
    if form != "tokens" and (table := _table(written, vocabulary)):
        return Listed("", Role.IDS, [table])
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


def _table(written: str, vocabulary: Vocabulary) -> list[Item]:
    """The ids of lines that each hold an id and its token, in either order."""
    ids: list[Item] = []
    for line in filter(str.strip, written.split("\n")):
        numbers = (int(number) for number in re.findall(r"(?<!\S)[0-9]{1,9}\b", line)[-3:])
        id = next((id for id in numbers if id in vocabulary and _names(line, id, vocabulary)), None)
        if id is None:
            return []
        ids.append(id)
    return ids if len(ids) > 1 and re.search(r"[^\W\d]", written) else []


def _names(line: str, id: int, vocabulary: Vocabulary) -> bool:
    text = vocabulary.bytes_of(id).decode(errors="replace")
    words = line.replace(str(id), " ", 1).split()
    bare = vocabulary.spelling(id) in words or text.strip() in words
    return bare or repr(text) in line or repr(vocabulary.spelling(id)) in line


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
    # The tokens of another vocabulary still give a text.
    spelled = all(map(_is_spelling, unknown)) or only_spellings(" ".join(words), vocabulary)
    if form is None and not spelled:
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
    ).format(word=item_in_quotes(word))
