"""What the bar chart is given to draw."""

from collections.abc import Hashable
from dataclasses import dataclass

from PySide6.QtGui import QColor

from explorer.gui.theme import DARK, theme


@dataclass(frozen=True)
class Layer:
    legend: str
    tooltip: str
    light: str
    dark: str

    @property
    def color(self) -> QColor:
        return QColor(self.dark if theme.colors is DARK else self.light)


@dataclass(frozen=True)
class Bar:
    key: Hashable  # the same whatever the bar's place, label and value
    label: str
    value: float = 0
    figure: str = ""  # written where the value ends
    layers: tuple[tuple[Layer, float], ...] = ()  # drawn for the value, from the back
    tooltip: str = ""
    warning: str = ""
    faded: bool = False
    bold: bool = False
    note: str = ""  # about the label, for a chart that has room for it

    @property
    def description(self) -> str:
        """For the tooltip and for screen readers."""
        return self.tooltip or ": ".join(filter(None, (self.label, self.note, self.figure)))
