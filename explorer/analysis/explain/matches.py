"""Lays out and explains the longest matches of WordPiece."""

from explorer.analysis.explain.figure import Explanation
from explorer.analysis.explain.layout import (
    Tile,
    TileRow,
    symbol_label,
)
from explorer.display.text import quoted, shortened, visible
from explorer.engine.models.wordpiece import MatchTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace
from explorer.translation import _, ngettext


def explain(
    tokenizer: Tokenizer, trace: PreTokenTrace, steps: MatchTrace, index: int
) -> Explanation:
    text, rows = trace.text, list[TileRow]()
    reached = steps.matches[-1][2] if steps.matches else 0

    def failed(start: int, found: int) -> TileRow:
        prefix = tokenizer.model.continuing_subword_prefix if start else ""
        rest = Tile(shortened(visible(prefix + text[start:]), 60), start, len(text), missing=True)
        shorter = len(text) - found - 1
        caption = (
            ngettext(
                "not a token, nor is any of {count} shorter",
                "not a token, nor is any of {count} shorter",
                shorter,
            ).format(count=shorter)
            if shorter
            else _("not a token")
        )
        return TileRow((rest,), caption)

    for number, match in enumerate(steps.matches):
        token_id, start, end = match
        if end < len(text):
            rows.append(failed(start, end))
        place = trace.tokens.start + number if reached == len(text) else None
        tile = Tile(symbol_label(tokenizer, trace, match), start, end, index=place)
        rows.append(TileRow((tile,), _("longest match, id {token_id}").format(token_id=token_id)))
    if reached < len(text):
        if not steps.too_long:
            rows.append(failed(reached, reached))
        unknown = visible(tokenizer.vocabulary.spelling(trace.ids[0]))
        tile = Tile(unknown, 0, len(text), index=trace.tokens.start)
        rows.append(TileRow((tile,), _("the whole word, id {id}").format(id=trace.ids[0])))
    return Explanation(_how_it_ended(trace, steps), rows=tuple(rows), title=_("Longest matches"))


def _how_it_ended(trace: PreTokenTrace, steps: MatchTrace) -> str:
    reached = steps.matches[-1][2] if steps.matches else 0
    if steps.too_long:
        return _("The word is longer than this model accepts, so all of it is unknown.")
    if reached < len(trace.text):
        stuck = quoted(visible(trace.text[reached]))
        return _("No piece matches at {stuck}, so the whole word is unknown.").format(stuck=stuck)
    return _("From the left, the longest piece that the vocabulary has is taken each time.")
