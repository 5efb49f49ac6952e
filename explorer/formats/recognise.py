"""Recognises a vocabulary file's format from its content, and reads it."""

import re
from dataclasses import replace
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING

from explorer.errors import ExplorerError, FileError
from explorer.formats.files import DOWNLOAD_AGAIN, VocabularyFile, blaming
from explorer.formats.folder import files_beside, is_byt5_config, vocabulary_files
from explorer.formats.table import FILE_NAMES, FORMATS, Format, Source, format_names
from explorer.formats.unread import refuse_unread, unread_format
from explorer.progress import report
from explorer.translation import N_, _

if TYPE_CHECKING:
    from explorer.engine.tokenizer import Tokenizer

_SIGNATURE_LENGTH = 8192
_GENERIC_NAMES = re.compile(
    r"tokenizer(_config)?|vocab|merges|encoder|spiece|sentencepiece.*|tekken|model|source|tiktoken"
)
_SETTINGS_KEYS = {"tokenizer_class", "model_max_length", "model_type", "do_lower_case"}
# Files that are mistaken for a vocabulary: how each starts, the cause and the remedy.
_REFUSALS = (
    (r"\s*\Z", N_("The file is empty"), DOWNLOAD_AGAIN),
    (
        r"version https://git-lfs",
        N_("It is a Git LFS pointer, not the file itself"),
        N_("Run `git lfs pull`, or download the file from the model's page."),
    ),
    (
        r"(?i)\s*<(?:!doctype|html|head|body|\?xml|!--|meta|title|script|div)",
        N_("It is an HTML page, not a vocabulary"),
        N_("Use the page's download or raw link, and sign in if it asks."),
    ),
)


def looks_like_vocabulary(path: Path) -> bool:
    """Whether a file that the user opened is meant as a vocabulary rather than as a text.

    The name counts too, so that a damaged vocabulary goes to the reader that can say why.
    """
    # git-merges.txt may well be a text, so only an ending may follow a leading wildcard.
    names = (name if name.startswith("*.") else name.lstrip("*") for name in FILE_NAMES)
    try:
        if path.is_dir() or any(fnmatchcase(path.name.lower(), name) for name in names):
            return True
        file = VocabularyFile(path)
        return bool(_by_signature(file) or unread_format(file))
    except OSError:
        return False


def read_vocabulary(
    path: Path | str, pattern: str | None = None, title: str | None = None
) -> "Tokenizer":
    """Reads a vocabulary file or a model folder.

    `pattern` is for the formats that store no split pattern: a name or a regular expression.
    `title` takes the place of the name that the file gives it.
    """
    from explorer.formats.byte_level import chosen_pattern
    from explorer.formats.model_folder import with_companions

    path, notes = Path(path), []
    named = path
    report(_("Reading {name}").format(name=title or path.name))
    if pattern:
        chosen_pattern(pattern)
    with blaming(path):
        if whole := path.is_dir():
            path, *others = vocabulary_files(path)
            if others:
                notes.append(
                    _("The folder holds several vocabularies. This is {name}.").format(
                        name=path.name
                    )
                )
    with blaming(path):
        if is_byt5_config(path):
            from explorer.formats import byt5

            tokenizer, source = byt5.read(path), Source.COMPLETE
        else:
            file = VocabularyFile(path, pattern)
            format = _format_of(file)
            tokenizer, source = format.read(file), format.source
        name = tokenizer.name or _name(path)
        tokenizer = replace(tokenizer, name=name, notes=(*notes, *tokenizer.notes))
        tokenizer = with_companions(tokenizer, path, source, whole=whole)
        files = [path, *tokenizer.files, *files_beside(path)]
        if whole:
            files += [each for each in named.glob("*") if not each.is_dir()]
        tokenizer = replace(tokenizer, name=title or name, files=tuple(map(Path.absolute, files)))
        for id_ in tokenizer.prefix_ids + tokenizer.suffix_ids:
            if id_ not in tokenizer.vocabulary:
                raise ExplorerError(
                    _("It adds the id {id} to every text, but has no such token").format(id=id_)
                )
        return tokenizer.prepared()


def _by_signature(file: VocabularyFile) -> Format | None:
    start = file.text[:_SIGNATURE_LENGTH]
    return next((format for format in FORMATS if re.match(format.signature, start)), None)


def _format_of(file: VocabularyFile) -> Format:
    """The format of a file that was opened as a vocabulary, or a FileError that says what it is."""
    refuse_unread(file)
    if format := _by_signature(file):
        return format
    for start, cause, remedy in _REFUSALS:
        if re.match(start, file.text):
            raise FileError(file.path, _(cause), _(remedy))
    for format in FORMATS:
        if format.resembles(file):
            return format
    if _SETTINGS_KEYS & file.json.values.keys():
        cause = _("It holds a model's settings, not its vocabulary")
        raise FileError(file.path, cause, _("Open its folder."))
    raise FileError(
        file.path,
        _("This JSON is not a vocabulary in any format that we know")
        if file.is_json
        else _("It is not a vocabulary in any format that we know"),
        _("Open a model folder or one of these: {formats}.").format(formats=format_names()),
    )


def _name(path: Path) -> str:
    """The file's name, or the folder's where the file has one that every model uses."""
    if not _GENERIC_NAMES.fullmatch(path.stem):
        return path.name if path.suffix[1:].removeprefix("v").isdecimal() else path.stem
    folder = path.absolute().parent
    if folder.parent.name == "snapshots":
        return folder.parent.parent.name.removeprefix("models--").replace("--", "/")
    return folder.name
