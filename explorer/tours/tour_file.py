"""Reads a tour file, and says what is wrong with a bad one."""

import tomllib
from collections.abc import Collection, Iterator, Mapping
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
from explorer.translation import (
    ENGLISH,
    N_,
    _,
    in_language,
    join_list,
    languages,
)
from explorer.vocabularies import catalogue
from explorer.vocabularies.sources import STARTER

FORMAT = 3  # each only adds keys and views to the one before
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
    "row": (),
    "neighbours": (),
    "untrained": (),
    "decode": ("decoded", "decoded-ids", "replacements"),
    "train": ("merges", "length", "first-length", "saved", "count", "tied", "winner"),
    "byte-map": ("byte", "stand-in", "stand-in-code", "moved", "kept"),
    "languages": ("premium", "floor"),
}
_ASKING_VIEWS = ("text", "lines", "characters", "bytes", "stages", "train")
_TOUR = {"format": int, "title": str, "language": str, "vocabulary": dict, "step": list}
_PUBLISHED = {"source": str, "otherwise": str}
_SETTINGS = {
    "model": str, "split": str, "min_frequency": int, "tie_break": str, "max_token_length": int,
}  # fmt: skip
_TOY = {
    "title": str, "sample": str, "corpus": str, "samples": list, "size": int,
    "every_character": bool, **_SETTINGS,
}  # fmt: skip
_STEP = {
    "title": str, "caption": str, "remark": str, "view": str, "text": str, "vocabulary": str,
    "merge": int, "byte": int, "keep": int, "languages": str,
    "compare": str, "under": str, "figures": list, "points": list, "cue": str, "question": str,
}  # fmt: skip
_NOT_INHERITED: dict[str, Any] = {
    "remark": "", "keep": None, "compare": "", "under": "", "figures": (), "points": (),
    "cue": "", "question": "",
}  # fmt: skip
_KINDS = {
    int: N_("Write a whole number."),
    str: N_("Write text in quotes."),
    bool: N_("Write true or false."),
    dict: N_("Write a [table]."),
    list: N_("Write a [list] or [[table]]."),
}
# Translators: a place is "the tour", "step 3" or "vocabulary fruit". A key is a word of the file.
_UNKNOWN_VALUE = N_("{place} has the unknown {key} “{value}”")
_UNKNOWN = {
    "key": N_("{place} has the unknown key “{value}”"),
    "placeholder": N_("{place} has the unknown placeholder “{value}”"),
    "otherwise": N_("{place} has the unknown stand-in “{value}”"),
}
_BY_CHARACTER = ("char", "char-bpe")
_LARGEST_FILE = 2_000_000


class _Mistake(Exception):
    """Its arguments are the cause and the remedy."""


def read_tour(path: Path) -> Tour:
    try:
        return _tour(path, tomllib.loads(read_text(path, limit=_LARGEST_FILE).text))
    except tomllib.TOMLDecodeError as error:
        remedy = _("Mend that line: a text needs quotes at both ends.")
        raise FileError(
            path, _("this is not valid TOML: {error}").format(error=error), remedy
        ) from None
    except _Mistake as mistake:
        raise FileError(path, *mistake.args) from None


def load_tour(path: Path) -> Tour:
    """The tour, with its vocabularies trained or loaded."""
    tour = read_tour(path)
    try:
        return replace(tour, loaded=tour.load_vocabularies())
    except ExplorerError as error:
        raise FileError(path, _("one of its vocabularies cannot be made"), str(error)) from None


def _tour(path: Path, table: dict[str, Any]) -> Tour:
    if "format" not in table:
        raise _Mistake(_("this is not a tour"), _("A tour begins with a line such as format = 1."))
    if table["format"] not in range(1, FORMAT + 1):
        raise _Mistake(
            _("the tour has format {found}, and this version reads 1 to {newest}").format(
                found=repr(table["format"]), newest=FORMAT
            ),
            _("Update Tokenizer Explorer, or write format = {newest}.").format(newest=FORMAT),
        )
    _check(_("the tour"), table, _TOUR, "title")
    _choose(_("the tour"), "language", language := table.get("language", ENGLISH), languages())
    named = {name: _vocabulary(name, each) for name, each in table.get("vocabulary", {}).items()}
    offline = [STARTER, *(name for name, each in named.items() if isinstance(each, Toy))]
    for name, each in named.items():
        if isinstance(each, Published):
            _choose(_("vocabulary {name}").format(name=name), "otherwise", each.otherwise, offline)
    if not table.get("step"):
        raise _Mistake(_("the tour has no steps"), _("Add a [[step]] with a title and a caption."))
    steps = [Step("", "")]
    for number, each in enumerate(table["step"], 1):
        steps.append(_step(_("step {number}").format(number=number), each, steps[-1], named))
    with in_language(language):
        return Tour(table["title"], named, tuple(_with_questions(steps[1:])), path, language)


