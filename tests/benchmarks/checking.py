"""Checking a vocabulary, beside loading it: python -m tests.benchmarks.checking"""

import time
from itertools import pairwise

import explorer
from explorer.analysis.check.run import run_checks
from explorer.analysis.vocabulary.index import Index
from explorer.progress import watching
from tests.real_files import real_path

NAMES = ("gpt2", "xlm-roberta-base", "llama.cpp/models/ggml-vocab-gemma-4.gguf")


def measure(name):
    """In processor time. The longest gap between checkpoints is how long Cancel may take."""
    start = time.process_time()
    tokenizer = explorer.load(real_path(name))
    times = [time.process_time()]
    with watching(lambda progress: times.append(time.process_time())):
        run_checks(Index.of(tokenizer))
    times.append(time.process_time())
    loading, checking = times[0] - start, times[-1] - times[0]
    gap = max(later - earlier for earlier, later in pairwise(times))
    print(
        f"{tokenizer.name}: {len(tokenizer.vocabulary):,} tokens, checked in {checking:.1f} s, "
        f"{checking / loading:.1f}× loading; longest gap {gap:.2f} s"
    )


if __name__ == "__main__":
    for name in NAMES:
        measure(name)
