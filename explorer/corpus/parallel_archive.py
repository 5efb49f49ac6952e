"""A tar archive with a file for each language, such as FLORES-200 as it is published."""

import io
import tarfile
from pathlib import Path

from explorer.corpus.files import about, skipped
from explorer.corpus.packing import UNPACKING_ERRORS
from explorer.corpus.parallel import ParallelText
from explorer.corpus.parallel_folder import PARTS, align, language_files
from explorer.corpus.readers.reader import TableFile
from explorer.corpus.text import read_text, report_read, unreadable
from explorer.errors import FileError
from explorer.translation import _

SUFFIXES = (".tar.gz", ".tgz", ".tar.bz2", ".tar.xz", ".tar")
MAX_UNPACKED_BYTES = 500_000_000


def is_archive(path: Path) -> bool:
    return path.name.lower().endswith(SUFFIXES)


def read_archive(path: Path, encoding: str | None = None) -> ParallelText:
    """Reads it once and keeps its texts in memory, as gzip cannot jump to a file."""
    notes: list[str] = []
    texts = _texts(path, encoding, notes)
    names = sorted(name for name in texts if name.parent.name in PARTS) or sorted(texts)
    names = language_files(names, notes)
    return align(
        path.name,
        path,
        ((name, texts[name].decode()) for name in names),
        lambda name: texts[name].decode(),
        notes,
    )


def _texts(path: Path, encoding: str | None, notes: list[str]) -> dict[Path, bytes]:
    """Each text in UTF-8, under the path that it would have if the archive were a folder."""
    texts, unpacked = {}, 0
    try:
        size = path.stat().st_size
        with path.open("rb") as raw, tarfile.open(fileobj=raw) as archive:
            for member in archive:
                report_read(None, path, raw.tell(), size)
                if (unpacked := unpacked + member.size) > MAX_UNPACKED_BYTES:
                    cause = _("unpacked, it is larger than the limit of {size:g} MB")
                    cause = cause.format(size=MAX_UNPACKED_BYTES / 1e6)
                    raise FileError(path, cause, _("Unpack it, and open the folder."))
                name = path / member.name.lstrip("/")
                is_wanted = not name.name.startswith(".") and language_files([name], [])
                content = archive.extractfile(member) if member.isfile() and is_wanted else None
                if content and (text := _decoded(name, content.read(), encoding, notes)):
                    texts[name] = text
    except (tarfile.TarError, *UNPACKING_ERRORS) as error:
        if isinstance(error, OSError) and error.errno:
            raise unreadable(path, error) from error
        raise TableFile(path).damaged("tar", error) from error
    return texts


def _decoded(name: Path, content: bytes, encoding: str | None, notes: list[str]) -> bytes | None:
    try:
        file = read_text(
            name, encoding, file=io.BytesIO(content), lenient=True, on_read=lambda done, size: None
        )
    except FileError as error:
        notes.append(skipped(name, error.cause))
        return None
    if not file.text.strip():
        notes.append(skipped(name, _("it is empty")))
        return None
    notes += about(name, [file.note if file.guessed else None, file.loss])
    return file.text.encode(errors="replace")
