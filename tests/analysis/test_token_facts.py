import random
from functools import cache

import pytest

from explorer.analysis.explain.explanation import explain
from explorer.analysis.explain.token_facts import facts_of
from explorer.analysis.totals.counts import count
from explorer.engine.document import Document
from explorer.engine.trace import trace_pre_token
from explorer.vocabularies import sources

load = cache(sources.load)
PARTS = [
    " ",
    "  ",
    "\n",
    "unhappiness",
    "你好",
    "🦦",
    "ﬁ",
    "한",
    "नमस्ते",
    "\0",
    "<s>",
    "=" * 70,
    "é",
]


def test_the_facts_of_a_cut_character(real):
    facts = facts_of(Document.of(load(real("gpt2/tokenizer.json")), "你"), 0)
    assert facts.facts == {"Id": "19526", "Ġ form": "ä½", "Bytes": "E4 BD"}
    assert (facts.characters, facts.warns) == ("你", True)


@pytest.mark.parametrize(
    "name",
    [
        "gpt2/tokenizer.json",
        "bert-base-uncased/tokenizer.json",
        "t5-small/spiece.model",
        "mistral/tokenizer.model.v1",
    ],
)
def test_every_token_appears_in_its_own_steps_and_counts_equal_a_plain_count(real, name):
    chance = random.Random(0)
    for _ in range(12):
        text = "".join(chance.choices(PARTS, k=6))
        document = Document.of(load(real(name)), text, add_special=True)
        for index in range(len(document.encoding)):
            figure = explain(document, trace_pre_token(document, index), index)
            if figure.tree:
                assert index in [each.index for each in figure.tree.outcomes]
            assert figure.sentence and facts_of(document, index).facts["Id"]
        spans, at, owners = document.encoding.spans, 0, []
        for character in text:
            end = at + len(character.encode())
            owners.append(sum(a < b and a < end and at < b for a, b in spans))
            at = end
        counts = count(document)
        assert (counts.characters, counts.cut) == (len(text), sum(n > 1 for n in owners))
        lost = [c for c, n in zip(text, owners, strict=True) if not n and c not in " \n"]
        assert counts.dropped == len(lost)
