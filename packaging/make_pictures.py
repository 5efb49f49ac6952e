"""Drives the real application and writes the README's pictures to docs/pictures/.

    xvfb-run --server-args="-screen 0 1600x1000x24" python packaging/make_pictures.py

It fetches GPT-2 and XLM-R by name, needs the Noto fonts, and leaves your own workspace alone.
"""

import json
import os
import random
import tempfile
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from explorer.analysis.languages.names import name_of
from explorer.corpus.samples import EXAMPLE
from explorer.gui.export.gif import Frame, gif
from explorer.gui.export.picture import png
from explorer.gui.shell.window import MainWindow
from explorer.gui.tabs.train.animation import MOMENTS
from explorer.gui.theme import theme
from explorer.storage.atomic import write_atomically
from explorer.vocabularies import sources

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "pictures"
RESOURCES = FOLDER.parent.parent / "resources"
MERGES = range(1, 5)


def settle(window: MainWindow) -> None:
    quiet = 0
    while quiet < 3:
        loop = QEventLoop()
        QTimer.singleShot(100, loop.quit)
        loop.exec()
        quiet = quiet + 1 if window.state.worker.idle else 0


def shot(window: MainWindow) -> QImage:
    return window.centralWidget().grab().toImage()


def resize(window: MainWindow, width: int, height: int) -> None:
    window.resize(width, height + window.menuBar().height())
    settle(window)


def explore(window: MainWindow) -> bytes:
    window.state.open_text(EXAMPLE.text)
    resize(window, 1400, 860)
    session = window.explore.session
    session.select(session.tokens.at(window.editor.map.data.index("你".encode())))
    settle(window)
    return png(shot(window))


def languages(window: MainWindow) -> bytes:
    window.show_tab("languages").choose("Hindi")
    resize(window, 1400, 860)
    return png(shot(window))


def data(window: MainWindow) -> bytes:
    """A made-up log, whose rows are runs of the built-in sample's sentences."""
    chance, rows = random.Random(0), []
    for code in ["eng_Latn", "hin_Deva", "hin_Deva", "jpn_Jpan", "tam_Taml"] * 640:
        lines = (RESOURCES / "parallel" / f"{code}.txt").read_text(encoding="utf-8").splitlines()
        text = " ".join(chance.choices(lines, k=1 + int(chance.lognormvariate(0.8, 0.8))))
        rows.append(json.dumps({"language": name_of(code), "text": text}))
    log = Path(os.environ["XDG_DATA_HOME"], "support.jsonl")
    log.write_text("\n".join(rows))
    window.state.vocabularies.compare_with("xlm-roberta-base")
    window.state.open_data([log])
    resize(window, 1400, 860)
    return png(shot(window))


def train(window: MainWindow) -> bytes:
    tab = window.show_tab("train")
    resize(window, 1280, 720)
    picker = tab.controls.form.corpus
    picker.select("ni-hao")
    picker.chosen.emit()
    settle(window)

    def frames() -> Iterator[Frame]:
        for step in MERGES:
            tab.session.playback.seek(step)
            settle(window)
            for time, duration in MOMENTS:
                tab.animation.hold(tab.session.view, time)
                yield shot(window), duration

    return gif(frames(), theme.colors)


def main() -> None:
    tokenizer = sources.load("gpt2")
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(XDG_DATA_HOME=home, XDG_CONFIG_HOME=home, XDG_STATE_HOME=home)
        application = QApplication([])
        application.setCursorFlashTime(0)
        window = MainWindow()
        theme.set_mode("light")
        window.show()
        window.state.vocabularies.use(tokenizer, "gpt2")
        pictures = {"explore.png": explore, "languages.png": languages, "train.gif": train}
        pictures["data.png"] = data
        for name, make in pictures.items():
            write_atomically(FOLDER / name, made := make(window))
            print(f"{name}: {len(made) // 1000} KB")
        window.state.worker.shut_down()


if __name__ == "__main__":
    main()
