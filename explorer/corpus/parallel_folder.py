"""A folder with a file for each language, such as FLORES-200. Files are read when needed."""

import re
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from explorer.corpus.parallel import Language, ParallelText, listed
from explorer.corpus.text import TextFile, read_text
from explorer.errors import FileError
from explorer.progress import report, watching

_PARTS = ("dev", "devtest")
_PAPERWORK = re.compile(r"(?i)(readme|licen[cs]e|copying|metadata)(\b|_).*|desktop\.ini|thumbs\.db")

Lines = list[str]


def _without_last_empty(lines: Lines) -> Lines:
    return lines[: max((n for n, line in enumerate(lines, 1) if line), default=0)]


def _without_empty(lines: Lines) -> Lines:
    return [line for line in lines if line]


# An empty line may be a missing translation, so it is only dropped if that aligns more files.
_TIDYINGS: tuple[Callable[[Lines], Lines], ...] = (list, _without_last_empty, _without_empty)


def read_folder(folder: Path, encoding: str | None = None) -> ParallelText:
    counts: dict[Path, list[int]] = {}
    skipped, guessed = [], []
    files = _files(folder)
    for number, path in enumerate(files):
        report(f"Reading {folder.name}", number, len(files))
        try:
            file = _text(path, encoding)
        except FileError as error:
            skipped.append(f"{path.name} ({error.cause})")
            continue
        lines = _lines(file.text)
        if not any(lines):
            skipped.append(f"{path.name} (it is empty)")
            continue
        counts[path] = [len(tidy(lines)) for tidy in _TIDYINGS]
        if file.guessed:
            guessed.append(f"{path.name} as {file.encoding}")
    if not counts:
        cause = f"it holds no text that can be read: {listed(skipped)}" if skipped else None
        remedy = "Choose a folder with a text file for each language."
        raise FileError(folder, cause or "it holds no text files", remedy)

    groups = _by_language(list(counts))
    choices = [
        {code: tuple(counts[path][way] for path in paths) for code, paths in groups.items()}
        for way in range(len(_TIDYINGS))
    ]
    shapes = max(choices, key=lambda shapes: max(Counter(shapes.values()).values()))
    tidy = _TIDYINGS[choices.index(shapes)]
    notes = _unequal(groups, shapes)
    if tidy is _without_empty:
        gaps = [path.name for path, (_, kept, filled) in counts.items() if kept != filled]
        notes.append(f"Empty lines are skipped in {listed(gaps)}, so that the line counts agree.")
    if skipped:
        notes.append(f"Left out: {listed(skipped)}.")
    if guessed:
        notes.append(f"Read by a guess: {listed(guessed)}.")
    languages = {
        code: Language(
            code, partial(_read, paths, shapes[code], tidy, encoding), shapes[code], paths
        )
        for code, paths in groups.items()
    }
    place = folder.resolve()
    name = f"{place.parent.name} {place.name}" if place.name in _PARTS else place.name
    return ParallelText(name, languages, tuple(notes))


def _files(folder: Path, may_descend: bool = True) -> list[Path]:
    try:
        entries = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
        folders = [path for path in entries if path.is_dir()]
        files = [path for path in entries if path.is_file() and not _PAPERWORK.fullmatch(path.name)]
    except OSError as error:
        cause = f"it cannot be listed ({error.strerror})"
        raise FileError(folder, cause, "Check its permissions.") from error
    if parts := [path for path in folders if path.name in _PARTS]:
        return [path for part in parts for path in _files(part, may_descend=False)]
    if may_descend and not files and len(folders) == 1:  # as an archive unpacks
        return _files(folders[0], may_descend=False)
    return files


def _by_language(paths: list[Path]) -> dict[str, tuple[Path, ...]]:
    """The language is the stem of hin_Deva.dev and hi.txt, but the ending of news.hi."""
    plain = {path: Path(path.name.removesuffix(".gz")) for path in paths}
    stems, endings = ({getattr(p, part) for p in plain.values()} for part in ("stem", "suffix"))
    by_ending = (len(stems) == 1 or stems <= {*_PARTS}) and len(endings - {".dev", ".devtest"}) > 1
    groups: dict[str, tuple[Path, ...]] = {}
    for path, name in plain.items():
        code = (name.suffix[1:] if by_ending else "") or name.stem
        groups[code] = (*groups.get(code, ()), path)
    return groups


def _unequal(groups: dict[str, tuple[Path, ...]], shapes: dict[str, tuple[int, ...]]) -> list[str]:
    usual, how_many = Counter(shapes.values()).most_common(1)[0]
    if how_many == len(shapes):
        return []

    def described(code: str) -> list[str]:
        pairs = zip(groups[code], shapes[code], strict=True)
        return [f"{path.name} has {count:,}" for path, count in pairs]

    odd = [each for code in shapes if shapes[code] != usual for each in described(code)]
    rest = [each for code in shapes if shapes[code] == usual for each in described(code)]
    return [
        f"The numbers of lines differ: {listed(odd, 20)}, whereas {listed(rest, 4)}. "
        "A language that does not match the reference is not parallel and gets no premium."
    ]


def _text(path: Path, encoding: str | None) -> TextFile:
    with watching(lambda _: None):  # progress is counted in files
        return read_text(path, encoding)


def _lines(text: str) -> Lines:
    """Only LF, CRLF and CR end a line."""
    lines = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")
    return [line if line.strip() else "" for line in lines]


def _read(
    paths: tuple[Path, ...],
    shape: tuple[int, ...],
    tidy: Callable[[Lines], Lines],
    encoding: str | None,
) -> Lines:
    lines = []
    for path, count in zip(paths, shape, strict=True):
        part = tidy(_lines(_text(path, encoding).text))
        if len(part) != count:
            cause = f"it had {count:,} lines when it was opened and now has {len(part):,}"
            raise FileError(path, cause, "Open the folder again.")
        lines += part
    return lines
