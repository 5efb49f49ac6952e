"""The question that an unknown rank file raises: which split pattern belongs to it?"""

from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from explorer.engine.stages.patterns import NAMED
from explorer.errors import ExplorerError
from explorer.formats.byte_level import chosen_pattern
from explorer.gui.theme import mono_font
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import GAP, Card
from explorer.gui.widgets.labels import Label, button
from explorer.translation import _


class PatternDialog(QDialog):
    """Connect to `chosen`, then call open(). Nothing is preselected: a default would be a guess."""

    chosen = Signal(object, object)  # the source, and a pattern's name or a regular expression

    def __init__(self, parent: QWidget, source: str | Path) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Which split pattern?"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._source = source
        self.names = QComboBox(placeholderText=_("Choose a well-known pattern"))
        self.names.setAccessibleName(_("Well-known patterns"))
        self.names.addItems(list(NAMED))
        self.expression = QPlainTextEdit(
            placeholderText=_("Or paste the model's regular expression")
        )
        self.expression.setAccessibleName(_("Regular expression"))
        self.expression.setFont(mono_font(12))
        self.expression.setTabChangesFocus(True)
        self.use = button(_("Use this pattern"), self._finish, "primary")
        self.use.setDefault(True)
        self.use.setEnabled(False)
        self.problem = Label(role="warning", wrap=True)
        self._lay_out()
        self.names.currentTextChanged.connect(self._show_named)
        self.expression.textChanged.connect(self._edited)

    def _lay_out(self) -> None:
        self.expression.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.problem.hide()
        card = Card()
        card.title.hide()
        card.body.setContentsMargins(6, 4, 6, 4)
        card.body.addWidget(self.expression)
        row = row_in(None, None, button(_("Cancel"), self.reject), self.use)
        why = _(
            "A rank file does not say how text is split before merging, and the ids depend on it. "
            "The model's code has the pattern, usually as pat_str. "
            "OpenAI's and Meta's files need none: if this is one of them, it is damaged."
        )
        column = QVBoxLayout(self)
        column.setSpacing(GAP)
        title = _("{name} needs a split pattern").format(name=Path(self._source).name)
        column.addWidget(Label(title, "strong", wrap=True))
        column.addWidget(Label(why, "muted", wrap=True))
        column.addWidget(self.names)
        column.addWidget(card, 1)
        column.addWidget(self.problem)
        column.addLayout(row)
        self.resize(560, 340)

    @property
    def _typed(self) -> str:
        return self.expression.toPlainText().strip("\n")

    def _show_named(self, name: str) -> None:
        if name:
            self.expression.setPlainText(NAMED[name])

    def _edited(self) -> None:
        if self._typed != NAMED.get(self.names.currentText()):
            self.names.setCurrentIndex(-1)
        self.problem.hide()
        self.use.setEnabled(bool(self._typed))

    def _finish(self) -> None:
        try:
            chosen_pattern(self._typed)
        except ExplorerError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        self.accept()
        self.chosen.emit(self._source, self.names.currentText() or self._typed)
