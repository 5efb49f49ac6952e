"""The installed command on a real X server, where faults show that the offscreen platform hides."""

import os
import shutil
import subprocess
import sys

import pytest

# Runs the command as it is, with a timer that copies and quits once the count is there.
SCRIPT = """
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit
from explorer.cli.main import main

def look():
    for window in application.topLevelWidgets():
        count = window.findChild(QLabel, "tokenCount")
        if count and count.text().isdigit():
            editor = window.findChild(QPlainTextEdit, "editor")
            editor.selectAll()
            editor.copy()
            print(application.platformName(), count.text())
            timer.stop()
            window.close()

application = QApplication([])
timer = QTimer(interval=50, timeout=look)
timer.start()
raise SystemExit(main())
"""


def test_the_window_opens_and_closes_under_x11(real):
    if not shutil.which("xvfb-run"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("xvfb-run is not installed")
    arguments = ["--vocab", str(real("gpt2/tokenizer.json")), "--text", "ChatGPT"]
    result = subprocess.run(
        ["xvfb-run", "--auto-servernum", sys.executable, "-c", SCRIPT, *arguments],
        env={**os.environ, "QT_QPA_PLATFORM": "xcb"},
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (result.returncode, result.stdout) == (0, "xcb 3\n"), result.stderr
    assert "Traceback" not in result.stderr


FROM_FINDER = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QPlainTextEdit
from explorer.gui.shell.app import Application, run

def look():
    for window in application.topLevelWidgets():
        editor = window.findChild(QPlainTextEdit, "editor")
        if editor and editor.toPlainText().startswith("Opened"):
            print(editor.toPlainText())
            timer.stop()
            window.close()

application = Application([])
for file in (sys.argv.pop(), sys.argv[1]):
    application.postEvent(application, QFileOpenEvent(file))
timer = QTimer(interval=50, timeout=look)
timer.start()
raise SystemExit(run())
"""


def test_a_file_from_finder_opens_but_not_the_command_lines_again(tmp_path):
    files = [tmp_path / "argument.txt", tmp_path / "資料.txt"]
    files[0].write_text("Opened twice")
    files[1].write_text("Opened from Finder")
    command = [sys.executable, "-c", FROM_FINDER, *files]
    result = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert (result.returncode, result.stdout) == (0, "Opened from Finder\n"), result.stderr
