import json
import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QAction, QContextMenuEvent, QImage, QPainter
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from explorer.gui import worker
from explorer.gui.tabs.explore import text_pictures
from explorer.gui.tabs.train.animation import MOST_STEPS, GifExport
from explorer.gui.tabs.train.exports import RangeDialog
from explorer.vocabularies import sources

TEXT = "Hello 你好 🚀\nनमस्ते दुनिया\nصباح الخير <b>"


@pytest.fixture
def app(window, settle, qtbot):
    window.state.vocabularies.use(sources.load(sources.STARTER))
    window.explore.editor.setPlainText(TEXT)
    qtbot.waitUntil(lambda: window.explore.session.settled)
    return window


def subjects_of(window):
    return [
        each for each in window.tabs.current.exports() if each.picture and each.widget.isVisible()
    ]


def choose(window, *titles):
    """Walk down from the File menu."""
    menu = window.menuBar()
    for title in ("File", "Export", *titles):
        entry = next(a for a in menu.actions() if title in a.text().replace("&", ""))
        if menu := entry.menu():
            menu.aboutToShow.emit()
    entry.trigger()


def answer(window, path):
    dialog = next(each for each in window.findChildren(QFileDialog) if each.isVisible())
    dialog.fileSelected.emit(str(path))
    dialog.close()


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGB32)
    return np.frombuffer(image.constBits(), np.uint8).reshape(image.height(), -1).astype(int)


def assert_same_drawing(one, other):
    """Qt shifts a glyph's outline by up to 1/64 pixel, by where it last drew in that font."""
    one, other = (re.split(rb"(-?\d+(?:\.\d+)?)", svg) for svg in (one, other))
    assert one[::2] == other[::2]
    assert list(map(float, one[1::2])) == pytest.approx(list(map(float, other[1::2])), abs=0.02)


@pytest.mark.parametrize(
    ("place", "titles"),
    [
        ("tiles", ["Tiles", "Coloured text", "Merge tree"]),
        ("compare", ["Coloured text", "Comparison", "Merge tree"]),
        ("train", ["Training step", "Bar chart", "Corpus curve"]),
        ("languages", ["Languages chart"]),
        ("vocabulary", ["Script chart", "Length chart"]),
    ],
)
def test_each_svg_looks_like_its_png(app, settle, qtbot, place, titles):
    app.explore.session.select(0)
    (app.explore.views.show_panel if place in app.explore.views.titles else app.show_tab)(place)
    settle(app.state)
    qtbot.waitUntil(lambda: [each.title for each in subjects_of(app)] == titles)
    settle(app.state)
    subjects = subjects_of(app)
    assert [each.title for each in subjects] == titles
    for subject in subjects:
        image, svg = subject.picture().cropped_image(), subject.picture().svg()
        assert b"<text" not in svg
        assert svg.count(b"<image") <= 1  # the rocket
        renderer = QSvgRenderer(svg)
        assert abs(2 * renderer.viewBox().width() - image.width()) <= 4
        drawn = QImage(image.size(), QImage.Format.Format_RGB32)
        drawn.fill("white")
        with QPainter(drawn) as painter:
            renderer.render(painter)
        ours, theirs = pixels(image), pixels(drawn)
        assert (ours[:30] == 255).all() and (ours[30:36] < 255).any()  # cropped to a margin
        assert abs(ours - theirs).mean() < 0.6 * (255 - ours).mean(), subject.title


def test_saving_and_copying(app, settle, tmp_path):
    for title, name in (("as PNG…", "a.png"), ("as SVG…", "a.svg"), ("HTML", "a.html")):
        choose(app, "Coloured text", title)
        answer(app, tmp_path / name)
        settle(app.state)
    assert "&lt;" in (tmp_path / "a.html").read_text(encoding="utf-8")
    choose(app, "Coloured text", "Copy as PNG")
    assert QApplication.clipboard().image().size() == QImage(str(tmp_path / "a.png")).size()
    choose(app, "Coloured text", "Copy as SVG")
    copied = QApplication.clipboard().mimeData().data("image/svg+xml")
    assert_same_drawing(copied.data(), (tmp_path / "a.svg").read_bytes())
    choose(app, "Tiles", "as PNG…")
    answer(app, tmp_path / "a.png" / "b.png")
    settle(app.state)
    assert "cannot be written" in app.messages.label.text()


