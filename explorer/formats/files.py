"""Reading a vocabulary file's bytes, lines or JSON, with a message for each way it can be bad."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from explorer.errors import ExplorerError, FileError, UnsupportedError
from explorer.progress import checkpoint
from explorer.translation import N_, _, in_quotes

MAX_BYTES = 256 * 2**20  # the largest real tokenizer.json is about 35 MB
MAX_TOKENS = 4_000_000  # the largest real vocabularies have about 500,000
DOWNLOAD_AGAIN = N_("Download or export the file again.")
_HEAD_BYTES = 1 << 16

T = TypeVar("T")
_REQUIRED: Any = object()
_WRONG_KIND = {
    # Translators: {where} names a part of a file: a key, "The file", "an item of “merges”".
    str: N_("“{key}” in {where} should be text"),
    int: N_("“{key}” in {where} should be a whole number"),
    bool: N_("“{key}” in {where} should be true or false"),
    list: N_("“{key}” in {where} should be a list"),
    dict: N_("“{key}” in {where} should be an object"),
}


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Adds the file's name to any error raised while it is read."""
    try:
        yield
    except FileError:
        raise
    except UnsupportedError as error:
        if str(error).startswith(str(path.parent)):
            raise
        raise UnsupportedError(f"{path}: {error}") from None
    except ExplorerError as error:
        raise FileError(path, str(error), _(DOWNLOAD_AGAIN)) from None
    except OSError as error:
        raise FileError(
            path, error.strerror or str(error), _("Check the path and its permissions.")
        ) from None


def unsupported(refusal: str) -> UnsupportedError:
    """`refusal` is a sentence that says what is not supported."""
    return UnsupportedError(
        _("{refusal} No ids are shown rather than wrong ones.").format(refusal=refusal)
    )


def read_bytes(path: Path) -> bytes:
    if path.stat().st_size > MAX_BYTES:
        raise FileError(
            path,
            _("It is over {size} MB, too large for a vocabulary").format(size=MAX_BYTES >> 20),
            _("Choose the model's tokenizer file or its folder, not its weights."),
        )
    return path.read_bytes()


def decoded(data: bytes, errors: str = "strict") -> str:
    """The text in UTF-8, 16 or 32. No code page is guessed, since that would change tokens."""
    try:
        return data.decode(json.detect_encoding(data), errors)
    except UnicodeDecodeError as error:
        raise ExplorerError(
            _("Byte {offset:,} is not valid text; the file is cut off or damaged").format(
                offset=error.start
            )
        ) from None


def read_lines(path: Path) -> list[str]:
    """Lines end at LF or CRLF only: tokens may hold U+2028 and other separators."""
    text = decoded(read_bytes(path))
    newline = "\n" if "\n" in text else "\r"
    return text.replace("\r\n", "\n").removesuffix(newline).split(newline)


def read_json(path: Path) -> Any:
    with blaming(path):
        text, numbers = decoded(read_bytes(path)), 0

        def parse_int(literal: str) -> int:
            nonlocal numbers  # calling Python here also lets other threads run during the parse
            numbers += 1
            if not numbers & 0xFFF:
                checkpoint()
            return int(literal)

        try:
            return json.loads(text, parse_int=parse_int, parse_float=serde_float)
        except json.JSONDecodeError as error:
            if error.pos >= len(text.rstrip()) or not text.rstrip().endswith(("}", "]")):
                raise ExplorerError(_("The JSON is cut off before its end")) from None
            message = _("It is not valid JSON at line {line:,}, column {column:,}: {cause}")
            raise ExplorerError(
                message.format(line=error.lineno, column=error.colno, cause=error.msg)
            ) from None
        except (RecursionError, ValueError, OverflowError):
            raise ExplorerError(
                _("The JSON is nested too deeply, or a number is too long")
            ) from None


def serde_float(literal: str) -> float:
    """A number as tokenizers reads it: the digits as one integer, divided by a power of ten.

    That rounds twice. It changes a quarter of T5's scores in the last bit, which flips ties.
    """
    digits, _e, exponent = literal.lower().partition("e")
    whole, _point, fraction = digits.partition(".")
    significand, power = int(whole + fraction), int(exponent or 0) - len(fraction)
    while abs(significand) >= 2**64:
        significand, power = int(str(significand)[:-1]), power + 1
    if abs(power) > 308:
        return float(literal)
    return significand / float(10**-power) if power < 0 else significand * float(10**power)


class Fields:
    """A JSON object whose values are checked as they are read."""

    def __init__(self, value: object, where: str) -> None:
        if not isinstance(value, dict):
            raise ExplorerError(_("{where} should be an object").format(where=where))
        self.values: dict[str, Any] = value
        self.where = where

    def get(self, key: str, kind: type[T], default: T = _REQUIRED) -> T:
        """The value, or the default if it is absent or null."""
        value = self.values.get(key)
        if value is None and default is not _REQUIRED:
            return default
        if type(value) is not kind:
            message = _("“{key}” in {where} is missing") if value is None else _(_WRONG_KIND[kind])
            raise ExplorerError(message.format(key=key, where=self.where))
        if isinstance(value, str):
            check_texts([value], _("“{key}” in {where}").format(key=key, where=self.where))
        return value

    def char(self, key: str) -> str:
        if len(value := self.get(key, str)) != 1:
            raise ExplorerError(
                _("“{key}” in {where} should be one character").format(key=key, where=self.where)
            )
        return value

    def child(self, key: str) -> "Fields":
        return Fields(self.values.get(key), in_quotes(key))

    def children(self, key: str) -> "list[Fields]":
        return [
            Fields(item, _("an item of “{key}”").format(key=key))
            for item in self.get(key, list, [])
        ]


class VocabularyFile:
    """A file to recognise and read: its start, its JSON, and the split pattern chosen for it."""

    def __init__(self, path: Path, pattern: str | None = None) -> None:
        self.path, self.pattern = path, pattern
        with path.open("rb") as file:
            self.head = file.read(_HEAD_BYTES)
        self.text = decoded(self.head, errors="replace")
        self.is_json = re.match(r'\s*\{\s*(?:["}]|$)', self.text) is not None

    @cached_property
    def json(self) -> Fields:
        """The whole file's object, parsed once. It is empty if the file is not JSON."""
        return Fields(read_json(self.path) if self.is_json else {}, _("The file"))


def check_texts(texts: Iterable[Any], where: str) -> None:
    try:
        "".join(texts).encode()
    except (TypeError, UnicodeEncodeError):
        raise ExplorerError(
            _("{where} holds something that is not valid text").format(where=where)
        ) from None


def check_ids(ids: Iterable[Any], where: str) -> None:
    values = list(ids)
    if set(map(type, values)) - {int} or min(values, default=0) < 0:
        raise ExplorerError(
            _("{where} holds an id that is not a whole number from 0 up").format(where=where)
        )
    if max(values, default=0) >= MAX_TOKENS:
        message = _("{where} holds the id {id:,}; the limit is {limit:,}")
        raise ExplorerError(message.format(where=where, id=max(values), limit=MAX_TOKENS))


def checked_vocabulary(vocab: dict[str, Any], where: str) -> dict[str, int]:
    check_texts(vocab, where)
    check_ids(vocab.values(), where)
    if not vocab:
        raise ExplorerError(_("{where} has no tokens").format(where=where))
    return vocab
