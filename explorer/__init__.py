"""See how language models cut text into tokens, and why.

tokenizer = explorer.load("gpt2")
tokenizer.encode("Hello 你好").ids
"""

from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING, Any

from explorer.errors import ExplorerError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from explorer.api.tokenizer import Tokenizer

__all__ = ["ExplorerError", "check", "diff", "load", "stats", "view"]
__version__ = "0.1.0"


def load(source: object, pattern: str | None = None) -> "Tokenizer":
    """The tokenizer in a file or folder, or with that catalogue name or Hugging Face id.

    `source` may also be a tokenizer object of tokenizers, transformers or tiktoken.
    `pattern` is the split pattern, by name or in full, for a rank file that we do not know.
    """
    from explorer.api import tokenizer

    return tokenizer.load(source, pattern)


def stats(
    data: str | PathLike[str] | Iterable[Any],
    tokenizer: object,
    *,
    field: str | Iterable[str] | None = None,
    group_by: str | None = None,
    limit: int | None = None,
    sample: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    executor: "Executor | None" = None,
    add_special: bool = False,
    parse_special: bool = True,
    generation_prompt: bool = False,
    rows: str | PathLike[str] | None = None,
    with_columns: str | Iterable[str] | None = None,
) -> list[dict[str, Any]]:
    """What the `stats` command prints as JSON, for paths, a table, or any iterable of rows.

    `tokenizer` is anything that `load` takes or returns, or a list of such.
    """
    from explorer.api.stats import stats

    return stats(
        *(data, tokenizer, field, limit, rows),
        group_by=group_by,
        sample=sample,
        seed=seed,
        jobs=jobs,
        executor=executor,
        add_special=add_special,
        parse_special=parse_special,
        generation_prompt=generation_prompt,
        with_columns=with_columns,
    )


def check(
    tokenizer: object,
    data: str | PathLike[str] | Iterable[Any] | None = None,
    *,
    field: str | Iterable[str] | None = None,
    limit: int | None = None,
    weights: bool = False,
    accept: str | Iterable[str] | None = None,
) -> list[dict[str, Any]]:
    """What the `check` command prints as JSON. The tokenizer and the data are as for `stats`."""
    from explorer.api.check import check

    return check(tokenizer, data, field, limit, weights, accept)


def diff(
    a: object,
    b: object,
    data: str | PathLike[str] | Iterable[Any] | None = None,
    *,
    field: str | Iterable[str] | None = None,
) -> dict[str, Any]:
    """What the `diff` command prints as JSON. `a` and `b` are what `load` takes or returns."""
    from explorer.api.diff import diff

    return diff(a, b, data, field)


def view(tokenizer: object, text: str | None = None) -> None:
    """Opens the window on the text, in another process, without waiting for it to be closed."""
    from explorer.api import arguments, view

    view.view(load(tokenizer), arguments.optional_text("text", text))
