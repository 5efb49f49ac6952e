"""From a key to painted bands and an exact count: python -m tests.benchmarks.keystrokes

The peer is a bare QPlainTextEdit of the same size, with the same font and text. It needs a display.
"""

import statistics
import time

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit

from explorer.analysis.languages.measure import LanguageMeter
from explorer.corpus.corpus import Corpus
from explorer.corpus.parallel_sources import open_parallel
from explorer.gui.shell.window import MainWindow
from explorer.gui.worker import Job
from explorer.training.settings import Settings
from explorer.training.trainer import train
from explorer.vocabularies.sources import load
from tests.benchmarks.corpus import corpus_path, samples
from tests.real_files import real_path


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def typing(editor, ready=lambda: True):
    """The median milliseconds a key takes, typed in the middle of the text at ten keys a second."""
    cursor = editor.textCursor()
    cursor.setPosition(editor.document().characterCount() // 2)
    editor.setTextCursor(cursor)
    times = []
    for key in "the quick brown fox jumps":
        wait(100)
        start = time.perf_counter()
        QTest.keyClick(editor, key)
        while not ready():
            wait(1)
        QApplication.processEvents()
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def train_for_ever():
    while True:
        train(Corpus("benchmark", paths=(corpus_path(),)), Settings(32_000))


def measure_languages_for_ever():
    text, tokenizer = open_parallel(None), load("starter")
    while True:
        meter = LanguageMeter(tokenizer, text, "eng_Latn")
        for language in text.languages:
            meter.measure(language)


def main():
    application = QApplication([])
    window, bare = MainWindow(), QPlainTextEdit()
    editor, session, worker = window.explore.editor, window.explore.session, window.state.worker
    window.state.vocabularies.use(load(real_path("gpt2/tokenizer.json")))
    window.show()
    bare.setFont(editor.font())
    bare.resize(editor.size())
    bare.show()
    small, large = samples(5_000, 1_000_000)
    for name, text in (("5 KB", small), ("1 MB", large), ("1 MB, one line", large)):
        bare.setPlainText(text)
        peer = typing(bare)
        editor.setPlainText(text.replace("\n", " ") if "line" in name else text)
        while not session.settled:
            wait(10)
        alone = typing(editor, lambda: session.exact)
        beside = []
        for job in train_for_ever, measure_languages_for_ever:
            (busy := Job(worker)).start(job, print)
            beside.append(typing(editor, lambda: session.exact))
            busy.discard()
        print(
            f"{name}: {alone:.1f} ms, {alone / peer:.1f}× the bare editor's {peer:.1f} ms; "
            f"{beside[0]:.1f} ms while training, {beside[1]:.1f} ms during a Languages run"
        )
    window.close()
    application.quit()


if __name__ == "__main__":
    main()
