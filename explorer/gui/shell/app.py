"""Opens the window and runs until it is closed."""

import signal
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from explorer.engine.tokenizer import Tokenizer
from explorer.gui.shell.crash import CrashReporter
from explorer.gui.shell.language import install_language, wanted_language
from explorer.gui.shell.preload import preload_tabs
from explorer.gui.shell.window import MainWindow
from explorer.vocabularies.sources import STARTER

_ENDING_SIGNALS = (signal.SIGINT, signal.SIGTERM)


class Application(QApplication):
    """On macOS, a file that is opened in Finder or dropped on the Dock comes as an event."""

    file_asked = Signal(object)  # its Path

    def event(self, event: QEvent) -> bool:
        # macOS sends the command line's files too, and those are open already.
        if isinstance(event, QFileOpenEvent) and event.file() not in ("", *sys.argv):
            self.file_asked.emit(Path(event.file()))
            return True
        return super().event(event)


def run(
    file: Path | None = None, vocabulary: str | Tokenizer | None = None, text: str | None = None
) -> int:
    application = QApplication.instance() or Application(sys.argv[:1])
    application.setApplicationName("Tokenizer Explorer")
    QApplication.setDesktopFileName("app.tokenizer_explorer.explorer")
    QApplication.setWindowIcon(
        QIcon(str(files("explorer.resources") / "icons/tokenizer-explorer.svg"))
    )
    install_language(wanted_language())
    window = MainWindow()
    crashes = CrashReporter(window)
    if isinstance(application, Application):
        application.file_asked.connect(window.opener.open)
    start(window, file, vocabulary, text)
    try:
        return _show(window)
    finally:
        crashes.remove()


def start(
    window: MainWindow, file: Path | None, vocabulary: str | Tokenizer | None, text: str | None
) -> None:
    """Restores the workspace. Whatever is given goes before what is stored."""
    is_first = not window.autosave.workspace.folder.exists()
    window.invitation.setVisible(is_first and file is None and text is None)
    if isinstance(vocabulary, Tokenizer):
        window.autosave.start(STARTER)
        window.state.vocabularies.use(vocabulary)
    else:
        window.autosave.start(vocabulary)
    preload_tabs(window.state.worker, window)
    if file is not None:
        window.state.open_text_file(file)
    elif text is not None:
        window.state.open_text(text)


def _show(window: MainWindow) -> int:
    window.show()

    def close(*_signal: object) -> None:
        QTimer.singleShot(0, window.close)  # a handler can run in the middle of a paint event

    handlers = {each: signal.signal(each, close) for each in _ENDING_SIGNALS}
    try:
        return QApplication.exec()
    finally:
        window.autosave.finish()
        window.autosave.release()
        window.state.worker.shut_down()
        for each, handler in handlers.items():
            signal.signal(each, handler)
