import shutil
import time
from functools import cache

import pytest
from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from explorer.storage.folders import downloads_folder
from explorer.tours import tour as tours

MINE = "My own text,\r\nkept exactly\u00a0"
_train = cache(tours.Toy.train)


class Hall:
    """The started window, driven by keys that go wherever the focus is."""

    def __init__(self, window, qtbot):
        self.window, self.presentation, self._qtbot = window, window.presentation, qtbot
        self.editor = window.explore.editor

    @property
    def player(self):
        return self.presentation.player

    @property
    def slide(self):
        return self.window.explore.slides.view

    @property
    def said(self):
        """The caption, and the slide as a screen reader has it."""
        tab = self.window.tabs.current
        if tab is self.window.explore:
            shown = self.slide.specimen if self.slide.specimen.isVisible() else self.slide.facts
            return f"{self.player.caption} {shown.accessibleDescription()}"
        if self.player.step.view == "train":
            tokenizer = tab.session.run.tokenizer(tab.session.step)
            ids = tokenizer.encode(self.presentation.slide.box.text()).ids
            tokens = " ".join(f"[{tokenizer.vocabulary.spelling(id)}]" for id in ids)
            return f"{self.player.caption} {tokens}"
        return self.player.caption

    def start(self, number):
        self.presentation.open_tour(tours.built_in()[number - 1])
        self.settle()

    def press(self, *keys, modifier=Qt.KeyboardModifier.NoModifier):
        for key in keys:
            QTest.keyClick(self.window.windowHandle(), key, modifier)
        self.settle()

    def _at_rest(self):
        return not self.player or (self.player.settled and self.window.explore.session.settled)

    def settle(self):
        """Sleeps between events, since a window that is polled keeps its jobs waiting."""
        calm, deadline, alarm = 0, time.monotonic() + 60, QTimer(interval=100)
        alarm.start()
        while calm < 2:  # one job's end may start a timer, and that the next job
            self._qtbot.wait(1)
            calm += 1
            while not (self.window.state.worker.idle and self._at_rest()):
                assert time.monotonic() < deadline
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
                calm = 0


@pytest.fixture(autouse=True)
def _toys_are_trained_once(monkeypatch):
    monkeypatch.setattr(tours.Toy, "train", _train)


@pytest.fixture
def hall(server, window, qtbot, settle):
    window.autosave.start(None)
    window.explore.editor.setPlainText("")
    window.explore.editor.insertPlainText(MINE)
    settle(window.state)
    yield Hall(window, qtbot)
    window.close()


@pytest.fixture
def gpt2(real):
    folder = downloads_folder() / "openai-community--gpt2"
    folder.mkdir(parents=True)
    shutil.copy(real("gpt2/tokenizer.json"), folder)
