"""The longest stall of the window while the Vocabulary tab indexes and searches.

Run: python -m tests.benchmarks.vocabulary_tab
"""

import time
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QApplication

from explorer.gui.window import MainWindow
from tests.vocabularies import real_path

NAMES = ("o200k_base.tiktoken", "xlm-roberta-base/tokenizer.json")
TYPED = ("hello", "E4 BD", "नमस्ते", "你好", "/ing$/", r"/^(.|..|.*)*(.*)*\1\2\d{9}$/")


def watch(window, start):
    """Seconds until the work is done, and the longest gap between the ticks of a 2 ms timer."""
    loop, ticks = QEventLoop(), [time.perf_counter()]

    def tick():
        ticks.append(time.perf_counter())
        if window.state.worker.idle and len(ticks) > 5:
            loop.quit()

    timer = QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(tick)
    timer.start()
    start()
    loop.exec()
    timer.stop()
    return ticks[-1] - ticks[0], max(after - before for before, after in pairwise(ticks))


def main():
    application = QApplication([])
    window = MainWindow()
    window.show()
    watch(window, lambda: None)
    _, stall = watch(window, partial(window.show_tab, "Vocabulary"))
    print(f"Building the tab: {stall * 1000:.0f} ms")
    for name in NAMES:
        window.show_tab("Explore")
        watch(window, partial(window.state.load_vocabulary, real_path(name)))
        runs = {"index": [watch(window, partial(window.show_tab, "Vocabulary"))]}
        search = window.show_tab("Vocabulary").search
        for text in TYPED:
            keys = [text[:end] for end in range(1, len(text) + 1)]
            runs[text] = [watch(window, partial(search, typed)) for typed in [*keys, ""]]
        print(name)
        for title, results in runs.items():
            took, stall = map(max, zip(*results, strict=True))
            print(f"  done in {took * 1000:5.0f} ms, longest stall {stall * 1000:3.0f} ms: {title}")
    window.close()
    application.quit()


if __name__ == "__main__":
    main()
