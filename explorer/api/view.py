"""Opens the window in a process of its own."""

import json
import subprocess
import sys
import threading
from tempfile import TemporaryFile

from explorer.engine.pickling import without_caches
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError


def view(tokenizer: Tokenizer, text: str | None) -> None:
    """Returns once the other process has found Qt and a display, or raises what it lacks."""
    with TemporaryFile() as given:
        given.write(without_caches((tokenizer, text and well_formed(text))))
        given.seek(0)
        child = subprocess.Popen(
            [sys.executable, "-P", "-m", "explorer.cli.handed_over"],
            stdin=given,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            # With either of these, interrupting a notebook's cell leaves the window open.
            start_new_session=True,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
    threading.Thread(target=child.wait, daemon=True).start()
    assert child.stdout
    with child.stdout as pipe:
        answer = pipe.readline()  # On Windows, a venv's launcher keeps the pipe open until the end.
    if not answer:
        raise ExplorerError("The window did not start. Run “python -m explorer” to see why.")
    if problem := json.loads(answer):
        raise ExplorerError(problem)
