import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment, QWheelEvent
from PySide6.QtWidgets import QToolTip

from explorer.gui.export.picture import Picture
from explorer.gui.theme import theme
from explorer.gui.widgets.bar import Bar, Layer
from explorer.gui.widgets.bar_chart import BarChart
from explorer.gui.widgets.bar_chart_columns import ColumnChart

Key = Qt.Key
BARS = [Bar(n, f"<s>你 {n}", n + 1, str(n + 1)) for n in range(204)]


@pytest.fixture
def shown(qtbot):
    def shown(chart, bars):
        qtbot.addWidget(chart)
        chart.resize(500, 300)
        chart.show_bars(bars)
        with qtbot.waitExposed(chart):
            chart.show()
        return chart

    return shown


def color_at(chart, number, value):
    place = chart.mapFromScene(chart.extent(chart.slot(number), value).center())
    return chart.grab().toImage().pixelColor(place).name()


def test_rows_scroll_under_a_heading_that_stays(shown, qtbot):
    chart, went = BarChart("Bars"), []
    chart.heading, chart.footing, chart.legend = 28, 20, [Layer("all", "All", "red", "blue")]
    shown(chart, BARS).moved.connect(went.append)
    heading = chart.viewport().grab().toImage().copy(0, 0, 400, 28)
    for key in (Key.Key_Down, Key.Key_PageDown, Key.Key_End, Key.Key_Down):
        qtbot.keyClick(chart, key)
    for y in (10, 250, 290):
        qtbot.mouseClick(chart.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(50, y))
    assert went == [0, 10, 203, 203, 202]
    assert color_at(chart, 203, 204) == theme.colors.accent.name()
    assert chart.viewport().grab().toImage().copy(0, 0, 400, 28) == heading


def test_the_wheel_scrolls(shown, qapp):
    chart, at = shown(BarChart("Bars"), BARS), QPointF(50, 50)
    rest = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase)
    qapp.sendEvent(chart.viewport(), QWheelEvent(at, at, QPoint(), QPoint(0, -120), *rest, False))
    assert chart.bar_at(QPointF(50, 1)).key > 0


@pytest.mark.parametrize("kind", [BarChart, ColumnChart])
def test_the_keyboard_stays_on_its_bar_when_the_order_changes(shown, qtbot, kind):
    chart, toggled = shown(kind("Bars", filters=True), BARS[:5]), []
    chart.toggled.connect(toggled.append)
    qtbot.keyClick(chart, Key.Key_Right)
    chart.show_bars(BARS[4::-1])
    qtbot.keyClick(chart, Key.Key_Space)
    chart.show_bars(BARS[:5], chosen=1)
    qtbot.keyClick(chart, Key.Key_Return)
    assert toggled == [1, None]


def test_layers_lie_in_order_and_follow_the_theme(shown):
    back, front = Layer("", "", "#ff0000", "#00ff00"), Layer("", "", "#0000ff", "#ffff00")
    chart = shown(BarChart("Bars"), [Bar("a", "a", 1, layers=((back, 4), (front, 1)))])
    for mode in ("light", "dark"):
        theme.set_mode(mode)
        seen = [color_at(chart, 0, 4), color_at(chart, 0, 1)]
        assert seen == [getattr(back, mode), getattr(front, mode)]
        assert all(color.encode() in Picture.of(chart).svg() for color in seen)


def test_markup_stays_text(shown, qapp):
    chart, at = shown(BarChart("Bars"), BARS[:2]), QPoint(50, 30)
    qapp.sendEvent(chart.viewport(), QHelpEvent(QEvent.Type.ToolTip, at, chart.mapToGlobal(at)))
    assert QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText() == "<s>你 1: 2"
    assert chart.accessibleDescription() == "<s>你 0: 1; <s>你 1: 2"
    QToolTip.hideText()


def test_the_window_starts_without_pyqtgraph():
    code = "import sys, explorer.gui.shell.window; sys.exit('pyqtgraph' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
