"""Menu commands."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence

from explorer.gui.widgets.labels import tooltip
from explorer.translation import _

Keys = QKeySequence.StandardKey


def action(parent: QObject, text: str, run: Callable[[], object], *keys: str | Keys) -> QAction:
    made = QAction(text, parent)
    made.setShortcuts([QKeySequence(each) for each in keys])
    made.triggered.connect(lambda: run())
    return made


def key_text(keys: str | Qt.Key) -> str:
    """As this system writes them: Ctrl+F is ⌘F on a Mac."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def switch(parent: QObject, text: str, checked: bool = False, tip: str = "") -> QAction:
    """A command that is on or off."""
    made = QAction(text, parent, checkable=True, checked=checked)
    made.setToolTip(tooltip(tip))
    return made


def editing_actions(
    parent: QObject, target: Callable[[str], object], with_keys: bool = True
) -> list[QAction]:
    """Undo, cut, paste and so on, for the widget that `target` gives for that method."""

    def call(method: str) -> None:
        getattr(target(method), method, lambda: None)()

    return [
        action(parent, text, partial(call, method), *([keys] if with_keys else []))
        for text, method, keys in (
            (_("&Undo"), "undo", Keys.Undo),
            (_("&Redo"), "redo", Keys.Redo),
            (_("Cu&t"), "cut", Keys.Cut),
            (_("&Copy"), "copy", Keys.Copy),
            (_("&Paste"), "paste", Keys.Paste),
            (_("Select &all"), "selectAll", Keys.SelectAll),
        )
    ]
