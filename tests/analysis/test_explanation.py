"""What Explain shows, checked against the libraries that own the vocabularies."""

import pytest
import tokenizers

from explorer.analysis.explain.explanation import explain
from explorer.analysis.explain.stages import MOST_TOKENS, excerpt, rows_of, traces_of
from explorer.display.text import visible
from explorer.engine.document import Document
from tests.references import ALL, ours, reference
from tests.small import some_tokenizer_json
from tests.texts import seeded_texts

GPT2, BERT, T5 = (f"{m}/tokenizer.json" for m in ("gpt2", "bert-base-uncased", "t5-small"))


def explained(name, text, index=0):
    document = Document.of(ours(name), text)
    return explain(document, next(traces_of(document, range(index, index + 1))), index)


def stages(document, tokens=None):
    tokens = range(len(document.encoding)) if tokens is None else tokens
    return {row.title: row for row in rows_of(document, tokens, list(traces_of(document, tokens)))}


def text_of(row):
    return "".join(part.text for part in row.text)


def ids_shown(tokenizer, trace, explanation):
    """Read off the figure: the tree's roots, or the tiles that the rows mark as taken."""
    if tree := explanation.tree:
        ids = [outcome.id for outcome in tree.outcomes]
        assert tree.whole or ids == [node.symbol[0] for node in tree.standing(len(tree.merges))]
        return ids
    if not explanation.rows:
        return list(trace.ids)
    taken = {c.index: c for row in explanation.rows for c in row.tiles if c.index is not None}
    assert sorted(taken) == list(trace.tokens)
    for index, token_id in zip(trace.tokens, trace.ids, strict=True):
        if token_id != tokenizer.model.unk_id:
            assert taken[index].text == visible(tokenizer.vocabulary.spelling(token_id))
    return list(trace.ids)


@pytest.mark.parametrize("name", [pytest.param(n, marks=pytest.mark.xdist_group(n)) for n in ALL])
def test_an_explanation_ends_in_the_ids_of_the_reference(name):
    tokenizer, oracle = ours(name), reference(name)
    for text in seeded_texts(61, 6, longest=16):
        document = Document.of(tokenizer, text, oracle.parse_special)
        traces, ids = traces_of(document, range(len(document.encoding))), []
        for trace in traces:
            ids += ids_shown(tokenizer, trace, explain(document, trace, trace.tokens.start))
        rows = stages(document)
        assert ids == [tile.id for tile in rows["Tokens"].tiles] == oracle.encode(text), ascii(text)
        assert text_of(rows["Typed"]).replace("◌", "") == visible(text).replace("◌", "")


@pytest.mark.parametrize("name", [BERT, T5])
def test_the_normalized_text_is_the_references(real, name):
    normalizer = tokenizers.Tokenizer.from_file(str(real(name))).normalizer
    for text in seeded_texts(62, 40, fragments=[*"Aé \u200b\0ﬁ㍿你한İ™x", "e\u0323\u0302"]):
        rows = stages(Document.of(ours(name), text))
        changed = rows["Normalized"].summary != "no change"
        shown = text_of(rows["Normalized" if changed else "Typed"])
        assert shown.replace("◌", "") == visible(normalizer.normalize_str(text)).replace("◌", "")


@pytest.mark.parametrize("seed", range(25, 45))
def test_any_pipeline_can_be_explained(seed, tmp_path):
    theirs, tokenizer = some_tokenizer_json(seed, tmp_path / "tokenizer.json")
    for text in seeded_texts(seed, 3, longest=12):
        document = Document.of(tokenizer, text, add_special=True)
        assert [tile.id for tile in stages(document)["Tokens"].tiles] == theirs.encode(text).ids
        for trace in traces_of(document, range(len(document.encoding))):
            if tree := explain(document, trace, trace.tokens.start).tree:
                assert tuple(outcome.id for outcome in tree.outcomes) == trace.ids


def test_the_stages_of_a_word_name_each_change():
    document = Document.of(ours(BERT), "one Café\u200b[MASK] two", add_special=True)
    rows = stages(document, excerpt(document, range(0), 2)[0])
    assert " ".join(rows) == "Typed Special tokens Normalized Pre-tokens Tokens Added"
    assert [part.text for part in rows["Typed"].text if part.changed] == ["C", "é", "‹U+200B›"]
    assert text_of(rows["Normalized"]) == "␣cafe[MASK]"
    assert [tile.text for tile in rows["Special tokens"].tiles] == ["[MASK]"]
    assert [tile.text for tile in rows["Pre-tokens"].tiles] == ["cafe"]
    assert [tile.id for tile in rows["Added"].tiles] == [101, 102]


def test_a_huge_pre_token_is_cut_short_around_the_cursor():
    document = Document.of(ours(GPT2), "你" * 5000)
    shown, cut_short = excerpt(document, range(0), 4000)
    assert (
        cut_short and 4000 in shown and len(stages(document, shown)["Tokens"].tiles) == MOST_TOKENS
    )
    assert "this one is longer" in explained(GPT2, "你" * 5000).sentence


@pytest.mark.parametrize("name", [GPT2, "r50k_base.tiktoken"])
def test_the_tree_of_a_cut_character(name):
    tree = explained(name, "你").tree
    assert tree.narration(1) == "Step 1 of 1: merge 19,271 joins “E4” and “BD”."
    assert tree.characters == (("你", range(3)),)


def test_the_sentence_gives_the_reason():
    assert explained("llama3/tokenizer.model", " việc").sentence.startswith("No merge reaches")
    assert "falls back to its bytes" in explained("mistral/tokenizer.model.v1", "🦦", 1).sentence
    assert "No piece matches" in explained(BERT, "a🦦").sentence
    assert "has no piece for" in explained(T5, "🦦").sentence


def test_the_next_best_paths_of_hello():
    paths = [[tile.text for tile in row.tiles] for row in explained(T5, "hello").rows[:3]]
    assert paths == [["▁hello"], ["▁hell", "o"], ["▁", "h", "ello"]]
