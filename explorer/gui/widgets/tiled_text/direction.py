"""The order in which groups of tiles stand on a line that has right-to-left text."""

from collections.abc import Sequence

import regex
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextLayout, QTextOption

from explorer.gui.theme import mono_font

_BACKWARDS = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_STRONG = regex.compile(rf"({_BACKWARDS.pattern})|\p{{Bidi_Class=L}}")
_HEBREW = "א"


def runs_right_to_left(data: bytes, offset: int) -> bool:
    """Whether the paragraph that holds this byte does: its first letter decides."""
    start = data.rfind(b"\n", 0, offset) + 1
    opening = data[start : start + 400].partition(b"\n")[0]
    letter = _STRONG.search(opening.decode(errors="ignore"))
    return bool(letter and letter[1])


def visual_order(texts: Sequence[str], right_to_left: bool) -> list[tuple[int, bool]]:
    """From the left: the index of each text, and whether it runs right to left.

    Qt's bidirectional algorithm orders a line that has one character for each text.
    """
    if not right_to_left and not _BACKWARDS.search("".join(texts)):
        return [(index, False) for index in range(len(texts))]
    line_text = "".join(map(_stand_in, texts))
    layout, option = QTextLayout(line_text, mono_font()), QTextOption()
    directions = Qt.LayoutDirection
    option.setTextDirection(directions.RightToLeft if right_to_left else directions.LeftToRight)
    layout.setTextOption(option)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    runs = [line.glyphRuns(index, 1)[0] for index in range(len(texts))]
    order = sorted(range(len(texts)), key=lambda index: runs[index].positions()[0].x())
    return [(index, runs[index].isRightToLeft()) for index in order]


def _stand_in(text: str) -> str:
    if letter := _STRONG.search(text):
        return _HEBREW if letter[1] else "a"
    if any(map(str.isdecimal, text)):
        return "1"
    first = text.strip()[:1]
    return first if first and first in "()[]{}.,:/+-%$#" else "_"
