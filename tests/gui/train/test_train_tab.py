import pytest
import tokenizers
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QFileDialog

from explorer.corpus import samples
from explorer.display.labels import tile_label
from explorer.gui.theme import theme
from explorer.progress import checkpoint
from explorer.training.bpe import run as bpe
from explorer.training.settings import Settings
from explorer.training.trainer_table import TRAINERS
from explorer.vocabularies import library

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def tab(window, settle):
    tab = window.show_tab("train")
    settle(window.state)
    return tab


@pytest.fixture
def done(window, settle):
    return lambda: settle(window.state)


@pytest.fixture
def classroom(tab, done):
    tab.set_corpus_text(samples.corpus("hello").text)
    tab.set_settings(Settings(30, "char-bpe", tie_break="first-seen"))
    tab.set_sentence("hello hill")
    tab.train()
    done()
    return tab


def sentence(tab):
    return [tile_label(token.bytes)[0] for token in tab.sentence.strip.text.tokens]


def test_it_opens_on_a_run_without_filling_the_library(tab):
    assert tab.session.steps == 200
    assert tab.headline.text() == "256 bytes"
    assert library.entries() == []


def test_stepping_with_the_keyboard_goes_both_ways(classroom, qtbot, done):
    qtbot.keyClick(classroom.curve, Qt.Key.Key_Right)
    qtbot.waitUntil(lambda: classroom.step_card.phases.text() == "recount")
    assert classroom.headline.text() == "l + l → ll"
    assert "5-way tie" in classroom.explanation.text()
    bar = classroom.bars.chart.bars[0]
    assert (bar.label, bar.value, bar.figure) == ("l + l", 10, "10")
    assert classroom.history_list.table.currentIndex().row() == 0
    assert sentence(classroom) == ["h", "e", "ll", "o", "h", "i", "ll"]
    qtbot.keyClick(classroom.curve, Qt.Key.Key_End)
    done()
    assert sentence(classroom) == ["hello", "hill"]
    qtbot.keyClick(classroom.curve, Qt.Key.Key_Home)
    done()
    assert sentence(classroom) == list("hellohill")


def test_the_pair_moves_through_frames_unless_motion_is_reduced(classroom, qtbot, done):
    classroom.player.forward.click()
    done()
    frames = set()

    def finished():
        frames.add(bytes(classroom.words.grab().toImage().constBits()))
        return classroom.words.time == 1

    qtbot.waitUntil(finished)
    assert len(frames) > 4
    theme.reduced_motion = True
    classroom.player.forward.click()
    done()
    assert (classroom.words.view.scene.step, classroom.words.time) == (2, 1)


def test_playing_reaches_the_end_and_dragging_pauses(tab, qtbot, done):
    tab.play(800)
    qtbot.waitUntil(lambda: not tab.player.playing)
    done()
    assert tab.step_card.title.text() == "MERGE 200 OF 200"
    tab.play(0.2)
    middle = tab.curve.area.center()
    qtbot.mouseClick(tab.curve.viewport(), LEFT, pos=QPoint(int(middle.x()), int(middle.y())))
    assert tab.session.step == pytest.approx(100, abs=2)
    assert not tab.player.playing


def test_tiles_show_text_g_form_or_hex(tab, done):
    tab.set_sentence(" é")
    strip = tab.sentence.strip
    for form, expected in (("hex", "20 C3 A9"), ("g-form", "Ġ Ã ©"), ("text", "")):
        tab.set_tiles(form)
        done()
        under = [note for token in strip.text.tokens for note in strip.tile_style.notes(token)]
        assert (sentence(tab), under) == (["␣", "C3", "A9"], expected.split())


def test_scrubbing_works_during_training_and_cancel_keeps_the_merges(tab, qtbot, done, monkeypatch):
    def hold(stage, merged=0, total=0):
        report(stage, merged, total)
        while merged > 90:
            checkpoint()

    report = bpe.report
    monkeypatch.setattr(bpe, "report", hold)
    tab.set_settings(Settings(900))
    tab.controls.go.click()
    qtbot.waitUntil(lambda: tab.session.steps == 97)
    tab.go_to(40)
    qtbot.waitUntil(lambda: tab.step_card.title.text() == "MERGE 40 OF 97")
    assert tab.controls.go.text() == "Cancel"
    tab.controls.go.click()
    done()
    assert "Stopped after 97 merges" in tab.controls.status.text()
    assert [saved.name for saved in library.entries()] == ["english byte-bpe 353"]
    assert [trace.name for trace in tab.curve.earlier] == ["english byte-bpe 456"]


