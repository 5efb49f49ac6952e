"""The settings and layout that come back after a restart. Each part registers its own."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QLayout,
    QLineEdit,
    QPlainTextEdit,
    QSpinBox,
    QSplitter,
    QWidget,
)

from explorer.errors import ExplorerError
from explorer.gui.widgets.keyed import KeyedActions, KeyedTabBar, choose

T = TypeVar("T")
PRIVATE = "text/"  # keys that begin so hold what the user typed, which they may choose not to store


@dataclass(frozen=True)
class _Setting:
    get: Callable[[], Any]
    set: Callable[[Any], object]


class StoredSettings:
    """A released key keeps its meaning. Values are plain JSON, and never a label."""

    def __init__(self) -> None:
        self._stored: dict[str, Any] = {}
        self._settings: dict[str, _Setting] = {}
        self._ignoring = False

    def load(self, stored: dict[str, Any]) -> None:
        self._stored = stored
        for key in list(self._settings):
            self._restore(key)

    @contextmanager
    def ignoring(self) -> Iterator[None]:
        """What is built inside starts from its defaults, and is not stored."""
        self._ignoring = True
        try:
            yield
        finally:
            self._ignoring = False

    def snapshot(self) -> dict[str, Any]:
        """What is stored for a tab that has not been built in this run stays as it is."""
        return self._stored | {key: setting.get() for key, setting in self._settings.items()}

    def keep(self, key: str, get: Callable[[], T], set: Callable[[T], object]) -> None:
        if not self._ignoring:
            self._settings[key] = _Setting(get, set)
            self._restore(key)

    def keep_widgets(self, part: str, **widgets: QObject) -> None:
        """Keep the values of ordinary controls, under "part/name"."""
        for name, widget in widgets.items():
            private = isinstance(widget, QLineEdit | QPlainTextEdit)
            self.keep(f"{PRIVATE * private}{part}/{name}", *_accessors(widget))

    def keep_splitters(self, part: str, parent: QWidget) -> None:
        splitters = parent.findChildren(QSplitter)
        self.keep_widgets(part, **{f"splitter{n}": each for n, each in enumerate(splitters)})

    def _restore(self, key: str) -> None:
        setting, value = self._settings[key], self._stored.get(key)
        if value is not None and type(value) is type(setting.get()):
            with suppress(TypeError, ValueError, LookupError, OverflowError, ExplorerError):
                setting.set(value)  # a value that makes no sense leaves the default


def _accessors(widget: QObject) -> tuple[Callable[[], Any], Callable[[Any], object]]:
    match widget:
        case QAbstractButton() | QAction():
            return widget.isChecked, widget.setChecked
        case QSpinBox():
            return widget.value, widget.setValue
        case QComboBox():
            return widget.currentData, partial(choose, widget)
        case QLineEdit():
            return widget.text, widget.setText
        case QPlainTextEdit():
            return widget.toPlainText, widget.setPlainText
        case QSplitter():
            return (
                lambda: bytes(widget.saveState().data()).hex(),
                partial(_restore_splitter, widget),
            )
        case KeyedTabBar() | KeyedActions():
            return lambda: widget.key, widget.turn_to
    raise TypeError(f"{type(widget).__name__} has no value to keep")


def _restore_splitter(splitter: QSplitter, state: str) -> None:
    for layout in splitter.findChildren(QLayout):
        layout.invalidate()  # Qt keeps to least sizes, which may date from before the style sheet
    splitter.restoreState(bytes.fromhex(state))
