"""A list of tokens as text to copy."""

import csv
import io
from collections.abc import Iterator, Mapping, Sequence

from explorer.display.glossary import spelling_term
from explorer.display.labels import Form, label_of
from explorer.display.text import csv_cell
from explorer.engine.tokenizer import Tokenizer
from explorer.progress import blocks

Columns = Mapping[str, Sequence[object]]
"""More about each token, under headings in English."""


def as_ids(ids: Sequence[int]) -> str:
    return " ".join(str(each) for block in blocks(len(ids), 20_000) for each in ids[block])


def as_table(tokenizer: Tokenizer, ids: Sequence[int], more: Columns) -> str:
    """Tab-separated, for a spreadsheet. It is the same in every language of the window."""
    table = io.StringIO()
    csv.writer(table, delimiter="\t", lineterminator="\n").writerows(_rows(tokenizer, ids, more))
    return table.getvalue()


def _rows(tokenizer: Tokenizer, ids: Sequence[int], more: Columns) -> Iterator[list[object]]:
    yield ["Id", "Text", spelling_term(tokenizer.vocabulary.byte_level), "Bytes", *more]
    for block in blocks(len(ids), 500):
        for place in range(block.start, block.stop):
            token_id = int(ids[place])
            known = token_id in tokenizer.vocabulary
            forms = [label_of(tokenizer, token_id, form) if known else "" for form in Form]
            yield list(map(csv_cell, (token_id, *forms, *(each[place] for each in more.values()))))
