"""The vocabulary formats that we recognise and do not read, each refused by its own name.

Several look like half of a format that we do read, whose reader would ask for the other half.
"""

import re
import struct
from collections.abc import Callable
from typing import NamedTuple

from explorer.errors import FileError
from explorer.formats.files import VocabularyFile
from explorer.translation import N_, _


class UnreadFormat(NamedTuple):
    matches: Callable[[VocabularyFile], object]  # strict enough that no ordinary text does
    cause: str
    remedy: str


def unread_format(file: VocabularyFile) -> UnreadFormat | None:
    return next((format for format in _FORMATS if format.matches(file)), None)


def refuse_unread(file: VocabularyFile) -> None:
    if format := unread_format(file):
        raise FileError(file.path, _(format.cause), _(format.remedy))


def _starts(pattern: str) -> Callable[[VocabularyFile], object]:
    return lambda file: re.match(pattern, file.text)


def _is_llama2_c(file: VocabularyFile) -> bool:
    """The longest token's length, then each token's score, length and bytes."""
    try:
        (longest,), at = struct.unpack_from("<I", file.head), 4
        for _token in range(20):
            _score, size = struct.unpack_from("<fI", file.head, at)
            if not 0 < size <= longest < 1024:
                return False
            at += 8 + size
    except struct.error:
        return False
    return True


def _has_beside(file: VocabularyFile, *names: str) -> bool:
    return any(any(file.path.parent.glob(name)) for name in names)


def _is_codes(file: VocabularyFile) -> bool:
    """Merges that mark a word's end. CLIP's and XLM's look the same, but have a vocab.json."""
    merges = re.match(r"(#version: 0\.\d\r?\n)?(\S+ \S+( \d+)?\r?\n){3,}", file.text)
    return bool(
        merges
        and re.search(r"(?m)</w>( \d+)?\r?$", merges[0])
        and not file.path.name.endswith("merges.txt")
        and not _has_beside(file, "*vocab.json", "encoder.json")
    )


def _is_ctc_alphabet(file: VocabularyFile) -> bool:
    """Letters or phonemes by id, with a blank and no merges. MMS has one for each language."""
    if not re.match(
        r'\s*\{(\s*"[\w-]+"\s*:\s*\{)?(\s*"([^"\\]|\\.)+"\s*:\s*\d+\s*,){3}', file.text
    ):
        return False
    tokens = [text for text, _id in re.findall(r'"((?:[^"\\]|\\.)+)"\s*:\s*(\d+)', file.text)]
    letters = [token for token in tokens if re.fullmatch(r"\\u\w{4}|\\?.", token)]
    phonemes = {"ə", "\\u0259"} & set(letters) and len(tokens) < 1000
    return bool(
        (phonemes or ("|" in letters and len(letters) > 0.9 * len(tokens) - 6))
        and not {"Ġ", "\\u0120", "▁", "\\u2581"} & set(letters)
        and not _has_beside(file, "*merges.txt", "*.spm")
    )


_FORMATS = (
    UnreadFormat(
        _starts(r"""(\d+ b?('.+'|".+") \d+\r?\n){10}"""),
        N_("It is an RWKV World vocabulary, which is not supported"),
        N_("Count its tokens with RWKV's own tokenizer, in the Python package rwkv."),
    ),
    UnreadFormat(
        _is_llama2_c,
        N_("It is llama2.c's tokenizer.bin, which is not supported"),
        N_("Open the .model file that it was exported from."),
    ),
    UnreadFormat(
        _starts(r"minbpe v\d+\r?\n|\[\\u0000\] 0\r?\n\[\\u0001\] 1\r?\n"),
        N_("It is a minbpe vocabulary, which is not supported"),
        N_("Train a byte-level BPE here on the same text, or count with minbpe itself."),
    ),
    UnreadFormat(
        _is_codes,
        N_("It holds subword-nmt or fastBPE codes, which list merges but give no token an id"),
        N_("Open the model's tokenizer.json if it has one, or train a BPE here on the same text."),
    ),
    UnreadFormat(
        _starts(r"(?=(.*\n){0,9}(<unk>|\[UNK\])\t0\r?\n)([^\t\n]+\t-?\d[\d.e+-]*\r?\n){5}"),
        N_("It is SentencePiece's .vocab listing, which lacks the model's type and normalization"),
        N_("Open the .model file that was written with it."),
    ),
    UnreadFormat(
        _is_ctc_alphabet,
        N_("It is the alphabet of a speech model such as wav2vec2, which is not supported"),
        N_("Open a text model's vocabulary. In this file, each letter's id stands beside it."),
    ),
)
