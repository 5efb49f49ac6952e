"""Opens parallel text: a folder, an archive, a table or the built-in sample."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from explorer.corpus.dataset import DataSet
from explorer.corpus.parallel import ParallelText, read_table
from explorer.corpus.parallel_archive import is_archive, read_archive
from explorer.corpus.parallel_folder import read_folder
from explorer.translation import N_, _

_ABOUT_THE_SAMPLE = N_(
    "The built-in sample is model-written and only indicative. For figures to quote, use "
    "FLORES-200: the window downloads it from the menu of texts, and its .tar.gz opens as it is."
)
_FLORES_CREDIT = N_("FLORES-200 is by the NLLB Team at Meta, under the licence CC BY-SA 4.0.")


def open_parallel(data: DataSet | None) -> ParallelText:
    """A folder, an archive, or a table: the data set's first path. None is the built-in sample."""
    if data is None:
        text = read_folder(Path(str(files("explorer.resources") / "parallel")))
        return replace(text, name=_("Built-in sample"), notes=(_(_ABOUT_THE_SAMPLE),))
    path = data.paths[0]
    if path.is_dir():
        return read_folder(path, data.encoding)
    if not is_archive(path):
        return read_table(path, data)
    text = read_archive(path, data.encoding)
    if path.name.startswith("flores200_dataset"):
        return replace(text, name="FLORES-200", notes=(_(_FLORES_CREDIT), *text.notes))
    return text
