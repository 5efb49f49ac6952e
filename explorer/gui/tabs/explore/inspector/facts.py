"""A token's id, spelling and bytes, each beside its name."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFormLayout, QWidget

from explorer.display.glossary import TERMS, meaning
from explorer.display.text import shortened
from explorer.gui.theme import mono_font, ui_font
from explorer.gui.widgets.labels import Label, tooltip
from explorer.translation import _

_IN_WORDS = ("Role", "Training", "From")
_TERM_OF = {"Id": "Token", "Bytes": "Byte"}


class FactList(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, Label] = {}  # by their names in English
        self._form = QFormLayout(self, horizontalSpacing=18, verticalSpacing=3)
        self._form.setContentsMargins(0, 0, 0, 0)

    def show_facts(self, facts: dict[str, str]) -> None:
        if list(facts) != list(self.values):
            while self._form.rowCount():
                self._form.removeRow(0)
            self.values = {name: self._add(name) for name in facts}
        for name, fact in facts.items():
            label = self.values[name]
            label.setText(fact if " " in fact else shortened(fact, 22))  # it wraps only at spaces
            label.setToolTip(tooltip(fact) if label.text() != fact else "")

    def _add(self, name: str) -> Label:
        title, value = Label(_(name), "muted"), Label(wrap=True)
        if (term := _TERM_OF.get(name, name)) in TERMS:
            title.setToolTip(tooltip(meaning(term)))
        value.setFont(ui_font() if name in _IN_WORDS else mono_font())
        align = Qt.AlignmentFlag
        value.setAlignment(align.AlignVCenter | align.AlignLeft | align.AlignAbsolute)
        value.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        value.setMinimumWidth(1)
        self._form.addRow(title, value)
        return value
