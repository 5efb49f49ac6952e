"""Starts this program again as a child process, which answers on its standard input and output.

multiprocessing would run the caller's script again in each child, and cannot kill a busy pool
before Python 3.14. loky mends both, but its children do not start in a frozen build.
"""

import os
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from pathlib import Path

OPTION = "--child-process"  # of the program itself, since a frozen build can start nothing else
_SERVERS = {
    "templates": "explorer.analysis.chat.sandbox",
    "calls": "explorer.analysis.stats.process_pool",
    "handout": "explorer.gui.shell.handout",
}


def start(server: str) -> "subprocess.Popen[bytes]":
    """Starts a child that runs the function `serve` of one of `_SERVERS`."""
    # With -P, a jinja2.py in the current folder, which may be a downloaded one, is not imported.
    program = [] if getattr(sys, "frozen", False) else ["-P", "-m", "explorer"]
    imported_from = [
        each for each in map(Path, sys.path) if each.exists() and not each.samefile(".")
    ]
    variables = {
        "PYTHONPATH": os.pathsep.join(map(str, imported_from)),
        "OPENBLAS_NUM_THREADS": "1",  # or each child starts a thread per core
    }
    return subprocess.Popen(
        [sys.executable, *program, OPTION, server],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | variables,
        # Either of these parts the child from our terminal, so Ctrl-C reaches only us.
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def kill(child: "subprocess.Popen[bytes]") -> None:
    """Ends the child at once, and closes its input. Whoever reads its output closes that."""
    child.kill()
    child.wait()
    assert child.stdin
    with suppress(OSError):
        child.stdin.close()


def serve(server: str) -> None:
    """Runs in the child."""
    import_module(_SERVERS[server]).serve()
