"""20,000 conversations with their trained tokens, beside transformers' ids alone."""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from transformers import AutoTokenizer

import explorer
from tests.benchmarks.corpus import corpus_path
from tests.benchmarks.counting import timed
from tests.real_files import real_path

ROWS, BATCH = 20_000, 1_000
MASKED = Path(__file__).parents[1] / "cases" / "models" / "masked" / "chat_template.jinja"
PEAK = """
import sys, explorer, psutil, threading, time
peak, me = 0, psutil.Process()
def watch():
    global peak
    while True:
        peak = max(peak, me.memory_info().rss)
        time.sleep(0.05)
threading.Thread(target=watch, daemon=True).start()
rows = explorer.stats(sys.argv[1], sys.argv[2])[0]["rows"]
print(f"{rows:,} rows: {peak / 1e6:.0f} MB in the main process")
"""


def conversations():
    rng, lines = random.Random(0), corpus_path().read_text(encoding="utf-8").splitlines()
    return [
        [
            {"role": ("user", "assistant")[n % 2], "content": rng.choice(lines)}
            for n in range(2 * rng.randint(1, 3))
        ]
        for _row in range(ROWS)
    ]


def their_tokens(theirs, rows):
    batches = (rows[start : start + BATCH] for start in range(0, len(rows), BATCH))
    return sum(
        len(ids) for batch in batches for ids in theirs.apply_chat_template(batch)["input_ids"]
    )


def compare(name, theirs, rows):
    ours = explorer.load(theirs)
    total, their_time, their_cpu = timed(lambda: their_tokens(theirs, rows))
    (record, *_groups), time, cpu = timed(lambda: explorer.stats(rows, ours))
    assert record["tokens"] == total
    print(
        f"{name}: {total:,} tokens, {record['trained_tokens']:,} trained, in {time:.1f} s: "
        f"{time / their_time:.2f}× transformers' wall time, {cpu / their_cpu:.2f}× its CPU time"
    )


def main():
    rows, folder = conversations(), real_path("SmolLM2-135M-Instruct")
    theirs = AutoTokenizer.from_pretrained(folder)
    compare("An estimated mask", theirs, rows)
    theirs.chat_template = MASKED.read_text()
    compare("{% generation %}", theirs, rows)
    if "speed" not in sys.argv:
        with tempfile.TemporaryDirectory() as scratch:
            paths = [Path(scratch, f"{number}.jsonl") for number in range(4)]
            for path in paths:
                path.write_text("".join(json.dumps({"messages": row}) + "\n" for row in rows))
            for data in (paths[0], scratch):
                subprocess.run([sys.executable, "-c", PEAK, data, folder], check=True)


if __name__ == "__main__":
    main()
