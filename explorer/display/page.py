"""A tokenized text as one HTML page that needs no network and runs no script.

Elements begin only between grapheme clusters and change only the background, so browsers shape
and order the text as if it were plain. A cluster that tokens share is striped by their bytes.
"""

from collections.abc import Iterator, Mapping
from html import escape
from itertools import accumulate, groupby
from string import Template

import numpy as np
import regex
from numpy.typing import NDArray

from explorer.display.characters import char_end
from explorer.display.text import MARKS, visible
from explorer.display.tokens import Look, Token, remark
from explorer.engine.document import Document, char_start
from explorer.progress import checkpoint
from explorer.translation import N_, _, ngettext

MOST_BYTES = 100_000
LIMIT_NOTE = N_("A page holds 100,000 bytes. Select a part of the text to export that part.")

_CLUSTER = regex.compile(r"\r|\X")  # CR LF is two here
_RIGHT_TO_LEFT = regex.compile(r"[\p{Bidi_Class=R}\p{Bidi_Class=AL}]")
_UNSEEN = regex.compile(r"[\p{Cc}\xad\u200b\u2028\u2029\u2060-\u2064\ufeff]")
_PAGE = Template("""<!DOCTYPE html>
<html>
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>$title</title>
<style>
:root { color-scheme: light dark; $light }
@media (prefers-color-scheme: dark) { :root { $dark } }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif;
  background: var(--card); color: var(--text); print-color-adjust: exact }
h1 { font-size: 1.1rem }
p { color: var(--muted); font-size: .85rem }
main { font-size: 1.5rem; line-height: 1.9; white-space: pre-wrap; overflow-wrap: anywhere;
  tab-size: 4 }
span { border-radius: .15em }
span[title]:hover { outline: 2px solid var(--accent) }
[data-mark]::before { content: attr(data-mark); color: var(--muted); font-size: .65em }
.cut { text-decoration: underline dashed var(--warning) 2px;
  text-underline-offset: .42em; text-decoration-skip-ink: none }
.special { background: var(--tile); outline: 1px solid var(--muted) }
.unknown { background: var(--warning_soft); outline: 2px dotted var(--warning) }
.inserted { background: var(--accent_soft); outline: 1px dashed var(--accent) }
.dropped { background: repeating-linear-gradient(135deg, var(--accent_faded) 0 1px, #0000 0 5px) }
</style>
</head>
<body>
<h1>$title</h1>
<p>$legend $note</p>
<main><div dir="auto">$text</div></main>
</body>
</html>
""")


def as_html(
    document: Document,
    start: int,
    end: int,
    hues: NDArray[np.uint8],
    light: Mapping[str, str],
    dark: Mapping[str, str],
) -> str:
    """The page for bytes start:end. The mappings give CSS colours; `hue0`… are for `hues`."""
    data, encoding, note = document.data, document.encoding, ""
    if end - start > MOST_BYTES:
        end, note = char_start(data, start + MOST_BYTES), _(LIMIT_NOTE)
    within = (start < encoding.ends) & (encoding.starts < end)
    if start == 0:
        within |= encoding.ends == 0
    if end == len(data):
        within |= encoding.starts == end
    indices = np.flatnonzero(within).tolist()
    count = len(encoding)
    if len(indices) < count:
        total = ngettext("{shown:,} of {count:,} token", "{shown:,} of {count:,} tokens", count)
    else:
        total = ngettext("{count:,} token", "{count:,} tokens", count)
    # Translators: {start} and {end} go around the words that are drawn with a dashed line.
    legend = _(
        "Each colour is a token: point at one for its id. A {start}dashed line{end} "
        "marks a character that is cut between tokens."
    )
    return _PAGE.substitute(
        title=escape(
            f"{document.tokenizer.name} · {total.format(shown=len(indices), count=count)}"
        ),
        legend=escape(legend).format(start='<span class="cut">', end="</span>"),
        light=_variables(light),
        dark=_variables(dark),
        note=escape(note),
        text="".join(_elements(document, start, end, indices, hues)),
    )


def _elements(
    document: Document, start: int, end: int, indices: list[int], hues: NDArray[np.uint8]
) -> Iterator[str]:
    data = document.data
    clusters = _CLUSTER.findall(data[start:end].decode())
    edges = np.fromiter(accumulate((len(c.encode()) for c in clusters), initial=start), np.int64)
    owners: list[list[tuple[Token, int]]] = [[] for _ in clusters]
    inserted: dict[int, str] = {}  # by the cluster that they stand before
    for index in indices:
        checkpoint()
        token = Token.at(document, index)
        first = max(0, int(edges.searchsorted(token.start, "right")) - 1)
        if token.look is Look.INSERTED:
            about = f'title="{_title(token, data)}" data-mark="{escape(token.text)}"'
            inserted[first] = inserted.get(first, "") + f'<span class="inserted" {about}></span>'
        else:
            for own in owners[first : edges.searchsorted(token.end)]:
                own.append((token, int(hues[index])))
    lines = list(accumulate((cluster == "\n" for cluster in clusters), initial=0))
    for (own, _line), group in groupby(range(len(clusters)), lambda n: (owners[n], lines[n])):
        checkpoint()
        numbers = list(group)
        text = "".join(inserted.get(n, "") + _text(clusters[n]) for n in numbers)
        first, last = int(edges[numbers[0]]), int(edges[numbers[-1] + 1])
        yield f"<span{_attributes(own, data, first, last)}>{text}</span>"
        if text.endswith("\n"):  # Each paragraph finds its own direction.
            yield '</div><div dir="auto">'
    yield inserted.get(len(clusters), "")


def _attributes(own: list[tuple[Token, int]], data: bytes, start: int, end: int) -> str:
    if not own:
        about = escape(_("Dropped: in no token"))
        return f' class="dropped" title="{about}"' if data[start:end].strip() else ""
    title = ' title="' + "&#10;".join(_title(token, data) for token, _hue in own) + '"'
    if len(own) == 1:
        token, hue = own[0]
        if token.look is Look.PLAIN:
            return f' style="background:var(--hue{hue})"{title}'
        return f' class="{token.look.name.lower()}"{title}'
    # Tokens overlap where one typed character became several.
    sizes = [min(token.end, end) - max(token.start, start) for token, _hue in own]
    stops = ",".join(
        f"var(--hue{hue}) 0 {reach / sum(sizes):.1%}"
        for (_token, hue), reach in zip(own, accumulate(sizes), strict=True)
    )
    side = "left" if _RIGHT_TO_LEFT.match(data[start:end].decode()) else "right"
    cut = sum(sizes) > end - start or any(char_end(data, t.start) > t.start for t, _hue in own)
    return ' class="cut"' * cut + f' style="background:linear-gradient(to {side},{stops})"{title}'


def _title(token: Token, data: bytes) -> str:
    about = remark(token, data)
    title = _("Token {id}: {text}").format(id=token.id, text=token.text)
    return escape(title + f" · {about}" * bool(about))


def _text(cluster: str) -> str:
    """Escape text, giving invisible characters a mark that is not copied. NUL is not HTML."""
    if not _UNSEEN.match(cluster):
        return escape(cluster)
    kept = {"\r": "&#13;", "\0": ""}.get(cluster, cluster)
    return f'<span data-mark="{MARKS.get(cluster) or visible(cluster)}"></span>{kept}'


def _variables(colors: Mapping[str, str]) -> str:
    return " ".join(f"--{name}: {color};" for name, color in colors.items())
