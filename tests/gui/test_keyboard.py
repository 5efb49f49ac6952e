import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QTabBar, QTableView, QWidget

from explorer.gui.shell import app
from explorer.gui.tabs.tab_set import TABS
from tests.gui.places import every_place


@pytest.fixture
def started(window, settle):
    app.start(window, None, None, "my own wo\u200brds")
    settle(window.state)
    return window


def walk(window, qtbot):
    """What the Tab key visits before it comes round. In the editor it types, so Qt is asked."""
    visited = []
    while (focus := window.focusWidget()) not in visited:
        visited.append(focus)
        if focus is window.explore.editor:
            window.focusNextChild()
        else:
            qtbot.keyClick(focus, Qt.Key.Key_Tab)
    return visited


def test_tab_reaches_every_control(started, qtbot, settle):
    for title in every_place(started):
        settle(started.state)
        controls = {
            each
            for each in started.centralWidget().findChildren(QWidget)
            if isinstance(each, QAbstractButton | QComboBox | QTabBar | QTableView)
            and each.isVisible()
            and each.isEnabled()
        }
        assert controls <= set(walk(started, qtbot)), title


def test_tab_follows_the_reading_order(started, qtbot, settle):
    tab = started.show_tab("train")
    settle(started.state)
    form = tab.controls.form
    form.corpus.chooser.setFocus()
    expected = [form.corpus.chooser, form.model, form.vocab_size, form.more, tab.export]
    visited = walk(started, qtbot)
    assert visited[:5] == expected
    assert visited.index(tab.tiles) < visited.index(tab.panels.bar) < visited.index(tab.track.curve)


def test_a_table_shows_that_a_key_gave_it_the_focus(started, qtbot):
    table = started.explore.views.show_panel("table")
    qtbot.wait(1)
    before = table.grab().toImage()
    qtbot.keyClick(started.focusWidget(), Qt.Key.Key_F6)
    assert table.hasFocus() and table.grab().toImage() != before
    started.explore.editor.setFocus()
    assert table.grab().toImage() == before


def test_a_tab_that_is_clicked_is_ready_for_typing(started, qtbot, settle):
    bar = started.header.findChild(QTabBar)
    place = bar.tabRect(list(TABS).index("vocabulary")).center()
    qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=place)
    settle(started.state)
    assert started.focusWidget().accessibleName() == "Search"
