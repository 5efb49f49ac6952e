"""Compressed files: known by their first bytes, and unpacked while they are read."""

import bz2
import gzip
import io
import lzma
import re
import sys
import zlib
from pathlib import Path

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

PACKED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
UNPACKING_ERRORS = (EOFError, OSError, zlib.error, lzma.LZMAError, zstd.ZstdError)

_BZIP2 = re.compile(rb"BZh[1-9](1AY&SY|\x17rE8P)")
_ZSTANDARD = (b"\x28\xb5\x2f\xfd", b"P*M\x18")  # pzstd begins with the second
_LONG_WINDOW = {int(zstd.DecompressionParameter.window_log_max): 31}  # of `zstd --long=31`


def unpacked(file: io.BufferedReader) -> io.BufferedIOBase:
    """The file's content, whether it is compressed or not."""
    start = file.peek(10)
    if start.startswith(b"\x1f\x8b"):
        return gzip.GzipFile(fileobj=file)
    if _BZIP2.match(start):
        return bz2.BZ2File(file)
    if start.startswith(b"\xfd7zXZ\0"):
        return lzma.LZMAFile(file)
    if start.startswith(_ZSTANDARD):
        return zstd.ZstdFile(file, options=_LONG_WINDOW)
    return file


def unpacked_name(path: Path) -> Path:
    """
    >>> unpacked_name(Path("data/a.jsonl.ZST")).name
    'a.jsonl'
    """
    return Path(path.stem if path.suffix.lower() in PACKED_SUFFIXES else path.name)


def suffix_of(path: Path) -> str:
    """The file's ending in lower case, without that of its compression."""
    return unpacked_name(path).suffix.lower()
