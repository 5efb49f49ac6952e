"""Loads a vocabulary from a path, a name or a Hub id."""

import os
from dataclasses import replace
from difflib import get_close_matches
from importlib.resources import as_file, files
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.errors import FileError
from explorer.progress import report
from explorer.translation import _, join_list
from explorer.vocabularies import catalogue, library

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

STARTER = "starter"


def load(source: str | os.PathLike[str], pattern: str | None = None) -> "Tokenizer":
    """Tries a file or folder, the catalogue, the user's library and then Hugging Face."""
    if source == STARTER:
        return _starter(pattern)
    if path := as_path(source):
        is_saved = path.parent == library.folder()
        return _read(path, library.Saved(path).name if is_saved else None, pattern)
    return _named(os.fspath(source), pattern)


def _starter(pattern: str | None) -> "Tokenizer":
    """The window's start waits for this, so only a pattern to check brings in the recogniser."""
    from explorer.formats import tokenizer_json
    from explorer.formats.files import VocabularyFile

    with as_file(files("explorer.resources") / "starter.json") as path:
        if pattern:
            return _read(path, "Starter", pattern)
        tokenizer = tokenizer_json.read(VocabularyFile(path).json)
        return replace(tokenizer, name="Starter", files=(path,)).prepared()


def _named(text: str, pattern: str | None) -> "Tokenizer":
    from explorer.vocabularies import address, failures, hub, openai

    place = address.parse(text)
    if entry := catalogue.find(str(place or text)):
        if entry.repository:
            return _read(hub.fetch(entry.repository), entry.title, pattern)
        variant = entry.name if entry.name in openai.VARIANTS else None
        return _read(openai.fetch(entry.name), entry.title, pattern or variant)
    for saved in library.entries():
        if saved.name == text:
            return _read(saved.path, saved.name, pattern)
    if not place:
        raise _unknown(text)
    try:
        path = hub.fetch(place)
    except failures.NotFound:
        if "/" in text:
            raise
        raise _unknown(text) from None
    return _read(path, replace(place, repository=place.repository.split("/")[-1]).title, pattern)


def as_path(source: str | os.PathLike[str]) -> Path | None:
    """The file or folder that the source names, if there is one."""
    local = os.path.expanduser(source)  # noqa: PTH111 (unlike Path's methods, these never raise)
    return Path(local).absolute() if source != STARTER and os.path.lexists(local) else None


def is_downloaded(entry: catalogue.Entry) -> bool:
    from explorer.vocabularies import hub, openai

    if entry.repository:
        return hub.local_copy(entry.repository) is not None
    return openai.is_here(entry.name)


def _read(path: Path, name: str | None, pattern: str | None) -> "Tokenizer":
    from explorer.formats.recognise import read_vocabulary

    report(_("Loading {name}").format(name=name or path.name))
    return _without_doubtful_stops(read_vocabulary(path, pattern, name))


def _without_doubtful_stops(tokenizer: "Tokenizer") -> "Tokenizer":
    """config.json's stop tokens hold only if the model has no generation_config.json."""
    from explorer.engine.deployment import GENERATION_CONFIG, MODEL_CONFIG
    from explorer.vocabularies.hub_files import may_be_left_out

    stops, outranking = tokenizer.deployment.stops, tokenizer.files[0].with_name(GENERATION_CONFIG)
    if stops is None or stops.source != MODEL_CONFIG or not may_be_left_out(outranking):
        return tokenizer
    return replace(tokenizer, deployment=replace(tokenizer.deployment, stops=None)).prepared()


def _unknown(text: str) -> FileError:
    names = [STARTER, *(entry.name for entry in catalogue.ENTRIES)]
    close = get_close_matches(text.casefold(), names, n=1)
    remedy = _("Check the path, or use a Hugging Face id (owner/model) or one of {names}.").format(
        names=join_list(names)
    )
    return FileError(
        text or "“”",
        _("there is no such file, folder or vocabulary"),
        _("Did you mean {close}?").format(close=close[0]) if close else remedy,
    )
