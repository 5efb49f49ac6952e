"""Which files are counted, and how."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self, get_args

from explorer.analysis.stats.run import Options
from explorer.corpus.dataset import DataSet, TextRows


@dataclass(frozen=True)
class Source:
    data: DataSet
    group_by: str | None = None  # None is by script
    sample: int | None = None
    add_special: bool = False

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
        """The data set's keys stand beside the others."""
        stored = asdict(self)
        stored |= stored.pop("data")
        return stored | {"paths": list(map(str, self.data.paths))}

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self | None:
        """None if the stored values make no sense."""
        reading: dict[str, Any] = stored | {"paths": tuple(map(Path, stored["paths"]))}
        counting = {key: reading.pop(key) for key in ("group_by", "sample", "add_special")}
        data = DataSet(**reading)
        source = cls(data, **counting)
        names = data.field, data.sheet, data.encoding, source.group_by
        is_sound = (
            all(isinstance(name, str | None) for name in names)
            and isinstance(data.header, bool)
            and data.text_rows in get_args(TextRows)
            and (source.sample is None or (type(source.sample) is int and source.sample > 0))
        )
        return source if is_sound and data.paths else None
