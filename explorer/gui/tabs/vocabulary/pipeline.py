"""The steps that this vocabulary takes from text to ids."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from explorer.analysis.vocabulary.summary import id_range, pipeline, size_sum
from explorer.display.text import shortened
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.card import rule
from explorer.gui.widgets.labels import Label
from explorer.translation import _


class Pipeline(QScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(_("Pipeline"))
        self._session = session
        session.indexed.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 8, 4, 0)
        if index := self._session.index:
            steps = [(f"{n}  {name}", lines) for n, (name, lines) in enumerate(pipeline(index), 1)]
            steps.append((_("Size"), [size_sum(index), id_range(index)]))
            if index.tokenizer.notes:
                steps.append((_("Notes"), list(index.tokenizer.notes)))
            for title, lines in steps:
                if column.count():
                    column.addWidget(rule())
                column.addWidget(Label(title, "strong"))
                for line in lines or [_("nothing")]:
                    column.addWidget(_line(line, "" if lines else "muted"))
        column.addStretch()
        self.setWidget(page)


def _line(text: str, role: str) -> Label:
    label = Label(shortened(text, 2_000).replace("\r", r"\r").replace("\n", r"\n"), role, wrap=True)
    label.setIndent(16)
    label.setMinimumWidth(1)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label
