"""A list of findings: each a verdict, a sentence, and examples that open in Explore."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QHBoxLayout, QMenu, QScrollArea, QVBoxLayout, QWidget

from explorer.display.text import quoted, shortened, visible
from explorer.display.tiles import TiledText
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.state import State
from explorer.gui.theme import theme
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.card import rule
from explorer.gui.widgets.labels import Label, literal, tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.widgets.tiled_text.layout import MARGIN, TileLayout
from explorer.gui.widgets.tiled_text.painting import paint_lines
from explorer.gui.widgets.tiled_text.style import ID, TileStyle
from explorer.gui.widgets.tiles import paint_outline, paint_text
from explorer.translation import _

_STYLE = TileStyle(14, under=(ID,))
_VERDICT_WIDTH, _PADDING = 170, 6


@dataclass(frozen=True)
class Example:
    """A short text, drawn as each of the tokenizers cuts it. Several open in Compare."""

    text: str
    tokenizers: Sequence[Tokenizer]
    parse_special: bool = True
    add_special: bool = False


@dataclass(frozen=True)
class CommandMenu:
    title: str
    commands: Mapping[str, Callable[[], object]]  # by their titles

    def fill(self, menu: QMenu) -> None:
        for title, command in self.commands.items():
            menu.addAction(literal(title), command)


@dataclass(frozen=True)
class Finding:
    verdict: str  # a word or two, in the left column
    sentence: str
    details: Sequence[str] = ()
    examples: Sequence[Example] = ()
    role: str = "strong"  # of the verdict's Label
    menus: Mapping[str, CommandMenu] = field(default_factory=dict)  # by the sentence beside each


class ExampleButton(QAbstractButton):
    """The text, and beside it one line of tiles for each tokenizer."""

    def __init__(self, example: Example) -> None:
        super().__init__()
        self.example = example
        switches = example.parse_special, example.add_special
        self._texts = [
            TiledText.of(Document.of(each, example.text, *switches)) for each in example.tokenizers
        ]
        if len(self._texts) == 2:
            self._texts = [replace(t, label=n) for t, n in zip(self._texts, "AB", strict=True)]
        self._label = quoted(shortened(visible(example.text), 60))
        lines = [line for text in self._texts for line in TileLayout(text, _STYLE, 10_000).lines()]
        height = max(
            (line.bottom - line.top + MARGIN for line in lines), default=_STYLE.tile_height
        )
        self.setFixedHeight(round(height) + _PADDING)
        self.setAccessibleName(_("Open {text} in Explore").format(text=self._label))
        self.setToolTip(tooltip(self.accessibleName()))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def sizeHint(self) -> QSize:
        return QSize(300, self.height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colors, whole = theme.colors, QRectF(self.rect())
        with QPainter(self) as painter:
            if self.hasFocus() or self.underMouse():
                paint_outline(painter, whole, width=2 if self.hasFocus() else 1)
            else:
                paint_outline(painter, whole, colors.border, 1)
            left = whole.width() / 4
            box = QRectF(10, 0, left - 20, whole.height())
            paint_text(painter, box, self._label, colors.accent, Qt.AlignmentFlag.AlignLeft)
            width = (whole.width() - left) / len(self._texts)
            for number, text in enumerate(self._texts):
                painter.resetTransform()
                painter.translate(left + number * width, _PADDING / 2 + 2)
                self._paint_tiles(painter, text, width - 10)

    def _paint_tiles(self, painter: QPainter, text: TiledText, width: float) -> None:
        """The tiles stand in one row, also after a line end, and shrink if they lack room."""
        lines = list(TileLayout(text, _STYLE, 10_000).lines())
        widths = [max(tile.box.right() for tile in line.tiles) for line in lines]
        scale = min(1, width / max(sum(widths), 1))
        painter.scale(scale, scale)
        for line, used in zip(lines, widths, strict=True):
            drop = self.height() - _PADDING - line.bottom
            painter.translate(0, drop)
            paint_lines(painter, [line], _STYLE)
            painter.translate(used, -drop)


class FindingList(QScrollArea):
    def __init__(self, state: State, name: str) -> None:
        super().__init__(widgetResizable=True)
        self.setAccessibleName(name)
        self._state = state
        self.findings: Sequence[Finding] = ()
        self.buttons: list[ExampleButton] = []

    def show_findings(self, findings: Sequence[Finding]) -> None:
        self.findings, self.buttons = findings, []
        page = QWidget()
        column = QVBoxLayout(page)
        column.setContentsMargins(0, 0, 6, 0)
        for finding in findings:
            column.addWidget(rule())
            column.addLayout(self._row(finding))
        column.addStretch()
        self.setWidget(page)

    def _row(self, finding: Finding) -> QHBoxLayout:
        verdict = Label(finding.verdict, finding.role, wrap=True)
        verdict.setFixedWidth(_VERDICT_WIDTH)
        body = QVBoxLayout()
        body.setSpacing(4)
        for text, role in (finding.sentence, ""), *((each, "muted") for each in finding.details):
            label = Label(text, role, wrap=True)
            label.setMinimumWidth(1)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            if menu := finding.menus.get(text):
                body.addLayout(row_in(None, label, menu_button(menu.title, menu.fill), grows=label))
            else:
                body.addWidget(label)
        for example in finding.examples:
            self.buttons.append(button := ExampleButton(example))
            button.clicked.connect(self._open)
            body.addWidget(button)
        row = QHBoxLayout()
        row.addWidget(verdict, 0, Qt.AlignmentFlag.AlignTop)
        row.addLayout(body, 1)
        return row

    def _open(self) -> None:
        button = self.sender()
        assert isinstance(button, ExampleButton)
        example = button.example
        self._state.switches_asked.emit(example.parse_special, example.add_special)
        self._state.open_text(example.text)
        if len(example.tokenizers) > 1:
            self._state.comparison_asked.emit()
