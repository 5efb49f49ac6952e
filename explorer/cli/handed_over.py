"""The process behind `explorer.view`. It takes a pickled tokenizer and text from stdin.

It answers with one line of JSON on stdout: why the window cannot open, or null.
"""

import json
import pickle
import sys

from explorer import process
from explorer.cli import console, preflight
from explorer.errors import ExplorerError


def main() -> int:
    try:
        preflight.check()
    except ExplorerError as error:
        print(json.dumps(str(error)))
        return 1
    print(json.dumps(None), flush=True)
    console.discard_output()
    process.prepare_for_window()
    tokenizer, text = pickle.load(sys.stdin.buffer)
    import explorer.gui.shell.app

    process.finish_imports()
    return explorer.gui.shell.app.run(None, tokenizer.prepared(), text)


if __name__ == "__main__":
    sys.exit(main())
