"""The card about what new tokens do besides: other text whose ids change, and rare tokens."""

from PySide6.QtWidgets import QSizePolicy

from explorer.adaptation import sentences
from explorer.adaptation.other_text import OtherText
from explorer.adaptation.report import Report
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label
from explorer.gui.widgets.table import Column, Table, TableModel
from explorer.translation import _


class _Changed(TableModel):
    def __init__(self) -> None:
        super().__init__([Column(_("Text")), Column(_("Lines changed"), 120, right=True)])
        self.texts: list[OtherText] = []

    def cell(self, row: int, column: int) -> str:
        text = self.texts[row]
        return (text.name, f"{text.changed:,} / {text.lines:,}")[column]


class SideEffects(Card):
    def __init__(self) -> None:
        super().__init__(_("Side effects"))
        self._report: Report | None = None
        self.rare, self.others, self.example = (Label(wrap=True) for _each in range(3))
        self.basis = Label(role="caption", wrap=True)
        self.changed = _Changed()
        self.table = Table(self.changed, _("Lines changed"))
        self.example.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.example.setMargin(3)  # for the marks above and below a line
        for widget in (self.rare, rule(), self.others):
            self.body.addWidget(widget)
        self.body.addWidget(self.table, 100)
        self.body.addWidget(self.example)
        self.body.addWidget(self.basis)
        self.body.addStretch(1)
        self.table.selectionModel().currentChanged.connect(self._show_example)

    def show_report(self, report: Report) -> None:
        self._report = report
        self.rare.setText(sentences.rare(report.new_tokens))
        self.others.setText(sentences.other_text(report) if report.others else "")
        self.basis.setText(" ".join(sentences.other_basis(report)) if report.others else "")
        self.changed.set_row_count(0)
        self.changed.texts = report.counted_others
        self.changed.set_row_count(len(self.changed.texts))
        self.table.setVisible(bool(self.changed.texts))
        self.table.selectRow(0)
        self._show_example()

    def _show_example(self) -> None:
        report, row = self._report, self.table.currentIndex().row()
        text = self.changed.texts[row] if row >= 0 else None
        lines = sentences.example(report, text) if report and text and text.changed else ()
        self.example.setText("\n".join(lines))
        self.example.setVisible(bool(lines))
