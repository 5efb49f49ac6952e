"""The window's keys are free on Linux, Windows and macOS."""

import re
from collections import Counter
from pathlib import Path

from babel.messages.pofile import read_po
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QShortcut

from explorer.gui.shell.help import shortcuts
from tests.gui.places import every_place

# In Qt's terms, where Ctrl is a Mac's ⌘.
TAKEN = {
    *("Ctrl+H", "Ctrl+M", "Ctrl+W", "Ctrl+,", "Ctrl+Space", "Ctrl+Tab", "F11"),  # macOS
    *("Ctrl+Shift+3", "Ctrl+Shift+4", "Ctrl+Shift+5", "Ctrl+Shift+Q"),  # macOS
    *("Ctrl+D", "Ctrl+E", "Ctrl+K", "Ctrl+U"),  # editing text under X11
    *("Ctrl+.", "Ctrl+Shift+B", "Ctrl+Shift+E", "Ctrl+Shift+F", "Ctrl+Shift+U"),  # input methods
}


def test_no_key_is_taken_by_a_system_or_used_twice(window):
    for _place in every_place(window):
        pass
    keys = [key for each in window.findChildren(QShortcut) for key in each.keys()]  # noqa: SIM118
    standard = {QKeySequence(each).toString() for each in QKeySequence.StandardKey}
    ours = [key for each in window.findChildren(QAction) for key in each.shortcuts()]
    assert len(ours) > 30
    assert not {key.toString() for key in keys + ours} & TAKEN
    with_alt = {
        key.toString()
        for key in keys + ours
        if key[0].keyboardModifiers() & Qt.KeyboardModifier.AltModifier
    }
    assert with_alt <= standard - {"Alt+Left", "Alt+Right"}
    assert max(Counter(key.toString() for key in ours).values()) == 1


def test_help_can_write_every_key(window):
    assert all(key.strip(", ") for keys in shortcuts(window).values() for _what, key in keys)


def test_no_message_of_the_window_spells_out_a_modifier():
    catalogue = Path(__file__).parents[2] / "resources/locale/ja/LC_MESSAGES/explorer.po"
    with catalogue.open("rb") as file:
        messages = [str(message.id) for message in read_po(file)]
    assert len(messages) > 1000
    assert not [each for each in messages if re.search(r"\b(Ctrl|Alt)\b(?!-[CDZ])", each)]
