"""The question that an unknown rank file raises: which split pattern belongs to it?"""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QHBoxLayout,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from explorer.engine.patterns import NAMED
from explorer.gui.theme import mono_font
from explorer.gui.widgets.card import GAP
from explorer.gui.widgets.labels import Label, button


class PatternDialog(QDialog):
    """Connect to `chosen`, then call open(). Nothing is preselected: a default would be a guess."""

    chosen = Signal(object, object)  # the source, and a pattern's name or a regular expression

    def __init__(self, parent: QWidget, source: str | Path) -> None:
        super().__init__(parent)
        self.setWindowTitle("Which split pattern?")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._source = source
        self.names = QComboBox(placeholderText="Choose a well-known pattern")
        self.names.setAccessibleName("Well-known patterns")
        self.names.addItems(list(NAMED))
        self.expression = QPlainTextEdit(placeholderText="Or paste the model's regular expression")
        self.expression.setAccessibleName("Regular expression")
        self.expression.setFont(mono_font(12))
        self.expression.setTabChangesFocus(True)
        self.use = button("Use this pattern", self._finish, "primary")
        self.use.setDefault(True)
        self.use.setEnabled(False)
        row = QHBoxLayout()
        row.addStretch()
        row.addWidget(button("Cancel", self.reject))
        row.addWidget(self.use)
        why = (
            "A rank file does not say how text is split before merging, and the ids depend on it. "
            "The model's code has the pattern, usually as pat_str."
        )
        column = QVBoxLayout(self)
        column.setSpacing(GAP)
        column.addWidget(Label(f"{Path(source).name} needs a split pattern", "strong", wrap=True))
        column.addWidget(Label(why, "muted", wrap=True))
        column.addWidget(self.names)
        column.addWidget(self.expression, 1)
        column.addLayout(row)
        self.resize(560, 300)
        self.names.currentTextChanged.connect(self._show_named)
        self.expression.textChanged.connect(self._edited)

    @property
    def _typed(self) -> str:
        return self.expression.toPlainText().strip("\n")

    def _show_named(self, name: str) -> None:
        if name:
            self.expression.setPlainText(NAMED[name])

    def _edited(self) -> None:
        if self._typed != NAMED.get(self.names.currentText()):
            self.names.setCurrentIndex(-1)
        self.use.setEnabled(bool(self._typed))

    def _finish(self) -> None:
        self.accept()
        self.chosen.emit(self._source, self.names.currentText() or self._typed)
