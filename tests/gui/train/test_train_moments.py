import pytest

from explorer.gui.tabs.train.example_words import kept_in_place, word_of
from explorer.training.scene import Row, Tile, Token
from explorer.training.settings import Settings
from explorer.vocabularies import library


@pytest.fixture
def tab(window, settle):
    tab = window.show_tab("train")
    settle(window.state)
    return tab


@pytest.fixture
def done(window, settle):
    return lambda: settle(window.state)


def test_each_part_changes_when_its_moment_comes(tab, done):
    tab.set_sample("ni-hao")
    done()
    tab.go_to(2)
    done()

    def at(time):
        tab.clock.hold(tab.session.view, time)
        card, bars = tab.step_card, tab.bars.chart.bars
        pairs = {bar.label: bar.note for bar in bars}
        said = card.phases.text(), tab.headline.text(), card.vocabulary.title.text()[-3:]
        return *said, tab.sentence.count.text(), bars[0].bold, pairs.get("A0 + E5")

    question = "Which pair is most frequent?"
    assert at(0.1) == ("count", question, "257", "5 tokens", False, "across two")
    assert at(0.3) == ("winner", "E4 BD + A0", "257", "5 tokens", True, "across two")
    assert at(0.6) == ("fuse", "E4 BD + A0 → 你", "258", "5 tokens", True, "across two")
    assert at(1.0) == ("recount", "E4 BD + A0 → 你", "258", "4 tokens", True, None)
    assert tab.history_list.model.cell(0, 1) == "E4 + BD → E4 BD"


def test_samples_are_shown_when_chosen_and_leave_nothing_behind(tab, done):
    source = tab.controls.form.corpus.source
    for title in ("Japanese prose", "hello, hill, world"):
        index = next(n for n in range(source.count()) if source.itemText(n).startswith(title))
        source.activated.emit(index)
        done()
        tab.controls.go.click()
        done()
    run = tab.session.run
    assert run.spellings[1:10] == [*"dehilorw", "ll"]
    assert tab.sentence.edit.text() == "hello hill world"
    assert (library.entries(), tab.curve.earlier) == ([], [])
    source.activated.emit(source.findData("typed"))
    assert tab.controls.form.settings() == Settings(456)


def test_an_unknown_token_stands_under_its_character(tab, done):
    tab.set_sample("hello")
    tab.set_sentence("he 私")
    done()
    text = tab.sentence.strip.text
    assert text.data.decode() == "he 私"
    assert [token.spelling for token in text.tokens] == ["h", "e", "<unk>"]


@pytest.mark.parametrize("settings", [Settings(280, split="none"), Settings(310, "sp-bpe")])
def test_any_script_is_painted_at_every_moment(tab, done, settings):
    tab.set_corpus_text("नमस्ते\nصباح الخير 👩‍🚀🚀\r\n你好 " * 9)
    tab.set_settings(settings)
    tab.train()
    done()
    for step in (1, 9, 20):
        tab.go_to(step)
        done()
        pictures = set()
        for time in (0.1, 0.3, 1.0):
            tab.clock.hold(tab.session.view, time)
            pictures.add(bytes(tab.words.grab().toImage().constBits()))
        assert len(pictures) == 3


def test_words_keep_their_places():
    rows = [Row("", (Tile(Token(word, word.encode())),)) for word in "abcd"]
    assert list(map(word_of, kept_in_place(rows, [b"x", b"d", b"a"], 3))) == [b"b", b"d", b"a"]