def test_a_long_picture_lets_the_window_answer_and_can_be_cancelled(app, qtbot, monkeypatch):
    monkeypatch.setattr(worker, "_SLICE", 0)
    app.explore.editor.setPlainText("a line\n" * 30)
    qtbot.waitUntil(lambda: app.explore.session.settled)
    seen = []

    def watch():
        seen.extend(progress.done for _job, progress in app.state.worker.shown)
        if seen[-1:] == [20]:
            QTimer.singleShot(0, app.tasks.cancel.click)

    app.state.worker.progressed.connect(watch)
    choose(app, "Coloured text", "Copy as PNG")
    assert set(seen) == set(range(21))
    assert QApplication.clipboard().image().isNull() and not app.state.worker.shown


def test_export_copies_a_view_at_the_size_of_a_slide(app, settle):
    menu = app.show_tab("train").export.menu()
    settle(app.state)
    menu.aboutToShow.emit()
    next(
        each for each in menu.findChildren(QAction) if each.text() == "Copy for a s&lide"
    ).trigger()
    image = QApplication.clipboard().image()
    assert image.size().toTuple() == (1920, 1080)
    rows, columns = (np.flatnonzero((pixels(image) < 255).any(axis=axis)) for axis in (1, 0))
    assert max(np.ptp(rows) / 1080, np.ptp(columns) / 4 / 1920) > 0.85


def test_a_right_click_offers_that_picture(app):
    tiles, point = app.explore.views.tiles.view, QPoint(100, 20)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, tiles.mapToGlobal(point))
    QApplication.sendEvent(tiles.viewport(), event)
    menu = next(each for each in app.findChildren(QMenu) if each.isVisible())
    next(each for each in menu.findChildren(QAction) if each.text() == "&Copy as PNG").trigger()
    menu.close()
    assert app.messages.label.text() == "Copied the tiles as PNG."


def test_pending_tokens_are_refused_and_limits_are_stated(app, settle):
    app.explore.editor.setPlainText("a line\n" * 5000)
    choose(app, "Coloured text", "Copy as PNG")
    assert "not ready" in app.messages.label.text()
    assert QApplication.clipboard().image().isNull()
    settle(app.state)
    tiles, text, *_ = subjects_of(app)
    assert f"{text_pictures.MOST_LINES} lines" in text.picture().note
    assert f"{text_pictures.MOST_TILE_LINES} lines of tiles" in tiles.picture().note
    app.explore.session.follow_cursor(7000, 7014)
    assert not text.picture().note and text.picture().size.height() < 120


def test_the_figures_of_languages(app, settle, tmp_path):
    tab = app.show_tab("languages")
    settle(app.state)
    choose(app, "JSON")
    answer(app, tmp_path / "a.json")
    settle(app.state)
    assert len(json.loads((tmp_path / "a.json").read_bytes())) == tab.session.progress()[1]


def test_a_gif_and_its_cancelling(app, settle, qtbot, tmp_path):
    app.show_tab("train")
    settle(app.state)
    path = tmp_path / "out" / "merges.gif"

    def start(last):
        choose(app, "Training step", "GIF")
        dialog = next(each for each in app.findChildren(RangeDialog) if each.isVisible())
        dialog.last.setValue(last)
        steps = dialog.steps
        dialog.accept()
        answer(app, path)
        return steps

    assert start(2) == range(1, 3)
    settle(app.state)
    with Image.open(path) as film:
        assert 20 <= film.n_frames <= 26
        assert film.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    before = path.read_bytes()
    assert len(start(150)) == MOST_STEPS
    qtbot.waitUntil(lambda: "Drawing merge 2" in app.tasks.label.text(), timeout=20_000)
    app.tasks.cancel.click()
    qtbot.waitUntil(lambda: not app.findChildren(GifExport))
    assert app.state.worker.idle
    assert list(path.parent.iterdir()) == [path] and path.read_bytes() == before


def test_launch_imports_none_of_it():
    code = (
        "import sys, explorer.gui.shell.app; print([m for m in sys.modules if 'gui.export' in m])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
