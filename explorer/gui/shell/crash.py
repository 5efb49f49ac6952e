"""An exception that nobody expected is logged and shown, and the application goes on."""

import logging
import platform
import sys
import time
from contextlib import suppress
from types import TracebackType

from PySide6 import __version__ as qt_version
from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QDialog, QHBoxLayout, QPlainTextEdit, QVBoxLayout, QWidget

from explorer import __version__
from explorer.gui.theme import mono_font
from explorer.gui.widgets.labels import Label, button
from explorer.storage.folders import state_folder
from explorer.translation import _

_LOG_LIMIT = 1_000_000  # bytes; a fuller log is kept as errors.old.log and a new one begun
_logger = logging.getLogger("explorer")


class CrashReporter(QObject):
    """Hears of the GUI thread's exceptions from Python, and of the worker's from its log."""

    _happened = Signal(object)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._seen: set[str] = set()
        self._dialog: CrashDialog | None = None
        self._happened.connect(self._report, Qt.ConnectionType.QueuedConnection)
        self._handler = logging.Handler(logging.ERROR)
        self._handler.emit = lambda record: self._happened.emit(self._handler.format(record))  # type: ignore[method-assign]
        _logger.addHandler(self._handler)
        self._previous_hook, sys.excepthook = sys.excepthook, _log_exception

    def remove(self) -> None:
        _logger.removeHandler(self._handler)
        sys.excepthook = self._previous_hook

    def _report(self, trace: str) -> None:
        if trace in self._seen:  # a fault in painting would come with every frame
            return
        self._seen.add(trace)
        system = f"Python {platform.python_version()}, PySide6 {qt_version}, {platform.platform()}"
        details = f"{time.strftime('%F %T')} Tokenizer Explorer {__version__}, {system}\n{trace}\n"
        self._dialog = self._dialog or CrashDialog(self._window)
        self._dialog.add(details, _append_to_log(details))
        self._dialog.show()


class CrashDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Something went wrong"))
        self.details = QPlainTextEdit(
            readOnly=True, lineWrapMode=QPlainTextEdit.LineWrapMode.NoWrap
        )
        self.details.setAccessibleName(_("Details"))
        self.details.setFont(mono_font(12))
        self._where = Label(role="caption", wrap=True)
        buttons = QHBoxLayout()
        buttons.addWidget(self._where, 1)
        buttons.addWidget(button(_("Copy details"), self.copy))
        buttons.addWidget(close := button(_("Carry on"), self.close, "primary"))
        close.setDefault(True)
        column = QVBoxLayout(self)
        column.addWidget(Label(_("That was a fault in Tokenizer Explorer"), "strong"))
        advice = _(
            "You can carry on, but the last thing you did may not have taken effect. Please "
            "include these details if you report it."
        )
        column.addWidget(Label(advice, wrap=True))
        column.addWidget(self.details, 1)
        column.addLayout(buttons)
        self.resize(720, 420)

    def add(self, details: str, where: str) -> None:
        self.details.appendPlainText(details)
        self._where.setText(where)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self.details.toPlainText())


def _log_exception(
    kind: type[BaseException], error: BaseException, trace: TracebackType | None
) -> None:
    _logger.error("Unexpected error", exc_info=(kind, error, trace))


def _append_to_log(details: str) -> str:
    """Returns a sentence on where it went."""
    path = state_folder() / "errors.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and path.stat().st_size > _LOG_LIMIT:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
            file.write(f"{details}\n")
        return _("Logged in {path}").format(path=path)
    return _("It could not be logged in {path}").format(path=path)
