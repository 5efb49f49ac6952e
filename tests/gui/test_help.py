"""What a new user, or one with a screen reader, is told."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
    QWidget,
)

from explorer.gui.shell.help import show_shortcuts
from explorer.gui.widgets.legend import Sample
from tests.gui.fonts import needs_han_font
from tests.gui.places import every_place

CONTROLS = (
    QAbstractButton
    | QAbstractItemView
    | QAbstractSpinBox
    | QComboBox
    | QLineEdit
    | QPlainTextEdit
    | QTabBar
)


def test_help_lists_the_menus_shortcuts_and_the_views(window):
    show_shortcuts(window)
    dialog = window.findChild(QDialog)
    texts = {label.text() for label in dialog.findChildren(QLabel)}
    dialog.close()
    assert {"Next token", "Ctrl+G", "Play or pause", "Space"} <= texts


def test_the_key_draws_every_mark_and_it_and_the_glossary_fit_a_small_screen(window):
    for entry in window.menuBar().actions()[-1].menu().actions():
        if any(word in entry.text() for word in ("Where", "marks", "Glossary")):
            entry.trigger()
    guide, key, glossary = window.findChildren(QDialog)
    samples = [bytes(each.grab().toImage().constBits()) for each in key.findChildren(Sample)]
    assert len(set(samples)) == len(samples) > 15
    assert "Ġ form" in {label.text() for label in glossary.findChildren(QLabel)}
    for dialog in (guide, key, glossary):
        assert dialog.width() <= 1280 and dialog.height() <= 680
        dialog.close()


@needs_han_font
def test_a_missing_font_is_explained(window, qtbot):
    notice = window.findChild(QLabel, "fontNotice")
    window.state.vocabularies.load("starter")
    window.state.open_text("नमस्ते 你好 🚀 \U00010d50")  # Garay, which is too new for most fonts
    qtbot.waitUntil(notice.isVisible)
    assert "draws Garay," in notice.text()
    window.state.open_text("नमस्ते 你好 🚀 ❤️ \ue000\u200b")
    qtbot.waitUntil(notice.isHidden)


def test_every_control_has_a_name(window, settle):
    window.state.vocabularies.load("starter")
    window.state.open_text("Hello\u00a0there")
    nameless = set()
    for place in every_place(window):
        settle(window.state)
        for widget in window.findChildren(QWidget):
            inner = isinstance(widget, QHeaderView) or isinstance(widget.parent(), CONTROLS)
            if isinstance(widget, CONTROLS) and widget.isVisible() and not inner:
                text = widget.text() if isinstance(widget, QAbstractButton) else ""
                if not any(map(str.isalpha, widget.accessibleName() + text)):
                    nameless.add((place, type(widget).__name__, text))
    assert not nameless