def _with_questions(steps: list[Step]) -> Iterator[Step]:
    for step in steps:
        if step.question:
            yield step.asked()
        yield step


def _vocabulary(name: str, table: Any) -> Toy | Published:
    where = _("vocabulary {name}").format(name=name)
    if name == STARTER:
        raise _Mistake(
            _("{place} has the name of the built-in one").format(place=where),
            _("Give it another name."),
        )
    if isinstance(table, dict) and "source" in table:
        _check(where, table, _PUBLISHED)
        entries = {entry.name: entry for entry in catalogue.ENTRIES}
        _choose(where, "source", table["source"], entries)
        return Published(entries[table["source"]], table.get("otherwise", STARTER))
    _check(where, table, _TOY, "size")
    if ("sample" in table) == ("corpus" in table or "samples" in table):
        raise _Mistake(
            _("{place} needs one text to learn from").format(place=where),
            _("Give it a sample or a corpus."),
        )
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
        raise _Mistake(_("{place} cannot be trained").format(place=where), str(error)) from None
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
            _("{place} shows the training of {name}, which the tour does not train").format(
                place=where, name=step.vocabulary
            ),
            _("Name a vocabulary that has a sample or a corpus."),
        )
    if step.question and not _can_ask(step, named):
        raise _Mistake(
            _("{place} has no answer to hide").format(place=where),
            _(
                "Ask in one of the views {views}. In train, ask about a merge of BPE, from 1."
            ).format(views=join_list(_ASKING_VIEWS)),
        )
    if not 0 <= step.byte <= 255:
        raise _Mistake(
            _("{place} has the byte {byte}").format(place=where, byte=step.byte),
            _("Use a number from 0 to 255."),
        )
    try:
        wanted = [
            each for words in (step.caption, step.remark, step.cue) for each in placeholders(words)
        ]
    except ValueError:
        remedy = _("Close it, or write {opening} and {closing} for braces that are to be shown.")
        remedy = remedy.format(opening="{{", closing="}}")
        raise _Mistake(_("{place} has a brace on its own").format(place=where), remedy) from None
    for name, argument in wanted:
        _choose(where, "placeholder", name, [*FIGURES, *VIEWS[step.view]])
        if argument and name in FIGURES:
            _choose(where, "vocabulary", argument, names)
    return step


def _can_ask(step: Step, named: dict[str, Toy | Published]) -> bool:
    if step.view == "train" and isinstance(toy := named[step.vocabulary], Toy):
        return step.merge > 0 and toy.settings.model.endswith("bpe")
    return step.view in _ASKING_VIEWS


def _texts(where: str, key: str, value: Any) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise _Mistake(
            _("{place} has the wrong kind of {key}").format(place=where, key=key),
            _('Write a list of texts, such as ["a", "b"]. Each of the figures is such a list.'),
        )
    return tuple(value)


def _check(where: str, table: Any, kinds: Mapping[str, type], *required: str) -> None:
    if not isinstance(table, dict):
        raise _Mistake(
            _("{place} is not a table").format(place=where),
            _("Begin it with [[step]] or [vocabulary.name]."),
        )
    for key, value in table.items():
        _choose(where, "key", key, kinds)
        if type(value) is not kinds[key]:
            raise _Mistake(
                _("{place} has the wrong kind of {key}").format(place=where, key=key),
                _(_KINDS[kinds[key]]),
            )
    for key in required:
        if key not in table:
            raise _Mistake(
                _("{place} has no {key}").format(place=where, key=key),
                _("Add a line {key} = … to it.").format(key=key),
            )


def _choose(where: str, what: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        close = get_close_matches(value, choices, n=1)
        if close:
            remedy = _("Did you mean {name}?").format(name=close[0])
        else:
            remedy = _("Use one of {names}.").format(names=join_list(choices))
        cause = _(_UNKNOWN.get(what, _UNKNOWN_VALUE))
        raise _Mistake(cause.format(place=where, key=what, value=value), remedy)
