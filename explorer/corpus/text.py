"""Reads text files, plain or compressed, in any encoding. Line ends are never changed."""

import codecs
import io
import os
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import BinaryIO

from explorer.corpus.other_formats import refuse_other_format
from explorer.corpus.packing import UNPACKING_ERRORS, unpacked
from explorer.errors import ExplorerError, FileError
from explorer.progress import report
from explorer.translation import _, join_list, ngettext

MAX_TEXT_BYTES = 202_000_000
"""For a text that is held whole, and for one line of a stream.

It admits any file of 64 MiB, as one byte on disk can take three in UTF-8.
"""
CHOICES = (
    *("UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"),
    *("Shift-JIS", "EUC-JP", "ISO-2022-JP", "GB18030", "Big5", "Big5-HKSCS", "EUC-KR"),
    *(f"Windows-{number}" for number in (874, *range(1250, 1259))),
    *(f"ISO-8859-{number}" for number in range(1, 17) if number != 12),
    *("KOI8-R", "KOI8-U", "CP437", "CP850", "CP866", "MacRoman"),
)
"""The encodings that the window offers. Any other that Python knows can be named too."""

OnRead = Callable[[int, int], None]
"""Is told how many of a file's bytes have been read, and its size, in place of a report."""

UNDECODABLE = "\udcff"
"""Stands for bytes that the encoding does not have. Decoding never gives a lone surrogate."""

_BLOCK_BYTES = 1 << 20
# chardet has one name for every kind of Big5.
_MEANT_BY_CHARDET = {None: "utf-8", "ascii": "utf-8", "big5hkscs": "big5"}
_MARKING = "explorer.mark-undecodable"
codecs.register_error(_MARKING, lambda error: (UNDECODABLE, getattr(error, "end", 0)))


@dataclass(frozen=True)
class TextFile:
    text: str
    encoding: str
    guessed: bool
    bom: bool
    loss: str | None = None  # which lines were left out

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
    lenient: bool = False,
    on_read: OnRead | None = None,
) -> TextFile:
    """The whole text, without its byte order mark. `file` is an open one that `path` names.

    A text that takes more than `limit` bytes as UTF-8 is refused, whatever its size on disk.
    """
    stream = TextStream(path, encoding, file=file, sample=limit, lenient=lenient, on_read=on_read)
    chunks, size = [], 0
    for chunk in stream.sound_chunks():
        chunks.append(chunk)
        if (size := size + len(chunk.encode("utf-8", "replace"))) > limit:
            cause = _("as UTF-8, its text is larger than the limit of {size:g} MB")
            raise FileError(path, cause.format(size=limit / 1e6), _("Use a part of it."))
    return TextFile("".join(chunks), stream.encoding, stream.guessed, stream.bom, stream.loss)


