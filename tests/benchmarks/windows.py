"""What the benchmarks of the window share."""

import os
import tempfile
from contextlib import contextmanager

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QApplication

from explorer.gui.shell.app import start
from explorer.gui.shell.window import MainWindow
from explorer.vocabularies.sources import load
from tests.real_files import real_path


def wait(milliseconds):
    loop = QEventLoop()
    QTimer.singleShot(milliseconds, loop.quit)
    loop.exec()


def settle(window):
    wait(20)
    while window.editor.map.waiting or not window.explore.session.settled:
        wait(20)


@contextmanager
def opened_window():
    """The window as it starts, with GPT-2 and empty user folders."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_DATA_HOME"] = folder
        _application = QApplication([])
        window = MainWindow()
        start(window, None, load(real_path("gpt2/tokenizer.json")), "Hello")
        window.show()
        settle(window)
        yield window
        window.close()
        window.state.worker.shut_down()
