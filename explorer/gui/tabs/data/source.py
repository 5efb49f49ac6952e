"""Which files are counted, and how they are read."""

from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Self, get_args

from explorer.analysis.stats.run import Options
from explorer.corpus.columns import DEFAULT_FIELDS
from explorer.corpus.dataset import DataSet, TextRows
from explorer.corpus.preview import Preview
from explorer.corpus.rows import RowStream
from explorer.translation import _


@dataclass(frozen=True)
class Source:
    paths: tuple[Path, ...]
    field: str | None = None  # None until a preview has suggested one, and for plain text
    group_by: str | None = None  # None is by script
    encoding: str | None = None
    text_rows: TextRows = "auto"
    sample: int | None = None
    add_special: bool = False

    @property
    def name(self) -> str:
        if len(self.paths) == 1:
            return self.paths[0].name
        return _("{count:,} files").format(count=len(self.paths))

    def fitted(self, preview: Preview) -> Self:
        """With the preview's suggestions in place of columns that it does not have."""
        names = [column.name for column in preview.columns]
        if self.field in names and self.group_by in (None, *names):
            return self
        field = self.field if self.field in names else preview.field
        return replace(self, field=field, group_by=preview.group_by)

    def stream(self, preview: Preview) -> RowStream:
        """A column that is read anyway goes unnamed, so that plain text may stand beside tables."""
        usual = [each.name for each in preview.columns if each.name.casefold() in DEFAULT_FIELDS]
        field = None if usual == [self.field] else self.field
        return RowStream(
            DataSet(self.paths, field, encoding=self.encoding, text_rows=self.text_rows)
        )

    def options(self, rows_file: Path | None = None) -> Options:
        """A file of rows gets every row, also where the figures are a sample's."""
        return Options(
            self.group_by,
            add_special=self.add_special,
            sample=None if rows_file else self.sample,
            keep_rows=not rows_file,
            rows_file=rows_file,
        )

    def stored(self) -> dict[str, Any]:
        return asdict(self) | {"paths": list(map(str, self.paths))}

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self | None:
        """None if nothing was open, or if the stored values make no sense."""
        source = replace(cls(**stored), paths=tuple(map(Path, stored["paths"])))
        names = source.field, source.group_by, source.encoding
        is_sound = (
            all(isinstance(name, str | None) for name in names)
            and source.text_rows in get_args(TextRows)
            and (source.sample is None or (type(source.sample) is int and source.sample > 0))
        )
        return source if is_sound and source.paths else None
