"""tokenizers 1.0 as a reference. It runs in a child process, since 0.23 is imported here."""

import json
import os
import subprocess
import sys

from tests.real_files import TOKENIZERS_1, real_path

_CHILD = """
import json, sys, tokenizers
assert tokenizers.__version__.startswith("1.")
jobs, texts = json.load(sys.stdin)
results = []
for path, saved in jobs:
    try:
        tokenizer = tokenizers.Tokenizer.from_file(path)
        tokenizer.truncation = tokenizer.padding = None
        if saved:
            tokenizer.save(saved)
            tokenizer = tokenizers.Tokenizer.from_file(saved)
        compiled = tokenizer.compile()
        results.append([list(compiled.encode(text).ids) for text in texts])
    except Exception as error:
        results.append(str(error))
json.dump(results, sys.stdout)
"""


def ids_in_tokenizers_1(paths, texts, saved=None):
    """For each file, each text's ids with special tokens added, or else the error as a string.

    With `saved`, each file is first saved again at the path in the same place of that list.
    """
    jobs = [(str(path), saved and str(saved[n])) for n, path in enumerate(paths)]
    output = subprocess.check_output(
        [sys.executable, "-c", _CHILD],
        input=json.dumps([jobs, texts]).encode(),
        env=os.environ | {"PYTHONPATH": str(real_path(TOKENIZERS_1))},
    )
    return json.loads(output)
