"""Seeded random use of the whole window. TEST_ROUNDS=20 runs twenty times as many seeds.

An exception or a Qt warning fails it (see conftest.py). The captured output lists the actions.
"""

import os
import random
import socket

import pytest
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QDesktopServices, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QTabBar,
)

from explorer.gui.tabs.languages import flores
from explorer.gui.tabs.tab_set import TABS
from tests.references import ours, reference

ROUNDS = int(os.environ.get("TEST_ROUNDS", "1"))
ACTIONS_PER_TAB = 25
VOCABULARIES = ("gpt2/tokenizer.json", "bert-base-uncased/vocab.txt")
TEXTS = [
    "Hello world",
    " ",
    "\n",
    "a\r\nb",
    "नमस्ते दुनिया",
    "私は学生です",
    " مرحبا بالعالم",
    "👩‍👩‍👧",
    "",
]
TEXTS += ["<|endoftext|>", "\ufeffx\u200b\u2029", "e\u0301", "[15496, 995]", "<b>&", "word " * 900]
KEYS = ["Left", "Right", "Up", "Down", "Home", "End", "PgDown", "Backspace", "Del", "Return", "Tab"]
KEYS += ["Space", "A", "Esc", "Shift+Left", "Shift+Up", "Ctrl+Backspace", "Ctrl+End", "Ctrl+G"]
KEYS += ["Ctrl+A", "Ctrl+C", "Ctrl+X", "Ctrl+V", "Ctrl+Z", "Ctrl+Shift+Z", "Ctrl+Shift+I"]
FILES = {
    "notes.txt": "low lower newest\nनमस्ते 你好\n" * 20,
    "rows.jsonl": '{"text": "Hello", "lang": "en"}\n{"text": "नमस्ते", "lang": "hi"}\n',
    "table.csv": "eng_Latn,hin_Deva\nHello there,नमस्ते\n",
    "tokenizer.json": "{",
}


