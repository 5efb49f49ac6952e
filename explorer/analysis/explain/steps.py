"""A pre-token's trace as rows of pieces, with a sentence on why it ended as it did."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from explorer.display.text import counted, shortened, visible
from explorer.engine.bytemap import hex_form
from explorer.engine.models.merges import MergeTrace
from explorer.engine.models.model import Token
from explorer.engine.models.paths import LatticeTrace
from explorer.engine.models.wordpiece import MatchTrace
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.trace import PreTokenTrace
from explorer.engine.vocabulary import Kind

MOST_SYMBOLS = 12  # of a longer pre-token, only the selected token's merges are shown
MOST_ROWS = 24
MOST_PIECES = 60


@dataclass(frozen=True)
class Piece:
    text: str
    length: int  # in characters as the model sees them
    new: bool = False  # made by this step
    token: int | None = None  # its place in the encoding, in the row that is the result


@dataclass(frozen=True)
class Step:
    caption: str
    pieces: tuple[Piece, ...]


@dataclass(frozen=True)
class Working:
    title: str
    steps: tuple[Step, ...]
    ending: str


def working_of(tokenizer: Tokenizer, trace: PreTokenTrace, index: int) -> Working | None:
    """None where the token was looked up whole, or its pre-token is too long to trace."""
    if isinstance(trace.steps, MergeTrace):
        return _merging(tokenizer, trace, trace.steps, index)
    if isinstance(trace.steps, LatticeTrace):
        return _paths(tokenizer, trace, trace.steps, index)
    if isinstance(trace.steps, MatchTrace):
        return _matching(tokenizer, trace, trace.steps, index)
    return None


def _merging(tokenizer: Tokenizer, trace: PreTokenTrace, steps: MergeTrace, index: int) -> Working:
    final, title = tokenizer.model.tokenize_word(trace.text), "How its pre-token was merged"
    if steps.whole:
        ending = "The pre-token is itself a token, so it is taken whole. No merges lead to it."
        return Working(title, (Step("looked up", _result(tokenizer, trace, index)),), ending)
    first = trace.tokens.start
    if len(steps.symbols) > MOST_SYMBOLS and len(final) > 1:
        title, (_, start, end) = (
            "How this token was merged",
            final[min(index - first, len(final) - 1)],
        )
        first += sum(token[1] < start for token in final)
        steps = replace(
            steps,
            symbols=tuple(symbol for symbol in steps.symbols if start <= symbol[1] < end),
            merges=tuple(merge for merge in steps.merges if start <= merge.token[1] < end),
        )
    rows = [Step("start", _pieces(tokenizer, trace, steps.symbols))]
    skipped = max(0, len(steps.merges) - MOST_ROWS)
    for count, merge in enumerate(steps.merges[skipped:], skipped + 1):
        caption = f"merge {merge.rank + 1:,}"
        if skipped and len(rows) == 1:
            caption = f"{counted(skipped, 'merge')} later, {caption}"
        rows.append(Step(caption, _pieces(tokenizer, trace, steps.after(count), merge.token)))
    numbered = (replace(piece, token=n) for n, piece in enumerate(rows[-1].pieces, first))
    rows[-1] = Step(rows[-1].caption, tuple(numbered))
    return Working(title, tuple(rows), why_merging_stopped(tokenizer, trace, index))


def why_merging_stopped(tokenizer: Tokenizer, trace: PreTokenTrace, index: int) -> str:
    chosen = trace.ids[index - trace.tokens.start]
    cost = f"The pre-token costs {counted(len(trace.ids), 'token')}."
    if tokenizer.vocabulary.kind(chosen) is Kind.BYTE:
        return f"A character that is not a token falls back to its bytes, a token each. {cost}"
    if chosen == tokenizer.model.unk_id:
        return f"A character that is not a token is unknown, and no merge joins it. {cost}"
    if len(trace.ids) == 1:
        return "The whole pre-token is one token. Merges never reach beyond a pre-token."
    at = min(index - trace.tokens.start, len(trace.ids) - 2)
    left, right = (label_of(tokenizer, each) for each in trace.ids[at : at + 2])
    return f"No merge joins {quoted(left)} with {quoted(right)}. {cost}"


def _paths(tokenizer: Tokenizer, trace: PreTokenTrace, steps: LatticeTrace, index: int) -> Working:
    scores = [f"score {sum(edge.score for edge in path):.2f}" for path in steps.paths]
    rows = [Step(f"best, {scores[0]}", _result(tokenizer, trace, index))]
    for path, score in zip(steps.paths[1:3], scores[1:], strict=False):
        if len(path) <= MOST_PIECES:
            spans = (edge.token[1:] for edge in path)
            pieces = tuple(Piece(visible(trace.text[a:b]), b - a) for a, b in spans)
            rows.append(Step(f"next best, {score}", pieces))
    ending = "Of all the ways to cut the pre-token, the one whose scores add up highest wins."
    return Working("How its pre-token was cut", tuple(rows), ending)


def _matching(tokenizer: Tokenizer, trace: PreTokenTrace, steps: MatchTrace, index: int) -> Working:
    rows = [Step("result", _result(tokenizer, trace, index))]
    if steps.matches and steps.matches[-1][2] < len(trace.text):
        rows.insert(0, Step("longest matches", _pieces(tokenizer, trace, steps.matches)))
    return Working("How its pre-token was cut", tuple(rows), how_matching_ended(trace, steps))


def how_matching_ended(trace: PreTokenTrace, steps: MatchTrace) -> str:
    reached = steps.matches[-1][2] if steps.matches else 0
    if steps.too_long:
        return "The word is longer than this model accepts, so all of it is unknown."
    if reached < len(trace.text):
        stuck = quoted(visible(trace.text[reached]))
        return f"No piece matches at {stuck}, so the whole word is unknown."
    return "From the left, the longest piece that the vocabulary has is taken each time."


def _result(tokenizer: Tokenizer, trace: PreTokenTrace, index: int) -> tuple[Piece, ...]:
    """The pre-token's tokens, or those near the selected one."""
    return tuple(
        Piece(label := label_of(tokenizer, each), len(label), token=number)
        for number, each in zip(trace.tokens, trace.ids, strict=True)
        if abs(number - index) <= MOST_PIECES // 2
    )


def _pieces(
    tokenizer: Tokenizer, trace: PreTokenTrace, tokens: Sequence[Token], new: Token | None = None
) -> tuple[Piece, ...]:
    return tuple(
        Piece(symbol_label(tokenizer, trace, token), max(1, token[2] - token[1]), token == new)
        for token in tokens
    )


def symbol_label(tokenizer: Tokenizer, trace: PreTokenTrace, symbol: Token) -> str:
    """SentencePiece also merges characters that are not tokens on their own."""
    token_id, start, end = symbol
    known = token_id in tokenizer.vocabulary
    return label_of(tokenizer, token_id) if known else visible(trace.text[start:end])


def label_of(tokenizer: Tokenizer, token_id: int) -> str:
    """Text where the token is whole characters, else hex."""
    vocabulary = tokenizer.vocabulary
    if not vocabulary.byte_level:
        return shortened(visible(vocabulary.spelling(token_id)), 40)
    data = vocabulary.bytes_of(token_id)
    try:
        return shortened(visible(data.decode()), 40)
    except UnicodeDecodeError:
        return shortened(hex_form(data), 40)


def quoted(text: str) -> str:
    """The isolates keep right-to-left text from reordering the sentence around it."""
    return f"“{text}”" if text.isascii() else f"“\u2068{text}\u2069”"
