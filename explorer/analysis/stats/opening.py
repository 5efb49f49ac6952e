"""A row as one of Explore's inputs takes it, so that it opens with its mask."""

import json
from dataclasses import replace
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from explorer.analysis.chat.conversation import template_for
from explorer.analysis.chat.mask import assistant_mask
from explorer.analysis.chat.origins import render_chat
from explorer.analysis.chat.request import as_json
from explorer.analysis.stats.batches import text_of
from explorer.corpus.content import IGNORED, Completion, Content, Conversation, Tokenized, parts_of
from explorer.corpus.dataset import DataSet
from explorer.corpus.rows import Row, RowStream
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError
from explorer.translation import _


class RowInput(NamedTuple):
    kind: Literal["text", "chat", "ids"]
    written: str


def row_input(tokenizer: Tokenizer, content: Content) -> RowInput:
    """A pair is a batch of two sequences. Messages without a template are their texts."""
    if isinstance(content, Conversation) and tokenizer.chat.templates:
        return RowInput("chat", as_json({"add_generation_prompt": False} | content.request()))
    sequences = [each for part in parts_of(content) if (each := with_labels(tokenizer, part))]
    if len(sequences) < len(parts_of(content)):
        return RowInput("text", text_of(content))
    lists = {"input_ids": [each.ids for each in sequences]}
    if all(each.labels for each in sequences):
        lists["labels"] = [each.labels or [] for each in sequences]
    return RowInput("ids", "\n".join(f"{name}: {json.dumps(rows)}" for name, rows in lists.items()))


def with_labels(tokenizer: Tokenizer, content: Content) -> Tokenized | None:
    """The ids and the labels of one sequence that has a mask. It may run a template."""
    if isinstance(content, Conversation) and tokenizer.chat.templates:
        request = content.request()
        chat = render_chat(tokenizer, template_for(tokenizer, request), request, False)
        encoding = chat.document.encoding
        trained = assistant_mask(chat, encoding).tokens
    elif isinstance(content, Completion):
        encoding = tokenizer.encode(content.prompt + content.completion)
        trained = encoding.ends > len(well_formed(content.prompt).encode())
    else:
        return content if isinstance(content, Tokenized) else None
    return Tokenized(encoding.ids, np.where(trained, encoding.id_array, IGNORED).tolist())


def row_at(data: DataSet, file: Path, line: int) -> Row:
    """Reads the data's file again, up to that row."""
    stream = RowStream(data if file not in data.paths else replace(data, paths=(file,)))
    stream.choose_columns()
    stream.takes_ids = True
    for row in stream:
        if (row.path, row.line) == (file, line):
            return row
    raise ExplorerError(_("The row is no longer there: the file has changed. Read it again."))
