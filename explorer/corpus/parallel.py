"""Text in several languages: a folder with a file for each, or a table with a column for each."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from explorer.corpus.corpus import Corpus
from explorer.corpus.files import listed
from explorer.corpus.text import MAX_TEXT_BYTES
from explorer.errors import FileError
from explorer.progress import checkpoint

_ABOUT_A_ROW = re.compile(
    r"(?i)url|domain|topic|category|split|key|index|date|lang(uage)?|has_\w+"
    r"|(note|comment|remark|tag)s?|context|status|author|translator"
)
_NOT_A_SENTENCE = re.compile(r"(?ai)[\d\s.,:/%+-]+|[\w.:/#-]*\d[\w.:/#-]*|true|false")


@dataclass(frozen=True)
class Language:
    code: str  # the file's stem or the column's name
    read: Callable[[], list[str]]  # a line is empty where the translation is missing
    shape: object  # languages are aligned, line by line, if this is the same and not None
    files: tuple[Path, ...] = ()


@dataclass(frozen=True, eq=False)
class ParallelText:
    name: str
    languages: Mapping[str, Language] = field(repr=False)
    notes: tuple[str, ...] = ()

    def aligned(self, code: str, reference: str) -> bool:
        """Whether the two can be compared. The reference needs some other language to be so."""
        shape = self.languages[reference].shape
        alike = [other.code for other in self.languages.values() if other.shape == shape]
        return shape is not None and code in alike and len(alike) > 1

    def unaligned(self) -> "ParallelText":
        """For text that the user knows to be no translation."""
        languages = {code: replace(each, shape=None) for code, each in self.languages.items()}
        return replace(self, languages=languages)


def read_table(path: Path, encoding: str | None = None) -> ParallelText:
    """A table with a column for each language. Columns such as ids and URLs are left out."""
    notes: list[str] = []
    columns: dict[str, list[str]] = {}
    size = 0
    for row in Corpus(path.name, paths=(path,), encoding=encoding).rows(notes):
        checkpoint()
        for name, cell in row.fields.items():
            columns.setdefault(name, []).append(cell.replace("\r\n", "\n") if cell.strip() else "")
        if (size := size + sum(map(len, row.fields.values()))) > MAX_TEXT_BYTES:
            raise FileError(path, "it holds more than 64 MB of text", "Use a part of it.")
    languages, left_out = {}, []
    for name, cells in columns.items():
        if _holds_text(name, cells):
            languages[name] = Language(name, cells.copy, len(cells), (path,))
        else:
            left_out.append(name)
    if not languages:
        remedy = "Give it a row of language names, and below that a sentence in each cell."
        raise FileError(path, "no column holds text", remedy)
    if left_out:
        notes.append(f"Columns left out, as they hold no sentences: {listed(left_out)}.")
    return ParallelText(path.name, languages, tuple(notes))


def _holds_text(name: str, cells: list[str]) -> bool:
    """A column called "id" or "no" may be Indonesian or Norwegian, so its content decides."""
    filled = [cell.strip() for cell in cells[:1000] if cell] or [cell for cell in cells if cell]
    others = sum(_NOT_A_SENTENCE.fullmatch(cell) is not None for cell in filled if len(cell) < 99)
    return not _ABOUT_A_ROW.fullmatch(name) and others < 0.8 * len(filled)
