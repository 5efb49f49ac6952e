"""A folder with a file for each language, such as FLORES-200. Files are read when needed."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.corpus.files import entries_of, files_in, first_notes
from explorer.corpus.logs import names_a_language
from explorer.corpus.other_formats import markup_note
from explorer.corpus.packing import suffix_of, unpacked_name
from explorer.corpus.parallel import Language, ParallelText
from explorer.corpus.parallel_catalogues import read_catalogues
from explorer.corpus.tables import is_table
from explorer.corpus.text import read_text
from explorer.errors import FileError
from explorer.progress import checkpoint
from explorer.translation import _, join_sentences, listed, ngettext, pgettext

PARTS = ("dev", "devtest")
_ABOUT_THE_FOLDER = re.compile(
    r"(?i)(readme|licen[cs]e|copying|metadata|contributing|contributors|changelog|changes|notice"
    r"|authors|citation|code[_-]of[_-]conduct|datasheet)(\b|_).*|desktop\.ini|thumbs\.db"
)
_OF_A_PROJECT = (".md", ".rst", ".yml", ".yaml", ".toml", ".cff", ".bib", ".py", ".ipynb")

Lines = list[str]


def _without_last_empty(lines: Lines) -> Lines:
    return lines[: max((n for n, line in enumerate(lines, 1) if line), default=0)]


def _without_empty(lines: Lines) -> Lines:
    return [line for line in lines if line]


# An empty line may be a missing translation, so it is only dropped if that aligns more files.
_EMPTY_LINE_RULES: tuple[Callable[[Lines], Lines], ...] = (
    list,
    _without_last_empty,
    _without_empty,
)


def read_folder(folder: Path, encoding: str | None = None) -> ParallelText:
    """Reads every file once, to count its lines and find which languages are aligned."""
    notes: list[str] = []
    paths = language_files(_files(folder), notes)
    data = DataSet(tuple(paths), encoding=encoding)
    if all(suffix_of(path) in (".po", ".pot") for path in paths):
        catalogues = [path for path in files_in(folder) if suffix_of(path) == ".po"]
        if catalogues:
            return read_catalogues(folder, catalogues, data)
    place = folder.resolve()
    name = f"{place.parent.name} {place.name}" if place.name in PARTS else place.name
    documents = Corpus(folder.name, data=data).whole_files(notes)
    texts = ((each.path, each.text) for each in documents if each.path)
    return align(name, folder, texts, partial(_load, encoding=encoding), notes)


def language_files(paths: list[Path], notes: list[str]) -> list[Path]:
    """Without the files that only describe the others, such as a README. A note names those."""
    kept = [path for path in paths if not _ABOUT_THE_FOLDER.fullmatch(path.name)]
    if not all(suffix_of(path) in _OF_A_PROJECT for path in kept):
        kept = [p for p in kept if suffix_of(p) not in _OF_A_PROJECT or names_a_language(p.stem)]
    if left_out := sorted(path.name for path in {*paths} - {*kept}):
        note = _("Files left out, as they are not languages: {files}.")
        notes.append(note.format(files=listed(left_out)))
    return kept


def align(
    name: str,
    folder: Path,
    texts: Iterable[tuple[Path, str]],
    load: Callable[[Path], str],
    reading_notes: list[str],
) -> ParallelText:
    """Groups the texts by language. `load` gives a text again when it is measured."""
    counts: dict[Path, list[int]] = {}
    for path, text in texts:
        checkpoint()
        lines = _lines(text)
        counts[path] = [len(tidy(lines)) for tidy in _EMPTY_LINE_RULES]
    reading_notes = first_notes(reading_notes, 8)
    if not counts:
        remedy = _("Choose a folder with a text file for each language.")
        raise FileError(
            folder, _("it holds no text files"), join_sentences([*reading_notes, remedy])
        )

    groups = _by_language(list(counts))
    choices = [
        {code: tuple(counts[path][way] for path in paths) for code, paths in groups.items()}
        for way in range(len(_EMPTY_LINE_RULES))
    ]
    shapes = max(choices, key=lambda shapes: max(Counter(shapes.values()).values()))
    tidy = _EMPTY_LINE_RULES[choices.index(shapes)]
    notes = _unequal_counts_note(groups, shapes)
    if tidy is _without_empty:
        gaps = [path.name for path, (_all, kept, filled) in counts.items() if kept != filled]
        note = _("Empty lines are skipped in {files}, so that the line counts agree.")
        notes.append(note.format(files=listed(gaps)))
    languages = {
        code: Language(code, partial(_read, paths, shapes[code], tidy, load), shapes[code], paths)
        for code, paths in groups.items()
    }
    return ParallelText(name, languages, (*notes, *_syntax_notes(list(counts)), *reading_notes))


def _files(folder: Path, may_descend: bool = True) -> list[Path]:
    entries = entries_of(folder)
    folders = [path for path in entries if path.is_dir()]
    files = [path for path in entries if path.is_file()]
    if parts := [path for path in folders if path.name in PARTS]:
        return [path for part in parts for path in _files(part, may_descend=False)]
    if may_descend and len(folders) == 1 and not language_files(files, []):  # as an archive unpacks
        return _files(folders[0], may_descend=False)
    return files


def _syntax_notes(paths: list[Path]) -> list[str]:
    """Says so where more than the sentences is measured."""
    notes = dict.fromkeys(filter(None, map(markup_note, paths)))
    if tables := [path.name for path in paths if is_table(path)]:
        note = _("Whole lines of {files} are measured, with every column and the syntax.")
        notes[note.format(files=listed(tables, 4))] = None
    return list(notes)


def _by_language(paths: list[Path]) -> dict[str, tuple[Path, ...]]:
    """The language is the stem of hin_Deva.dev and hi.txt, but the ending of news.hi."""
    plain = {path: unpacked_name(path) for path in paths}
    stems, endings = ({getattr(p, part) for p in plain.values()} for part in ("stem", "suffix"))
    by_ending = (len(stems) == 1 or stems <= {*PARTS}) and len(endings - {".dev", ".devtest"}) > 1
    groups: dict[str, tuple[Path, ...]] = {}
    for path, name in plain.items():
        code = (name.suffix[1:] if by_ending else "") or name.stem
        groups[code] = (*groups.get(code, ()), path)
    return groups


def _unequal_counts_note(
    groups: dict[str, tuple[Path, ...]], shapes: dict[str, tuple[int, ...]]
) -> list[str]:
    usual, how_many = Counter(shapes.values()).most_common(1)[0]
    if how_many == len(shapes):
        return []

    def described(code: str) -> list[str]:
        pairs = zip(groups[code], shapes[code], strict=True)
        # Translators: an item in a list of files, each with its number of lines.
        item = pgettext("lines of a file", "{file} has {count:,}")
        return [item.format(file=path.name, count=count) for path, count in pairs]

    odd = [each for code in shapes if shapes[code] != usual for each in described(code)]
    rest = [each for code in shapes if shapes[code] == usual for each in described(code)]
    # Translators: {odd} and {usual} are lists of files, each with its number of lines.
    note = _(
        "The numbers of lines differ: {odd}, whereas {usual}. "
        "A language that does not match the reference is not parallel and gets no premium."
    )
    return [note.format(odd=listed(odd, 20), usual=listed(rest, 4))]


def _lines(text: str) -> Lines:
    """Only LF, CRLF and CR end a line."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    return [line if line.strip() else "" for line in lines]


def _load(path: Path, encoding: str | None) -> str:
    """Without progress, which the caller counts in languages."""
    return read_text(path, encoding, lenient=True, on_read=lambda done, size: None).text


def _read(
    paths: tuple[Path, ...],
    shape: tuple[int, ...],
    tidy: Callable[[Lines], Lines],
    load: Callable[[Path], str],
) -> Lines:
    lines = []
    for path, count in zip(paths, shape, strict=True):
        part = tidy(_lines(load(path)))
        if len(part) != count:
            cause = ngettext(
                "it had {count:,} line when it was opened and now has {now:,}",
                "it had {count:,} lines when it was opened and now has {now:,}",
                count,
            ).format(count=count, now=len(part))
            raise FileError(path, cause, _("Open the folder again."))
        lines += part
    return lines
