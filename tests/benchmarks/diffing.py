"""The CPU time of a diff of large vocabularies: python -m tests.benchmarks.diffing

The peer is the time that it takes to load the two.
"""

import time

import explorer
from tests.real_files import real_path

PAIRS = (
    ("xlm-roberta-base/tokenizer.json", "xlm-roberta-base/sentencepiece.bpe.model"),
    ("o200k_base.tiktoken", "llama.cpp/models/ggml-vocab-gemma-4.gguf"),
    ("llama.cpp/models/ggml-vocab-command-r.gguf", "llama.cpp/models/ggml-vocab-gemma-4.gguf"),
    ("o200k_base.tiktoken", "llama4/tokenizer.model"),
)


def main():
    for names in PAIRS:
        paths = list(map(real_path, names))
        start = time.process_time()
        a, b = map(explorer.load, paths)
        loading = time.process_time() - start
        explorer.diff(a, b)
        seconds = time.process_time() - start - loading
        print(f"{' and '.join(names)}: {seconds:.1f} s, {seconds / loading:.1f}× loading them")


if __name__ == "__main__":
    main()
