"""Tables in memory as data, and results that draw themselves."""

import json
import pickle
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
from transformers import AutoTokenizer

import explorer

CASES = Path(__file__).parents[1] / "cases"
MASKED = CASES / "models" / "masked"
CHAT = [{"role": "user", "content": "When <b>?"}, {"role": "assistant", "content": "At nine."}]


class Frame:
    """What we use of a pandas.DataFrame."""

    def __init__(self, rows):
        self.columns, self._rows = list(rows[0]), rows

    def itertuples(self, index, name):
        return ((np.array(row["messages"]), row["team"]) for row in self._rows)


class Dataset:
    """What we use of a datasets.Dataset."""

    def __init__(self, table):
        self._table = table

    def with_format(self, name):
        return {"arrow": self}[name]

    def iter(self, size):
        return (pa.table(batch) for batch in self._table.to_batches(size))


def test_tables_in_memory_count_as_their_rows_do():
    rows = [{"messages": CHAT, "team": "a"}, {"messages": [CHAT[0] | {"name": ""}], "team": "b"}]
    expected, table = explorer.stats(rows, MASKED, group_by="team"), pa.Table.from_pylist(rows)
    for data in (table, table.to_batches()[0], Frame(rows), Dataset(table)):
        assert explorer.stats(data, MASKED, group_by="team") == expected
    assert explorer.stats(table["messages"], MASKED)[0] == expected[0]
    assert explorer.check(MASKED, table) == explorer.check(MASKED, iter(rows))


def test_several_fields_are_summed_and_text_that_is_left_out_is_named():
    rows, theirs = (
        [{"text": "When is it?", "reply": "At nine."}],
        AutoTokenizer.from_pretrained(MASKED),
    )
    both = explorer.stats(rows, MASKED, field=["text", "reply"])[0]
    assert both["tokens"] == sum(len(theirs.encode(text)) for text in rows[0].values())
    with pytest.warns(UserWarning, match="“reply” is left out"):
        explorer.stats(rows, MASKED)


def test_results_stay_plain_and_draw_their_text_as_text():
    rows = [{"messages": CHAT, "team": "<script>"}]
    counted = explorer.stats(rows, MASKED, group_by="team")
    assert "&lt;script&gt;" in counted._repr_html_() and "Trained on" in counted._repr_html_()
    for result in (counted, explorer.check(MASKED, rows), explorer.diff(MASKED, MASKED)):
        assert result == json.loads(json.dumps(result)) == pickle.loads(pickle.dumps(result))
        assert "<div" in result._repr_html_() and "<script" not in result._repr_html_()


def test_show_draws_a_mask():
    tokenizer, theirs = explorer.load(MASKED), AutoTokenizer.from_pretrained(MASKED)
    made = theirs.apply_chat_template(CHAT, return_assistant_tokens_mask=True)
    ids, mask = np.array(made["input_ids"]), np.array(made["assistant_masks"])
    labels = np.where(mask, ids, -100)
    html = tokenizer.show(CHAT)._repr_html_()
    assert html.count("box-shadow") == mask.sum() and "<b>" not in html
    for shown in (
        tokenizer.show(ids, labels),
        tokenizer.show(ids[None], labels=labels[None]),
        tokenizer.show(made),
    ):
        assert shown._repr_html_() == html
    assert "EOS is masked" in repr(tokenizer.show(ids, np.where(ids == 2, -100, labels)))
    assert "unknown" in repr(tokenizer.show([7, 9999]))
    with pytest.raises(explorer.ExplorerError, match="2 ids, but 1 labels"):
        tokenizer.show([7, 8], [7])
