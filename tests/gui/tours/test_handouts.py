"""Every slide as it is drawn, and the PDFs that are made of them."""

import os
import re
import subprocess
import sys
from contextlib import closing

import numpy as np
import pytest
import regex
from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QApplication

from explorer.errors import ExplorerError
from explorer.gui.export import delivery
from explorer.gui.export.pdf import pdf
from explorer.gui.export.picture import Picture
from explorer.gui.presentation.handout import Stage
from explorer.gui.presentation.page import PAGE
from explorer.gui.shell.handout import Handout
from explorer.gui.shell.language import install_language
from explorer.gui.tabs.explore.slide.specimen import Specimen
from explorer.gui.theme import theme, ui_font
from explorer.gui.widgets import tiles
from explorer.tours.tour import built_in
from explorer.tours.tour_file import load_tour
from explorer.translation import languages
from tests.gui.fonts import needs_han_font

QUIZ = """format = 3
language = "ja"
title = "Quiz"
[[step]]
view = "bytes"
text = "日本"
question = "How many?"
title = "Six"
caption = "{bytes}"
"""


def pixels(image):
    return np.frombuffer(image.constBits(), np.uint32).reshape(image.height(), -1).copy()


def has_ink(drawn, box):
    box = box.toAlignedRect()
    part = drawn[box.top() : box.bottom() + 1, box.left() : box.right() + 1]
    return part.size > 0 and part.min() != part.max()


def page_count(data):
    return len(re.findall(rb"/Type /Page\b", data))


@pytest.mark.parametrize("scale", [1, 1.05, 2, 5])
@pytest.mark.parametrize("size", [13, 40, 64, 100])
def test_an_emoji_is_drawn_in_its_box_at_every_size(size, scale):
    image = QImage(QSizeF(4 * size * scale, 4 * size * scale).toSize(), QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        painter.scale(scale, scale)
        painter.setFont(ui_font(size))
        tiles.paint_text(
            painter, QRectF(2 * size, 2 * size, 2 * size, 2 * size), "🚀", QColor("red")
        )
    rows, columns = np.nonzero(pixels(image) != 0xFFFFFFFF)
    assert len(rows) and min(rows.min(), columns.min()) > image.width() / 2


@pytest.fixture
def characters(monkeypatch):
    """Each character that is painted from now on, with its box on the device."""
    found, shape = [], tiles._shaped

    class Watched:
        def __init__(self, layout):
            self.layout = layout

        def draw(self, painter, origin):
            self.layout.draw(painter, origin)
            line, text = self.layout.lineAt(0), self.layout.text()
            for each in regex.finditer(r"(?=[\p{L}\p{N}\p{S}\p{P}])\X", text):
                units = (len(text[:end].encode("utf-16-le")) // 2 for end in each.span())
                left, right = sorted(line.cursorToX(place)[0] for place in units)
                box = QRectF(QPointF(left, 0), QPointF(right, line.height())).translated(origin)
                found.append((each[0], painter.deviceTransform().mapRect(box)))

    def watched(text, font):
        layout, *size = shape(text, font)
        return Watched(layout), *size

    monkeypatch.setattr(tiles, "_shaped", watched)
    return found


@pytest.mark.parametrize("language", languages())
def test_every_slide_has_ink_for_each_character_and_none_outside(language, characters, request):
    request.addfinalizer(lambda: install_language("en"))
    install_language(language)
    theme.reduced_motion = True
    tours, seen, count = [load_tour(path) for path in built_in()], set(), 0
    with closing(Stage()) as stage:
        for count, page in enumerate(stage.pages(tours), 1):
            characters.clear()
            drawn = pixels(page.image(1))
            margin = (drawn.shape[1] - int(PAGE.width())) // 2
            assert characters
            for specimen in stage.tabs.findChildren(Specimen):
                assert not specimen.isVisible() or specimen.tile_style.size >= 20, count
            for character, box in characters:
                assert QRectF(QPointF(margin, margin), PAGE).contains(box), (count, character)
                assert has_ink(drawn, box), (count, character)
                seen.add(character)
            drawn[margin:-margin, margin:-margin] = drawn[0, 0]
            assert drawn.min() == drawn.max(), count
    assert {"🚀", "🦊", "Ġ"} <= seen
    assert count > sum(len(tour.steps) for tour in tours)  # animations have key frames


@needs_han_font
def test_a_pdf_embeds_its_fonts_and_names_characters_as_they_are_typed():
    def paint(painter):
        painter.setFont(ui_font(30))
        painter.drawText(10, 50, "日本 长江 西 first")

    data = pdf([Picture(PAGE, paint)], PAGE, "T")
    named = b"".join(re.findall(rb"(?s)beginbfrange.*?endbfrange", data)).upper()
    for character in "日本长江西":
        assert b"<%04X>" % ord(character) in named
    assert b"<FB01>" not in named
    assert data.count(b"/FontFile2") == data.count(b"/Type /FontDescriptor") > 0
    assert data[int(re.findall(rb"startxref\s+(\d+)", data)[-1]) :].startswith(b"xref")


def test_the_command_needs_no_display_and_makes_a_worksheet(tmp_path):
    (path := tmp_path / "quiz.toml").write_text(QUIZ, "utf-8")
    bare = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "QT_QPA_PLATFORM")}

    def tour(*arguments):
        command = [sys.executable, "-m", "explorer", "tour", path, *arguments]
        return subprocess.run(command, env=bare, capture_output=True, text=True)

    done = tour("-o", tmp_path / "out.pdf", "--no-answers")
    assert (done.returncode, done.stderr) == (0, f"Saved {tmp_path / 'out.pdf'}\n")
    assert page_count((tmp_path / "out.pdf").read_bytes()) == 1
    assert tour("-o", path).returncode == 1 and path.read_text("utf-8") == QUIZ


def test_the_window_saves_a_tour_and_is_left_as_it_was(hall, tmp_path, monkeypatch):
    monkeypatch.setattr(delivery, "ask_where_to_save", lambda _, name, then: then(tmp_path / name))
    hall.start(2)
    theme.set_mode("dark")
    hall.window.tours.aboutToShow.emit()
    menu = next(each.menu() for each in hall.window.tours.actions() if "DF" in each.text())
    next(each for each in menu.actions() if "Characters" in each.text()).trigger()
    hall.settle()
    assert page_count((tmp_path / "1-characters.pdf").read_bytes()) == 9
    assert (theme.mode, hall.player.tour.title) == ("dark", "Why subwords")


def test_the_childs_refusal_reaches_the_window(tmp_path):
    (path := tmp_path / "bad.toml").write_text("format = ", "utf-8")
    with pytest.raises(ExplorerError, match="not valid TOML"):
        Handout([path], "en", answers=True).make_in_child()


@pytest.mark.parametrize("presenting", [False, True])
def test_a_single_slide_is_exported(hall, presenting):
    hall.start(1)
    hall.press(*[Qt.Key.Key_F5] * presenting, Qt.Key.Key_Right)
    (slide,) = [each for each in hall.window.exports() if each.widget.isVisible()]
    delivery.copy_slide(hall.window.state, slide)
    image = QApplication.clipboard().image()
    assert image.width() == 1920
    assert theme.colors.token(2).rgb() in pixels(image)
