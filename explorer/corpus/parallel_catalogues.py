"""A folder of PO files, one or more for each language, aligned by their source strings."""

from pathlib import Path

from explorer.corpus.dataset import DataSet
from explorer.corpus.files import about, first_notes
from explorer.corpus.parallel import Language, ParallelText
from explorer.corpus.tables import Table

_SOURCE = "msgid"


def read_catalogues(folder: Path, paths: list[Path], data: DataSet) -> ParallelText:
    """A message that a language has not translated is an empty line there."""
    translations: dict[str, dict[tuple[str, str], str]] = {_SOURCE: {}}
    files: dict[str, list[Path]] = {_SOURCE: paths}
    notes: list[str] = []
    for path in paths:
        table = Table(path, data)
        code = _language_of(table, folder)
        files.setdefault(code, []).append(path)
        own = translations.setdefault(code, {})
        for row in table.rows():
            source, target, *context = row.cells
            if source:
                key = "".join(context), source
                translations[_SOURCE][key], own[key] = source, target
        notes += about(path, table.notes)
    keys, languages = list(translations[_SOURCE]), {}
    for code, own in translations.items():
        lines = [own.get(key, "") for key in keys]
        if any(lines):
            languages[code] = Language(code, lines.copy, len(lines), tuple(files[code]))
    return ParallelText(folder.resolve().name, languages, tuple(first_notes(notes, 8)))


def _language_of(table: Table, folder: Path) -> str:
    """The header's, or else that in a path such as de.po or de/LC_MESSAGES/app.po."""
    declared = table.reader.languages["msgstr"]
    return declared if declared != "msgstr" else Path(table.path.relative_to(folder).parts[0]).stem
