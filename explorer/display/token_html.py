"""Tokens as HTML that needs no network and runs no script: a notebook's tiles, an exported page.

Both draw a token in the same way. The tiles stand apart and show their ids. The page keeps the
text as it is: its elements begin only between grapheme clusters and change only the background, so
browsers shape and order it as if it were plain.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate, groupby
from string import Template

import numpy as np
import regex

from explorer.display.characters import char_end
from explorer.display.text import MARKS, visible
from explorer.display.tiles import Cell, Grouper, TiledText, TileToken, tile_text
from explorer.display.tokens import Look, Token, remark
from explorer.engine.document import char_start
from explorer.progress import checkpoint
from explorer.translation import N_, _, ngettext, untranslated

MOST_TILES = 2_000
MOST_BYTES = 100_000  # of a page's text
LIMIT_NOTE = N_("A page holds 100,000 bytes. Select a part of the text to export that part.")

# These are translucent, to suit a light page and a dark one with the page's own colour of text.
_HUES = ("#3c87ff44", "#ff9b0a55", "#7864ff44", "#1ebe5a44", "#d746af44", "#ffd70055")
_NEUTRAL = "#8882"
_LOOKS = {
    Look.SPECIAL: f"background:{_NEUTRAL};outline:1px solid #888;outline-offset:-1px",
    Look.UNKNOWN: "background:#f602;outline:2px dotted #d50;outline-offset:-2px",
    Look.INSERTED: "outline:1px dashed #47f;outline-offset:-1px",
}
_DROPPED = "background:repeating-linear-gradient(135deg,#888a 0 1px,#0000 0 5px)"
_DROPPED_TITLE = N_("Dropped: in no token")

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
:root { color-scheme: light dark }
body { max-width: 60rem; margin: 2rem auto; padding: 0 1rem; font-family: system-ui, sans-serif;
  print-color-adjust: exact }
h1 { font-size: 1.1rem }
p { opacity: .75; font-size: .85rem }
main { font-size: 1.5rem; line-height: 1.9; white-space: pre-wrap; overflow-wrap: anywhere;
  tab-size: 4 }
span { border-radius: .15em }
span[title]:hover { box-shadow: 0 0 0 2px #47f }
[data-mark]::before { content: attr(data-mark); opacity: .75; font-size: .65em }
.cut { text-decoration: underline dashed #d50 2px;
  text-underline-offset: .42em; text-decoration-skip-ink: none }
</style>
</head>
<body>
<h1>$title</h1>
<p>Each colour is a token: point at one for its id. A <span class="cut">dashed line</span> marks a
character that is cut between tokens. $note</p>
<main><div dir="auto">$text</div></main>
</body>
</html>
""")


@dataclass(frozen=True, repr=False)
class Tiles:
    """What `Tokenizer.show` returns. Its HTML needs no style sheet, which a notebook may drop."""

    _text: TiledText
    _name: str  # the vocabulary's
    _notes: Sequence[str] = ()

    def __repr__(self) -> str:
        tiles = " | ".join(cell.text for group, _above in self._groups() for cell in group)
        return "\n".join([tiles, self._caption(), *self._notes])

    def _repr_html_(self) -> str:
        groups = "".join(self._group(group, above) for group, above in self._groups())
        lines = "<br>".join(map(escape, [self._caption(), *self._notes]))
        return (
            '<div class="tex2jax_ignore mathjax_ignore" dir="auto" style="display:flex;'
            f'flex-wrap:wrap;align-items:flex-end;gap:8px 2px;font-size:1.2em">{groups}</div>'
            '<div class="tex2jax_ignore mathjax_ignore" style="opacity:.7;margin-top:6px">'
            f"{lines}</div>"
        )

    def _caption(self) -> str:
        return _caption(MOST_TILES, len(self._text.tokens), self._name)

    def _groups(self) -> Iterator[tuple[list[Cell], str]]:
        """The tiles that share characters, and those characters if the tiles do not show them."""
        grouper = Grouper(self._text)
        for group in grouper.groups(0, min(len(self._text.tokens), MOST_TILES)):
            if any(cell.number is not None or cell.text.strip("␣") for cell in group):
                yield group, "".join(bracket.text for bracket in grouper.brackets(group))

    def _group(self, group: Sequence[Cell], above: str) -> str:
        style = "text-align:center;border-bottom:1px solid #888;margin-bottom:2px"
        head = f'<div style="{style}">{escape(above)}</div>' if above else ""
        tiles = "".join(map(self._tile, group))
        html = f'<div>{head}<div style="display:flex;flex-wrap:wrap;gap:2px">{tiles}</div></div>'
        if self._text.data.endswith(b"\n", 0, group[-1].token.end):
            html += '<div style="flex-basis:100%"></div>'
        return html

    def _tile(self, cell: Cell) -> str:
        if cell.number is None:
            style, title, id_ = _DROPPED, _(_DROPPED_TITLE), "&nbsp;"
        else:
            style, title = _style(cell.token), _title(cell.token, self._text.data)
            id_ = str(cell.token.id)
        code = ' dir="ltr" style="font-family:monospace;font-size:.75em"' if cell.is_code else ""
        return (
            f'<div title="{title}" style="{style};border-radius:4px;padding:2px 5px;'
            f'text-align:center;white-space:pre;flex-grow:1"><bdi{code}>{escape(cell.text)}</bdi>'
            f'<div style="font-size:.6em;opacity:.75">{id_}</div></div>'
        )


