"""Frames dropped while merges play: python -m tests.benchmarks.frames

A frame is dropped for each whole sixtieth of a second in which the window does not answer. The
peer is the same window at rest. It needs a display.
"""

import time
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer

from tests.benchmarks.windows import opened_window, settle, wait

SECONDS, FRAME = 6, 1 / 60
REPLAYED = {
    "English": "The tokenizer cuts unfamiliar words into smaller pieces, one merge at a time.",
    "Japanese": "私は東京の学生です。毎日電車で大学に行きます。",
}


def measure(title):
    ticks = []
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()
    wait(1000 * SECONDS)
    timer.stop()
    gaps, work = ([b - a for a, b in pairwise(clock)] for clock in zip(*ticks, strict=True))
    dropped, by_work = (sum(int(each / FRAME) for each in times) for times in (gaps, work))
    print(
        f"{title:28} {dropped:3} of {60 * SECONDS} frames dropped, "
        f"the longest {1000 * max(gaps):3.0f} ms;"
        f" by the GUI thread's CPU time {by_work:3} and {1000 * max(work):3.0f} ms",
        flush=True,
    )


def main():
    with opened_window() as window:
        wait(3000)
        measure("at rest")
        for language, text in REPLAYED.items():
            window.editor.setPlainText(text)
            settle(window)
            bar = window.explore.views.tiles.replay
            bar.buttons.toggle.click()
            measure(f"history replay, {language}")
            bar.slider.setValue(bar.slider.maximum())
        tab = window.show_tab("train")
        for sample in "english", "japanese":
            tab.controls.form.corpus.select(sample)
            tab.controls.form.corpus.chosen.emit()
            settle(window)
            tab.session.playback.speed = 0.5
            tab.session.playback.play()
            measure(f"Train, {sample}")
            tab.session.playback.pause()


if __name__ == "__main__":
    main()