class TextStream:
    """A text file of any size, read a block at a time.

    Unless the encoding is given, chardet detects it from the first `sample` bytes. `encoding`,
    `guessed`, `bom` and `note` are set once the first chunk has been read.

    Bytes that do not fit the encoding are refused. But if the stream is `lenient` and the encoding
    was given, they are read as UNDECODABLE, for the caller to skip their line.
    """

    def __init__(
        self,
        path: Path | str,
        encoding: str | None = None,
        *,
        file: BinaryIO | None = None,
        sample: int = _BLOCK_BYTES,
        lenient: bool = False,
        on_read: OnRead | None = None,
    ) -> None:
        self.path = Path(path)
        self.encoding = encoding or "UTF-8"
        self.guessed = self.bom = False
        self.position = 0  # in the unpacked bytes
        self._file, self._sample, self._on_read = file, sample, on_read
        self._marks = lenient and bool(encoding)
        self._lost_lines = self._first_lost = 0
        if encoding and not is_encoding(encoding):
            message = _("“{name}” is not an encoding. Try one of {known}.")
            raise ExplorerError(message.format(name=encoding, known=join_list(CHOICES)))
        self._codec = _codec(encoding) if encoding else None

    @property
    def note(self) -> str | None:
        return _note(self.encoding, self.guessed, self.bom)

    @property
    def loss(self) -> str | None:
        """Says which lines `sound_lines` has left out, if any."""
        note = ngettext(
            "{count:,} line is not valid {encoding} and was left out (line {line}).",
            "{count:,} lines are not valid {encoding} and were left out "
            "(the first is line {line}).",
            self._lost_lines,
        ).format(count=self._lost_lines, encoding=self.encoding, line=self._first_lost)
        return note if self._lost_lines else None

    def chunks(self) -> Iterator[str]:
        """The text in parts that may end anywhere."""
        blocks = self._blocks()
        head = next(blocks, b"")
        refuse_other_format(self.path, head)
        decoder = codecs.getincrementaldecoder(self._choose_codec(head))()
        try:
            if self._marks:
                decoder.errors = _MARKING
            text = decoder.decode(head)
            if UNDECODABLE in text and "\0" in text:  # binary data, and no text with a stray byte
                head.decode(self._choose_codec(head))  # raises, and tells at which byte
            if text.startswith("\ufeff"):
                self.bom, self.guessed = True, False
            yield text.removeprefix("\ufeff")
            for block in blocks:
                yield decoder.decode(block)
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            offset = self.position
            if isinstance(error, UnicodeDecodeError):
                offset += error.start - len(error.object)
            cause = _("it is not valid {encoding} at byte {offset:,}")
            remedy = _("Choose another encoding, or save it again as plain text in UTF-8.")
            cause = cause.format(encoding=self.encoding, offset=offset)
            raise FileError(self.path, cause, remedy) from error

    def lines(self) -> Iterator[str]:
        """Lines with their ends. Only LF, CRLF and CR end a line; U+2028 and the like do not."""
        unended: list[str] = []  # the parts of a long line, which are joined once
        length, held_back = 0, ""
        for chunk in self.chunks():
            chunk = held_back + chunk
            held_back = "\r" if chunk.endswith("\r") else ""  # It may be half of a CRLF.
            lines = io.StringIO(chunk.removesuffix("\r"), newline="").readlines()
            last = lines.pop() if lines and not lines[-1].endswith(("\n", "\r")) else ""
            if lines:
                lines[0] = "".join([*unended, lines[0]])
                unended, length = [], 0
                yield from lines
            unended.append(last)
            if (length := length + len(last)) > MAX_TEXT_BYTES:
                cause = _("one of its lines is larger than the limit of {size:g} MB")
                cause = cause.format(size=MAX_TEXT_BYTES / 1e6)
                raise FileError(self.path, cause, _("Use a part of it."))
        if last := "".join([*unended, held_back]):
            yield last

    def sound_lines(self) -> Iterator[str]:
        """As `lines`, but of a line that does not decode only the line end is left."""
        for number, line in enumerate(self.lines(), 1):
            if UNDECODABLE in line:
                line = line[len(line.rstrip("\r\n")) :]
                self._lost_lines += 1
                self._first_lost = self._first_lost or number
            yield line

    def sound_chunks(self) -> Iterator[str]:
        """As `chunks`, with the lines of `sound_lines`."""
        if not self._marks:
            yield from self.chunks()
            return
        lines = self.sound_lines()
        yield next(lines, "")
        while some := list(islice(lines, 1000)):
            yield "".join(some)

    def _choose_codec(self, head: bytes) -> str:
        if self._codec is None:
            import chardet

            # UTF-7 and HZ are written in ASCII, so a plain text could be taken for them.
            found = chardet.detect(
                head, max_bytes=len(head) + 1, compat_names=False, exclude_encodings=("utf-7", "hz")
            )["encoding"]
            self._codec = _codec(_MEANT_BY_CHARDET.get(found, str(found)))
            self.encoding, self.guessed = _name(self._codec), self._codec != "utf-8"
        if self._codec in ("utf-16", "utf-32"):  # These names leave the byte order to the mark.
            self._codec += "-be" if head.startswith("\ufeff".encode(f"{self._codec}-be")) else "-le"
            self.encoding, self.guessed = _name(self._codec), True
        return self._codec

    def _blocks(self) -> Iterator[bytes]:
        """The file's bytes, unpacked. The first block is the sample."""
        self.position = 0
        try:
            with self._open() as raw:
                is_file = isinstance(raw, io.BufferedReader)
                size = os.fstat(raw.fileno()).st_size if is_file and raw.seekable() else 0
                source = unpacked(raw) if isinstance(raw, io.BufferedReader) else raw
                block = source.read(self._sample)
                while block:
                    report_read(self._on_read, self.path, raw.tell() if size else 0, size)
                    self.position += len(block)
                    yield block
                    block = source.read(_BLOCK_BYTES)
        except UNPACKING_ERRORS as error:
            if isinstance(error, OSError) and error.errno:  # the system's, not the library's
                raise unreadable(self.path, error) from error
            cause = _("the compressed data is damaged or cut off")
            raise FileError(self.path, cause, _("Copy or download it again.")) from error

    def _open(self) -> AbstractContextManager[BinaryIO]:
        return nullcontext(self._file) if self._file else self.path.open("rb")


def first_bytes(path: Path) -> bytes:
    """Enough of the file to tell a binary format by."""
    try:
        if path.is_fifo():
            cause = _("it is a pipe, and a table has to be read more than once")
            raise FileError(path, cause, _("Save it as a file first."))
        with path.open("rb") as file:
            return file.read(8)
    except OSError as error:
        raise unreadable(path, error) from error


def unreadable(path: Path, error: OSError) -> FileError:
    if isinstance(error, FileNotFoundError):
        return FileError(path, _("there is no such file"), _("Check the name."))
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir can raise)
        return FileError(path, _("it is a folder"), _("Choose a file in it."))
    cause = _("it cannot be read ({reason})").format(reason=error.strerror)
    return FileError(path, cause, _("Check its name and permissions."))


def report_read(on_read: OnRead | None, path: Path, done: int, size: int) -> None:
    if on_read:
        on_read(done, size)
    else:
        report(_("Reading {name}").format(name=path.name), done, size)


def is_encoding(name: str) -> bool:
    try:
        _codec(name)
    except (LookupError, ValueError):
        return False
    return True


def _codec(encoding: str) -> str:
    """Python's name for the encoding. Raises LookupError if it is not a text encoding."""
    encoding = encoding.lower().replace("windows-874", "cp874")
    "".encode(encoding)
    name = codecs.lookup(encoding).name
    # What people call Shift-JIS, EUC-KR or Big5 is nearly always Microsoft's superset of it.
    meant = {"shift_jis": "cp932", "euc_kr": "cp949", "big5": "cp950", "utf-8-sig": "utf-8"}
    return meant.get(name, name)


def _name(codec: str) -> str:
    """The name by which people know one of Python's codecs."""
    usual = {"euc_jis_2004": "EUC-JP", "iso2022_jp_2": "ISO-2022-JP"}.get(codec, codec.upper())
    return next((name for name in CHOICES if _codec(name) == codec), usual)


def _note(encoding: str, guessed: bool, bom: bool) -> str | None:
    if guessed:
        return _("Read as {encoding}, which is a guess.").format(encoding=encoding)
    if bom:
        note = _("Read as {encoding}. Its byte order mark is not part of the text.")
        return note.format(encoding=encoding)
    return None
