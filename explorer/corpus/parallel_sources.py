"""Opens parallel text: a folder, a table or the built-in sample."""

from dataclasses import replace
from importlib.resources import files
from pathlib import Path

from explorer.corpus.parallel import ParallelText, read_table
from explorer.corpus.parallel_folder import read_folder

_ABOUT_THE_SAMPLE = (
    "The built-in sample is model-written and only indicative. For figures to quote, get "
    "FLORES-200 from github.com/facebookresearch/flores and open its folder."
)


def open_parallel(path: Path | None, encoding: str | None = None) -> ParallelText:
    """A folder, a table or, without a path, the built-in sample."""
    if path is None:
        text = read_folder(Path(str(files("explorer.resources") / "parallel")))
        return replace(text, name="Built-in sample", notes=(_ABOUT_THE_SAMPLE,))
    return read_folder(path, encoding) if path.is_dir() else read_table(path, encoding)
