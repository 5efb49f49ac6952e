"""Text files as people save them. Line ends are never changed."""

import codecs
import gzip
import io
import os
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from explorer.corpus import encodings
from explorer.errors import ExplorerError, FileError
from explorer.progress import report

MAX_TEXT_BYTES = 64 << 20  # For a text that is held whole, and for one line of a stream.
_BLOCK_BYTES = 1 << 20
_GZIP = b"\x1f\x8b"


@dataclass(frozen=True)
class TextFile:
    text: str
    encoding: str
    guessed: bool
    bom: bool

    @property
    def note(self) -> str | None:
        """What the user should be told about how the file was read."""
        return _note(self.encoding, self.guessed, self.bom)


def read_text(
    path: Path | str,
    encoding: str | None = None,
    limit: int = MAX_TEXT_BYTES,
    *,
    file: BinaryIO | None = None,
) -> TextFile:
    """The whole text, without its byte order mark. `file` is an open one that `path` names."""
    stream = TextStream(path, encoding, file=file)
    text = "".join(stream.chunks(limit))
    return TextFile(text, stream.encoding, stream.guessed, stream.bom)


class TextStream:
    """A text file of any size, plain or gzipped, read a block at a time.

    ASCII reads alike in most encodings, so `encoding`, `guessed` and `note` are final only once
    the file has been read.
    """

    def __init__(
        self, path: Path | str, encoding: str | None = None, *, file: BinaryIO | None = None
    ) -> None:
        self.path = Path(path)
        self.encoding = encoding or "UTF-8"
        self.guessed = self.bom = False
        self._chosen, self._file = encoding, file
        try:
            encodings.codec(self.encoding)
        except (LookupError, ValueError):
            known = ", ".join(encodings.CHOICES)
            raise ExplorerError(f"“{encoding}” is not an encoding. Try one of {known}.") from None

    @property
    def note(self) -> str | None:
        return _note(self.encoding, self.guessed, self.bom)

    def chunks(self, limit: int | None = None) -> Iterator[str]:
        decoder = None
        offset = 0
        try:
            for block in self._blocks():
                is_first = offset == 0
                offset += len(block)
                if limit is not None and offset > limit:
                    raise self._too_large("it", limit)
                if is_first:
                    block = self._take_mark(block)
                if decoder is None and not (self._chosen or self.bom):
                    if is_first or not block.isascii():
                        self._detect(block)
                    if block.isascii() and not self.guessed:
                        yield block.decode()
                        continue
                decoder = decoder or codecs.getincrementaldecoder(encodings.codec(self.encoding))()
                yield decoder.decode(block)
            if decoder:
                yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            cause = f"it is not valid {self.encoding}"
            if isinstance(error, UnicodeDecodeError):
                cause += f" at byte {offset - len(error.object) + error.start:,}"
            remedy = "Choose another encoding, or save it again as UTF-8."
            raise FileError(self.path, cause, remedy) from error

    def lines(self) -> Iterator[str]:
        """Lines with their ends. Only LF, CRLF and CR end a line; U+2028 and the like do not."""
        rest = ""
        for chunk in self.chunks():
            *lines, rest = io.StringIO(rest + chunk, newline="").readlines() or [""]
            yield from lines
            if len(rest) > MAX_TEXT_BYTES:
                raise self._too_large("one of its lines", MAX_TEXT_BYTES)
        if rest:
            yield rest

    def _blocks(self) -> Iterator[bytes]:
        try:
            with self._open() as raw:
                size = os.fstat(raw.fileno()).st_size if raw.seekable() else 0
                is_packed = isinstance(raw, io.BufferedReader) and raw.peek(2).startswith(_GZIP)
                source = gzip.GzipFile(fileobj=raw) if is_packed else raw
                while block := source.read(_BLOCK_BYTES):
                    report(f"Reading {self.path.name}", raw.tell() if size else 0, size)
                    yield block
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            cause = "the compressed data is damaged or cut off"
            raise FileError(self.path, cause, "Copy or download it again.") from error
        except FileNotFoundError as error:
            raise FileError(self.path, "there is no such file", "Check the name.") from error
        except OSError as error:
            if os.path.isdir(self.path):  # noqa: PTH112 (Path.is_dir can raise)
                raise FileError(self.path, "it is a folder", "Choose a file in it.") from error
            cause = f"it cannot be read ({error.strerror})"
            raise FileError(self.path, cause, "Check its name and permissions.") from error

    def _open(self) -> AbstractContextManager[BinaryIO]:
        return nullcontext(self._file) if self._file else self.path.open("rb")

    def _take_mark(self, block: bytes) -> bytes:
        marked = encodings.marked(block)
        if self._chosen:
            chosen = encodings.codec(self._chosen)
            if marked is None and chosen in ("utf-16", "utf-32"):
                big = encodings.detect(block) == "UTF-16BE"
                self.encoding = chosen.upper() + ("BE" if big else "LE")
            if marked and not encodings.codec(marked).startswith(chosen):
                return block
        if marked is None:
            return block
        self.encoding, self.bom = marked, True
        return block.removeprefix(encodings.MARKS[marked])

    def _detect(self, block: bytes) -> None:
        encoding = encodings.detect(block)
        if encoding is None:
            raise FileError(
                self.path,
                "it does not look like plain text",
                "Save it as text in UTF-8, or name its encoding if it is text already.",
            )
        self.encoding, self.guessed = encoding, encoding != "UTF-8"

    def _too_large(self, what: str, limit: int) -> FileError:
        cause = f"{what} is larger than the limit of {limit / (1 << 20):g} MB"
        return FileError(self.path, cause, "Use a part of it.")


def _note(encoding: str, guessed: bool, bom: bool) -> str | None:
    if guessed:
        return f"Read as {encoding}, which is a guess."
    if bom:
        return f"Read as {encoding}. Its byte order mark is not part of the text."
    return None
