"""Pasted ids as a document, and a selection among a text's ids."""

import random

import pytest

from explorer.analysis.explain.selection import selection_of, selection_sentence
from explorer.analysis.ids.document import spelled_document
from explorer.engine.document import Document
from explorer.gui.tabs.explore.sequence import Tokens
from tests.references import ours, reference
from tests.texts import seeded_texts

GPT2, BERT = "gpt2/tokenizer.json", "bert-base-uncased/tokenizer.json"
MISTRAL = "mistral/tokenizer.model.v1"


@pytest.mark.parametrize("name", [GPT2, BERT, MISTRAL])
def test_any_ids_spell_valid_text_with_spans_in_order(name):
    tokenizer, chance = ours(name), random.Random(0)
    for _ in range(200):
        ids = [
            chance.choice([-100, 10**7, *chance.choices(range(30_000), k=4), chance.randrange(256)])
            for _ in range(8)
        ]
        document = spelled_document(ids, tokenizer)
        edges = [edge for span in document.encoding.spans for edge in span]
        assert document.encoding.ids == ids and edges == sorted(edges)
        assert edges[-1] == len(document.data.decode().encode())
        if "�" not in document.data.decode():
            for each, (start, end) in zip(ids, document.encoding.spans, strict=True):
                known = each in tokenizer.vocabulary
                assert document.data[start:end] == (
                    tokenizer.vocabulary.bytes_of(each) if known else b""
                )


def test_words_of_wordpiece_are_set_apart():
    ids = reference(BERT).encode("tokenizing words")
    assert spelled_document(ids, ours(BERT)).data == b"tokenizing words"


def selected(name, text, part):
    document = Document.of(ours(name), text)
    start = document.data.index(part.encode())
    end = start + len(part.encode())
    return selection_of(document, start, end, Tokens.of(document).touching(start, end))


@pytest.mark.parametrize(
    ("name", "text", "part", "said"),
    [
        (GPT2, "Say: Answer now", " Answer", "is 1 whole token, and has the same id"),
        (GPT2, "Say: Answer now", "Answer", "starts inside “␣Answer”. On its own"),
        (GPT2, "Say: Answer now", "ns", "lies inside “␣Answer”"),
        (
            GPT2,
            "a\n\nb",
            "\n\n",
            "On its own, the selection has other ids: 628 in place of 198, 198",
        ),
        (MISTRAL, "hi\n### Response:", "### Response:", "has other ids: 774 in place of 27332"),
        (MISTRAL, "你好", "你好", "same ids"),
    ],
)
def test_what_is_said_of_a_selection(name, text, part, said):
    sentence = selection_sentence(selected(name, text, part), ours(name))
    assert said in sentence.translate({0x2068: None, 0x2069: None})


def test_a_selection_matches_only_where_a_search_for_its_ids_finds_it():
    chance = random.Random(1)
    for text in filter(None, seeded_texts(3, 60)):
        start = chance.randrange(len(text))
        part = text[start : start + chance.randint(1, 12)]
        selection, alone = selected(GPT2, text, part), reference(GPT2).encode(part)
        assert selection.alone == alone and selection.matches == (selection.ids == alone)
