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
