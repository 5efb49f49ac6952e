"""The longest time that the window does not answer: python -m tests.benchmarks.stalls [PART...]

A timer asks for a tick every millisecond, and the longest gap is the stall. It needs a display.
The parts are tabs, loading, editing, opening, exporting, training and searching.
"""

import sys
import time
from functools import partial
from itertools import pairwise

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QPlainTextEdit

from explorer.gui.export.delivery import copy_picture
from explorer.gui.tabs.tab_set import TABS
from explorer.gui.widgets.keyed import choose
from explorer.training.settings import Settings
from tests.benchmarks.corpus import corpus_path, samples
from tests.benchmarks.memory import text_of
from tests.benchmarks.windows import opened_window, settle, wait
from tests.real_files import real_path

LARGE = ["xlm-roberta-base/tokenizer.json", "xlm-roberta-base/sentencepiece.bpe.model"]
LARGE += ["mistral/tekken.json", "deepseek/tokenizer.json", "o200k_base.tiktoken"]


def measure(window, title, *deeds):
    """Do each deed a little after the last, then wait until all work has ended."""
    ticks = [(time.perf_counter(), time.thread_time())]
    timer = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    timer.timeout.connect(lambda: ticks.append((time.perf_counter(), time.thread_time())))
    timer.start()
    for deed in deeds:
        deed()
        wait(60)
    settle(window)
    timer.stop()
    stall, work = (max(b - a for a, b in pairwise(clock)) for clock in zip(*ticks, strict=True))
    print(
        f"{title:58} stall {1000 * stall:5.0f} ms ({1000 * work:4.0f} of CPU), "
        f"done in {ticks[-1][0] - ticks[0][0]:5.1f} s",
        flush=True,
    )


def loading(window):
    for name in LARGE:
        measure(window, f"load {name}", lambda n=name: window.state.vocabularies.load(real_path(n)))


def editing(window):
    editor, (small,) = window.explore.editor, samples(1_000_000)
    texts = {"1 MB": small, "1 MB on one line": small.replace("\n", " ")}
    texts |= {f"a million {char!r}": char * 1_000_000 for char in "a \n"}
    for title, text in texts.items():
        measure(window, f"open {title}", lambda text=text: editor.setPlainText(text))
        measure(window, f"  type in {title}", *[lambda: QTest.keyClick(editor, "x")] * 10)
        editor.clear()
        wait(300)


def training(window):
    tab = window.show_tab("train")
    tab.controls.form.corpus.chooser.open([corpus_path()])
    settle(window)
    for settings in Settings(32_000), Settings(8_000, "unigram"):
        tab.controls.form.set_settings(settings)
        measure(window, f"train {settings.model} on the corpus", lambda: tab.controls.train())
        steps = [n * 7919 % (tab.session.run.steps + 1) for n in range(30)]
        measure(
            window,
            "  scrub",
            *[lambda step=step: tab.session.playback.seek(step) for step in steps],
        )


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


def opening(window):
    editor, explore = window.editor, window.explore
    for size in 32, 10:
        text = text_of(size)
        measure(window, f"open {size} MB", lambda text=text: editor.setPlainText(text))
    measure(window, "  type in it", *[lambda: QTest.keyClick(editor, "x")] * 10)
    explore.inputs.show_panel("ids").box.setPlainText("[1, 2]")
    against = explore.views.show_panel("compare").against
    measure(window, "  compare ids with it", lambda: choose(against, "text"))
    explore.inputs.show_panel("text")
    explore.views.show_panel("tiles")
    bare = QPlainTextEdit()
    measure(window, "  the peer: open it in a bare editor", lambda: bare.setPlainText(text))


def exporting(window):
    window.editor.setPlainText(*samples(1_000_000))
    settle(window)
    for each in filter(
        lambda each: each.picture and each.widget.isVisible(), window.explore.exports()
    ):
        for form in "PNG", "SVG":
            copy = partial(copy_picture, window.state, each, form)
            measure(window, f"copy {each.title} of 1 MB as {form}", copy)


def tabs(window):
    wait(3000)
    for key in list(TABS)[1:]:
        measure(window, f"show the {key} tab for the first time", partial(window.show_tab, key))
    window.show_tab("explore")


PARTS = (tabs, loading, editing, opening, exporting, training, searching)


def main(names):
    with opened_window() as window:
        for part in PARTS:
            if part.__name__ in names or not names:
                window.show_tab("explore")
                window.editor.clear()
                window.state.vocabularies.load(real_path("gpt2"))
                settle(window)
                part(window)


if __name__ == "__main__":
    main(sys.argv[1:])
