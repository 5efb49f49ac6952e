"""Text in several languages: a folder with a file for each, or a table with a column for each."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from explorer.corpus.columns import describe
from explorer.corpus.dataset import NO_DATA, DataSet
from explorer.corpus.files import about
from explorer.corpus.logs import NotParallel, is_log, names_a_language
from explorer.corpus.other_formats import markup_note
from explorer.corpus.preview import preview
from explorer.corpus.tables import Table
from explorer.corpus.text import MAX_TEXT_BYTES
from explorer.errors import FileError
from explorer.progress import checkpoint
from explorer.translation import _, listed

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


def read_table(path: Path, data: DataSet = NO_DATA) -> ParallelText:
    """A table with a column for each language. Columns such as ids and URLs are left out."""
    if markup_note(path):
        cause = _("it is not a table with a column for each language")
        raise FileError(path, cause, _("Choose a folder with a text file for each language."))
    table = Table(path, data)
    declared = table.reader.languages
    labels = set() if declared else _labels_beside_languages(table, data)
    columns: dict[str, list[str]] = {name: [] for name in table.columns}
    if len(columns) < len(table.columns):
        table.index(Counter(table.columns).most_common(1)[0][0])  # refuses the repeated name
    size = 0
    for row in table.rows():
        checkpoint()
        for cells, cell in zip(columns.values(), row.cells, strict=True):
            cells.append(cell.replace("\r\n", "\n") if cell.strip() else "")
        if (size := size + sum(map(len, row.cells))) > MAX_TEXT_BYTES:
            cause = _("it holds more than {size:g} MB of text").format(size=MAX_TEXT_BYTES / 1e6)
            raise FileError(path, cause, _("Use a part of it."))
    notes = about(path, table.notes)
    languages, left_out = {}, []
    for name, cells in columns.items():
        if declared:
            is_language = name in declared and any(cells)
        else:
            is_language = name not in labels and _holds_text(name, cells)
        if is_language:
            code = declared.get(name, name)
            languages[code] = Language(code, cells.copy, len(cells), (path,))
        else:
            left_out.append(name)
    if not languages:
        remedy = _("Give it a row of language names, and below that a sentence in each cell.")
        raise FileError(path, _("no column holds text"), remedy)
    if left_out:
        note = _("Columns left out, as they hold no sentences: {columns}.")
        notes.append(note.format(columns=listed(left_out)))
    return ParallelText(path.name, languages, tuple(notes))


def _labels_beside_languages(table: Table, data: DataSet) -> set[str]:
    """The columns such as a category, which repeat a few values. A log is refused."""
    columns = describe(table)
    texts = [column for column in columns if _holds_text(column.name, list(column.values))]
    if is_log(columns, texts):
        look = preview(replace(data, paths=(table.path,)))
        options = {"--field": look.field, "--group-by": look.group_by}
        words = [word for flag, name in options.items() if name for word in (flag, name)]
        cause = _("its columns are not translations of each other, so it is a log or a data set")
        remedy = _("Count it with the stats command: {command}")
        command = shlex.join(["stats", str(table.path), *words])
        raise NotParallel(table.path, cause, remedy.format(command=command))
    others = [column for column in texts if not names_a_language(column.name)]
    has_languages = len(texts) - len(others) > 1
    return {column.name for column in others if has_languages and column.kind == "label"}


def _holds_text(name: str, cells: list[str]) -> bool:
    """A column called "id" or "no" may be Indonesian or Norwegian, so its content decides."""
    filled = [cell.strip() for cell in cells[:1000] if cell] or [cell for cell in cells if cell]
    others = sum(_NOT_A_SENTENCE.fullmatch(cell) is not None for cell in filled if len(cell) < 99)
    return not _ABOUT_A_ROW.fullmatch(name) and others < 0.8 * len(filled)
