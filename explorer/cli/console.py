"""The terminal: notes and progress on stderr, and text that cannot act as an escape sequence."""

import errno
import io
import os
import re
import stat
import sys
import time
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from explorer.progress import Progress, watching
from explorer.translation import _

# Every control but tab and line ends, and the characters that reorder what follows them.
_UNSAFE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")
_QUIET_SECONDS = 0.3
_WIDEST_COLUMN = 28  # A longer cell pushes only its own row aside.


def prepare() -> None:
    """Makes output UTF-8 with its line ends untouched, whatever the locale.

    A program without a console, as under pythonw, has no streams. Its output is discarded.
    """
    for name in ("stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("w", encoding="utf-8"))  # noqa: SIM115
        if isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace", newline="\n")


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of our output has gone. Windows calls that an invalid argument."""
    if error.errno == errno.EINVAL and error.filename is None:
        return stat.S_ISFIFO(os.fstat(sys.stdout.fileno()).st_mode)
    return isinstance(error, BrokenPipeError)


def discard_output() -> None:
    """Sends the rest of stdout nowhere, once nothing reads it."""
    with Path(os.devnull).open("wb") as nowhere:
        os.dup2(nowhere.fileno(), sys.stdout.fileno())


def safe(text: str, mark: str = "‹U+{:04X}›") -> str:
    return _UNSAFE.sub(lambda match: mark.format(ord(match[0])), text)


def width(text: str) -> int:
    """In a terminal's cells."""
    spacing = (c for c in text if unicodedata.category(c) not in ("Mn", "Me"))
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in spacing)


def aligned(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """A table's lines. A very wide cell pushes the rest of its own line aside."""
    widths = [min(_WIDEST_COLUMN, max(map(width, column))) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = (cell + " " * (w - width(cell)) for cell, w in zip(row, widths, strict=True))
        yield "  ".join(cells).rstrip()


def note(message: str) -> None:
    print(safe(message), file=sys.stderr)


def note_left_out(paths: Collection[Path]) -> None:
    """Names the files in a folder of data that are not read, being earlier output."""
    from explorer.translation import listed

    if paths:
        names = listed(sorted(map(str, paths)))
        note(_("Left out as earlier output: {files}.").format(files=names))


@contextmanager
def progress_bar() -> Iterator[None]:
    """Shows the progress of the work inside, if stderr is a terminal and the work is slow."""
    if not sys.stderr.isatty():
        yield
        return
    bar = _Bar()
    try:
        with watching(bar.show):
            yield
    finally:
        bar.close()


class _Bar:
    def __init__(self) -> None:
        self._quiet_until = time.monotonic() + _QUIET_SECONDS
        self._tqdm: Any = None
        self._shown = ("", 0)

    def show(self, progress: Progress | None) -> None:
        if progress is None or time.monotonic() < self._quiet_until:
            return
        if (progress.title, progress.total) != self._shown:
            from tqdm import tqdm

            self.close()
            self._shown = (progress.title, progress.total)
            self._tqdm = tqdm(
                desc=safe(progress.title),
                total=progress.total or None,
                initial=progress.done,
                leave=False,
                bar_format="{l_bar}{bar}| {remaining} left" if progress.total else "{desc}…",
            )
        self._tqdm.update(progress.done - self._tqdm.n)

    def close(self) -> None:
        if self._tqdm is not None:
            self._tqdm.close()
