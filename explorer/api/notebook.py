"""A text's tokens as tiles in HTML, which runs no script and needs no style sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from html import escape

from explorer.display.tiles import Cell, Grouper, TiledText
from explorer.display.tokens import Look, Token, remark
from explorer.engine.document import Document
from explorer.translation import _, ngettext

_MOST_TILES = 2_000
# These are translucent, to suit a light page and a dark one with the page's own colour of text.
_HUES = ("#3c87ff44", "#ff9b0a55", "#7864ff44", "#1ebe5a44", "#d746af44", "#ffd70055")
_LOOKS = {
    Look.SPECIAL: "background:#8882;border:1px solid #888",
    Look.UNKNOWN: "background:#f602;border:2px dotted #d50",
    Look.INSERTED: "border:1px dashed #47f",
}
_DROPPED = "border:1px dotted #888;text-decoration:line-through"
_CODE = "font-family:monospace;font-size:.75em;"


@dataclass(frozen=True, repr=False)
class Tiles:
    """What `Tokenizer.show` returns."""

    _document: Document

    def __repr__(self) -> str:
        tiles = " | ".join(cell.text for group, _above in self._groups() for cell in group)
        return f"{tiles}\n{self._caption()}"

    def _repr_html_(self) -> str:
        groups = "".join(self._group(group, above) for group, above in self._groups())
        return (
            '<div class="tex2jax_ignore mathjax_ignore" dir="auto" style="display:flex;'
            f'flex-wrap:wrap;align-items:flex-end;gap:8px 2px;font-size:1.2em">{groups}</div>'
            f'<div style="opacity:.7;margin-top:6px">{escape(self._caption())}</div>'
        )

    def _groups(self) -> Iterator[tuple[list[Cell], str]]:
        """The tiles that share characters, and those characters if the tiles do not show them."""
        text = TiledText.of(self._document)
        grouper = Grouper(text)
        for group in grouper.groups(0, min(len(text.tokens), _MOST_TILES)):
            if any(cell.number is not None or cell.text.strip("␣") for cell in group):
                yield group, "".join(bracket.text for bracket in grouper.brackets(group))

    def _group(self, group: Sequence[Cell], above: str) -> str:
        style = "text-align:center;border-bottom:1px solid #888;margin-bottom:2px"
        head = f'<div style="{style}">{escape(above)}</div>' * bool(above)
        tiles = "".join(map(self._tile, group))
        html = f'<div>{head}<div style="display:flex;flex-wrap:wrap;gap:2px">{tiles}</div></div>'
        ends_line = self._document.data.endswith(b"\n", 0, group[-1].token.end)
        return html + '<div style="flex-basis:100%"></div>' * ends_line

    def _tile(self, cell: Cell) -> str:
        if cell.number is None:
            look, title, id_ = _DROPPED, _("Dropped: in no token"), "&nbsp;"
        else:
            token = Token.at(self._document, cell.number)
            look = _LOOKS.get(token.look, f"background:{_HUES[cell.number % len(_HUES)]}")
            title, id_ = remark(token, self._document.data), str(token.id)
        direction = ' dir="ltr"' * cell.is_code
        return (
            f'<div title="{escape(title)}" style="{look};border-radius:4px;padding:2px 5px;'
            f'text-align:center;white-space:pre;flex-grow:1"><bdi{direction} '
            f'style="{_CODE * cell.is_code}">{escape(cell.text)}</bdi>'
            f'<div style="font-size:.6em;opacity:.75">{id_}</div></div>'
        )

    def _caption(self) -> str:
        count = len(self._document.encoding)
        message = ngettext("{count:,} token ({name})", "{count:,} tokens ({name})", count)
        if count > _MOST_TILES:
            message = _("The first {shown:,} of {count:,} tokens ({name})")
        return message.format(shown=_MOST_TILES, count=count, name=self._document.tokenizer.name)
