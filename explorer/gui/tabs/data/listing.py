"""A list whose entries each have a few cells, and perhaps a row of the data behind them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.analysis.stats.batches import text_of
from explorer.corpus.rows import Row
from explorer.display.text import one_line, shortened
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.theme import theme
from explorer.gui.widgets.table import Column, Index, Role, TableModel


class Entry(NamedTuple):
    cells: tuple[str, ...]
    row: Row | None = None
    is_over: bool = False  # its last cell is over the limit


class Listing(TableModel):
    def __init__(self, *columns: Column) -> None:
        super().__init__(columns)
        self.entries: Sequence[Entry] = ()

    def show_entries(self, entries: Sequence[Entry]) -> None:
        if entries == self.entries:
            return
        self.set_row_count(min(len(entries), self.rowCount()))
        self.entries = entries
        self.set_row_count(len(entries))

    def cell(self, row: int, column: int) -> str:
        return self.entries[row].cells[column]

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        if role == Role.ForegroundRole and index.column() == len(self.columns) - 1:
            return theme.colors.warning if self.entries[index.row()].is_over else None
        return super().data(index, role)


def beginning(row: Row, tokenizer: Tokenizer) -> str:
    """The first words, behind a mark that keeps a right-to-left text's ellipsis at its end."""
    text = one_line(shortened(row.text or text_of(row.content, tokenizer), 80))
    return f"\u2068{text}\u2069"
