"""`explorer.diff`: the `diff` command for a script."""

from typing import Any

from explorer.analysis.diff.run import compare
from explorer.api import results
from explorer.api.stats import row_stream
from explorer.api.tokenizer import load


def diff(a: object, b: object, data: Any, field: object) -> dict[str, Any]:
    stream = None if data is None else row_stream(data, field)
    return results.of_diff(compare(load(a), load(b), stream).as_dict())
