"""Changed settings, the one primary button, and the result of a large run."""

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from explorer.corpus import samples
from explorer.gui.widgets.keyed import choose
from explorer.training.settings import Settings
from explorer.vocabularies import library


def primary(tab):
    buttons = tab.findChildren(QPushButton)
    return [b.text() for b in buttons if b.isVisible() and b.property("role") == "primary"]


@pytest.fixture
def large(tmp_path):
    """Two files that together are too large to be trained unasked."""
    for name in ("english", "code"):
        lines = samples.corpus(name).text.splitlines()
        numbered = "".join(f"{n} {lines[n % len(lines)]}\n" for n in range(2000))
        (tmp_path / f"{name}.txt").write_text(numbered)
    return sorted(tmp_path.glob("*.txt"))


def test_a_small_corpus_is_retrained_at_once_and_the_library_stays_empty(tab, form, qtbot, done):
    assert primary(tab) == ["Play"] and not tab.controls.go.isVisible()
    for change in (
        lambda: form.vocab_size.setValue(300),
        lambda: choose(form.split, "none"),
        lambda: form.corpus.set_text("ab ab"),
        lambda: qtbot.keyClicks(form.corpus.typed, "cdcd"),
    ):
        change()
        assert tab.veil.isVisible() and primary(tab) == ["Play"]
        qtbot.waitUntil(tab.veil.isHidden)
        done()
        assert (tab.session.run.settings, tab.session.run.corpus) == (
            form.settings(),
            form.corpus.corpus(),
        )
    assert "cd" in tab.session.run.spellings and library.entries() == []


def test_earlier_runs_stay_for_comparison(tab, train):
    def earlier():
        return [trace.name for trace in tab.track.curve.earlier]

    train(Settings(300))
    train(Settings(310, split="none"), keep=True)
    assert earlier() == ["english byte-bpe 300"]
    train(Settings(257), "another corpus")
    assert earlier() == ["english byte-bpe 310"]


def test_a_large_corpus_waits_for_train_and_then_shows_its_result(
    tab, form, large, pick, qtbot, window, done
):
    earlier = tab.session.run
    form.corpus.chooser.open(large)
    done()
    qtbot.wait(500)
    assert tab.session.run is earlier and tab.veil.notice.isVisible() and primary(tab) == ["Train"]

    tab.controls.go.click()
    qtbot.waitUntil(lambda: tab.findings.job.result is not None, timeout=60_000)
    assert tab.veil.isHidden() and not tab.session.playback.playing
    assert primary(tab) == ["Use the vocabulary"] and len(library.entries()) == 1
    assert [cost.name for cost in tab.gains.costs.costs] == ["code", "english"]
    assert tab.gains.chart.isVisible() and tab.gains.size_box.value() == 456
    assert any("No EOS" in label.text() for label in tab.findings.findChildren(QLabel))

    form.vocab_size.setValue(500)
    assert tab.veil.notice.isVisible() and primary(tab) == ["Train"]
    form.vocab_size.setValue(456)
    assert tab.veil.isHidden()

    tab.gains.chart.dragged.emit(300)
    pick(tab.use, "Try it in Explore", 1)
    assert len(window.state.tokenizer.vocabulary) == 300


@pytest.mark.parametrize("model", ["unigram", "word"])
def test_other_models_have_a_held_out_cost_and_no_curve(tab, train, done, model):
    train(Settings(400, model))
    tab.panels.show_panel("result")
    done()
    assert "characters per token" in tab.gains.headline.text() and tab.gains.chart.isHidden()
    assert tab.gains.vocab_size == len(tab.session.run.tokenizer().vocabulary)
    assert primary(tab) == ["Use the vocabulary"]


def test_another_vocabulary_to_extend_marks_the_run_and_does_not_replace_it(
    tab, form, pick, qtbot, window, done
):
    pick(tab.use, "Try it in Explore")
    window.show_tab("train")
    form.start.setCurrentIndex(1)
    qtbot.waitUntil(lambda: tab.session.run.size_at(0) == 456)
    done()
    run = tab.session.run
    pick(tab.use, "Try it in Explore")
    qtbot.wait(500)
    window.show_tab("train")
    assert tab.session.run is run and primary(tab) == ["Train"]
