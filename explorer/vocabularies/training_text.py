"""What the user's vocabularies were trained on, so that figures measured on it can be flagged.

A record is named after the vocabulary's tokens, so it holds under any name and in any format. It
keeps digests of lines and paths of files, never the text.
"""

import hashlib
import json
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import numpy as np

from explorer.analysis.languages.seen import Seen
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.errors import FileError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import data_folder
from explorer.training.run import Run

FORMAT_VERSION = 1
_LAST_TOKENS = 2000  # training appends, so these tell a vocabulary from the one it extends


def result_of(run: Run, step: int | None = None) -> Tokenizer:
    """A run's tokenizer for use elsewhere, with its corpus on record if that can be written."""
    tokenizer, base = run.tokenizer(step), run.settings.base
    lines = (line for text in run.corpus.texts for line in text.splitlines())
    with suppress(FileError):
        if run.steps if step is None else step:
            seen = Seen.of(lines, run.corpus.files())
            remember(tokenizer, seen | recall(base) if base else seen)
    return tokenizer


def remember(tokenizer: Tokenizer, seen: Seen) -> None:
    seen |= recall(tokenizer)
    record = {"lines": sorted(seen.lines), "files": sorted(seen.files)}
    write_atomically(_path(tokenizer), json.dumps(record).encode())


def recall(tokenizer: Tokenizer) -> Seen:
    try:
        record = json.loads(_path(tokenizer).read_bytes())
        return Seen(frozenset(record["lines"]), frozenset(record["files"]))
    except (OSError, ValueError, LookupError, TypeError):
        return Seen()


def _path(tokenizer: Tokenizer) -> Path:
    vocabulary = tokenizer.vocabulary
    ids: Iterable[int] = np.flatnonzero(vocabulary.kinds == Kind.NORMAL)[-_LAST_TOKENS:].tolist()
    digest = hashlib.sha256(json.dumps([vocabulary.spelling(id) for id in ids]).encode())
    return data_folder() / f"training-text-v{FORMAT_VERSION}" / f"{digest.hexdigest()[:32]}.json"
