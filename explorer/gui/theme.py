"""Colours, fonts and the style sheet. Painting code reads `theme.colors` each time it paints."""

from dataclasses import dataclass, fields
from functools import cache
from importlib.resources import files
from string import Template
from typing import Literal
from weakref import WeakSet

from PySide6.QtCore import QLoggingCategory, QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QGuiApplication, QPalette
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from explorer.display.han import AUTOMATIC, HAN_FORMS

Mode = Literal["system", "light", "dark"]


@dataclass(frozen=True)
class Colors:
    window: QColor
    card: QColor
    tile: QColor  # a neutral tile on a card
    border: QColor
    text: QColor
    muted: QColor
    accent: QColor
    on_accent: QColor
    accent_soft: QColor  # a selected row
    accent_faded: QColor  # the bars and lines that are not the subject
    warning: QColor
    warning_soft: QColor
    trained: QColor  # the line under a token that is trained on
    tokens: tuple[QColor, ...]

    def token(self, number: int) -> QColor:
        return self.tokens[number % len(self.tokens)]


def _colors(tokens: str, **named: str) -> Colors:
    return Colors(
        tokens=tuple(map(QColor, tokens.split())),
        **{name: QColor(value) for name, value in named.items()},
    )


# Token colours alternate between blues and yellows, the axis that most colour-blind readers keep.
LIGHT = _colors(
    window="#f3f4f8", card="#ffffff", tile="#f1f2f7", border="#dfe2ea",
    text="#1a2030", muted="#5f6980", accent="#2b5fd9", on_accent="#ffffff",
    accent_soft="#e6edff", accent_faded="#b7c6ea", warning="#b23c0b", warning_soft="#fdebe1",
    trained="#1a7f45", tokens="#cde1ff #ffdfb0 #d9d5ff #c6eed5 #f3d0ea #fff0a3",
)  # fmt: skip
# A yellow that is dark enough for light text is olive or brown, so reds take the yellows' places.
DARK = _colors(
    window="#14161c", card="#1e212a", tile="#2a2e3a", border="#363b4a",
    text="#eceef4", muted="#9fa8bc", accent="#7ea6ff", on_accent="#10131a",
    accent_soft="#28365a", accent_faded="#44557f", warning="#ffa070", warning_soft="#42291e",
    trained="#7fe0a6", tokens="#2453a6 #a8482a #52389c #1b6e48 #7c2a80 #a52f45",
)  # fmt: skip


class Theme(QObject):
    changed = Signal()
    han_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.colors = LIGHT
        self.mode: Mode = "system"
        self.reduced_motion = False
        self.han_forms = AUTOMATIC
        self.han_family = ""  # for the window's own words
        self._installed = False
        self._styled: WeakSet[QWidget] = WeakSet()

    def install(self) -> None:
        """Sets the application's font and colours, and follows the system from now on."""
        if not self._installed:
            self._installed = True
            # Qt logs each font that it passes over while it looks for one that has a script.
            QLoggingCategory.setFilterRules("qt.text.font.db=false")
            QApplication.setStyle("Fusion")
            QApplication.setFont(ui_font())
            QGuiApplication.styleHints().colorSchemeChanged.connect(self._apply)
            self._apply()

    def style(self, window: QWidget) -> None:
        """Gives the style sheet to a widget that has no parent, and so to all within it.

        With the sheet on the application, Qt would style each widget again for each ancestor that
        it gets while a tab is put together, which takes four times as long as the rest.
        """
        if window not in self._styled:
            self._styled.add(window)
            window.setStyleSheet(_style_sheet(self.colors))

    def set_han_family(self, family: str) -> None:
        if family != self.han_family:
            self.han_family = family
            QApplication.setFont(ui_font())

    def set_mode(self, mode: Mode) -> None:
        if mode != self.mode:
            self.mode = mode
            self._apply()

    def set_han_forms(self, forms: str) -> None:
        if forms in HAN_FORMS and forms != self.han_forms:
            self.han_forms = forms
            self.han_changed.emit()

    def _apply(self) -> None:
        system_dark = QGuiApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        dark = system_dark if self.mode == "system" else self.mode == "dark"
        self.colors = DARK if dark else LIGHT
        QApplication.setPalette(_palette(self.colors))
        for window in filter(isValid, self._styled):
            window.setStyleSheet(_style_sheet(self.colors))
        self.changed.emit()


def _palette(colors: Colors) -> QPalette:
    role = QPalette.ColorRole
    palette = QPalette(colors.card, colors.window)
    for color, roles in (
        (colors.card, (role.Base, role.Button, role.ToolTipBase)),
        (colors.tile, (role.AlternateBase,)),
        (colors.text, (role.Text, role.WindowText, role.ButtonText, role.ToolTipText)),
        (colors.muted, (role.PlaceholderText,)),
        (colors.accent, (role.Highlight, role.Link, role.Accent)),
        (colors.on_accent, (role.HighlightedText,)),
    ):
        for each in roles:
            palette.setColor(each, color)
    for each in (role.Text, role.WindowText, role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, each, colors.muted)
    return palette


def _style_sheet(colors: Colors) -> str:
    names = {f.name: getattr(colors, f.name).name() for f in fields(colors) if f.name != "tokens"}
    folder = files("explorer.resources") / "style"
    sheet = (folder / "window.qss").read_text(encoding="utf-8")
    return Template(sheet).substitute(names, folder=str(folder).replace("\\", "/"))


def ui_font(pixels: int = 13, bold: bool = False) -> QFont:
    return _font(QFontDatabase.systemFont(QFontDatabase.SystemFont.GeneralFont), pixels, bold)


def mono_font(pixels: int = 13, bold: bool = False) -> QFont:
    return _font(QFont(_mono_family()), pixels, bold)


@cache
def _mono_family() -> str:
    liked = ("Noto Sans Mono", "Menlo", "Cascadia Mono", "Consolas", "DejaVu Sans Mono")
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return next(filter(QFontDatabase.hasFamily, liked), system)


def _font(font: QFont, pixels: int, bold: bool) -> QFont:
    font.setPixelSize(pixels)
    font.setBold(bold)
    # CJK fonts would swap the digits after a Latin letter for glyphs that a PDF cannot name.
    font.setFeature(QFont.Tag("locl"), 0)
    if theme.han_family:
        font.setFamilies([font.family(), theme.han_family])
    return font


theme = Theme()