@untranslated()
def as_page(text: TiledText, name: str, start: int, end: int) -> str:
    """The page for bytes start:end of the text. `name` is the vocabulary's."""
    note = ""
    if end - start > MOST_BYTES:
        end, note = char_start(text.data, start + MOST_BYTES), LIMIT_NOTE
    tokens = list(_tokens_in(text, start, end))
    return _PAGE.substitute(
        title=escape(_caption(len(tokens), len(text.tokens), name)),
        note=note,
        text="".join(_spans(text.data, start, end, tokens)),
    )


def _style(token: TileToken) -> str:
    style = _LOOKS.get(token.look, f"background:{_colour(token)}")
    if token.underlined:
        return f"{style};background:{_colour(token)};box-shadow:inset 0 -3px #1a9c4c"
    return f"{style};opacity:.6" if token.faded else style


def _colour(token: TileToken) -> str:
    return _NEUTRAL if token.hue is None else _HUES[token.hue % len(_HUES)]


def _title(tile: TileToken, data: bytes) -> str:
    """What pointing at a token shows, escaped."""
    assert tile.id is not None
    token = Token(tile.id, tile.start, tile.end, tile.spelling, tile.bytes, tile.look)
    title = _("Token {id}: {text}").format(id=token.id, text=token.text)
    about = remark(token, data)
    return escape(f"{title} · {about}" if about else title)


def _caption(shown: int, count: int, name: str) -> str:
    if shown < count:
        message = _("{shown:,} of {count:,} tokens ({name})")
    else:
        message = ngettext("{count:,} token ({name})", "{count:,} tokens ({name})", count)
    return message.format(shown=shown, count=count, name=name)


def _tokens_in(text: TiledText, start: int, end: int) -> Iterator[TileToken]:
    """The tokens that reach into these bytes, and those inserted at the ends of the text."""
    for number in range(text.token_at(start) if start else 0, len(text.tokens)):
        checkpoint()
        token = text.tokens[number]
        if token.start >= end and end < len(text.data):
            return
        if token.end > start or start == 0:
            yield token


def _spans(data: bytes, start: int, end: int, tokens: list[TileToken]) -> Iterator[str]:
    """An element for each run of clusters that belong to the same tokens."""
    clusters = _CLUSTER.findall(data[start:end].decode())
    edges = np.fromiter(accumulate((len(c.encode()) for c in clusters), initial=start), np.int64)
    owners: list[list[TileToken]] = [[] for _cluster in clusters]
    inserted = [""] * (len(clusters) + 1)  # by the cluster that they stand before
    for token in tokens:
        checkpoint()
        first = max(0, int(edges.searchsorted(token.start, "right")) - 1)
        if token.start == token.end:
            mark = f'data-mark="{escape(tile_text(token)[0])}"'
            inserted[first] += f"<span{_attributes([token], data, start, end)} {mark}></span>"
        else:
            for own in owners[first : edges.searchsorted(token.end)]:
                own.append(token)
    lines = list(accumulate((cluster == "\n" for cluster in clusters), initial=0))
    for (own, _line), group in groupby(range(len(clusters)), lambda n: (owners[n], lines[n])):
        checkpoint()
        numbers = list(group)
        text = "".join(inserted[n] + _marked(clusters[n]) for n in numbers)
        first, last = int(edges[numbers[0]]), int(edges[numbers[-1] + 1])
        yield f"<span{_attributes(own, data, first, last)}>{text}</span>"
        if text.endswith("\n"):  # Each paragraph finds its own direction.
            yield '</div><div dir="auto">'
    yield inserted[-1]


def _attributes(own: list[TileToken], data: bytes, start: int, end: int) -> str:
    """For the bytes start:end, which these tokens share. Several get a stripe each."""
    if not own:
        is_blank = not data[start:end].strip()
        return "" if is_blank else f' style="{_DROPPED}" title="{_(_DROPPED_TITLE)}"'
    title = "&#10;".join(_title(token, data) for token in own)
    if len(own) == 1:
        return f' style="{_style(own[0])}" title="{title}"'
    # Tokens overlap where one typed character became several.
    sizes = [min(token.end, end) - max(token.start, start) for token in own]
    stops = ",".join(
        f"{_colour(token)} 0 {reach / sum(sizes):.1%}"
        for token, reach in zip(own, accumulate(sizes), strict=True)
    )
    side = "left" if _RIGHT_TO_LEFT.match(data[start:end].decode()) else "right"
    stripes = f' style="background:linear-gradient(to {side},{stops})" title="{title}"'
    is_cut = sum(sizes) > end - start or any(char_end(data, t.start) > t.start for t in own)
    return f' class="cut"{stripes}' if is_cut else stripes


def _marked(cluster: str) -> str:
    """Escapes text, giving invisible characters a mark that is not copied. NUL is not HTML."""
    if not _UNSEEN.match(cluster):
        return escape(cluster)
    kept = {"\r": "&#13;", "\0": ""}.get(cluster, cluster)
    return f'<span data-mark="{MARKS.get(cluster) or visible(cluster)}"></span>{kept}'
