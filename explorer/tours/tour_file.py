"""Reads a tour file, and says what is wrong with a bad one."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from explorer.corpus import samples
from explorer.corpus.text import read_text
from explorer.errors import ExplorerError, FileError
from explorer.tours.captions import FIGURES, placeholders
from explorer.tours.tour import Published, Step, Tour, Toy
from explorer.training.settings import Settings
from explorer.translation import _
from explorer.vocabularies import catalogue
from explorer.vocabularies.sources import STARTER

FORMAT = 2  # which only adds keys and views to format 1
# Each view, with the figures that only it can supply.
VIEWS: dict[str, tuple[str, ...]] = {
    "text": (),
    "lines": (),
    "characters": (),
    "facts": (),
    "bytes": (),
    "stages": (),
    "model": (),
    "merges": (),
    "decode": ("decoded", "decoded-ids", "replacements"),
    "train": ("merges", "length", "first-length", "saved", "count", "tied"),
    "byte-map": ("byte", "stand-in", "stand-in-code", "moved", "kept"),
    "languages": ("premium", "floor"),
}
_TOUR = {"format": int, "title": str, "vocabulary": dict, "step": list}
_PUBLISHED = {"source": str, "otherwise": str}
_SETTINGS = {"model": str, "split": str, "min_frequency": int, "tie_break": str}
_TOY = {
    "title": str, "sample": str, "corpus": str, "samples": list, "size": int,
    "every_character": bool, **_SETTINGS,
}  # fmt: skip
_STEP = {
    "title": str, "caption": str, "remark": str, "view": str, "text": str, "vocabulary": str,
    "merge": int, "byte": int, "keep": int, "languages": str,
    "compare": str, "under": str, "figures": list, "points": list,
}  # fmt: skip
_NOT_INHERITED: dict[str, Any] = {
    "remark": "", "keep": None, "compare": "", "under": "", "figures": (), "points": (),
}  # fmt: skip
_KINDS = {
    int: "a whole number", str: "text in quotes", bool: "true or false", dict: "a [table]",
    list: "a [list] or [[table]]",
}  # fmt: skip
_BY_CHARACTER = ("char", "char-bpe")
_LARGEST_FILE = 2_000_000


class _Mistake(Exception):
    """Its arguments are the cause and the remedy."""


def read_tour(path: Path) -> Tour:
    try:
        return _tour(path, tomllib.loads(read_text(path, limit=_LARGEST_FILE).text))
    except tomllib.TOMLDecodeError as error:
        remedy = "Mend that line: a text needs quotes at both ends."
        raise FileError(path, f"this is not valid TOML: {error}", remedy) from None
    except _Mistake as mistake:
        raise FileError(path, *mistake.args) from None


def load_tour(path: Path) -> Tour:
    """The tour, with its vocabularies trained or loaded."""
    tour = read_tour(path)
    try:
        return replace(tour, loaded=tour.load_vocabularies())
    except ExplorerError as error:
        raise FileError(path, "one of its vocabularies cannot be made", str(error)) from None


def _tour(path: Path, table: dict[str, Any]) -> Tour:
    if "format" not in table:
        raise _Mistake("this is not a tour", "A tour begins with a line such as format = 1.")
    if table["format"] not in range(1, FORMAT + 1):
        raise _Mistake(
            f"the tour has format {table['format']!r}, and this version reads 1 to {FORMAT}",
            f"Update Tokenizer Explorer, or write format = {FORMAT}.",
        )
    _check("the tour", table, _TOUR, "title")
    named = {name: _vocabulary(name, each) for name, each in table.get("vocabulary", {}).items()}
    offline = [STARTER, *(name for name, each in named.items() if isinstance(each, Toy))]
    for name, each in named.items():
        if isinstance(each, Published):
            _choose(f"vocabulary {name}", "stand-in", each.otherwise, offline)
    if not table.get("step"):
        raise _Mistake("the tour has no steps", "Add a [[step]] with a title and a caption.")
    steps = [Step("", "")]
    for number, each in enumerate(table["step"], 1):
        steps.append(_step(f"step {number}", each, steps[-1], named))
    return Tour(table["title"], named, tuple(steps[1:]), path)


def _vocabulary(name: str, table: Any) -> Toy | Published:
    where = f"vocabulary {name}"
    if name == STARTER:
        raise _Mistake(f"{where} has the name of the built-in one", "Give it another name.")
    if isinstance(table, dict) and "source" in table:
        _check(where, table, _PUBLISHED)
        entries = {entry.name: entry for entry in catalogue.ENTRIES}
        _choose(where, "source", table["source"], entries)
        return Published(entries[table["source"]], table.get("otherwise", STARTER))
    _check(where, table, _TOY, "size")
    if ("sample" in table) == ("corpus" in table or "samples" in table):
        raise _Mistake(f"{where} needs one text to learn from", "Give it a sample or a corpus.")
    more = _texts(where, "samples", table.get("samples", []))
    for sample in (table["sample"],) if "sample" in table else more:
        _choose(where, "sample", sample, [each.name for each in samples.CORPORA])
    texts = [table.get("corpus", ""), *(samples.corpus(each).text for each in more)]
    if (whole := table.get("every_character", False)) and table.get("model") not in _BY_CHARACTER:
        raise _Mistake(
            _("{place} cannot have every character").format(place=where),
            _("Use the model char or char-bpe."),
        )
    try:
        settings = Settings(table["size"], **{key: table[key] for key in _SETTINGS if key in table})
    except ExplorerError as error:
        raise _Mistake(f"{where} cannot be trained", str(error)) from None
    corpus = "\n".join(filter(None, texts))
    return Toy(table.get("title", name), settings, table.get("sample", ""), corpus, whole)


def _step(where: str, table: Any, before: Step, named: dict[str, Toy | Published]) -> Step:
    _check(where, table, _STEP, "title", "caption")
    step = replace(before, **_NOT_INHERITED | table)
    figures = [(*_texts(where, "figures", each), "", "")[:2] for each in step.figures]
    points = _texts(where, "points", list(step.points))
    step = replace(step, figures=tuple((a, b) for a, b in figures), points=points)
    names = [STARTER, *named]
    _choose(where, "vocabulary", step.compare or STARTER, names)
    _choose(where, "under", step.under or "id", ("id", "spelling"))
    _choose(where, "view", step.view, VIEWS)
    _choose(where, "vocabulary", step.vocabulary, names)
    if step.view == "train" and not isinstance(named.get(step.vocabulary), Toy):
        raise _Mistake(
            f"{where} shows the training of {step.vocabulary}, which the tour does not train",
            "Name a vocabulary that has a sample or a corpus.",
        )
    if not 0 <= step.byte <= 255:
        raise _Mistake(f"{where} has the byte {step.byte}", "Use a number from 0 to 255.")
    try:
        wanted = placeholders(step.caption) + placeholders(step.remark)
    except ValueError:
        remedy = "Close it, or write {{ and }} for braces that are to be shown."
        raise _Mistake(f"{where} has a brace on its own", remedy) from None
    for name, argument in wanted:
        _choose(where, "placeholder", name, [*FIGURES, *VIEWS[step.view]])
        if argument and name in FIGURES:
            _choose(where, "vocabulary", argument, names)
    return step


def _texts(where: str, key: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise _Mistake(
            _("{place} has the wrong kind of {key}").format(place=where, key=key),
            _('Write a list of texts, such as ["a", "b"]. Each of the figures is such a list.'),
        )
    return tuple(value)


def _check(where: str, table: Any, kinds: Mapping[str, type], *required: str) -> None:
    if not isinstance(table, dict):
        raise _Mistake(f"{where} is not a table", "Begin it with [[step]] or [vocabulary.name].")
    for key, value in table.items():
        _choose(where, "key", key, kinds)
        if type(value) is not kinds[key]:
            raise _Mistake(f"{where} has the wrong kind of {key}", f"Write {_KINDS[kinds[key]]}.")
    for key in required:
        if key not in table:
            raise _Mistake(f"{where} has no {key}", f"Add a line {key} = … to it.")


def _choose(where: str, what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        close = get_close_matches(value, choices, n=1)
        remedy = f"Did you mean {close[0]}?" if close else f"Use one of {', '.join(choices)}."
        raise _Mistake(f"{where} has the unknown {what} “{value}”", remedy)
