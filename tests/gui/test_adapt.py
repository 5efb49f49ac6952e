"""Adapt, from each of its tabs to a folder that transformers loads."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QLabel
from transformers import AutoTokenizer

import explorer
from explorer.corpus.parallel_sources import open_parallel
from explorer.gui.adapt.dialog import AdaptDialog
from explorer.gui.shell import app
from explorer.gui.widgets import dialogs
from explorer.vocabularies import library

LINES = {code[:3]: language.read() for code, language in open_parallel(None).languages.items()}


@pytest.fixture
def done(window, settle):
    app.start(window, None, None, "")
    settle(window.state)
    return lambda: settle(window.state)


@pytest.fixture
def hindi(window, done):
    tab = window.show_tab("languages")
    done()
    dialog = tab.detail.open_adapt()
    done()
    return dialog


def measured(dialog, qtbot):
    qtbot.waitUntil(lambda: dialog.gains.report is not None, timeout=60_000)
    return dialog.gains.report


def effects(dialog, qtbot):
    qtbot.waitUntil(lambda: dialog.side_effects.job.result is not None, timeout=60_000)
    return " ".join(each.text() for each in dialog.side_effects.widget().findChildren(QLabel))


def save_folder(dialog, folder):
    (menu := dialog.export.menu()).aboutToShow.emit()
    menu.actions()[0].trigger()
    chooser = dialog.findChildren(QFileDialog)[-1]
    chooser.fileSelected.emit(str(folder))
    chooser.reject()


def test_only_what_was_tried_is_kept_and_it_is_flagged_on_its_training_text(
    hindi, window, done, qtbot
):
    (cost,) = hindi.gains.report.held_out.costs
    assert hindi.gains.report.run.settings.split == "marks" and cost.after < cost.before
    hindi.more.tokens.setValue(7)
    assert hindi.gains.report is None
    assert not (hindi.export.isEnabled() or hindi.keep.isEnabled())

    hindi.toggle("Tamil")
    hindi.balance.setChecked(True)
    measured(hindi, qtbot)
    assert hindi.gains.costs.cell(1, 0) == "Tamil" and "dearest" in hindi.gains.summary.text()
    hindi.gains.size_box.setValue(7)
    base = window.state.tokenizer
    hindi.keep.click()
    done()
    tab, kept = window.show_tab("languages"), window.state.tokenizer
    assert [saved.name for saved in library.entries()] == [kept.name]
    assert len(kept.vocabulary) == len(base.vocabulary) + 7
    assert "training text" in tab.detail.flags.text() and len(tab.session.tokenizers) == 2


def test_enter_after_a_typed_size_keeps_the_report(hindi, qtbot):
    report, size = hindi.gains.report, hindi.gains.size_box
    size.setFocus()
    size.selectAll()
    qtbot.keyClicks(size, "12")
    qtbot.keyClick(size, Qt.Key.Key_Return)
    assert hindi.gains.report is report and size.value() == 12
    hindi.reject()


def test_groups_of_a_log_become_a_folder_of_the_chosen_size(
    window, done, real, qtbot, tmp_path, monkeypatch
):
    rows = [{"lang": c, "text": line} for c in ("eng", "hin", "tam") for line in LINES[c]]
    (log := tmp_path / "log.jsonl").write_text("\n".join(map(json.dumps, rows)))
    base = explorer.load(real("SmolLM2-135M-Instruct/tokenizer.json").parent)
    window.state.vocabularies.use(base)
    window.state.open_data([log])
    tab = window.show_tab("data")
    qtbot.waitUntil(tab.detail.adapt.isEnabled, timeout=60_000)
    dialog = tab.detail.open_adapt()
    done()
    dialog.toggle("log hin")
    measured(dialog, qtbot)
    assert {each.texts for each in dialog.gains.report.run.corpora} == {
        tuple(LINES[code]) for code in ("hin", "tam")
    }
    dialog.gains.chart.dragged.emit(50)
    assert " of 50." in effects(dialog, qtbot)

    (folder := tmp_path / "model").mkdir()
    (folder / "vocab.txt").write_text("mine")
    for agreed in (False, True):
        monkeypatch.setattr(dialogs, "confirm", lambda *_, agreed=agreed: agreed)
        save_folder(dialog, folder)
        done()
        assert (folder / "tokenizer.json").exists() == agreed != (folder / "vocab.txt").exists()
    theirs, ours = AutoTokenizer.from_pretrained(folder), dialog.gains.report.run.tokenizer(50)
    assert len(theirs) == len(base.vocabulary) + 50 and theirs.chat_template
    assert theirs.encode(LINES["tam"][0]) == ours.encode(LINES["tam"][0]).ids
    assert len(ours.encode(LINES["tam"][0])) < len(base.encode(LINES["tam"][0]))
    dialog.reject()


def test_it_starts_at_the_recommended_size_and_keeps_the_method_behind_a_link(hindi, qtbot):
    gains = hindi.gains
    curve = gains.report.held_out.curve
    saved = curve.tokens[0] - curve.tokens
    added = gains.size_box.value()
    assert saved[added - 1] < 0.9 * saved[-1] <= saved[added]
    assert "fewer tokens for Hindi" in gains.headline.text() and not gains.method.isVisible()
    gains.method_link.menu().popup(gains.pos())
    assert gains.method.isVisible() and "trial vocabulary" in gains.method.text()
    gains.method_link.menu().close()
    assert "Rare new tokens" in effects(hindi, qtbot) and "other text" not in effects(hindi, qtbot)

    (menu := hindi.export.menu()).aboutToShow.emit()
    menu.actions()[-1].menu().actions()[0].trigger()
    first = len(gains.report.run.settings.base.vocabulary)
    ids = " ".join(map(str, range(first, first + gains.size_box.value())))
    qtbot.waitUntil(lambda: QApplication.clipboard().text() == ids)
    hindi.reject()


def test_train_adapts_to_its_corpus(window, done, real):
    tab = window.show_tab("train")
    tab.controls.form.corpus.set_text("\n".join(LINES["tha"]))

    def adapt():
        tab.use.menu().aboutToShow.emit()
        tab.use.menu().actions()[-1].trigger()
        done()

    adapt()
    dialog = tab.findChild(AdaptDialog)
    run = dialog.gains.report.run
    assert run.settings.base is window.state.tokenizer and run.steps
    dialog.reject()

    window.state.vocabularies.use(explorer.load(real("bert-base-uncased/vocab.txt")))
    adapt()
    dialog = tab.findChildren(AdaptDialog)[-1]
    assert dialog.direction.key == "trim" and not dialog.direction.isTabVisible(0)
    dialog.reject()

    window.state.vocabularies.use(explorer.load(real("t5-small/spiece.model")))
    adapt()
    assert "Only" in window.messages.label.text()


def sized(card, qtbot):
    qtbot.waitUntil(lambda: card.sized.result is not None, timeout=60_000)
    return card.sized.result


def test_struck_tokens_go_and_can_be_taken_back(hindi, qtbot):
    def new_tokens():
        report = sized(hindi.gains, qtbot)
        return [report.tokenizer.vocabulary.bytes_of(id) for id in report.new_tokens.uses]

    def tick_first(search):
        review = hindi.open_review()
        review.search.setText(search)
        review.table.setCurrentIndex(review.table.model().index(0, 0))
        qtbot.keyClick(review.table, Qt.Key.Key_Space)
        struck = review.struck
        review.strike.click()
        return struck

    assert hindi.gains.report.run.settings.own_script
    hindi.gains.size_box.setValue(60)
    before = new_tokens()
    (struck,) = tick_first("है")
    assert struck in before and not hindi.keep.isEnabled()
    assert len(after := new_tokens()) == 60 and not any(struck in token for token in after)
    assert tick_first("") == () and new_tokens() == before
    hindi.reject()


def test_wordpiece_is_trimmed_to_two_languages_with_no_data_file(
    window, done, real, qtbot, tmp_path
):
    base = real("bert-base-uncased")
    window.state.vocabularies.use(explorer.load(base))
    tab = window.show_tab("languages")
    done()
    assert tab.detail.adapt.text().startswith("Trim to") and tab.detail.trim.isHidden()
    dialog = tab.detail.open_adapt()
    dialog.chosen = ["Greek"]
    dialog.toggle("Russian")
    assert sized(dialog.trim_gains, qtbot).trimming.scripts == ["Greek", "Cyrillic"]
    qtbot.waitUntil(lambda: dialog.trim_effects.job.result is not None)
    assert "exactly as before: Greek, Cyrillic" in dialog.trim_effects.job.result[0][0]
    assert "embedding parameters" in dialog.trim_gains.summary.text()

    save_folder(dialog, tmp_path)
    done()
    kept, text = json.loads((tmp_path / "kept_ids.json").read_text()), "Ψυχή и щука, 1984!"
    old, new = (AutoTokenizer.from_pretrained(each).encode(text) for each in (base, tmp_path))
    assert [kept[id] for id in new] == old and len(kept) < 5_000

    dialog.trim_gains.size_box.setValue(400)
    assert not dialog.keep.isEnabled()
    sized(dialog.trim_gains, qtbot)
    dialog.keep.click()
    done()
    assert len(window.state.tokenizer.vocabulary) == 400 and len(library.entries()) == 1


def test_a_folder_is_not_saved_over_open_data(hindi, window, done, qtbot, tmp_path, monkeypatch):
    (data := tmp_path / "vocab.txt").write_text("words to count\n")
    window.state.reads(lambda: [data])
    monkeypatch.setattr(dialogs, "confirm", lambda *_: True)
    hindi.direction.turn_to("trim")
    sized(hindi.trim_gains, qtbot)
    save_folder(hindi, tmp_path)
    done()
    assert "in use" in hindi.status.text() and list(tmp_path.iterdir()) == [data]
    hindi.reject()
