"""The process behind `explorer.view`. It takes a pickled tokenizer and text from stdin.

It writes to stdout why the window cannot open, or closes stdout to say that it can.
"""

import os
import pickle
import sys

from explorer import process
from explorer.cli import preflight
from explorer.errors import ExplorerError


def main() -> int:
    try:
        preflight.check()
    except ExplorerError as error:
        sys.stdout.buffer.write(str(error).encode())
        return 1
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    process.prepare_for_window()
    tokenizer, text = pickle.load(sys.stdin.buffer)
    import explorer.gui.shell.app

    process.finish_imports()
    return explorer.gui.shell.app.run(None, tokenizer.prepared(), text)


if __name__ == "__main__":
    sys.exit(main())
