"""The built-in tours, on the sentences that an audience might call out."""

from functools import cache

import pytest

from explorer.gui.tabs.explore.slide.content import content_of
from explorer.gui.tabs.tab_set import key_of_view
from explorer.tours.captions import CaptionContext
from explorer.tours.tour import built_in
from explorer.tours.tour_file import load_tour

SENTENCES = [
    "gasdfg",
    "私は東京の学生です",
    "澁谷直樹 𠮷野家",
    "我们喜欢学习中文，你呢？",
    "नमस्ते दुनिया",
    "مرحبا بالعالم",
    "안녕 👩🏽‍🚀🫠🇯🇵",
    "<|endoftext|> {x}\t\n\n1",
    " ",
    "",
]


@cache
def tour(number):
    return load_tour(built_in()[number - 1])


@pytest.mark.parametrize("text", SENTENCES)
def test_only_the_vocabularies_that_teach_unknowns_have_any(text):
    for number in (1, 2, 5, 6, 7, 8, 9):
        for name, tokenizer in tour(number).loaded.items():
            if name != "words":
                ids = tokenizer.encode(text).ids
                assert tokenizer.model.unk_id not in ids, (number, name)
                assert tokenizer.decode(ids).split() == text.split() or name == "subwords"
    assert len(tour(2).loaded["characters"].encode(text)) == len(text)


def test_the_figures_that_the_lecture_states(real):
    from explorer.vocabularies.sources import load

    gpt2 = load(real("gpt2/tokenizer.json"))
    assert (len(gpt2.vocabulary), len(gpt2.model.merges), len(gpt2.added_tokens)) == (
        50_257,
        50_000,
        1,
    )
    assert len(tour(2).loaded["characters"].vocabulary) > 130_000


@pytest.mark.parametrize("number", range(1, 10))
def test_every_slide_and_caption_takes_any_text(number):
    loaded = tour(number).loaded
    for step in tour(number).steps:
        if key_of_view(step.view) != "explore" or step.view == "facts":
            continue
        for text in SENTENCES:
            tokenizer = loaded[step.vocabulary]
            assert "…" not in CaptionContext(tokenizer, text).fill(step.caption).rstrip(" ….")
            content = content_of(step, text, tokenizer, loaded.get(step.compare))
            assert content.describe() or not text.strip()
            for part in content.parts:
                assert all(0 <= t.start <= t.end <= len(part.tiles.data) for t in part.tiles.tokens)
