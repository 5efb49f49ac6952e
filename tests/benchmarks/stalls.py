"""The longest time for which the window does not answer: python -m tests.benchmarks.stalls

A timer asks for a tick every millisecond, and the longest gap is the stall. It needs a display.
"""

import os
import sys
import tempfile
import time
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.gui.shell.app import start
from explorer.gui.shell.window import MainWindow
from explorer.training.settings import Settings
from tests.benchmarks.corpus import corpus_path, samples
from tests.benchmarks.keystrokes import wait
from tests.real_files import real_path

LARGE = ["xlm-roberta-base/tokenizer.json", "xlm-roberta-base/sentencepiece.bpe.model"]
LARGE += ["mistral/tekken.json", "deepseek/tokenizer.json", "o200k_base.tiktoken"]


def measure(window, title, *deeds):
    """Do each deed a little after the last, then wait until all work has ended."""
    ticks = [time.perf_counter()]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()))
    timer.start()
    for deed in deeds:
        deed()
        wait(60)
    while not window.explore.session.settled:
        wait(20)
    timer.stop()
    stall = max(b - a for a, b in pairwise(ticks))
    print(
        f"{title:58} stall {1000 * stall:5.0f} ms, done in {ticks[-1] - ticks[0]:5.1f} s",
        flush=True,
    )


def loading(window):
    for name in LARGE:
        measure(window, f"load {name}", lambda n=name: window.state.vocabularies.load(real_path(n)))


def editing(window):
    editor, (small, large) = window.explore.editor, samples(1_000_000, 10_000_000)
    measure(window, "load GPT-2", lambda: window.state.vocabularies.load(real_path("gpt2")))
    texts = {"1 MB": small, "1 MB on one line": small.replace("\n", " "), "10 MB": large}
    texts |= {f"a million {char!r}": char * 1_000_000 for char in "a \n"}
    for title, text in texts.items():
        measure(window, f"open {title}", lambda text=text: editor.setPlainText(text))
        measure(window, f"  type in {title}", *[lambda: QTest.keyClick(editor, "x")] * 10)
        editor.clear()
        wait(300)


def training(window):
    measure(window, "show the Train tab for the first time", lambda: window.show_tab("train"))
    tab = window.show_tab("train")
    tab.controls.form.corpus.set_paths([corpus_path()])
    for settings in Settings(32_000), Settings(8_000, "unigram"):
        tab.set_settings(settings)
        measure(window, f"train {settings.model} on the corpus", lambda: tab.train(keep=True))
        steps = [n * 7919 % (tab.session.steps + 1) for n in range(30)]
        measure(window, "  scrub", *[lambda step=step: tab.go_to(step) for step in steps])


def searching(window):
    tab = window.show_tab("vocabulary")
    for name in LARGE[0], LARGE[-1]:
        measure(
            window,
            f"load and index {name}",
            lambda n=name: window.state.vocabularies.load(real_path(n)),
        )
        keys = [text[:end] for text in ("hello", "E4 BD", "नमस्ते", "/ing$/") for end in range(7)]
        measure(window, "  search as you type", *[lambda key=key: tab.search(key) for key in keys])


def main(parts=(loading, editing, training, searching)):
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        _application = QApplication([])
        window = MainWindow()
        start(window, None, None, None)
        window.show()
        wait(1000)
        for part in parts:
            part(window)
        window.close()


if __name__ == "__main__":
    main(*[[globals()[name] for name in sys.argv[1:]]] if sys.argv[1:] else [])
