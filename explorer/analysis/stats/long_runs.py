"""Finds a long row most of whose cost is one run, such as base64, a URL or white space."""

import re

from explorer.analysis.stats.counting import TokenCounter
from explorer.translation import N_

LONG_ROW = 200  # tokens
_RUN = re.compile(r"[!-~]{64,}|\s{64,}")
_BASE64 = re.compile(r"[A-Za-z0-9+/_-]{64,}")
_WRAPPED_BASE64 = re.compile(r"(?:[A-Za-z0-9+/]{60,76}\r?\n){2,}")
_BEGINS_A_RUN = re.compile(r"\s{64}|[!-~]{28}")
_PROBES = 12


def costly_run(counter: TokenCounter, text: str, tokens: int) -> str | None:
    """The untranslated name of a run that has over half the row's `tokens`, if there is one."""
    if tokens < LONG_ROW:
        return None
    # Such a run is a good part of the text, so trying a few places spares nearly every search.
    places = range(0, len(text), len(text) // _PROBES + 1)
    if not any(_BEGINS_A_RUN.match(text, place, place + 64) for place in places):
        return None
    run = max(_RUN.findall(text) + _WRAPPED_BASE64.findall(text), key=len, default="")
    if 2 * counter.count([run]).tokens[0] <= tokens:
        return None
    if run.isspace():
        return N_("white space")
    if "://" in run[:100]:
        return N_("a URL")
    is_base64 = "\n" in run or 2 * sum(map(len, _BASE64.findall(run))) > len(run)
    return N_("base64 or the like") if is_base64 else N_("characters without a space")
