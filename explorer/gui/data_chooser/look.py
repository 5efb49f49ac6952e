"""A first look at a data set, which suggests the column with the text."""

from dataclasses import dataclass, replace

from explorer.corpus.dataset import DataSet
from explorer.corpus.preview import Preview, preview
from explorer.corpus.rows import RowStream
from explorer.errors import ExplorerError


@dataclass(frozen=True)
class Look:
    data: DataSet  # ready to be read
    preview: Preview
    fields: tuple[str, ...] = ()  # the columns to read, also where `data` leaves them unnamed
    size: int = 0  # in bytes on disk
    error: str = ""


def look_at(data: DataSet) -> Look:
    """Drops the fields that are not there. Without any, the shape or the likeliest column counts.

    Columns that are read anyway go unnamed, so that plain text may stand beside tables.
    """
    try:
        size, found = RowStream(data).total, preview(data)
    except ExplorerError as error:
        return Look(data, Preview(data.paths[0]), data.fields, error=str(error))
    names = [column.name for column in found.columns]
    fields = tuple(field for field in data.fields if field in names)
    if found.shaped and (not fields or (len(fields) == 1 and fields == found.shaped)):
        return Look(replace(data, fields=()), found, found.shaped, size)
    if not fields and found.field:
        fields = (found.field,)
    return Look(replace(data, fields=fields), found, fields, size)