@pytest.fixture
def confined(tmp_path, monkeypatch, server):
    """confined(rng): dialogs keep to one folder, and neither desktop nor network is reached."""
    folder = tmp_path / "files"
    folder.mkdir()
    monkeypatch.chdir(folder)
    for name, text in FILES.items():
        (folder / name).write_text(text, "utf-8")
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: True)
    monkeypatch.setattr(flores, "URL", f"{server.url}/flores.tar.gz")
    strays, resolve = [], socket.getaddrinfo

    def only_the_server(host, port, *rest, **named):
        if f"http://{host}:{port}" != server.url:
            strays.append(host)
            raise OSError("not the test's server")
        return resolve(host, port, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", only_the_server)

    def confine(rng):
        def some_file():
            return str(folder / rng.choice([*FILES, "missing"]))

        def answer(dialog):
            name = some_file()
            if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
                name = str(folder / f"saved.{dialog.defaultSuffix() or 'json'}")
            elif dialog.fileMode() == QFileDialog.FileMode.Directory:
                name = str(folder)
            dialog.selectedFiles = lambda: [name]
            dialog.fileSelected.emit(name)
            dialog.filesSelected.emit([name])
            return 1

        for method, stand_in in {
            "open": answer,
            "exec": answer,
            "getOpenFileName": lambda *_: (some_file(), ""),
            "getOpenFileNames": lambda *_: ([some_file()], ""),
            "getExistingDirectory": lambda *_: str(folder),
        }.items():
            monkeypatch.setattr(QFileDialog, method, stand_in)

    yield confine
    assert not strays


class User:
    def __init__(self, window, rng):
        self.window, self.rng = window, rng
        self.deeds = [self.press_button, self.press_keys, self.write, self.click] * 3
        self.deeds += [self.use_menu, self.turn, self.turn, self.compose, self.change_vocabulary]
        self._watch = QTimer(window, interval=20)
        self._watch.timeout.connect(self.leave_dialog)

    def act(self):
        self._watch.start()  # ticks only if the deed runs an event loop of its own
        self.rng.choice(self.deeds)()
        self._watch.stop()
        QTest.qWait(self.rng.choice([0, 0, 1, 50]))
        if self.rng.random() < 0.3:
            self.leave_dialog()

    def press_button(self):
        if button := self._some(QAbstractButton):
            menu = getattr(button, "menu", lambda: None)()
            self._choose(menu) if menu else button.click()

    def use_menu(self):
        self._choose(self.rng.choice(self.window.menuBar().actions()).menu())

    def press_keys(self):
        if widget := self._some(QAbstractScrollArea, QLineEdit):
            widget.setFocus()
            for key in self.rng.choices(KEYS, k=3):
                print(" ", key)
                chord = QKeySequence(key)[0]
                QTest.keyClick(widget, chord.key(), chord.keyboardModifiers())

    def write(self):
        box, text = self._some(QPlainTextEdit, QLineEdit), self.rng.choice(TEXTS)
        if box and not box.isReadOnly():
            print(" ", ascii(text[:30]))
            QApplication.clipboard().setText(text)
            box.selectAll() if self.rng.random() < 0.3 else None
            box.paste()

    def compose(self):
        if box := self._some(QPlainTextEdit):
            event = QInputMethodEvent(self.rng.choice(["", "にほ"]), [])
            event.setCommitString(self.rng.choice(["", "日本"]))
            QApplication.sendEvent(box, event)

    def click(self):
        if area := self._some(QAbstractScrollArea):
            view = area.viewport()
            point = QPoint(self.rng.randint(1, view.width() + 1), self.rng.randint(1, 80))
            QTest.mouseMove(view, point)
            QTest.mouseClick(view, Qt.MouseButton.LeftButton, pos=point)

    def turn(self):
        widget = self._some(QTabBar, QComboBox, QAbstractSlider)
        if isinstance(widget, QAbstractSlider):
            widget.setSliderPosition(self.rng.randint(widget.minimum(), widget.maximum()))
        elif widget and widget.count() and widget is not self.window.tabs.bar:
            widget.setCurrentIndex(self.rng.randrange(widget.count()))
            if isinstance(widget, QComboBox):
                widget.activated.emit(widget.currentIndex())

    def change_vocabulary(self):
        self.window.state.vocabularies.use(ours(self.rng.choice(VOCABULARIES)))

    def _some(self, *kinds):
        top = QApplication.activeModalWidget() or self.window
        found = [each for kind in kinds for each in top.findChildren(kind)]
        found = [each for each in found if each.isVisible() and each.isEnabled()]
        widget = self.rng.choice(found) if found else None
        print(
            type(widget).__name__, widget and (widget.accessibleName() or widget.property("text"))
        )
        return widget

    def _choose(self, menu):
        """Any entry but those that close the window."""
        menu.aboutToShow.emit()
        offered = [a for a in menu.actions() if a.isEnabled() and a.isVisible() and a.text()]
        offered = [a for a in offered if a.shortcut() != QKeySequence("Ctrl+Q")]
        if offered and menu is not self.window.languages:
            action = self.rng.choice(offered)
            print(" ", action.text())
            self._choose(action.menu()) if action.menu() else action.trigger()

    def leave_dialog(self):
        for each in QApplication.topLevelWidgets():
            if each.isVisible() and isinstance(each, QDialog | QMenu):
                each.close()


def check_text(qtbot, window):
    offers, encoder, editor = (
        window.explore.session.offers,
        window.explore.text.encoder,
        window.editor,
    )
    editor.finish_filling()
    assert encoder.data == editor.map.data
    assert editor.document().characterCount() - 1 == editor.map.length
    for name in VOCABULARIES:
        if window.state.tokenizer is ours(name) and encoder.parse_special:
            qtbot.waitUntil(lambda: offers["text"].exact, timeout=60_000)
            document = offers["text"].tokens.document
            if document.tokenizer is ours(name) and document.parse_special:
                ids = document.encoding.ids[document.body.start : document.body.stop]
                assert ids == reference(name).encode(editor.toPlainText())


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_random_actions_raise_nothing_and_keep_the_ids_right(seed, confined, request, qtbot):
    rng = random.Random(seed)
    confined(rng)
    window = request.getfixturevalue("window")
    user = User(window, rng)
    user.change_vocabulary()
    window.editor.setPlainText("".join(TEXTS[:-1]))
    for key in ("explore", *TABS, "explore"):
        window.show_tab(key)
        for _ in range(ACTIONS_PER_TAB):
            user.act()
            check_text(qtbot, window)
    user.leave_dialog()
