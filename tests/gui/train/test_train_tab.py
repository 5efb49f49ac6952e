import pytest
import tokenizers
from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from explorer.corpus import samples
from explorer.corpus.dataset import DataSet
from explorer.display.labels import tile_label
from explorer.gui.adapt import saving
from explorer.gui.tabs.train.moments import Phase
from explorer.gui.theme import theme
from explorer.gui.widgets.keyed import choose
from explorer.progress import checkpoint
from explorer.training.bpe import run as bpe
from explorer.training.settings import Settings
from explorer.training.trainer_table import TRAINERS
from explorer.vocabularies import library

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def classroom(tab, train):
    tab.sentence.edit.setText("hello hill")
    train(Settings(30, "char-bpe", tie_break="first-seen"), samples.corpus("hello").text)
    return tab


def sentence(tab):
    return [tile_label(token.bytes)[0] for token in tab.sentence.strip.text.tokens]


def test_it_opens_on_a_run_without_filling_the_library(tab):
    assert tab.session.run.steps == 200
    assert tab.step_card.headline.text() == "256 bytes"
    assert library.entries() == []


def test_stepping_with_the_keyboard_goes_both_ways(classroom, qtbot, done):
    qtbot.keyClick(classroom.track.curve, Qt.Key.Key_Right)
    qtbot.waitUntil(lambda: classroom.animation.moment.phase is Phase.RECOUNT)
    assert classroom.step_card.headline.text() == "l + l → ll"
    assert "5-way tie" in classroom.step_card.explanation.text()
    bar = classroom.bars.chart.bars[0]
    assert (bar.label, bar.value, bar.figure) == ("l + l", 10, "10")
    assert classroom.history_list.table.currentIndex().row() == 0
    assert sentence(classroom) == ["h", "e", "ll", "o", "h", "i", "ll"]
    qtbot.keyClick(classroom.track.curve, Qt.Key.Key_End)
    done()
    assert sentence(classroom) == ["hello", "hill"]
    qtbot.keyClick(classroom.track.curve, Qt.Key.Key_Home)
    done()
    assert sentence(classroom) == list("hellohill")


def test_the_pair_moves_through_frames_unless_motion_is_reduced(classroom, qtbot, done):
    classroom.track.buttons.forward.click()
    done()
    frames = set()

    def finished():
        image = classroom.step_card.words.grab().toImage()
        frames.add(bytes(image.constBits()))
        return classroom.animation.moment.time == 1

    qtbot.waitUntil(finished)
    assert len(frames) > 4
    theme.reduced_motion = True
    classroom.track.buttons.forward.click()
    done()
    assert (classroom.step_card.words.view.scene.step, classroom.animation.moment.time) == (2, 1)


def test_playing_reaches_the_end_and_dragging_pauses(tab, qtbot, pick, done):
    pick(tab.track.speed, "800 a second")
    tab.track.buttons.toggle.click()
    qtbot.waitUntil(lambda: not tab.session.playback.playing)
    done()
    assert tab.step_card.title.text() == "MERGE 200 OF 200"
    pick(tab.track.speed, "1 in 5 seconds")
    tab.track.buttons.toggle.click()
    middle = tab.track.curve.area.center()
    qtbot.mouseClick(tab.track.curve.viewport(), LEFT, pos=QPoint(int(middle.x()), int(middle.y())))
    assert tab.session.step == pytest.approx(100, abs=2)
    assert not tab.session.playback.playing


def test_tiles_show_text_g_form_or_hex(tab, done):
    tab.sentence.edit.setText(" é")
    strip = tab.sentence.strip
    for form, expected in (("hex", "20 C3 A9"), ("g-form", "Ġ Ã ©"), ("text", "")):
        choose(tab.tiles, form)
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
    tab.controls.form.set_settings(Settings(900))
    tab.controls.train(keep=True)
    qtbot.waitUntil(lambda: tab.session.playback.length == 97)
    tab.session.playback.seek(40)
    qtbot.waitUntil(lambda: tab.step_card.title.text() == "MERGE 40 OF 97")
    assert tab.controls.go.text() == "Cancel"
    tab.controls.go.click()
    done()
    assert "Stopped after 97 merges" in tab.controls.status.text()
    assert [saved.name for saved in library.entries()] == ["english byte-bpe 353"]


def test_explore_at_this_merge_and_extend_it(tab, window, go_to, pick, done):
    go_to(42)
    pick(tab.use, "Try it in Explore", 1)
    assert len(window.state.tokenizer.vocabulary) == 256 + 42
    assert window.explore.isVisible()
    tab.controls.form.start.setCurrentIndex(1)
    tab.controls.train()
    done()
    assert (tab.session.run.size_at(0), tab.session.run.steps) == (298, 200)


@pytest.mark.parametrize("model", TRAINERS)
def test_every_model_is_shown_and_saved(tab, train, go_to, pick, tmp_path, monkeypatch, model):
    train(Settings(400, model))
    go_to(2)
    monkeypatch.setattr(saving, "_ask_file", lambda *_: tmp_path / "a.json")
    pick(tab.use, "single file")
    tab.grab()
    assert tab.history_list.model.rowCount() > 10
    saved = tokenizers.Tokenizer.from_file(str(tmp_path / "a.json"))
    assert saved.get_vocab_size() == tab.session.run.size_at(tab.session.run.steps)


