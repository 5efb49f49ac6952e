"""What every reader of a table gives: its columns, and its rows as they are stored."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from explorer.corpus.dataset import NO_DATA, DataSet
from explorer.corpus.text import OnRead, TextStream
from explorer.corpus.values import SURROGATE
from explorer.errors import FileError
from explorer.translation import _

HEAD_CHARACTERS = 1 << 19


class Undecodable(FileError):
    """A row with bytes that the chosen encoding does not have. It is skipped, never refused."""


@dataclass(frozen=True)
class TableFile:
    """A file, and how to read it."""

    path: Path
    data: DataSet = NO_DATA  # the data set that it is part of
    on_read: OnRead | None = None
    header_as_row: bool = False  # for a caller that tells by itself whether there is a header

    @property
    def names_columns(self) -> bool:
        """Whether a grid's first row is taken for the names of its columns."""
        return self.data.header and not self.header_as_row

    def text(self, encoding: str | None = None) -> TextStream:
        encoding = encoding or self.data.encoding
        return TextStream(self.path, encoding, lenient=True, on_read=self.on_read)

    def empty(self) -> FileError:
        return FileError(self.path, _("it is empty"), _("Choose a table that has rows."))

    def damaged(self, format_name: str, error: BaseException) -> FileError:
        cause = _("it cannot be read as {format} ({reason})")
        reason = SURROGATE.sub("\ufffd", " ".join(str(error).split())[:200])
        cause = cause.format(format=format_name, reason=reason or type(error).__name__)
        return FileError(self.path, cause, _("Copy it again, or save it in another format."))


Record = tuple[int, dict[str, Any] | FileError]
"""A row's line or number, from 1, and its values by column or else what is wrong with it."""


def undecodable(stream: TextStream, line: int) -> Undecodable:
    cause = _("line {line} is not valid {encoding}").format(line=line, encoding=stream.encoding)
    return Undecodable(stream.path, cause, _("Mend that line, or choose another encoding."))


class Reader(ABC):
    columns: tuple[str, ...]
    sheets: tuple[str, ...] = ()  # the visible ones of a workbook

    def __init__(self, file: TableFile) -> None:
        self.file = file
        self.notes: dict[str, str] = {}
        """What the user should be told, once for each kind. It grows as the rows are read."""
        self.languages: dict[str, str] = {}
        """Each column's language, in a format that holds translations."""

    @abstractmethod
    def records(self) -> Iterator[Record]:
        """The rows from the first, without holding them all in memory."""

    def choose_columns(self, names: Sequence[str], others: bool) -> None:  # noqa: B027
        """Says which columns are needed. A format that stores them apart reads only those."""

    def head(self, stream: TextStream, parts: Iterable[str]) -> list[str]:
        """The first lines or chunks of the text, from which its layout is judged."""
        taken, size = [], 0
        for part in parts:
            taken.append(part)
            if (size := size + len(part)) > HEAD_CHARACTERS:
                break
        if stream.note:
            self.notes["encoding"] = stream.note
        return taken
