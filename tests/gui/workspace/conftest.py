import pytest

from explorer.gui.shell.app import start
from explorer.gui.shell.window import MainWindow


@pytest.fixture
def launch(qtbot, settle):
    """launch() starts a copy of the application, which restores the workspace."""
    windows = []

    def launch(file=None, vocabulary=None, text=None):
        windows.append(window := MainWindow())
        start(window, file, vocabulary, text)
        window.show()
        settle(window.state)
        return window

    yield launch
    for window in windows:
        window.autosave.release()
        window.close()
        window.deleteLater()
