import pytest

from explorer.gui.tabs.train.example_words import kept_in_place, word_of
from explorer.training.scene import Row, Tile, Token
from explorer.training.settings import Settings
from explorer.vocabularies import library


def test_each_part_changes_when_its_moment_comes(tab, form, pick, go_to):
    pick(form.corpus.chooser, "你好, 你们好")
    go_to(2)

    def at(time):
        tab.animation.hold(tab.session.view, time)
        card, bars = tab.step_card, tab.bars.chart.bars
        pairs = {bar.label: bar.note for bar in bars}
        (phase,) = (e for e in card.phases.labels.values() if e.property("role") != "caption")
        said = phase.text(), card.headline.text(), card.vocabulary.title.text()[-3:]
        return *said, tab.sentence.count.text(), bars[0].bold, pairs.get("A0 + E5")

    question = "Which pair is most frequent?"
    assert at(0.1) == ("count", question, "257", "5 tokens", False, "across two")
    assert at(0.3) == ("winner", "E4 BD + A0", "257", "5 tokens", True, "across two")
    assert at(0.6) == ("fuse", "E4 BD + A0 → 你", "258", "5 tokens", True, "across two")
    assert at(1.0) == ("recount", "E4 BD + A0 → 你", "258", "4 tokens", True, None)
    assert tab.history_list.model.cell(0, 1) == "E4 + BD → E4 BD"


def test_samples_are_shown_when_chosen_and_leave_nothing_behind(tab, form, pick, done):
    for title in ("Japanese prose", "hello, hill, world"):
        pick(form.corpus.chooser, title)
        assert not tab.controls.stale
        tab.controls.train(keep=True)
        done()
    run = tab.session.run
    assert run.spellings[1:10] == [*"dehilorw", "ll"]
    assert tab.sentence.edit.text() == "hello hill world"
    assert (library.entries(), tab.track.curve.earlier) == ([], [])
    pick(form.corpus.chooser, "Typed text")
    assert tab.controls.form.settings() == Settings(456)


def test_an_unknown_token_stands_under_its_character(tab, form, pick, done):
    pick(form.corpus.chooser, "hello, hill")
    tab.sentence.edit.setText("he 私")
    done()
    text = tab.sentence.strip.text
    assert text.data.decode() == "he 私"
    assert [token.spelling for token in text.tokens] == ["h", "e", "<unk>"]


@pytest.mark.parametrize("settings", [Settings(280, split="none"), Settings(310, "sp-bpe")])
def test_any_script_is_painted_at_every_moment(tab, train, go_to, settings):
    train(settings, "नमस्ते\nصباح الخير 👩‍🚀🚀\r\n你好 " * 9)
    for step in (1, 9, 20):
        go_to(step)
        pictures = set()
        for time in (0.1, 0.3, 1.0):
            tab.animation.hold(tab.session.view, time)
            image = tab.step_card.words.grab().toImage()
            pictures.add(bytes(image.constBits()))
        assert len(pictures) == 3


def test_words_keep_their_places():
    rows = [Row("", (Tile(Token(word, word.encode())),)) for word in "abcd"]
    assert list(map(word_of, kept_in_place(rows, [b"x", b"d", b"a"], 3))) == [b"b", b"d", b"a"]
