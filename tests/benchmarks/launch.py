"""From starting the process to the first bands: python -m tests.benchmarks.launch

The peer is a process that shows a bare PySide6 window with a text box. It needs a display.
"""

import compileall
import os
import statistics
import subprocess
import sys
import tempfile
import time

import explorer

BARE = """
import os
from PySide6.QtWidgets import QApplication, QPlainTextEdit

class Box(QPlainTextEdit):
    def paintEvent(self, event):
        super().paintEvent(event)
        print(flush=True)
        os._exit(0)

application = QApplication([])
box = Box("Hello")
box.resize(1280, 720)
box.show()
application.exec()
"""
OURS = """
import os
from explorer.cli.main import main, window
window.prepare()  # as main does, before the import that the hook needs early
from explorer.gui.tabs.explore.editor.editor import Editor

def paint(editor, event, paint=Editor.paintEvent):
    paint(editor, event)
    if list(editor.token_boxes(0)):
        print(flush=True)
        os._exit(0)

Editor.paintEvent = paint
main([])
"""


def seconds(program):
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        environment = os.environ | {"XDG_STATE_HOME": folder, "XDG_DATA_HOME": folder}
        command = [sys.executable, "-c", program]
        with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as process:
            assert process.stdout.readline()
            return time.perf_counter() - start


def main():
    compileall.compile_dir(explorer.__path__[0], quiet=1)  # as pip does when it installs
    runs = [(seconds(OURS), seconds(BARE)) for _ in range(15)]
    ours, bare = map(statistics.median, zip(*runs, strict=True))
    print(f"launch: {ours:.2f} s, {ours / bare:.1f}× the bare window's {bare:.2f} s")


if __name__ == "__main__":
    main()
