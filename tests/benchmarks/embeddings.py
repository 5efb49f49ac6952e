"""A table of 128,000 × 4,096 in bfloat16: python -m tests.benchmarks.embeddings

The peer is one bare pass over the mapped file. Memory is what numpy and Python allocate.
"""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np

from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.embeddings.tensor import SINGLE_FILE, Tensor
from explorer.vocabularies.sources import load

ROWS, WIDTH, BLOCK = 128_000, 4_096, 1_000


def write_model(folder):
    """The first row of each block has decayed."""
    words = ["[UNK]", *(f"w{number}" for number in range(1, ROWS))]
    (folder / "vocab.txt").write_text("\n".join(words))
    rng = np.random.default_rng(0)
    with (folder / SINGLE_FILE).open("wb") as file:
        file.write(Tensor(SINGLE_FILE, "embed_tokens.weight", "BF16", ROWS, WIDTH, 0).header())
        for _block in range(ROWS // BLOCK):
            rows = rng.random((BLOCK, WIDTH), np.float32) - 0.45
            rows[0] *= 0.01
            file.write(rows.view(np.uint16)[:, 1::2].tobytes())


def timed(work):
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def measure(folder):
    tokenizer = load(folder)
    tracemalloc.start()
    table, reading = timed(lambda: EmbeddingTable.read(tokenizer, folder))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert sorted(table.untrained_ids()) == list(range(0, ROWS, BLOCK))
    bare = timed(lambda: table.rows.mapped().max())[1]
    near = timed(lambda: table.nearest(5, 6))[1]
    print(f"Untrained: {reading:.1f} s, {reading / bare:.0f}× a bare pass; {peak / 1e6:.0f} MB")
    print(f"Nearest: {near:.2f} s, {near / bare:.1f}× a bare pass of {bare:.2f} s")
    print(f"Copies, for check: {timed(table.copies)[1]:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        write_model(Path(name))
        measure(Path(name))
