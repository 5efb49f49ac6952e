"""The badge and its list, in the real window."""

from PySide6.QtCore import Qt

from explorer.gui.tabs.explore.warnings.table import FIX, SAVES


def test_warnings_are_counted_shown_fixed_and_unfixed(explore, window, qtbot):
    text = "to\u200bken one\u00a0two "
    tab = explore(text)
    badge = tab.inputs.badge
    qtbot.waitUntil(lambda: badge.text() == "⚠ 3 warnings")
    qtbot.mouseClick(badge, Qt.MouseButton.LeftButton)
    panel = tab.warnings
    table, model = panel.table, panel.table.model()
    qtbot.waitUntil(lambda: model.cell(0, SAVES) == "2 tokens")

    def click(row, column):
        point = table.visualRect(model.index(row, column)).center()
        qtbot.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=point)

    click(1, 1)
    assert tab.editor.selection() == (12, 14)
    qtbot.keyClick(table, Qt.Key.Key_Return)
    qtbot.waitUntil(lambda: badge.text() == "⚠ 2 warnings")
    click(0, FIX)
    assert tab.editor.toPlainText() == "token one two "
    for _ in range(2):
        qtbot.keyClick(table, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert tab.editor.toPlainText() == text

    qtbot.waitUntil(lambda: badge.text() == "⚠ 3 warnings" and panel.fix_all.isVisible())
    qtbot.mouseClick(panel.fix_all, Qt.MouseButton.LeftButton)
    qtbot.waitUntil(badge.isHidden)
    assert (tab.editor.toPlainText(), panel.summary.whole) == ("token one two", "No warnings")
    tab.editor.undo()
    assert tab.editor.toPlainText() == text


def test_a_fix_for_an_older_text_does_nothing(explore, window, qtbot):
    tab = explore("a\u200bb")
    tab.shows_warnings.setChecked(True)
    panel = tab.warnings
    qtbot.waitUntil(lambda: panel.table.model().rowCount() == 1)
    tab.editor.setPlainText("other words")
    panel.fix(0)
    assert tab.editor.toPlainText() == "other words"


def test_pasted_ids_get_the_same_warnings_but_no_fix(explore, qtbot):
    tab = explore("kept as it is ")
    tab.shows_warnings.setChecked(True)
    tab.inputs.show_panel("ids").box.setPlainText(
        "64 9525 65"
    )  # a zero-width space between letters
    qtbot.waitUntil(lambda: tab.inputs.badge.text() == "⚠ Zero-width character")
    assert tab.warnings.table.isColumnHidden(FIX) and not tab.warnings.fix_all.isVisible()
    tab.warnings.fix(0)
    assert tab.editor.toPlainText() == "kept as it is "
    qtbot.keyClick(tab.warnings.table, Qt.Key.Key_Escape)
    assert tab.warnings.isHidden()
