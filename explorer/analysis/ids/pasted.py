"""Reads ids, token spellings or hex in the shapes that logs print them."""

import ast
import re
import warnings
from collections.abc import Sequence
from dataclasses import dataclass

from explorer.display.text import shortened, visible
from explorer.engine.bytemap import BYTE_OF_SPELLING, from_g_form
from explorer.engine.stages.stage import SPACE_MARK
from explorer.engine.vocabulary import Vocabulary
from explorer.errors import ExplorerError

_ID = re.compile(r"-?[0-9]{1,18}")
_WORD = re.compile(r"[^\s,;\[\](){}]+")
_WRAPPING = re.compile(
    r"\b[A-Za-z_][\w.]{0,40}\(|\b(?:device|dtype)=[^\s,)]+|\bshape=\([0-9, ]*\)|^[A-Za-z_ ]+[:=]"
)
_ROW = r"\[[-0-9\s,.…]*+\]"
_LIST = rf"\[(?:[-0-9\s,.…]++|{_ROW})*+\]"
_NAMED_LIST = re.compile(
    rf"(?:(?<!type_)(?<!position_)ids|tokens)['\"]?\s*[:=]\s*(?:[\w.]+\()?({_LIST})"
)
_ELLIPSES = ("...", "…")
_HEX = re.compile(r"(?:[0-9A-Fa-f]{2})+")
_HEX_WRAPPING = re.compile(r"0x|\\x|[\s,|:\[\]]|^b?['\"]|['\"]$")
_QUOTED = re.compile(r"""b?(?:'(?:[^'\\\n]|\\.)*'|"(?:[^"\\\n]|\\.)*")""")


@dataclass(frozen=True)
class Pasted:
    form: str
    ids: list[int] | None  # None where only the bytes are known
    data: bytes = b""
    notes: tuple[str, ...] = ()


def read_pasted(written: str, vocabulary: Vocabulary, form: str | None = None) -> Pasted:
    """`form` is "ids", "tokens" or "hex". Without it, the text's look decides."""
    written = written.strip().removeprefix("\ufeff")
    form = form or _form_of(written)
    if form == "ids":
        return _ids(written)
    return _hex(written) if form == "hex" else _tokens(written, vocabulary)


def _form_of(written: str) -> str:
    if not re.search(r"[^-0-9\s,\[\]]", written):
        return "ids"
    if _is_string_list(written) or re.search(f"[ĠĊ{SPACE_MARK}]|##|<0x", written):
        return "tokens"
    digits = _HEX_WRAPPING.sub("", written)
    if _HEX.fullmatch(digits) and re.search(r"[A-Fa-f|x]", written) and re.search(r"\d", written):
        return "hex"
    words = _WORD.findall(_bare(written))
    numbers = sum(bool(re.match(r"-?[0-9]", word)) for word in words)
    return "ids" if 2 * numbers >= len(words) else "tokens"


def _bare(written: str) -> str:
    """Without the log line, the attention mask or the call that surrounds the ids."""
    if not re.search("[A-Za-z]", written):
        return written
    if named := _NAMED_LIST.findall(written):
        return " ".join(named)
    if lists := [found for found in re.findall(_LIST, written) if "," in found]:
        return " ".join(lists)
    return _WRAPPING.sub(" ", written)


def _ids(written: str) -> Pasted:
    bare = _bare(written)
    words = _WORD.findall(bare)
    numbers = [word for word in words if word not in _ELLIPSES]
    for word in numbers:
        if not _ID.fullmatch(word):
            raise ExplorerError(f"{_quoted(word)} is not an id. Ids are whole numbers.")
    notes = []
    if len(numbers) < len(words):
        notes.append("The log left ids out at “...”. Print them with .tolist() to get them all.")
    if (rows := len(re.findall(_ROW, bare))) > 1:
        notes.append(f"The {rows:,} lists are read as one, in order.")
    return Pasted("ids", list(map(int, numbers)), notes=tuple(notes))


def _hex(written: str) -> Pasted:
    try:
        return Pasted("hex", None, bytes.fromhex(_HEX_WRAPPING.sub("", written)))
    except ValueError:
        raise ExplorerError("This is not hex. Write two digits for each byte: E4 BD A0.") from None


def _tokens(written: str, vocabulary: Vocabulary) -> Pasted:
    words = _words(written)
    ids = [vocabulary.id_of(word) if isinstance(word, str) else None for word in words]
    if None not in ids:
        return Pasted("tokens", [id for id in ids if id is not None])
    note = (
        f"{_quoted(words[ids.index(None)])} is not spelled as a token of this vocabulary, "
        "so there is a text but no ids."
    )
    g_form = SPACE_MARK not in written and (vocabulary.byte_level or "Ġ" in written)
    return Pasted("tokens", None, b"".join(_bytes(word, g_form) for word in words), (note,))


def _words(written: str) -> Sequence[str | bytes]:
    if _is_string_list(written):
        return _strings(written)
    if written[0:1] + written[-1:] == "[]" and re.search(r"\S, ", written):  # [Hello, Ġworld]
        return re.split(r",\s+", written[1:-1].strip())
    return written.split()


def _is_string_list(written: str) -> bool:
    rest, count = _QUOTED.subn("", written)
    return count > 0 and not re.search(r"[^\s,\[\]()]", rest)


def _strings(written: str) -> list[str | bytes]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about escapes such as \d
            return [ast.literal_eval(quoted) for quoted in _QUOTED.findall(written)]
    except (SyntaxError, ValueError):
        raise ExplorerError("A quoted token has a broken escape, such as \\x or \\u.") from None


def _bytes(word: str | bytes, g_form: bool) -> bytes:
    if isinstance(word, bytes):
        return word
    if word in BYTE_OF_SPELLING:
        return bytes([BYTE_OF_SPELLING[word]])
    return (g_form and from_g_form(word)) or word.replace(SPACE_MARK, " ").encode(errors="replace")


def _quoted(word: str | bytes) -> str:
    return f"“{shortened(visible(word[:80]), 40)}”"
