"""The window's peak memory on a large text: python -m tests.benchmarks.memory [panels|lanes]

The peer is a bare QPlainTextEdit that holds the same text. It needs a display.
"""

import resource
import subprocess
import sys

from PySide6.QtWidgets import QApplication, QPlainTextEdit

from tests.benchmarks.corpus import corpus_path
from tests.benchmarks.windows import opened_window, settle, wait
from tests.gui.places import in_explore
from tests.real_files import real_path

MEGABYTES = {"panels": 10, "lanes": 32}
LANES = ("o200k_base.tiktoken", "cl100k_base.tiktoken", "deepseek/tokenizer.json")


def text_of(megabytes):
    return (3 * corpus_path().read_bytes())[: megabytes * 1_000_000].decode(errors="ignore")


def peak():
    unit = 1 if sys.platform == "darwin" else 1024
    return f"{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9:.2f} GB"


def panels(window):
    window.explore.inputs.show_panel("ids").box.setPlainText("[15496, 995]")
    window.state.vocabularies.compare_with(real_path(LANES[1]))
    for _place in in_explore(window):
        wait(200)
        settle(window)


def lanes(window):
    for name in LANES:
        window.state.vocabularies.compare_with(real_path(name))
        settle(window)
    window.explore.show_compared()
    wait(200)
    settle(window)


def main(case, peer=""):
    size = MEGABYTES[case]
    if peer:
        _application = QApplication([])
        box = QPlainTextEdit(text_of(size))
        box.show()
        print(f"{size} MB in a bare editor: {peak()}")
        return
    # First, because a process inherits the peak of the one that starts it.
    subprocess.run([sys.executable, "-m", __spec__.name, case, "peer"], check=True)
    with opened_window() as window:
        window.editor.setPlainText(text_of(size))
        settle(window)
        print(f"  in the window: {peak()}", flush=True)
        globals()[case](window)
        print(f"  with the {case}: {peak()}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:] or ["panels"])
