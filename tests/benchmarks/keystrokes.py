"""From a key to painted bands and an exact count: python -m tests.benchmarks.keystrokes

Keys come back to back. In Tiles, the time includes painting the tiles. The peer is a bare
QPlainTextEdit of the same size, with the same font and text. The two take turns at each of several
places, so that neither a paragraph nor a slow moment decides the ratio. It needs a display.
"""

import statistics
import time

from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from explorer.analysis.languages.measure import LanguageMeter
from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.corpus.parallel_sources import open_parallel
from explorer.gui.worker import Job
from explorer.training.settings import Settings
from explorer.training.trainer import train
from explorer.vocabularies.sources import load
from tests.benchmarks.corpus import corpus_path, samples
from tests.benchmarks.windows import opened_window, settle, wait
from tests.real_files import real_path

PLACES = [tenth / 10 for tenth in range(1, 10)]


def typing(editor, ready=lambda: True, pause=0, place=0.5):
    """The median milliseconds that a key takes, typed at a share of the text's length."""
    cursor = editor.textCursor()
    cursor.setPosition(int(place * editor.document().characterCount()))
    editor.setTextCursor(cursor)
    wait(200)
    times = []
    for key in "the quick brown fox jumps":
        if pause:
            wait(pause)
        start = time.perf_counter()
        QTest.keyClick(editor, key)
        while not ready():
            wait(1)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def train_for_ever():
    while True:
        train(Corpus("benchmark", data=DataSet((corpus_path(),))), Settings(32_000))


def measure_languages_for_ever():
    text, tokenizer = open_parallel(None), load("starter")
    while True:
        meter = LanguageMeter(tokenizer, text, "eng_Latn")
        for language in text.languages:
            meter.measure(language)


def measure(window, name, text, bare):
    editor, session = window.explore.editor, window.explore.session

    def exact():
        return session.exact

    def turns(place):
        ours = typing(editor, exact, place=place)
        settle(window)
        return ours, typing(bare, place=place)

    for look in "tiles", "table":
        bare.setPlainText(text)
        editor.setPlainText(text.replace("\n", " ") if "line" in name else text)
        window.explore.views.show_panel(look)
        settle(window)
        times = list(map(turns, PLACES))
        ours, peer = map(statistics.median, zip(*times, strict=True))
        print(f"{name}, {look}: {ours:.1f} ms, {ours / peer:.1f}× the bare editor's {peer:.1f} ms")
        print("  at each place:", *(f"{ours / peer:.0f}×" for ours, peer in times))
    paced = [typing(editor, exact, 100)]
    for job in train_for_ever, measure_languages_for_ever:
        (busy := Job(window.state.worker)).start(job, print)
        paced.append(typing(editor, exact, 100))
        busy.discard()
    print(
        "  at ten keys a second: {:.1f} ms; {:.1f} ms while training, "
        "{:.1f} ms during a Languages run".format(*paced)
    )


def main():
    with opened_window() as window:
        bare = QPlainTextEdit()
        bare.setFont(window.editor.font())
        bare.resize(window.editor.size())
        bare.show()
        small, large = samples(5_000, 1_000_000)
        for name, text in (("5 KB", small), ("1 MB", large), ("1 MB, one line", large)):
            measure(window, name, text, bare)
        for folder in "gpt2", "gpt2-table":
            window.state.vocabularies.load(real_path(folder))
            settle(window)
            measure(window, f"5 KB, {folder}", small.replace(" the ", " externalToEVA "), bare)


if __name__ == "__main__":
    main()
