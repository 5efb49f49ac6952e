"""Finds the embedding table among a model's safetensors files, and reads it as float32.

Such a file is the length of its header in 8 bytes, the header as JSON, and the tensors' bytes.
"""

import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from explorer.errors import ExplorerError, FileError, UnsupportedError
from explorer.progress import blocks
from explorer.translation import _

Floats = NDArray[np.float32]
Read = Callable[[str, int, int | None], bytes]  # a file's bytes from a start to a stop, or its end

SINGLE_FILE, _INDEX = "model.safetensors", "model.safetensors.index.json"
_STORED_AS = {"F32": "<f4", "F16": "<f2", "BF16": "<u2"}  # numpy has no bfloat16
_INPUT_TABLE = re.compile(
    r"(^|\.)(embed_tokens|wte|embed_in|shared|tokens_embed|embed|(word_|tok_|token_)?embeddings?)"
    r"\.(weight|qweight|weight_packed)$"
)
_OUTPUT_TABLE = "lm_head.weight"  # a tied table is stored once, and sometimes under this name
_MAX_HEADER_BYTES = 100_000_000  # the format's own limit
_BLOCK_VALUES = 1 << 17  # as float32, they stay in the processor's cache


@dataclass(frozen=True)
class Tensor:
    """What a header says of one table."""

    file: str
    name: str
    dtype: str
    rows: int
    width: int
    start: int  # in the file

    @property
    def size(self) -> int:
        return self.rows * self.width * np.dtype(_STORED_AS[self.dtype]).itemsize

    def header(self) -> bytes:
        """What comes before its bytes in a file that holds only this tensor."""
        shape, offsets = [self.rows, self.width], [0, self.size]
        text = json.dumps(
            {self.name: {"dtype": self.dtype, "shape": shape, "data_offsets": offsets}}
        )
        text += " " * (-len(text) % 8)
        return len(text).to_bytes(8, "little") + text.encode()


def find_tensor(place: str, names: Collection[str], read: Read, tokens: int) -> Tensor:
    """The table in a folder or repository that has these files. Messages call that `place`.

    A model that also takes sound or images has several. The one nearest to `tokens` rows is taken.
    """
    tensors = []
    for file in _files_to_search(place, names, read):
        with _parsing(f"{place}/{file}"):
            length = int.from_bytes(read(file, 0, 8), "little")
            if not 0 < length <= _MAX_HEADER_BYTES:
                raise ValueError
            for name, entry in json.loads(read(file, 8, 8 + length)).items():
                if _is_table(name) and len(entry["shape"]) == 2:
                    start = 8 + length + int(entry["data_offsets"][0])
                    rows, width = map(int, entry["shape"])
                    tensors.append(Tensor(file, name, str(entry["dtype"]), rows, width, start))
    if not tensors:
        raise FileError(
            place,
            _("Its safetensors files hold no embedding table"),
            _("If this is an adapter, merge it into its model and open that."),
        )
    tensor = min(tensors, key=lambda each: (each.name == _OUTPUT_TABLE, abs(each.rows - tokens)))
    if tensor.dtype not in _STORED_AS:
        message = _(
            "{place}: {tensor} is quantized, or otherwise stored as {dtype}. Open the model in "
            "float32, float16 or bfloat16."
        )
        raise UnsupportedError(message.format(place=place, tensor=tensor.name, dtype=tensor.dtype))
    return tensor


def _is_table(name: str) -> bool:
    return name == _OUTPUT_TABLE or bool(_INPUT_TABLE.search(name))


def _files_to_search(place: str, names: Collection[str], read: Read) -> list[str]:
    if SINGLE_FILE in names:
        return [SINGLE_FILE]
    if _INDEX in names:
        with _parsing(f"{place}/{_INDEX}"):
            shards = json.loads(read(_INDEX, 0, None))["weight_map"]
            inputs = {str(shards[name]) for name in shards if _INPUT_TABLE.search(name)}
            return sorted(inputs or {str(shards[name]) for name in shards if _is_table(name)})
    if files := sorted(name for name in names if name.endswith(".safetensors")):
        return files
    if any(name.endswith(".gguf") for name in names):
        message = _("{place}: GGUF weights are not read. Open the model's safetensors folder.")
        raise UnsupportedError(message.format(place=place))
    raise FileError(
        place,
        _("It has no weights in safetensors files"),
        _("Open a model that has them. Pickled weights, such as pytorch_model.bin, are not read."),
    )


@contextmanager
def _parsing(path: Path | str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = error.strerror or str(error)
        raise FileError(path, cause, _("Check the path and its permissions.")) from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        remedy = _("Download it again. In a Git clone, run “git lfs pull”.")
        raise FileError(path, _("The weights are cut off or damaged"), remedy) from None


class StoredRows:
    """The table in a folder. Its file is mapped only during a read: training may replace it."""

    def __init__(self, folder: Path, tokens: int) -> None:
        def read(name: str, start: int, stop: int | None) -> bytes:
            with (folder / name).open("rb") as file:
                file.seek(start)
                return file.read(None if stop is None else stop - start)

        names = [path.name for path in folder.glob("[!.]*")]
        self.tensor = find_tensor(str(folder), names, read, tokens)
        self.path = folder / self.tensor.file
        self._written = self.path.stat().st_mtime_ns
        self.mapped()

    def __len__(self) -> int:
        return self.tensor.rows

    def mapped(self) -> NDArray[Any]:
        """The rows as they are stored."""
        tensor = self.tensor
        with _parsing(self.path):
            if self.path.stat().st_mtime_ns != self._written:
                message = _("{path} has changed. Open the model again.")
                raise ExplorerError(message.format(path=self.path))
            shape = tensor.rows, tensor.width
            # Mapping a file that is cut off would fail on Windows as a lack of memory.
            if min(shape) < 1 or tensor.start + tensor.size > self.path.stat().st_size:
                raise ValueError
            return np.asarray(
                np.memmap(self.path, _STORED_AS[tensor.dtype], "r", tensor.start, shape)
            )

    def take(self, ids: Sequence[int]) -> Floats:
        return _as_float32(self.mapped()[list(ids)])

    def blocks(self) -> Iterator[Floats]:
        stored = self.mapped()
        for part in blocks(len(self), max(_BLOCK_VALUES // self.tensor.width, 1)):
            yield _as_float32(stored[part])

    def dot(self, vector: Floats) -> Floats:
        """Each row's dot product with the vector."""
        return np.concatenate([np.vecdot(block, vector) for block in self.blocks()])

    def squared_distances(self, point: Floats) -> Floats:
        differences = (block - point for block in self.blocks())
        return np.concatenate([np.vecdot(each, each) for each in differences])


def _as_float32(stored: NDArray[Any]) -> Floats:
    if stored.dtype == np.uint16:  # a bfloat16 is the upper half of a float32
        widened: NDArray[np.uint32] = np.left_shift(stored, 16, dtype=np.uint32)
        return widened.view(np.float32)
    return stored.astype(np.float32, copy=False)
