import json
import random
from functools import cache

import numpy as np
import pytest

from explorer.analysis.vocabulary.family import family_of
from explorer.analysis.vocabulary.index import PARTIAL, UNREACHABLE, Index
from explorer.analysis.vocabulary.scripts import scripts_of
from explorer.analysis.vocabulary.search import Mode, Query, search
from explorer.analysis.vocabulary.strings import Strings
from explorer.analysis.vocabulary.summary import byte_sentence, pipeline, script_sentence, size_sum
from explorer.engine.models.bpe import BPE
from explorer.engine.models.unigram import Unigram
from explorer.engine.models.wordlevel import WordLevel
from explorer.engine.stages.pre_tokenizers import Whitespace
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from tests.references import ours, reference

GPT2, BERT = "gpt2/tokenizer.json", "bert-base-uncased/tokenizer.json"
MISTRAL, T5 = "mistral/tokenizer.model.v1", "t5-small/tokenizer.json"


@cache
def index(name):
    return Index.of(ours(name))


def ids(name, *query, **filters):
    return search(index(name), Query(*query, **filters)).ids.tolist()


def test_finding_in_many_strings_equals_finding_in_each():
    rng = random.Random(0)
    strings = [bytes(rng.choices(b"ab\0", k=rng.randrange(5))) for _ in range(200)]
    joined = Strings.of(len(strings), strings.__getitem__)
    for needle in filter(None, strings):
        inside, same = joined.find(needle)
        assert inside.tolist() == [needle in string for string in strings]
        assert same.tolist() == [needle == string for string in strings]


def test_a_token_belongs_to_the_script_of_its_first_letter():
    names, numbers = scripts_of([" 1é", "«я»a", "", "\udce4", " 12", "\n ", " ?", "\udc80你"])
    assert [names[number] for number in numbers] == [
        *("Latin", "Cyrillic", "Special tokens", "Stray bytes"),
        *("Digits", "White space", "Symbols", "Han"),
    ]


@pytest.mark.parametrize("text", [" the", "␣the", "Ġthe", "262", "20 74 68 65", "/^ the$/"])
def test_each_way_of_naming_a_token_puts_it_first(text):
    assert ids(GPT2, text)[:1] == reference(GPT2).encode(" the")


def test_modes_and_filters():
    assert ids(GPT2, "262", Mode.TEXT)[:1] == reference(GPT2).encode("262")
    assert ids(GPT2, "10-12", Mode.ID) == [10, 11, 12]
    assert ids(GPT2, "19,526", Mode.ID) == ids(GPT2, r"\xe4\xbd", Mode.HEX)[:1]
    assert ids(GPT2, "999999999", Mode.ID) == []
    assert ids(GPT2, kind="special") == reference(GPT2).encode("<|endoftext|>")
    assert ids(MISTRAL, "Ġthe")[:1] == ids(MISTRAL, "▁the")[:1] == reference(MISTRAL).encode("the")
    found = search(index(GPT2), Query(script="Cyrillic", length=1))
    assert len(found.ids) == found.by_script["Cyrillic"] == found.by_length[1] > 0
    assert found.by_script["Latin"] > 0


def test_partial_tokens_are_those_that_the_reference_cannot_decode():
    partial = set(ids(GPT2, kind=PARTIAL))
    broken = {n for n in range(50_257) if "�" in reference(GPT2).decode([n])}
    assert partial == broken - set(ids(GPT2, "�", Mode.TEXT))


@pytest.mark.parametrize(
    ("text", "mode", "message"),
    [
        ("(", Mode.PATTERN, "not valid"),
        (r"^(.|..|.*)*(.*)*\1\2\d{9}$", Mode.PATTERN, "backtracks"),
        ("(a{9999}){9999}", Mode.PATTERN, "too large"),
        ("E", Mode.HEX, "two hex digits"),
        ("x", Mode.ID, "Type an id"),
    ],
)
def test_a_bad_query_gets_a_message(text, mode, message):
    long = Index.of(Tokenizer(WordLevel({"a" * 300: 0}, None)))
    with pytest.raises(ExplorerError, match=message):
        search(long, Query(text, mode))


def test_gpt2_in_summary():
    assert size_sum(index(GPT2)).replace("\xa0", " ") == "256 bytes + 50,000 merges + 1 special"
    assert script_sentence(index(GPT2)).startswith("Latin script takes 9")
    assert "gpt2 pattern" in " ".join(dict(pipeline(index(GPT2)))["Pre-tokenize"])
    (space,) = reference(GPT2).encode(" ")
    assert byte_sentence(ours(GPT2).vocabulary, 0x20).endswith(
        f"Ġ, U+0120. Here it is token {space}."
    )


def test_parents_are_the_files_merges(real):
    model = json.loads(real(GPT2).read_bytes())["model"]
    for number in random.Random(0).sample(range(50_000), 30):
        merge = model["merges"][number]
        parts = merge.split(" ") if isinstance(merge, str) else merge
        family = family_of(index(GPT2), model["vocab"]["".join(parts)])
        assert family.parents == [model["vocab"][part] for part in parts]
        assert family.parents_title == f"Merge {number + 1:,} joins"
        assert family.id in family_of(index(GPT2), family.parents[0]).children


@pytest.mark.parametrize("name", [GPT2, BERT, MISTRAL, T5])
def test_sizes_add_up_parents_spell_the_token_and_examples_give_it(name):
    source, vocabulary = index(name), ours(name).vocabulary
    terms = [int(term.split()[0].replace(",", "")) for term in size_sum(source).split(" + ")]
    assert sum(terms) == len(vocabulary)
    ordinary = np.flatnonzero(~source.kinds[UNREACHABLE] & ~source.kinds["special"]).tolist()
    families = [family_of(source, id_) for id_ in random.Random(1).sample(ordinary, 40)]
    assert sum(bool(family.example and family.parents) for family in families) > 25
    for family in families:
        spelled = b"".join(map(vocabulary.bytes_of, family.parents))
        assert spelled in (b"", vocabulary.bytes_of(family.id))
        assert not family.example or family.id in reference(name).encode(family.example)


@pytest.mark.parametrize(
    "model",
    [
        BPE.from_merges({"a": 0, "-": 1, "aa": 2, "a-": 4}, [("a", "a")]),
        Unigram(["a", "-", "aa", "?", "a-"], [-1, -1, -1, -9, -5], 3),
        WordLevel({"a": 0, "-": 1, "aa": 2, "a-": 4}, None),
    ],
)
def test_unreachable_tokens_of_each_model(model):
    source = Index.of(Tokenizer(model, pre_tokenizers=(Whitespace(),)))
    assert search(source, Query(kind=UNREACHABLE)).ids.tolist() == [4]
    assert family_of(source, 4).remark.startswith("Unreachable")
    assert family_of(source, 4).example == ""
