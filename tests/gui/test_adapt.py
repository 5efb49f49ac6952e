"""Adapt, from each of its tabs to a folder that transformers loads."""

import json

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog
from transformers import AutoTokenizer

import explorer
from explorer.corpus.parallel_sources import open_parallel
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


def save_folder(dialog, folder):
    (menu := dialog.save.menu()).aboutToShow.emit()
    menu.actions()[0].trigger()
    chooser = dialog.findChildren(QFileDialog)[-1]
    chooser.fileSelected.emit(str(folder))
    chooser.reject()


def test_only_what_was_tried_is_kept_and_it_is_flagged_on_its_training_text(hindi, window, done):
    (cost,) = hindi.report.held_out.costs
    assert hindi.split.currentData() == "marks" and cost.after < cost.before
    hindi.go.click()
    hindi.tokens.setValue(7)
    done()
    assert hindi.report is None and "Press Try" in hindi.status.text()
    assert not (hindi.save.isEnabled() or hindi.keep.isEnabled())

    hindi.toggle("Tamil")
    hindi.balance.setChecked(True)
    hindi.go.click()
    done()
    assert "Tamil: " in hindi.gains.costs.text() and "dearest" in hindi.gains.costs.text()
    base = window.state.tokenizer
    hindi.keep.click()
    done()
    tab, kept = window.show_tab("languages"), window.state.tokenizer
    assert [saved.name for saved in library.entries()] == [kept.name]
    assert len(kept.vocabulary) == len(base.vocabulary) + 7
    assert "training text" in tab.detail.flags.text() and len(tab.session.tokenizers) == 2


def test_enter_after_a_typed_size_keeps_the_report(hindi, qtbot):
    report, size = hindi.report, hindi.gains.added
    size.setFocus()
    size.selectAll()
    qtbot.keyClicks(size, "12")
    qtbot.keyClick(size, Qt.Key.Key_Return)
    assert hindi.report is report and hindi.gains.step == 12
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
    dialog.go.click()
    done()
    assert {each.texts for each in dialog.report.run.corpora} == {
        tuple(LINES[code]) for code in ("hin", "tam")
    }
    dialog.gains.chart.dragged.emit(50)
    qtbot.waitUntil(lambda: " of 50." in dialog.side_effects.rare.text(), timeout=60_000)

    (folder := tmp_path / "model").mkdir()
    (folder / "vocab.txt").write_text("mine")
    for agreed in (False, True):
        monkeypatch.setattr(dialogs, "confirm", lambda *_, agreed=agreed: agreed)
        save_folder(dialog, folder)
        done()
        assert (folder / "tokenizer.json").exists() == agreed != (folder / "vocab.txt").exists()
    theirs, ours = AutoTokenizer.from_pretrained(folder), dialog.report.run.tokenizer(50)
    assert len(theirs) == len(base.vocabulary) + 50 and theirs.chat_template
    assert theirs.encode(LINES["tam"][0]) == ours.encode(LINES["tam"][0]).ids
    assert len(ours.encode(LINES["tam"][0])) < len(base.encode(LINES["tam"][0]))
    dialog.reject()


def test_train_shows_the_held_out_curve_and_adapts_to_its_corpus(window, done, real):
    controls = window.show_tab("train").controls
    done()
    report = controls.open_report()
    done()
    curve = report.report.held_out.curve
    assert curve.tokens[-1] < curve.tokens[0] and report.gains.step == report.report.run.steps
    report.reject()

    controls.form.corpus.set_text("\n".join(LINES["tha"]))
    dialog = controls.open_adapt()
    done()
    assert dialog.report.run.settings.base is window.state.tokenizer and dialog.report.run.steps
    dialog.reject()

    window.state.vocabularies.use(explorer.load(real("bert-base-uncased/vocab.txt")))
    assert controls.open_adapt() is None and "Only" in window.messages.label.text()
