"""Rows and columns of widgets with no margin around them."""

from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

Part = QWidget | QLayout | None  # None takes the room that is left


def row_in(parent: QWidget | None, *parts: Part, grows: QWidget | None = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parent, parts, grows)


def column_in(parent: QWidget | None, *parts: Part, grows: QWidget | None = None) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parent, parts, grows)


def _box(
    direction: QBoxLayout.Direction,
    parent: QWidget | None,
    parts: tuple[Part, ...],
    grows: QWidget | None,
) -> QBoxLayout:
    box = QBoxLayout(direction, parent)
    box.setContentsMargins(0, 0, 0, 0)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part)
        else:
            box.addWidget(part, 1 if part is grows else 0)
    return box
