"""Counting a data set beside other libraries: python -m tests.benchmarks.counting [speed|size]"""

import json
import os
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil
import tiktoken
import tokenizers

import explorer
from explorer.analysis.stats.pool import cores
from tests.benchmarks.corpus import corpus_path
from tests.real_files import real_path
from tests.references import openai_settings

NAMES = ("gpt2", "SmolLM2-135M-Instruct", "deepseek", "bert-base-uncased", "xlm-roberta-base")
BATCH = 10_000

# In a process of its own, so that the peers' libraries are not in its memory.
ONE_GIGABYTE = """
import sys, time
from pathlib import Path
start, times = time.perf_counter(), []
import explorer
from explorer.analysis.stats.run import Options, count_rows
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import RowStream
stats = count_rows(
    RowStream(DataSet((Path(sys.argv[1]),))), [explorer.load(sys.argv[2])], Options(keep_rows=True),
    lambda partial: times.append(time.perf_counter() - start),
)
gap = max(b - a for a, b in zip(times, times[1:]))
print(f"1 GB: {stats.all.rows:,} rows in {times[-1]:.0f} s; first figures after {times[0]:.1f} s, "
      f"and then at most {gap:.1f} s apart")
"""


def timed(work):
    """The result, the wall time, and the CPU time with that of child processes."""
    start, before = time.perf_counter(), sum(os.times()[:4])
    return work(), time.perf_counter() - start, sum(os.times()[:4]) - before


def peers(name, path):
    """For each, a function from texts to their total of tokens, which uses every core."""
    theirs = tokenizers.Tokenizer.from_file(str(path))
    theirs.no_truncation()
    theirs.no_padding()
    yield (
        "tokenizers",
        lambda t: sum(map(len, theirs.encode_batch_fast(t, add_special_tokens=False))),
    )
    if name == "gpt2":
        encoding = tiktoken.Encoding(
            **openai_settings("r50k_base", real_path("r50k_base.tiktoken"))
        )
        yield (
            "tiktoken",
            lambda t: sum(map(len, encoding.encode_ordinary_batch(t, num_threads=cores()))),
        )
        yield "tiktoken, 1 thread", lambda t: sum(map(len, map(encoding.encode_ordinary, t)))
    with suppress(ImportError):
        import tokie

        quick = tokie.Tokenizer.from_json(str(path))
        yield "tokie", lambda t: sum(quick.count_tokens_batch(t))


def speed(name, texts):
    """Our time includes starting the processes, and finding each row's script."""
    path = real_path(f"{name}/tokenizer.json")
    tokenizer = explorer.load(path)
    total, wall, cpu = timed(lambda: explorer.stats(texts, tokenizer)[0]["tokens"])
    print(f"{name:22} {'ours':18} {wall:6.2f} s ({cpu:6.2f} s of CPU) {total:12,} tokens")
    for peer, count in peers(name, path):
        batches = (texts[at : at + BATCH] for at in range(0, len(texts), BATCH))
        total, their_wall, their_cpu = timed(lambda c=count, b=batches: sum(map(c, b)))
        print(
            f"{'':22} {peer:18} {their_wall:6.2f} s ({their_cpu:6.2f} s of CPU) {total:12,} tokens"
            f"   ours takes {wall / their_wall:.2f}× ({cpu / their_cpu:.2f}×)",
            flush=True,
        )


def size(lines):
    """Each row has a new number, so the cache of pre-tokens never stops filling."""
    with tempfile.TemporaryDirectory() as folder:
        path, number = Path(folder, "rows.jsonl"), 0
        with path.open("wb") as file:
            while file.tell() < 10**9:
                for at in range(0, len(lines), 5):
                    text = " ".join([*lines[at : at + 5], str(number := number + 7919)])
                    file.write(json.dumps({"text": text}, ensure_ascii=False).encode() + b"\n")
        child = psutil.Popen([sys.executable, "-c", ONE_GIGABYTE, path, real_path("gpt2")])
        peak = 0
        while child.poll() is None:
            with suppress(psutil.Error):
                family = [child, *child.children(recursive=True)]
                peak = max(peak, sum(each.memory_info().rss for each in family))
            time.sleep(0.1)
    print(f"1 GB: at most {peak / 10**6:.0f} MB in all processes")


if __name__ == "__main__":
    lines = corpus_path().read_text(encoding="utf-8").split("\n")[:-1]
    parts = sys.argv[1:] or ("speed", "size")
    if "speed" in parts:
        print(f"{corpus_path().stat().st_size / 10**6:.0f} MB on {cores()} cores")
        for name in [name for name in NAMES if name in parts] or NAMES:
            speed(name, lines)
    if "size" in parts:
        size(lines)
