"""Reads a tour file, and says what is wrong with a bad one."""

import tomllib
from collections.abc import Collection, Mapping
from dataclasses import replace
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from explorer.corpus import samples
from explorer.corpus.text import read_text
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError, FileError
from explorer.tours.captions import FIGURES, placeholders
from explorer.tours.tour import Published, Step, Tour, Toy
from explorer.training.settings import Settings
from explorer.vocabularies import catalogue
from explorer.vocabularies.sources import STARTER

FORMAT = 1
# Each view, with the figures that only it can supply.
VIEWS: dict[str, tuple[str, ...]] = {
    "text": (),
    "bytes": (),
    "stages": (),
    "model": (),
    "decode": ("decoded", "decoded-ids", "replacements"),
    "train": ("merges", "length", "first-length", "count", "tied"),
    "byte-map": ("byte", "stand-in", "stand-in-code", "moved", "kept"),
    "languages": ("premium", "floor"),
}
_TOUR = {"format": int, "title": str, "vocabulary": dict, "step": list}
_PUBLISHED = {"source": str, "otherwise": str}
_SETTINGS = {"model": str, "split": str, "min_frequency": int, "tie_break": str}
_TOY = {"title": str, "sample": str, "corpus": str, "size": int, **_SETTINGS}
_STEP = {
    "title": str, "caption": str, "remark": str, "view": str, "text": str, "vocabulary": str,
    "merge": int, "byte": int, "keep": int, "languages": str,
}  # fmt: skip
_KINDS = {int: "a whole number", str: "text in quotes", dict: "a [table]", list: "a [[table]]"}
_LARGEST_FILE = 2_000_000


class _Mistake(Exception):
    """Its arguments are the cause and the remedy."""


def read_tour(path: Path) -> Tour:
    try:
        return _tour(tomllib.loads(read_text(path, limit=_LARGEST_FILE).text))
    except tomllib.TOMLDecodeError as error:
        remedy = "Mend that line: a text needs quotes at both ends."
        raise FileError(path, f"this is not valid TOML: {error}", remedy) from None
    except _Mistake as mistake:
        raise FileError(path, *mistake.args) from None


def load_tour(path: Path) -> tuple[Tour, dict[str, Tokenizer]]:
    """The tour, with its vocabularies trained or loaded."""
    tour = read_tour(path)
    try:
        return tour, tour.load_vocabularies()
    except ExplorerError as error:
        raise FileError(path, "one of its vocabularies cannot be made", str(error)) from None


def _tour(table: dict[str, Any]) -> Tour:
    if "format" not in table:
        raise _Mistake("this is not a tour", f"A tour begins with the line format = {FORMAT}.")
    if table["format"] != FORMAT:
        raise _Mistake(
            f"the tour has format {table['format']!r}, and this version reads format {FORMAT}",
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
    return Tour(table["title"], named, tuple(steps[1:]))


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
    if ("sample" in table) == ("corpus" in table):
        raise _Mistake(f"{where} needs one text to learn from", "Give it a sample or a corpus.")
    if "sample" in table:
        _choose(where, "sample", table["sample"], [each.name for each in samples.CORPORA])
    try:
        settings = Settings(table["size"], **{key: table[key] for key in _SETTINGS if key in table})
    except ExplorerError as error:
        raise _Mistake(f"{where} cannot be trained", str(error)) from None
    return Toy(table.get("title", name), settings, table.get("sample", ""), table.get("corpus", ""))


def _step(where: str, table: Any, before: Step, named: dict[str, Toy | Published]) -> Step:
    _check(where, table, _STEP, "title", "caption")
    step = replace(before, **{"remark": "", "keep": None, **table})
    names = [STARTER, *named]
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
