"""The lists and dicts that the Python functions return, which a notebook draws as tables."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from explorer.display.text import one_line, shortened, visible
from explorer.translation import _

_MOST_ROWS = 60


class _Drawn:
    html = ""

    def _repr_html_(self) -> str | None:
        return self.html or None


class DrawnList(_Drawn, list[dict[str, Any]]):
    """A list of records."""


class DrawnDict(_Drawn, dict[str, Any]):
    """One record."""


def table(rows: Sequence[Sequence[str]], words: int, has_header: bool = True) -> str:
    """The first `words` columns hold text, and the others numbers. Line feeds are kept."""
    lines = []
    for number, row in enumerate(rows[: _MOST_ROWS + 1]):
        tag = "th" if has_header and not number else "td"
        cells = (
            f'<{tag} style="text-align:{"left" if place < words else "right"};vertical-align:top">'
            f"{_text(cell)}</{tag}>"
            for place, cell in enumerate(row)
        )
        lines.append(f"<tr>{''.join(cells)}</tr>")
    more = _("Only the first {count:,} records are drawn.").format(count=_MOST_ROWS)
    cut = remarks([more] if len(rows) > len(lines) else [])
    return f'<table style="margin-left:0;table-layout:auto">{"".join(lines)}</table>{cut}'


def of_diff(record: dict[str, Any]) -> DrawnDict:
    """What `diff` prints as JSON."""
    rows = [
        [each["kind"], "\n".join([each["message"], *each["details"]])]
        for each in record["differences"]
    ]
    rows += [
        [visible(each["text"]), f"A: {each['a']}\nB: {each['b']}"] for each in record["examples"]
    ]
    share = _("Rows that differ: {differing:,} of {rows:,}.")
    said = [share.format(**record["data"])] if record["data"] else []
    drawn = DrawnDict(record)
    drawn.html = block(
        heading(record["message"]),
        table(rows, words=2, has_header=False),
        remarks([*said, *record.get("scope", ())]),
    )
    return drawn


def heading(text: str) -> str:
    return f'<div style="font-weight:bold;margin-top:6px">{_text(text)}</div>'


def remarks(sentences: Iterable[str]) -> str:
    return "".join(f'<div style="opacity:.8">{_text(each)}</div>' for each in sentences if each)


def block(*parts: str) -> str:
    """MathJax would take the text between two dollar signs for a formula."""
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _text(text: str) -> str:
    return "<br>".join(escape(one_line(shortened(line, 600))) for line in text.split("\n"))
