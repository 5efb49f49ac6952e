"""Small models with generated embedding tables, written by the safetensors library."""

import shutil
from pathlib import Path

import numpy as np
from safetensors.numpy import save, save_file
from tokenizers import Tokenizer

BASE = Path(__file__).parent / "cases" / "models" / "base"
REFERENCE = Tokenizer.from_file(str(BASE / "tokenizer.json"))
SIZE = REFERENCE.get_vocab_size()
NAME = "model.embed_tokens.weight"


def trained_rows(count=SIZE, width=64, seed=0):
    """Like a real table's, they lean one way."""
    rng = np.random.default_rng(seed)
    return (rng.normal(size=(count, width)) + 0.5).astype(np.float32)


def shrunk(*ids):
    """A table in which these rows have decayed, as in an untied model."""
    rows = trained_rows()
    rows[list(ids)] *= 0.01
    return rows


def model_folder(folder, rows):
    shutil.copytree(BASE, folder, dirs_exist_ok=True)
    save_file({NAME: rows}, folder / "model.safetensors")
    return folder


def hub_files(rows):
    """A repository's files. The table lies between two large tensors."""
    other = np.ones((1000, 500), np.float32)
    weights = save({"a.weight": other, NAME: rows, "z.weight": other})
    return {path.name: path.read_bytes() for path in BASE.iterdir()} | {
        "model.safetensors": weights
    }
