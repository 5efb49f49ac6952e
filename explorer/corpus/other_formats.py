"""Well-known formats that have no reader: refused by name, or read as text with a note."""

import re
from pathlib import Path

from explorer.corpus.packing import suffix_of
from explorer.errors import FileError
from explorer.translation import _

# Office files are zip archives, or before 2007 compound files. Their endings tell them apart.
_CONTAINER = re.compile(rb"PK\x03\x04|\xd0\xcf\x11\xe0")
_IN_A_CONTAINER = {
    "Word": (".docx", ".docm", ".dotx", ".doc"),
    "PowerPoint": (".pptx", ".ppt"),
    "Excel": (".xlsx", ".xlsm", ".xls"),
    "OpenDocument": (".odt", ".odp", ".ods"),
    "EPUB": (".epub",),
}
_ARCHIVES = {
    "zip": rb"PK\x03\x04|PK\x05\x06",
    "7z": rb"7z\xbc\xaf\x27\x1c",
    "RAR": rb"Rar!\x1a\x07",
    "tar": rb"(?s).{257}ustar(\x0000|  \x00)",
}
_OTHERS = {
    "PDF": rb"%PDF-\d",
    "Microsoft Office": rb"\xd0\xcf\x11\xe0",
    "Parquet": rb"PAR1\x15",
    "SQLite": rb"SQLite format 3\x00",
    "Avro": rb"Obj\x01",
    "pickle": rb"\x80[\x04\x05]\x95",
    "gettext MO": rb"\xde\x12\x04\x95",
    "PNG": rb"\x89PNG\r\n",
    "JPEG": rb"\xff\xd8\xff[\xdb\xe0-\xef]",
}
_SUBTITLES = (".srt", ".vtt", ".sbv", ".ass", ".ssa")
_MARKUP = (".html", ".htm", ".xml", ".xlf", ".xliff", ".sdlxliff", ".rtf")


def refuse_other_format(path: Path, start: bytes) -> None:
    """Raises if the file's first bytes are those of a known format that is not text."""
    cause, remedy = _("{format} files cannot be read as text"), _("Save its text as plain text.")
    for name, suffixes in _IN_A_CONTAINER.items():
        if _CONTAINER.match(start) and suffix_of(path) in suffixes:
            raise FileError(path, cause.format(format=name), remedy)
    for name, signature in _ARCHIVES.items():
        if re.match(signature, start):
            raise FileError(path, cause.format(format=name), _("Unpack it first."))
    for name, signature in _OTHERS.items():
        if re.match(signature, start):
            raise FileError(path, cause.format(format=name), remedy)


def markup_note(path: Path) -> str | None:
    """What is read along with the text, if the file's ending says that it holds more than text."""
    suffix = suffix_of(path)
    if suffix in _SUBTITLES:
        return _("Subtitles are read as plain text, with their numbers and time codes.")
    if suffix in _MARKUP:
        note = _("Files that end in {ending} are read as plain text, with their markup.")
        return note.format(ending=suffix)
    return None
