"""Loading and encoding against the reference libraries: python -m tests.benchmarks.encoding [PART]

The parts are load, spans and growth.
"""

import sys
import time
import tracemalloc

import tiktoken
import tokenizers

from explorer.formats.recognise import read_vocabulary
from tests.benchmarks.corpus import samples
from tests.real_files import real_path
from tests.references import openai_settings, reference

JSON_FILES = [
    f"{name}/tokenizer.json" for name in ("gpt2", "xlm-roberta-base", "bert-base-uncased")
]
LOADED = [
    *(*JSON_FILES, "deepseek/tokenizer.json", "cl100k_base.tiktoken", "o200k_base.tiktoken"),
    *(
        "mistral/tekken.json",
        "mistral/tokenizer.model.v1",
        "xlm-roberta-base/sentencepiece.bpe.model",
    ),
]


def best_of(work, fresh=lambda: None, runs=3):
    """The shortest time. Each run gets a fresh tokenizer, so that no cache is warm."""
    times = []
    for _ in range(runs):
        subject = fresh()
        start = time.perf_counter()
        work(subject)
        times.append(time.perf_counter() - start)
    return min(times)


def row(label, ours, peer, theirs):
    print(
        f"{label:46} {ours:6.2f} s   {peer:12} {theirs:6.2f} s   {ours / theirs:5.2f}×", flush=True
    )


def loading(name):
    path = real_path(name)
    ours = best_of(lambda _: read_vocabulary(path))
    row(f"load {name}", ours, "reference", best_of(lambda _: reference.__wrapped__(name)))


def encoding(name, text):
    path = real_path(name)
    ours = best_of(lambda t: t.encode(text).spans, lambda: read_vocabulary(path))
    if name not in JSON_FILES:
        theirs = best_of(
            lambda t: t.decode_with_offsets(t.encode(text, allowed_special="all")),
            lambda: tiktoken.Encoding(**openai_settings(path.stem, path)),
        )
        return row(f"1 MB {name}", ours, "tiktoken", theirs)
    theirs = best_of(
        lambda t: t.encode(text).offsets, lambda: tokenizers.Tokenizer.from_file(str(path))
    )
    row(f"1 MB {name}", ours, "tokenizers", theirs)
    try:
        import tokie
    except ImportError:
        return print("tokie is not installed")
    theirs = best_of(
        lambda t: t.encode_with_offsets(text).offsets, lambda: tokie.Tokenizer.from_json(str(path))
    )
    return row(f"1 MB {name}", ours, "tokie", theirs)


def growth(name, label, small, large):
    tokenizer, seconds, peaks = read_vocabulary(real_path(name)), [], []
    for text in small, large:
        seconds.append(best_of(tokenizer.encode, lambda text=text: text, runs=2))
        tracemalloc.start()
        tokenizer.encode(text)
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    print(
        f"{label + ' ' + name:46} {seconds[1]:6.2f} s, {peaks[1]:4.0f} MB: "
        f"{seconds[1] / seconds[0]:.1f}× the time and "
        f"{peaks[1] / peaks[0]:.1f}× the memory of a tenth of it",
        flush=True,
    )


def main(parts):
    small, large = samples(1_000_000, 10_000_000)
    if "load" in parts:
        for name in LOADED:
            loading(name)
    if "spans" in parts:
        for name in ["cl100k_base.tiktoken", *JSON_FILES]:
            encoding(name, small)
    if "growth" in parts:
        for name in JSON_FILES[:2]:
            growth(name, "10 MB", small, large)
        growth("o200k_base.tiktoken", "a million spaces", " " * 100_000, " " * 1_000_000)


if __name__ == "__main__":
    main(sys.argv[1:] or ("load", "spans", "growth"))
