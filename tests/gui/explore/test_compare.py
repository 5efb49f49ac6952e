import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QPainter

from explorer.engine.models.wordlevel import WordLevel
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.chooser.picker import VocabularyPicker
from explorer.gui.open_vocabularies import OpenVocabulary
from explorer.gui.tabs.explore.compare.lanes import LANE
from explorer.gui.tabs.explore.compare.lines import Lines
from tests.references import ours, reference
from tests.texts import seeded_texts

GPT2, BERT = "gpt2/tokenizer.json", "bert-base-uncased/tokenizer.json"
T5 = "t5-small/spiece.model"
LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def compare(explore, window, qtbot):
    """compare(text, *more vocabularies) gives the panel at rest."""

    def compare(text=None, *names):
        tab = explore(text)
        panel = tab.views.show_panel("compare").vocabularies
        for name in names:
            window.state.vocabularies.add(OpenVocabulary(ours(name)))
        qtbot.waitUntil(lambda: panel.settled and tab.session.settled, timeout=60_000)
        panel.view.viewport().repaint()
        return panel

    return compare


def counts(panel):
    return [total.count.text() for total in panel.totals if total.isVisible()]


def expected(text, *names):
    return [f"{len(reference(name).encode(text)):,}" for name in names]


def test_the_header_button_adds_a_lane(window, compare, qtbot, real):
    compare("unhappiness")
    window.add.click()
    picker = window.findChild(VocabularyPicker)
    picker.query.setText(str(real(BERT)))
    picker.use.click()
    assert counts(compare()) == expected("unhappiness", GPT2, BERT)
    assert window.state.vocabularies.compared_sources() == [[str(real(BERT)), ""]]
    assert window.chips.chips[0].text().startswith("bert-base-uncased")
    window.chips.chips[0].click()
    assert counts(compare()) == expected("unhappiness", GPT2)


def test_a_fifth_lane_and_a_missing_file_are_refused(window, compare, tmp_path):
    panel = compare("a", BERT, T5, GPT2, BERT)
    assert len(counts(panel)) == 4 and "Up to four" in window.messages.label.text()
    assert window.chips.more.text() == "1 more"
    window.state.vocabularies.compare_with(tmp_path / "gone.json")
    assert len(counts(compare())) == 4 and "gone.json" in window.messages.label.text()


def test_a_vocabulary_that_cannot_encode_the_text_says_so(window, compare):
    panel = compare("b")
    window.state.vocabularies.add(OpenVocabulary(Tokenizer(WordLevel({"a": 0}, None))))
    assert counts(compare()) == ["1", "–"] and "cannot encode" in panel.totals[1].toolTip()
    assert counts(compare("a")) == ["1", "1"]


def test_counts_follow_typing_and_are_never_stale(window, compare, qtbot):
    text = "The unhappiness of नमस्ते.\n" * 600
    panel = compare(text, BERT, T5)
    qtbot.keyClicks(window.explore.editor, "xyz ")
    panel.view.selected.emit(0, 3)
    compare()
    assert counts(panel) == expected(window.editor.toPlainText(), GPT2, BERT, T5)
    window.explore.views.show_panel("table")
    window.explore.editor.setPlainText("other")
    qtbot.waitUntil(lambda: window.explore.session.settled)
    assert panel.current is None and not panel.settled
    window.explore.show_compared()
    assert counts(panel)[1:] == ["…", "…"]
    assert counts(compare()) == expected("other", GPT2, BERT, T5)


def test_the_next_difference_is_selected_everywhere_and_scrolled_to(window, compare, qtbot):
    text = "the cat\n" * 200 + "so unhappiness\n" + "the cat\n" * 200 + "an unhappiness"
    panel, editor = compare(text, BERT), window.explore.editor
    first, last = text.index(" unhappiness"), text.rindex(" unhappiness")
    window.explore.session.select(0)
    for start in (first, last, first):
        qtbot.keyClick(panel.view, Qt.Key.Key_Right)
        assert editor.selection() == compare().view.selection == (start, start + 12)
        assert 0 <= start - panel.view.top < 50
    assert "Difference 1 of 2" in panel.sentence.text() and ", 4 in bert" in panel.sentence.text()


def test_a_vocabulary_that_loses_text_gets_no_ratio(compare):
    text = "私は東京の学生です"
    first, second = compare(text, T5).totals[:2]
    unknown = reference(T5).encode(text).count(2)
    assert second.lost.text() == f"⚠ {unknown} unknown" and first.lost.isHidden()
    assert "×" not in second.detail.text()
    assert "×" in compare("the student").totals[1].detail.text() and second.lost.isHidden()


def test_equal_cuts_with_other_ids_are_marked(explore, compare):
    old, new = "mistral/tokenizer.model.v1", "mistral/tokenizer.model.v3"
    text = "The ferry leaves at 9 🦦"
    explore(text, old)
    panel, count = compare(None, new), len(reference(old).encode(text))
    assert panel.sentence.text().endswith(f"but {count} ids differ, each by +768.")
    assert panel.current.differences.renumbered[1].all()


def test_a_drag_in_one_lane_selects_its_tokens(window, compare, qtbot):
    panel = compare("unhappiness", BERT)
    viewport, y = panel.view.viewport(), LANE + 15
    x = next(x for x in range(400) if "Token 3270:" in panel.view.describe(QPointF(x, y)))
    qtbot.mousePress(viewport, LEFT, pos=QPoint(x + 3, y))
    assert window.explore.editor.selection() == (2, 4)
    qtbot.mouseMove(viewport, QPoint(600, y))
    qtbot.mouseRelease(viewport, LEFT, pos=QPoint(600, y))
    assert window.explore.editor.selection() == (2, 11)


def test_every_line_paints_onto_any_painter(compare):
    lane_painter = compare("\n".join(seeded_texts(64, 12)) + "\nend", BERT, T5).view.lane_painter
    lines = list(lane_painter.lines.onwards(0))
    height = len(lines) * lane_painter.line_height
    image = QImage(int(lane_painter.width), height, QImage.Format.Format_ARGB32)
    image.fill(0)
    with QPainter(image) as painter:
        lane_painter.paint(painter, lines)
    assert image.height() > 13 * 3 * LANE
    assert any(image.pixelColor(x, image.height() - LANE + 5).alpha() for x in range(200))


@pytest.mark.parametrize(
    "text", ["".join(seeded_texts(65, 150)), "🚀" * 2500, "ab " * 3000 + "\n\n"], ids=len
)
def test_lines_cover_the_text_once_from_wherever_they_are_asked_for(text):
    lines = list(Lines(text.encode(), 700).onwards(0))
    assert "".join(line.text for line in lines) == text
    again = Lines(text.encode(), 700)
    assert [again.at(line.end - 1).start for line in lines[::-1]] == [n.start for n in lines[::-1]]
