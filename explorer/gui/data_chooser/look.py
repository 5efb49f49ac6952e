"""A first look at a data set, which suggests the column with the text."""

from dataclasses import dataclass, replace

from explorer.corpus.dataset import DataSet
from explorer.corpus.meaning import DEFAULT_FIELDS
from explorer.corpus.preview import Preview, preview
from explorer.corpus.rows import RowStream
from explorer.errors import ExplorerError


@dataclass(frozen=True)
class Look:
    data: DataSet  # ready to be read
    preview: Preview
    field: str | None = None  # the column with the text, also where `data` leaves it unnamed
    size: int = 0  # in bytes on disk
    error: str = ""


def look_at(data: DataSet) -> Look:
    """Puts the likeliest column in place of one that is not named, or is not there.

    A column that is read anyway goes unnamed, so that plain text may stand beside tables.
    """
    try:
        size, found = RowStream(data).total, preview(data)
    except ExplorerError as error:
        return Look(data, Preview(data.paths[0]), data.field, error=str(error))
    names = [column.name for column in found.columns]
    field = data.field if data.field in names else found.field
    usual = [name for name in names if name.casefold() in DEFAULT_FIELDS]
    return Look(replace(data, field=None if usual == [field] else field), found, field, size)
