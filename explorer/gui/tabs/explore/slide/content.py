"""What each view puts on a slide. It is worked out in the worker."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

import regex

from explorer.analysis.explain.stages import traces_of
from explorer.analysis.history.merge_history import MergeHistory
from explorer.analysis.totals.counts import count
from explorer.display.characters import characters_in, code_point
from explorer.display.labels import Form
from explorer.display.text import quoted, visible
from explorer.display.tiles import TiledText, TileToken, tile_text
from explorer.engine.document import Document
from explorer.engine.models.paths import Edge, LatticeTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.tabs.explore.tiles.early_cut import EarlyCut
from explorer.gui.widgets.tiled_text.style import ID, TileStyle
from explorer.tours.captions import amount
from explorer.tours.tour import Step
from explorer.translation import (
    _,
    listed,
    ngettext,
    number,
    pgettext,
)

LONGEST = 300  # characters
_MOST_LINES, _MOST_PATHS = 5, 4
_LINE = regex.compile(r"(?:(?!\r?\n)\X){1,32}(?:\r?\n)?|\r?\n")  # as much as a tile can say
_UNDER = {"": (), "id": (ID,), "spelling": (Form.G_FORM.value,)}


@dataclass(frozen=True)
class Part:
    """One row of tiles, with the one figure that is said about it."""

    tiles: TiledText
    heading: str = ""
    figure: str = ""
    after: TiledText | None = None  # what the next merge makes of it


@dataclass(frozen=True)
class Content:
    parts: tuple[Part, ...] = ()
    style: TileStyle = field(default_factory=TileStyle)
    stacked: bool = False  # or else the parts stand side by side
    note: str = ""
    merges: int = 0  # that can be played
    merge: int = 0  # how many of them have been made

    def describe(self) -> str:
        """In words, for a screen reader."""
        return " ".join(
            f"{' '.join(f'[{tile_text(token)[0]}]' for token in part.tiles.tokens)}"
            f" {part.heading}: {part.figure}."
            for part in self.parts
        )


def content_of(
    step: Step, text: str, tokenizer: Tokenizer, other: Tokenizer | None, merge: int | None = None
) -> Content:
    """`other` is the vocabulary to compare with. `merge` counts those that touch the text."""
    document = Document.of(tokenizer, text[:LONGEST])
    if step.view in ("model", "merges"):
        merge = step.merge if merge is None and step.view == "merges" else merge
        content = _lattice(document) or _merges(document, merge) or _text(document, step)
    else:
        content = _VIEWS[step.view](document, step)
    if other and step.view == "text":
        content = replace(content, parts=(_cut(Document.of(other, document.data)), *content.parts))
    if step.under:
        content = replace(content, style=replace(content.style, under=_UNDER[step.under]))
    if step.asking:
        content = _unanswered(content)
    if text[LONGEST:]:
        note = _("Only the first {count} characters are on this slide.").format(count=LONGEST)
        content = replace(content, note=note)
    return content


def _unanswered(content: Content) -> Content:
    """Each line of the text as one empty frame, and a question mark for each figure."""

    def uncut(data: bytes) -> TiledText:
        lines = TiledText.of_parts([each.encode() for each in _LINE.findall(data.decode())]).tokens
        return TiledText(data, [each._replace(outlined=True) for each in lines])

    parts = tuple(Part(uncut(part.tiles.data), part.heading, "?") for part in content.parts)
    return replace(content, parts=parts, style=TileStyle())


def _cut(document: Document) -> Part:
    counts = count(document)
    figure = amount("token", counts.tokens)
    if counts.unknown:
        figure = ngettext(
            "{count:,} token, {unknown:,} unknown",
            "{count:,} tokens, {unknown:,} unknown",
            counts.tokens,
        ).format(count=counts.tokens, unknown=counts.unknown)
    return Part(_with_their_spaces(TiledText.of(document)), document.tokenizer.name, figure)


def _with_their_spaces(text: TiledText) -> TiledText:
    """XLM-R drops a space and then writes ▁ before the word. That would look like two spaces."""
    tokens, reach = [], 0
    for token in text.tokens:
        follows_dropped_space = text.data[reach : token.start] == b" "
        owns_it = follows_dropped_space and token.bytes.startswith(b" ")
        tokens.append(token._replace(start=reach) if owns_it else token)
        reach = token.end
    return TiledText(text.data, tokens)


def _text(document: Document, step: Step) -> Content:
    return Content((_cut(document),))


def _lines(document: Document, step: Step) -> Content:
    lines = list(filter(None, document.data.splitlines()))
    cuts = (_cut(Document.of(document.tokenizer, line)) for line in lines[:_MOST_LINES])
    note = document.tokenizer.name
    if lines[_MOST_LINES:]:
        note = _("Only the first {count} lines are on this slide.").format(count=_MOST_LINES)
    return Content(tuple(replace(each, heading="") for each in cuts), stacked=True, note=note)


def _characters(document: Document, step: Step) -> Content:
    found = characters_in(document.data, 0, len(document.data))
    tokens = [
        TileToken(start, end, code_point(character).encode(), hue=index)
        for index, (start, end, character) in enumerate(found)
    ]
    return Content((Part(TiledText(document.data, tokens), "", amount("character", len(tokens))),))


def _bytes(document: Document, step: Step) -> Content:
    part, counts = _cut(document), count(document)
    sizes = f"{amount('character', counts.characters)} → {amount('byte', counts.bytes)}"
    if len(document.tokenizer.vocabulary) == 256:  # its tokens are the bytes
        return Content((Part(part.tiles, "", sizes),), TileStyle(by_byte=True))
    return Content((replace(part, figure=f"{sizes} → {part.figure}"),), TileStyle(by_byte=True))


def _stages(document: Document, step: Step) -> Content:
    encoding, cut = document.encoding, _cut(document)
    words = [
        TileToken(int(encoding.starts[t.tokens[0]]), int(encoding.ends[t.tokens[-1]]), t.data)
        for t in traces_of(document, range(len(encoding)))
    ]
    split = Part(
        TiledText(document.data, words),
        pgettext("text after splitting", "Split"),
        amount("pre-token", len(words)),
    )
    return Content(
        (split, replace(cut, heading=pgettext("text after merging", "Merged"))),
        stacked=True,
        note=cut.heading,
    )


def _decode(document: Document, step: Step) -> Content:
    ids = document.encoding.ids[: step.keep]
    tokens = [
        token if index < len(ids) else token._replace(hue=None, faded=True, id=None)
        for index, token in enumerate(TiledText.of(document).tokens)
    ]
    decoded = document.tokenizer.decode(ids)
    shown = visible(decoded if len(decoded) <= 24 else f"…{decoded[-24:]}")
    sent = Part(
        TiledText(document.data, tokens),
        pgettext("ids that a model has sent", "Sent"),
        amount("id", len(ids)),
    )
    read = Part(TiledText.of_parts([shown.encode()] if shown else []), _("Decoded"))
    return Content((sent, read), TileStyle(under=(ID,)), stacked=True)


def _merges(document: Document, merge: int | None) -> Content | None:
    if not (history := MergeHistory.of(document.tokenizer)):
        return None
    text = document.data.decode()
    changes = history.changes(text)
    stops = [0, *(change.position for change in changes)]
    at = len(stops) - 1 if merge is None else min(merge, len(stops) - 1)
    now, *later = (EarlyCut.of(history, document, changes, stop) for stop in stops[at : at + 2])
    figure = amount("token", len(now.document.encoding))
    part = Part(now.tiles, now.last_merge, figure, later[0].tiles if later else None)
    note = document.tokenizer.name
    style = TileStyle(steady=not text.isascii())
    return Content((part,), style, note=note, merges=len(stops) - 1, merge=at)


def _lattice(document: Document) -> Content | None:
    """The best cuts of the first word that has the most of them."""
    traces = traces_of(document, range(len(document.encoding)))
    found = [(t.text, t.steps.paths) for t in traces if isinstance(t.steps, LatticeTrace)]
    if not found:
        return None
    word, paths = max(found, key=lambda each: len(each[1][:_MOST_PATHS]))
    headings = pgettext("cut of a word", "Best"), pgettext("cut of a word", "Next best")

    def part(place: int, path: tuple[Edge, ...]) -> Part:
        tiles = TiledText.of_parts([word[slice(*edge.token[1:])].encode() for edge in path])
        tokens = [
            token._replace(spelling=signed(edge.score), hue=None if place else index)
            for index, (token, edge) in enumerate(zip(tiles.tokens, path, strict=True))
        ]
        heading = headings[place] if place < len(headings) else ""
        return Part(TiledText(tiles.data, tokens), heading, signed(sum(e.score for e in path)))

    note = document.tokenizer.name
    if missing := [word[slice(*edge.token[1:])] for edge in paths[0] if edge.token[0] < 0]:
        note = _("The vocabulary has no piece for {characters}, so each gets the lowest score.")
        characters = [quoted(visible(each)) for each in dict.fromkeys("".join(missing))]
        note = note.format(characters=listed(characters, 6))
    if len(paths) == 1:
        only = _("“{name}” has no longer pieces for this text, so there is only one cut.")
        note = only.format(name=document.tokenizer.name)
    parts = tuple(part(*each) for each in enumerate(paths[:_MOST_PATHS]))
    return Content(parts, TileStyle(under=_UNDER["spelling"]), stacked=True, note=note)


def signed(value: float, spec: str = ".1f") -> str:
    return number(value, spec).replace("-", "−")


_VIEWS: dict[str, Callable[[Document, Step], Content]] = {
    "text": _text,
    "lines": _lines,
    "characters": _characters,
    "bytes": _bytes,
    "stages": _stages,
    "decode": _decode,
}
