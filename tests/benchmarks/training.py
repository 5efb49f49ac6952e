"""Training against tokenizers and sentencepiece: python -m tests.benchmarks.training [PART...]

The parts are bpe, spread, unigram and growth.
Each contestant runs in a process of its own, so that its peak memory is its own.
"""

import io
import random
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from importlib.util import find_spec
from multiprocessing import get_context
from pathlib import Path

from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.engine.stages.patterns import GPT2
from explorer.training.settings import Settings
from explorer.training.trainer import train
from tests.benchmarks.corpus import corpus_path, samples


def our_bpe(path, size):
    run = train(Corpus("benchmark", data=DataSet((path,))), Settings(size))
    tokenizer = run.tokenizer()
    return tokenizer.model.merge_list()


def their_bpe(path, size, by_line):
    """By line it can use every core. Whole, it has the same document as we have."""
    import json

    from tokenizers import Tokenizer, models, pre_tokenizers, trainers

    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        min_frequency=2,
        initial_alphabet=pre_tokenizers.ByteLevel.alphabet(),
        show_progress=False,
    )
    if by_line:
        tokenizer.train([str(path)], trainer)
    else:
        tokenizer.train_from_iterator([path.read_bytes().decode()], trainer)
    return list(map(tuple, json.loads(tokenizer.to_str())["model"]["merges"]))


def rustbpe_bpe(path, size):
    import rustbpe

    with path.open(encoding="utf-8") as lines:
        rustbpe.Tokenizer().train_from_iterator(lines, size, pattern=GPT2)


def gigabpe_bpe(path, size):
    import gigabpe

    gigabpe.train_bpe([str(path)], size, min_frequency=2, pretokenizer="bytelevel")


def our_unigram(path, unseen):
    tokenizer = train(
        Corpus("benchmark", data=DataSet((path,))), Settings(8000, "unigram")
    ).tokenizer()
    trained = time.perf_counter()
    return trained, sum(map(len, tokenizer.encode_batch(unseen)))


def their_unigram(path, unseen):
    import sentencepiece

    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        input=str(path),
        model_writer=model,
        vocab_size=8000,
        byte_fallback=True,
        num_threads=2,
        minloglevel=2,
    )
    trained = time.perf_counter()
    processor = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    return trained, sum(map(len, processor.encode(unseen)))


def _timed(function, *arguments):
    start, processor = time.perf_counter(), time.process_time()
    result = function(*arguments)
    end, processor = time.perf_counter(), time.process_time() - processor
    if isinstance(result, tuple):
        end, result = result
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return end - start, processor, peak / (2**20 if sys.platform == "darwin" else 2**10), result


def measure(title, function, *arguments):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        seconds, processor, megabytes, result = pool.submit(_timed, function, *arguments).result()
    print(f"  {title:<36}{seconds:6.1f} s{processor:6.1f} s of CPU{megabytes:7.0f} MB", flush=True)
    return seconds, result


def bpe():
    path = corpus_path()
    print(f"Byte-level BPE, 32,000 tokens, {path.stat().st_size / 1e6:.1f} MB")
    ours, merges = measure("ours, with history", our_bpe, path, 32_000)
    theirs, _ = measure("tokenizers, by line", their_bpe, path, 32_000, True)
    _, expected = measure("tokenizers, as one document", their_bpe, path, 32_000, False)
    print(f"  time {ours / theirs:.2f}x (target: below 1); the same merges: {merges == expected}")
    for name, function in ("rustbpe", rustbpe_bpe), ("gigabpe", gigabpe_bpe):
        if find_spec(name):
            print(f"  time {ours / measure(name, function, path, 32_000)[0]:.2f}x")


SYLLABLES = [consonant + vowel for consonant in "bcdfghjklmnprstvwz" for vowel in "aeiou"]
SPREAD_LINES = {
    "random syllables": lambda rng: " ".join(
        "".join(rng.choices(SYLLABLES, k=rng.randint(1, 5))) for _ in range(12)
    ),
    "six-digit numbers": lambda rng: " ".join(f"{rng.randrange(10**6):06}" for _ in range(12)),
    "DNA": lambda rng: "".join(rng.choices("ACGT", k=60)),
}


def write_lines(path, line, size):
    rng = random.Random(0)
    with path.open("wb") as file:
        while size > 0:
            size -= file.write(f"{line(rng)}\n".encode())


def spread(folder):
    """Small alphabets, in which nearly every word is new and many pairs tie."""
    path = folder / "spread.txt"
    for title, line in SPREAD_LINES.items():
        print(f"Byte-level BPE, up to 32,000 tokens, 1.35 MB of {title}")
        write_lines(path, line, 1_350_000)
        ours, merges = measure("ours", our_bpe, path, 32_000)
        theirs, expected = measure("tokenizers, by line", their_bpe, path, 32_000, True)
        print(f"  time {ours / theirs:.2f}x (target: 2); the same merges: {merges == expected}")
        write_lines(path, line, 13_500_000)
        larger, _ = measure("ours, on 13.5 MB", our_bpe, path, 32_000)
        print(f"  time {larger / ours:.1f}x (target: about 10)")


def unigram(folder):
    text, unseen = samples(2_000_000, 500_000)
    path = folder / "unigram.txt"
    path.write_bytes(text.encode())
    print("Unigram, 8,000 pieces, 2 MB; tokens counted on 0.5 MB of other lines")
    ours, tokens = measure("ours", our_unigram, path, unseen.splitlines())
    theirs, expected = measure("sentencepiece", their_unigram, path, unseen.splitlines())
    print(
        f"  time {ours / theirs:.2f}x (target: 3); tokens {tokens / expected:.3f}x (target: 1.05)"
    )


def growth(folder):
    path = folder / "growth.txt"
    tenth, whole = samples(corpus_path().stat().st_size // 10)[0], corpus_path().read_text("utf-8")
    for title, small, large in (
        ("a tenth of the corpus, then all", (tenth, 1), (whole, 1)),
        ("the corpus, then ten copies", (whole, 1), (whole, 10)),
        ("100,000 repeats of a character, then a million", ("a" * 10**5, 1), ("a" * 10**6, 1)),
    ):
        print(f"Growth: {title}")
        seconds = []
        for text, copies in (small, large):
            with path.open("wb") as file:
                file.writelines([text.encode()] * copies)
            seconds.append(measure("ours", our_bpe, path, 32_000)[0])
        print(f"  time {seconds[1] / seconds[0]:.1f}x (target: about 10)")


def main(chosen=("bpe", "spread", "unigram", "growth")):
    with tempfile.TemporaryDirectory() as name:
        if "bpe" in chosen:
            bpe()
        if "spread" in chosen:
            spread(Path(name))
        if "unigram" in chosen:
            unigram(Path(name))
        if "growth" in chosen:
            growth(Path(name))


if __name__ == "__main__":
    main(*[sys.argv[1:]] if sys.argv[1:] else [])
