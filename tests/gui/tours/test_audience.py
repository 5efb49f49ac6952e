"""The built-in tours, on the sentences that an audience might call out."""

from functools import cache

import pytest

from explorer.display.labels import tile_label
from explorer.gui.tabs.explore.slide.content import content_of
from explorer.gui.tabs.explore.slide.table_rows import table_content
from explorer.gui.tabs.tab_set import key_of_view
from explorer.tours.captions import CaptionContext
from explorer.tours.tour import TABLE_VIEWS, built_in
from explorer.tours.tour_file import load_tour
from explorer.vocabularies import sources

load = cache(sources.load)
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
                assert "".join(tokenizer.decode(ids).split()) == "".join(text.split())
    assert len(tour(2).loaded["characters"].encode(text)) == len(text)


def test_the_figures_that_the_lecture_states(real):
    gpt2 = load(real("gpt2/tokenizer.json"))
    assert (len(gpt2.vocabulary), len(gpt2.model.merges), len(gpt2.added_tokens)) == (
        50_257,
        50_000,
        1,
    )
    assert len(tour(2).loaded["characters"].vocabulary) > 130_000


@pytest.mark.parametrize("number", range(1, 11))
def test_every_slide_and_caption_takes_any_text(number):
    loaded = tour(number).loaded
    for step in tour(number).steps:
        if key_of_view(step.view) != "explore" or step.view == "facts":
            continue
        for text in SENTENCES:
            tokenizer = loaded[step.vocabulary]
            assert "…" not in CaptionContext(tokenizer, text, loaded).fill(step.caption).rstrip(
                " …."
            )
            if step.view in TABLE_VIEWS:
                content = table_content(step.view, text, tokenizer, None)
            else:
                content = content_of(step, text, tokenizer, loaded.get(step.compare))
            assert content.describe() or not text.strip()
            for part in content.parts:
                assert all(0 <= t.start <= t.end <= len(part.tiles.data) for t in part.tiles.tokens)


@pytest.mark.parametrize("text", SENTENCES)
def test_no_hex_is_shown_before_bytes_are_taught(text, real):
    for tokenizer in (tour(1).loaded["real"], load(real("xlm-roberta-base/tokenizer.json"))):
        (part,) = content_of(tour(1).steps[0], text, tokenizer, None).parts
        assert not any(tile_label(token.bytes)[1] for token in part.tiles.tokens)


def test_the_slide_of_many_cuts_has_them_or_says_why_not():
    step, tokenizer = tour(7).steps[9], tour(7).loaded["real"]
    assert len(content_of(step, "南京市长江大桥", tokenizer, None).parts) >= 3
    assert "only one cut" in content_of(step, "鬱龘", tokenizer, None).note


def test_what_the_closing_tour_says_of_gpt2(real):
    from tokenizers import Tokenizer

    from explorer.analysis.embeddings.table import EmbeddingTable

    reference = Tokenizer.from_file(str(real("gpt2/tokenizer.json")))
    assert (
        reference.encode(" Tokyo").ids == [11790]
        and len(reference.encode(tour(10).steps[3].text)) == 1
    )
    gpt2 = load(real("gpt2-table"))
    table = EmbeddingTable.read(gpt2, real("gpt2-table"))
    assert table.rows.take([0]).shape == (1, 768)
    near = table_content("neighbours", tour(10).steps[2].text, gpt2, table).describe()
    for pair in ("[␣Tokyo] [␣Japan]", "[␣Monday] [␣Tuesday]", "[␣three] [␣four]"):
        assert pair in near
    assert "[quickShip]" in table_content("untrained", "", gpt2, table).describe()
