"""Opens the window and runs until it is closed."""

import signal
import sys
from pathlib import Path

from PySide6.QtWidgets import QApplication

from explorer.gui.window import MainWindow
from explorer.storage.samples import EXAMPLE
from explorer.storage.sources import STARTER


def run(file: Path | None = None, vocabulary: str | None = None, text: str | None = None) -> int:
    application = QApplication.instance() or QApplication(sys.argv[:1])
    application.setApplicationName("Tokenizer Explorer")
    window = MainWindow()
    start(window, file, vocabulary, text)
    window.show()
    interrupted = signal.signal(signal.SIGINT, lambda *_: window.close())
    try:
        return application.exec()
    finally:
        window.state.worker.shut_down()
        signal.signal(signal.SIGINT, interrupted)


def start(window: MainWindow, file: Path | None, vocabulary: str | None, text: str | None) -> None:
    window.state.load_vocabulary(vocabulary or STARTER)
    if file is None:
        window.state.open_text(EXAMPLE.text if text is None else text)
    else:
        window.open_text_file(file)
