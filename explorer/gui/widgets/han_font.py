"""Fonts that draw Han characters in the forms of a region."""

from functools import cache, lru_cache

from PySide6.QtGui import QFont, QFontDatabase

from explorer.display.han import AUTOMATIC, SAMPLE_BYTES, guess_han_forms
from explorer.gui.theme import theme
from explorer.translation import current_language

# For Linux, macOS and Windows.
_FAMILIES = {
    "ja": ("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic UI", "Meiryo"),
    "zh-Hans": ("Noto Sans CJK SC", "Noto Sans SC", "PingFang SC", "Microsoft YaHei UI"),
    "zh-Hant": ("Noto Sans CJK TC", "Noto Sans TC", "PingFang TC", "Microsoft JhengHei UI"),
    "ko": ("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
}


def han_forms(text: str | bytes) -> str:
    """The forms that the user chose, or else those that suit the text's beginning.

    Ask again on `theme.han_changed`.
    """
    if theme.han_forms != AUTOMATIC:
        return theme.han_forms
    return _guess(text[:SAMPLE_BYTES], current_language())


@lru_cache(maxsize=8)
def _guess(sample: str | bytes, _language: str) -> str:
    """The language settles a tie, so it is part of the key."""
    return guess_han_forms(sample if isinstance(sample, str) else sample.decode(errors="ignore"))


def han_font(font: QFont, forms: str) -> QFont:
    """The font, with Han characters in these forms if a font for them is installed."""
    made = QFont(font)
    if family := han_family(forms):
        made.setFamilies([font.family(), family])
    return made


@cache
def han_family(forms: str) -> str:
    """An installed font family that has these forms, or else nothing."""
    return next(filter(QFontDatabase.hasFamily, _FAMILIES.get(forms, ())), "")