def test_explore_at_this_merge_and_extend_it(tab, window, done):
    tab.go_to(42)
    tab.controls.use_step.click()
    done()
    assert len(window.state.tokenizer.vocabulary) == 256 + 42
    assert window.explore.isVisible()
    tab.controls.form.start.setCurrentIndex(1)
    tab.train()
    done()
    assert (tab.session.run.size_at(0), tab.session.steps) == (298, 200)


@pytest.mark.parametrize("model", TRAINERS)
def test_every_model_is_shown_and_saved(tab, done, tmp_path, model):
    tab.set_settings(Settings(400, model))
    tab.train()
    done()
    tab.go_to(2)
    tab.controls.save_to(tmp_path / "a.json")
    done()
    tab.grab()
    assert tab.history_list.model.rowCount() > 10
    saved = tokenizers.Tokenizer.from_file(str(tmp_path / "a.json"))
    assert saved.get_vocab_size() == tab.session.run.size_at(tab.session.steps)


def test_a_table_offers_its_columns(tab, done, tmp_path):
    (tmp_path / "a.csv").write_text("id,body\n1,xyxy\n")
    picker = tab.controls.form.corpus
    picker.set_paths([tmp_path / "a.csv"])
    done()
    picker.column.setCurrentText("Column: body")
    tab.train()
    done()
    assert tab.session.run.spellings[256:] == ["xy"]


def test_an_error_leaves_the_earlier_run(tab, window, done):
    run = tab.session.run
    tab.set_settings(Settings(300, split="(unclosed"))
    tab.controls.go.click()
    done()
    assert "unclosed" in window.messages.label.text()
    assert tab.session.run is run
    assert tab.controls.go.text() == "Train"


def test_the_save_dialog_names_the_file_after_the_format(tab, done, tmp_path):
    def choose():
        dialog = tab.findChild(QFileDialog)
        dialog.setDirectory(str(tmp_path))
        dialog.filterSelected.emit(dialog.nameFilters()[1])
        dialog.accept()

    QTimer.singleShot(0, choose)
    (menu := tab.controls.save.menu()).aboutToShow.emit()
    menu.actions()[1].trigger()
    done()
    assert sorted(path.name for path in tmp_path.iterdir()) == ["merges.txt", "vocab.json"]


def test_closing_during_training_ends_cleanly(tab, window):
    tab.set_corpus_text("a few words, " * 2000)
    tab.train(keep=True)
    window.close()
    assert window.state.worker.idle


def test_an_empty_corpus_asks_for_text_and_keeps_the_run(tab, done):
    run = tab.session.run
    tab.set_corpus_text("")
    tab.controls.go.click()
    done()
    assert tab.session.run is run and "Type or paste" in tab.controls.status.text()
    assert tab.controls.form.corpus.typed.hasFocus()


def test_an_open_list_keeps_home_and_end(tab, qtbot):
    model = tab.controls.form.model
    model.setFocus()
    model.showPopup()
    qtbot.keyClick(model.view(), Qt.Key.Key_End)
    assert (model.view().currentIndex().row(), tab.session.step) == (len(TRAINERS) - 1, 0)
    model.hidePopup()
    tab.window().activateWindow()
    tab.history_list.table.setFocus()
    qtbot.waitUntil(tab.history_list.table.hasFocus)
    qtbot.keyClick(tab.history_list.table, Qt.Key.Key_End)
    assert tab.session.step == 200


def test_more_settings_come_into_view_and_the_wheel_changes_none(tab, qtbot, qapp):
    form = tab.controls.form
    form.setFixedHeight(300)
    form.more.click()
    qtbot.waitUntil(lambda: not form.special.visibleRegion().isEmpty())
    before = form.settings()
    for control in (form.model, form.vocab_size):
        how = (Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier)
        place, turn, phase = QPoint(9, 9), QPoint(0, -120), Qt.ScrollPhase.NoScrollPhase
        qapp.sendEvent(control, QWheelEvent(place, place, QPoint(), turn, *how, phase, False))
    assert form.settings() == before
