"""The conversations of a data set, rendered in this process."""

import json
from dataclasses import replace

import pytest

import explorer
from explorer.analysis.chat.process import TemplateStopped
from explorer.analysis.chat.rows import guarded_prompt, render_row
from explorer.corpus.rows import RowStream
from explorer.engine.tokenizer import ChatFormat
from explorer.errors import ExplorerError

TEMPLATE = (
    "{{ tools | length if tools }}"
    "{% for m in messages %}<{{ m.role }}>{{ m.content | trim }}{% endfor %}"
    "{{ '<assistant>' if add_generation_prompt }}"
)
OPENAI = [{"role": "user", "content": "नमस्ते "}, {"role": "assistant", "content": "Hi"}]
SHAREGPT = [{"from": "human", "value": "नमस्ते "}, {"from": "GPT", "value": "Hi", "weight": None}]


def model(template):
    return replace(explorer.load("starter"), chat=ChatFormat({"default": template}))


def conversation(messages, **columns):
    [row] = RowStream.of([{"messages": messages, **columns}])
    return row.content


@pytest.mark.parametrize("messages", [OPENAI, SHAREGPT, json.dumps(OPENAI), repr(SHAREGPT)])
def test_each_shape_of_row_gives_the_same_prompt(messages):
    rendered = render_row(model(TEMPLATE), conversation(messages, tools="[{}, {}]", id=7))
    assert rendered[:2] == ("2<user>नमस्ते<assistant>Hi", ["नमस्ते", "Hi"])


def test_a_runaway_template_is_found_before_the_rows_and_a_bad_row_is_not():
    with pytest.raises(TemplateStopped):
        guarded_prompt(model("{{ 'x' * 10**7 }}"), conversation(OPENAI))
    bad_row = conversation(OPENAI, tools="none")
    assert guarded_prompt(model(TEMPLATE), bad_row) is None
    with pytest.raises(ExplorerError, match="“tools” must be a list"):
        render_row(model(TEMPLATE), bad_row)
