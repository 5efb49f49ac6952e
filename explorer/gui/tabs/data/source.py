"""Which files are counted, and how."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self, get_args

from explorer.analysis.stats.run import Options
from explorer.corpus.dataset import DataSet, TextRows

_READING = ("sheet", "header", "encoding", "text_rows")  # what is stored of the data set
_COUNTING = ("group_by", "sample", "add_special", "generation_prompt")


@dataclass(frozen=True)
class Source:
    data: DataSet
    group_by: str | None = None  # None is by script
    sample: int | None = None
    add_special: bool = False
    generation_prompt: bool = False

    def options(self, rows_file: Path | None = None) -> Options:
        """A file of rows gets every row, also where the figures are a sample's."""
        return Options(
            self.group_by,
            add_special=self.add_special,
            sample=None if rows_file else self.sample,
            keep_rows=not rows_file,
            rows_file=rows_file,
            generation_prompt=self.generation_prompt,
        )

    def stored(self) -> dict[str, Any]:
        reading = {key: getattr(self.data, key) for key in _READING}
        counting = {key: getattr(self, key) for key in _COUNTING}
        paths, fields = list(map(str, self.data.paths)), list(self.data.fields)
        field = fields if len(fields) > 1 else next(iter(fields), None)
        return {"paths": paths, "field": field, **reading, **counting}

    @classmethod
    def restored(cls, stored: dict[str, Any]) -> Self | None:
        """None if the stored values make no sense."""
        reading = {key: stored[key] for key in _READING if key in stored}
        field = stored.get("field") or []  # one name, or a list of them
        fields = field if isinstance(field, list) else [field]
        data = DataSet(tuple(map(Path, stored["paths"])), tuple(fields), **reading)
        source = cls(data, **{key: stored[key] for key in _COUNTING if key in stored})
        names = data.sheet, data.encoding, source.group_by
        is_sound = (
            all(isinstance(name, str) for name in fields)
            and all(isinstance(name, str | None) for name in names)
            and isinstance(data.header, bool)
            and data.text_rows in get_args(TextRows)
            and (source.sample is None or (type(source.sample) is int and source.sample > 0))
        )
        return source if is_sound and data.paths else None
