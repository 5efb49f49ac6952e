"""The commands on long texts: python -m tests.benchmarks.long_texts [PART...]

The parts are explain and the keys of ENCODED. Each command runs in a process of its own.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.benchmarks.corpus import corpus_path, samples
from tests.real_files import real_path

GPT2, T5 = "gpt2/tokenizer.json", "t5-small/spiece.model"
ENCODED = {  # megabytes, the vocabulary, the format, and whether white space is taken out
    "ids": (60, GPT2, "ids", False),
    "json": (60, GPT2, "json", False),
    "table": (60, GPT2, "table", False),
    "unigram": (20, T5, "ids", False),
    "unspaced": (20, T5, "ids", True),
}
TIKTOKEN = """
import base64, sys, tiktoken
from tiktoken_ext.openai_public import r50k_pat_str
ranks = {base64.b64decode(t): int(r) for t, r in map(str.split, open(sys.argv[2]))}
encoding = tiktoken.Encoding("", pat_str=r50k_pat_str, mergeable_ranks=ranks, special_tokens={})
encoding.encode_to_numpy(open(sys.argv[1], encoding="utf-8").read(), disallowed_special=())
"""
SENTENCEPIECE = """
import sys, sentencepiece
sentencepiece.SentencePieceProcessor(sys.argv[2]).encode(open(sys.argv[1], encoding="utf-8").read())
"""
# A child's peak memory starts at its parent's, so a small process stands in between.
MEASURED = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
usage = resource.getrusage(resource.RUSAGE_CHILDREN)
print(usage.ru_utime + usage.ru_stime, usage.ru_maxrss, file=sys.stderr)
"""


def measure(label, *arguments):
    """Runs Python with the arguments. Prints its figures, and returns its CPU time."""
    command = [sys.executable, "-c", MEASURED, sys.executable, *map(os.fspath, arguments)]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as child:
        first = child.stdout.read(1) and f", output after {time.perf_counter() - start:.1f} s"
        while child.stdout.read(1 << 20):
            pass
        messages = child.stderr.read().decode()
    if child.returncode:
        raise SystemExit(messages)
    cpu, peak = map(float, messages.split()[-2:])
    peak /= 10**6 if sys.platform == "darwin" else 10**6 / 1024
    print(f"{label:46} {cpu:6.1f} s of CPU, {peak:5.0f} MB{first or ''}", flush=True)
    return cpu


def encode(part, path):
    megabytes, name, form, unspaced = ENCODED[part]
    data, size = corpus_path().read_bytes(), megabytes * 10**6
    data = b"".join(data.split()) if unspaced else data
    path.write_text((data * (size // len(data) + 1))[:size].decode(errors="ignore"), "utf-8")
    command = "-m", "explorer", "encode", path, "--vocab", real_path(name), "--format", form
    measure(f"{megabytes} MB, {part}, {name}", *command)
    if part == "ids":
        measure("  tiktoken", "-c", TIKTOKEN, path, real_path("r50k_base.tiktoken"))
    if part == "unigram":
        measure("  sentencepiece", "-c", SENTENCEPIECE, path, real_path(name))


def explain(path):
    """No library explains a text, so the peer is our own time for a tenth of it."""
    times = []
    for label, text in zip(("100 KB", "1 MB"), samples(100_000, 1_000_000), strict=True):
        path.write_text(text, "utf-8")
        command = "-m", "explorer", "explain", path, "--vocab", real_path(GPT2)
        times.append(measure(f"explain {label}", *command))
    print(f"Ten times the text takes {times[1] / times[0]:.1f}× the time")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for part in sys.argv[1:] or ("explain", *ENCODED):
            if part == "explain":
                explain(Path(folder, "text.txt"))
            else:
                encode(part, Path(folder, "text.txt"))
