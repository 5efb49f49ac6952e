"""Says why part of the text shows as boxes: no installed font has its script."""

import sys
from functools import lru_cache

from PySide6.QtCore import QTimer
from PySide6.QtGui import QFontMetrics

from explorer.display.characters import category, script, script_name
from explorer.display.text import INVISIBLE
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.session import Session
from explorer.gui.theme import ui_font
from explorer.gui.widgets.labels import Label
from explorer.translation import _, join_list

_DEBIAN_FONTS = " (Debian: fonts-noto-core, fonts-noto-cjk, fonts-noto-color-emoji)"
_MOST_BYTES = 12_000  # more than a screen holds at any readable size


class FontNotice(Label):
    """Looks at the text on screen, a moment after it has changed or scrolled."""

    def __init__(self, editor: Editor, session: Session) -> None:
        super().__init__(role="caption", wrap=True)
        self.setObjectName("fontNotice")
        self.hide()
        self._editor = editor
        self._delay = QTimer(self, singleShot=True, interval=400)
        self._delay.timeout.connect(self._look)
        session.changed.connect(self._look_soon)
        editor.verticalScrollBar().valueChanged.connect(self._look_soon)

    def _look_soon(self) -> None:
        self._delay.start()

    def _look(self) -> None:
        editor = self._editor
        start, end = editor.span_in_view()
        shown = editor.map.data[start : min(end, start + _MOST_BYTES)].decode(errors="ignore")
        scripts = sorted({script(char) for char in set(shown) if _lacks_font(char)})
        names = (_("some symbols") if each == "Common" else script_name(each) for each in scripts)
        notice = _(
            "No font on this computer draws {scripts}, so you see boxes. The tokens are still "
            "right. Install a Noto font for it and start again."
        ).format(scripts=join_list(list(names)[:3]))
        self.setText(notice + _DEBIAN_FONTS if sys.platform == "linux" else notice)
        self.setVisible(bool(scripts))


@lru_cache(maxsize=8192)
def _lacks_font(char: str) -> bool:
    if char.isascii() or INVISIBLE.match(char) or QFontMetrics(ui_font()).inFontUcs4(ord(char)):
        return False
    return category(char) not in ("Cn", "Co")  # no font is expected to have these
