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
    hindi.tokens.setValue(7)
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
    assert hindi.gains.report is report and hindi.gains.step == 12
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
    assert saved[gains.step - 1] < 0.9 * saved[-1] <= saved[gains.step]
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
    assert "Only" in window.messages.label.text()