def test_a_table_is_read_by_the_chosen_column_or_as_counts(tab, form, pick, qtbot, tmp_path):
    (path := tmp_path / "a.csv").write_text("title,body\nabab,xyxy\n")
    for field, token in (("body", "xy"), ("title", "ab")):
        form.corpus.chooser.use(DataSet((path,), (field,)))
        qtbot.waitUntil(lambda token=token: tab.session.run.spellings[256:] == [token])
    (path := tmp_path / "counts.csv").write_text("cd,7\nef,1\n")
    form.corpus.chooser.open([path])
    qtbot.waitUntil(lambda: form.corpus.corpus().name == "counts")
    pick(form.corpus.chooser, "words with their counts")
    qtbot.waitUntil(lambda: tab.session.run.spellings[256:] == ["cd"])


@pytest.mark.parametrize(("model", "listing"), [("byte-bpe", 0), ("unigram", 0), ("unigram", 1)])
def test_the_list_on_show_is_copied_whole(tab, train, go_to, pick, model, listing):
    train(Settings(400, model))
    go_to(1)
    history = tab.panels.show_panel("merges")
    history.choice.setCurrentIndex(listing)
    history.choice.activated.emit(listing)
    pick(tab.export, "Copy as ids")
    ids = QApplication.clipboard().text().split()
    pick(tab.export, "Copy as a table")
    heading, *rows = (line.split("\t") for line in QApplication.clipboard().text().splitlines())
    assert [row[0] for row in rows] == ids and len(set(ids)) == history.model.rowCount()
    if model == "byte-bpe":
        assert ids == list(map(str, range(256, 400)))
        assert heading[4:] == ["Left", "Right", "Count"] and rows[0][4:6] == ["Ġ", "t"]
    assert tab.tiles.itemText(1) == ("Ġ form" if model == "byte-bpe" else "Spelling")


def test_an_error_leaves_the_earlier_run_marked_as_stale(tab, train):
    run = tab.session.run
    train(Settings(300, split="(unclosed"))
    assert "unclosed" in tab.veil.notice.text()
    assert tab.session.run is run and tab.veil.notice.isVisible()
    assert tab.controls.go.text() == "Train"


def test_the_save_dialog_names_the_file_after_the_format(tab, pick, tmp_path):
    def answer():
        dialog = tab.findChild(QFileDialog)
        dialog.setDirectory(str(tmp_path))
        dialog.filterSelected.emit(dialog.nameFilters()[1])
        dialog.accept()

    QTimer.singleShot(0, answer)
    pick(tab.use, "single file")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["merges.txt", "vocab.json"]


def test_closing_during_training_ends_cleanly(tab, window):
    tab.controls.form.corpus.set_text("a few words, " * 2000)
    tab.controls.train(keep=True)
    window.close()
    assert window.state.worker.idle


def test_an_empty_corpus_asks_for_text_and_keeps_the_run(tab, form, pick, done):
    run = tab.session.run
    pick(form.corpus.chooser, "Typed text")
    tab.controls.go.click()
    done()
    assert tab.session.run is run and "Type or paste" in tab.veil.notice.text()
    assert tab.controls.form.corpus.typed.hasFocus()


def test_an_open_list_keeps_home_and_end(tab, qtbot):
    model = tab.controls.form.model
    model.setFocus()
    model.showPopup()
    qtbot.keyClick(model.view(), Qt.Key.Key_End)
    assert (model.view().currentIndex().row(), tab.session.step) == (len(TRAINERS) - 1, 0)
    model.hidePopup()
    tab.window().activateWindow()
    tab.panels.show_panel("merges").table.setFocus()
    qtbot.waitUntil(tab.history_list.table.hasFocus)
    qtbot.keyClick(tab.history_list.table, Qt.Key.Key_End)
    assert tab.session.step == 200


def test_saving_never_replaces_the_corpus(tab, window, train, pick, tmp_path, monkeypatch):
    (path := tmp_path / "rows.json").write_text(rows := '[{"text": "abab abab"}]')
    train(Settings(300), [path])
    monkeypatch.setattr(saving, "_ask_file", lambda *_: path)
    pick(tab.use, "single file")
    assert path.read_text() == rows and "rows.json" in window.messages.label.text()


def test_the_arrows_turn_the_panels_only_while_their_strip_has_the_focus(tab, qtbot):
    tab.panels.bar.setFocus()
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Left):
        qtbot.keyClick(tab.focusWidget(), key)
    assert (tab.panels.current, tab.session.step) == ("merges", 0)
    tab.setFocus()
    for panel in ("result", "pairs"):
        tab.panels.show_panel(panel)
    qtbot.keyClick(tab.focusWidget(), Qt.Key.Key_Right)
    assert (tab.panels.current, tab.session.step) == ("pairs", 1)
