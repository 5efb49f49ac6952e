"""The real window and the real threads. Any Qt warning fails a test."""

import gc
import os

import pytest
from PySide6.QtCore import QEvent, QtMsgType
from PySide6.QtGui import QFont, QFontMetrics

# The offscreen platform says so whenever a window asks for something that needs a desktop.
HARMLESS = ("This plugin does not support",)
if os.name == "nt":  # Qt says so there about a lock in a folder that cannot be made.
    HARMLESS += ("Got unexpected locking error 3",)


@pytest.fixture(autouse=True)
def _checked(qapp, qtlog, caplog):
    from explorer.gui.theme import theme, ui_font

    if os.name == "nt":  # or the offscreen platform takes the font that is first by name
        QFont.insertSubstitutions("Sans Serif", ["Noto Sans", "Segoe UI"])
    theme.install()
    # Qt judges every font by the first it measures. In the window that is never the emoji font.
    QFontMetrics(ui_font()).minRightBearing()
    yield
    theme.set_mode("system")
    theme.reduced_motion = False
    theme.set_han_forms("auto")
    qapp.clipboard().clear()
    qapp.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    warnings = [
        record.message
        for record in qtlog.records
        if record.type not in (QtMsgType.QtDebugMsg, QtMsgType.QtInfoMsg)
        and not record.message.startswith(HARMLESS)
    ]
    assert not warnings
    assert not [r.exc_text for r in caplog.get_records("call") if r.name == "explorer.gui.worker"]
    assert gc.isenabled(), "a Worker was not shut down, so its threads are still running"


@pytest.fixture
def state():
    """For testing one tab or widget without the window."""
    from explorer.gui.state import State

    state = State()
    yield state
    state.worker.shut_down()


@pytest.fixture
def window(qtbot):
    """The main window, shown, with no vocabulary and no text yet."""
    from explorer.gui.shell.window import MainWindow

    window = MainWindow()
    qtbot.addWidget(window)
    window.resize(1280, 720)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    yield window
    window.state.worker.shut_down()


@pytest.fixture
def settle(qtbot):
    """settle(state) waits until every job has ended and called back."""

    def settle(state):
        qtbot.wait(1)
        qtbot.waitUntil(lambda: state.worker.idle, timeout=60_000)

    return settle
