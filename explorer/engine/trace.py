"""Why a pre-token became these tokens: the model's own steps, replayed."""

import heapq
from dataclasses import dataclass

import numpy as np

from explorer.engine.arrays import code_points
from explorer.engine.bytemap import from_g_form
from explorer.engine.document import Document, char_start
from explorer.engine.models.bpe import BPE
from explorer.engine.models.merges import Merge
from explorer.engine.models.model import Token
from explorer.engine.models.unigram import Unigram
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind

LONGEST_TRACED = 2_000  # characters of a pre-token; the steps of a longer one are not listed
_PATHS = 5


@dataclass(frozen=True)
class MergeTrace:
    """BPE. Tokens are (id, start, end), placed by character in the pre-token."""

    symbols: tuple[Token, ...]
    merges: tuple[Merge, ...]  # in the order in which they happened; merge number = rank + 1
    whole: bool  # the pre-token is itself a token and the model takes it so, whatever merges do

    def after(self, count: int) -> list[Token]:
        """The symbols after the first `count` merges."""
        tokens = list(self.symbols)
        for merge in self.merges[:count]:
            _, start, end = merge.token
            at = next(
                n
                for n in range(len(tokens) - 1)
                if tokens[n][:2] == (merge.left, start) and tokens[n + 1][::2] == (merge.right, end)
            )
            tokens[at : at + 2] = [merge.token]
        return tokens


@dataclass(frozen=True)
class Edge:
    token: Token  # the id is -1 over a character that is no piece
    score: float


@dataclass(frozen=True)
class LatticeTrace:
    """Unigram."""

    edges: tuple[Edge, ...]
    paths: tuple[tuple[Edge, ...], ...]  # the one taken, then the next best


@dataclass(frozen=True)
class MatchTrace:
    """WordPiece."""

    matches: tuple[Token, ...]  # they stop short of the word's end at a dead end
    too_long: bool


@dataclass(frozen=True)
class PreTokenTrace:
    tokens: range  # places in the encoding
    ids: tuple[int, ...]
    text: str  # as the model sees it: normalized, and in Ġ form for a byte-level model
    data: bytes  # the same as plain bytes
    steps: (
        MergeTrace | LatticeTrace | MatchTrace | None
    )  # None: added, looked up whole, or too long


def trace_pre_token(document: Document, index: int) -> PreTokenTrace:
    """The model's steps on the pre-token that a token belongs to."""
    tokenizer, tokens = document.tokenizer, document.encoding.pre_token_of(index)
    ids = tuple(document.encoding.id_array[tokens.start : tokens.stop].tolist())
    vocabulary = tokenizer.vocabulary
    text = _pre_token_text(document, tokens) if index in document.body else None
    if text is None:
        shown = ids[:LONGEST_TRACED]
        spelled = "".join(map(vocabulary.spelling, shown))
        return PreTokenTrace(tokens, ids, spelled, b"".join(map(vocabulary.bytes_of, shown)), None)
    data = from_g_form(text) if vocabulary.byte_level else None
    if data is None:
        data = (text.replace(mark, " ") if (mark := vocabulary.space_mark) else text).encode()
    return PreTokenTrace(tokens, ids, text, data, _steps(tokenizer, text, ids))


def made_by(tokenizer: Tokenizer, token_id: int) -> str:
    """A few words on where a token comes from: "merge 19,271", "single byte"."""
    vocabulary, model = tokenizer.vocabulary, tokenizer.model
    kind = vocabulary.kind(token_id)
    if kind != Kind.NORMAL:
        return "byte fallback" if kind == Kind.BYTE else f"{kind.name.lower()} token"
    if isinstance(model, Unigram):
        return f"score {model.scores[token_id]:.2f}"
    if isinstance(model, WordPiece):
        return "longest match"
    if not isinstance(model, BPE):
        return "looked up whole"
    if merge := last_merge(model, token_id, vocabulary.spelling(token_id)):
        return f"merge {merge.rank + 1:,}"
    if (
        len(vocabulary.bytes_of(token_id).decode("latin-1" if vocabulary.byte_level else "utf-8"))
        > 1
    ):
        return "no merge reaches it"
    return "single byte" if vocabulary.byte_level else "single character"


def last_merge(model: BPE, token_id: int, spelling: str) -> Merge | None:
    """The merge that makes a token, if merging can reach it."""
    if model.continuing_subword_prefix or model.end_of_word_suffix:
        rows = model.merges.take(np.flatnonzero(model.merges.results == token_id)[:1])
        columns = zip(rows.ranks.tolist(), rows.lefts.tolist(), rows.rights.tolist(), strict=True)
        return next((Merge(*row, (token_id, 0, len(spelling))) for row in columns), None)
    steps: list[Merge] = []
    model.merges.apply(model.symbols(spelling), steps)
    return steps[-1] if steps and steps[-1].token[0] == token_id else None


def _pre_token_text(document: Document, tokens: range) -> str | None:
    """Run the pipeline on ever more of the text around the tokens, until it yields them."""
    wanted = document.encoding[tokens.start : tokens.stop]
    if len(wanted) > LONGEST_TRACED:
        return None
    # Tokens can share a span, so count from the first token that starts at the same byte.
    twins = tokens.start - max(
        int(np.searchsorted(document.encoding.starts, wanted.starts[0])), document.body.start
    )
    tokenizer, data, anchors = document.tokenizer, document.data, document.anchors
    here, margin = int(np.searchsorted(anchors, tokens.start, "right")) - 1, 8
    while True:
        start = (
            char_start(data, document.encoding.starts[anchors[here - margin]])
            if here > margin
            else 0
        )
        last = here + margin >= len(anchors)
        end = (
            len(data)
            if last
            else char_start(data, document.encoding.starts[anchors[here + margin]])
        )
        stages = tokenizer.stages([data[start:end].decode()], document.parse_special)
        placed = tokenizer.place(stages)
        at = (
            int(np.searchsorted(np.maximum.accumulate(placed.starts), wanted.starts[0] - start))
            + twins
        )
        if at < len(placed.ids):
            number = int(placed.pre_token[at])
            own = slice(at, at + 1) if number < 0 else np.flatnonzero(placed.pre_token == number)
            same_span = placed.ends[own].max() == wanted.ends[-1] - start
            if same_span and (
                not tokenizer.model.local or np.array_equal(placed.ids[own], wanted.id_array)
            ):
                return None if number < 0 else stages.pre_tokens.words()[number]
        if not document.exact or (start == 0 and last):
            return None
        margin *= 8


def _steps(
    tokenizer: Tokenizer, text: str, ids: tuple[int, ...]
) -> MergeTrace | LatticeTrace | MatchTrace | None:
    model = tokenizer.model
    if len(text) > LONGEST_TRACED:
        return None
    if isinstance(model, BPE):
        symbols, merges = model.symbols(text), list[Merge]()
        merged = model.merges.apply(symbols, merges)
        whole = model.ignore_merges and text in model.ids and len(merged) > 1
        return MergeTrace(tuple(symbols), tuple(merges), whole)
    if isinstance(model, Unigram):
        return _lattice(model, text, ids)
    if isinstance(model, WordPiece):
        too_long = len(text) > model.max_input_chars_per_word
        return MatchTrace(() if too_long else tuple(model.longest_matches(text)), too_long)
    return None


def _lattice(model: Unigram, text: str, ids: tuple[int, ...]) -> LatticeTrace:
    lattice = model.lattice(code_points(text), np.array([0, len(text)]))
    edges = [
        Edge((i, s, e), score)
        for i, s, e, score in zip(*(a.tolist() for a in lattice), strict=True)
    ]
    best: list[list[tuple[float, tuple[Edge, ...]]]] = [[(0.0, ())], *([] for _ in text)]
    for edge in edges:
        _, start, end = edge.token
        longer = [(score + edge.score, (*path, edge)) for score, path in best[start]]
        best[end] = heapq.nlargest(_PATHS, best[end] + longer, key=lambda entry: entry[0])
    # Rounding decides a near-tie, so the path that was taken is read from the ids.
    taken = _path_of(model, text, edges, ids) or best[-1][0][1]
    others = [path for _, path in best[-1] if path != taken]
    return LatticeTrace(tuple(edges), (taken, *others[: _PATHS - 1]))


def _path_of(
    model: Unigram, text: str, edges: list[Edge], ids: tuple[int, ...]
) -> tuple[Edge, ...]:
    """The best path that spells these ids, or nothing."""
    paths: list[dict[tuple[int, bool], tuple[float, tuple[Edge, ...]]]] = [
        {} for _ in range(len(text) + 1)
    ]
    paths[0][0, False] = 0.0, ()  # by (ids used, whether the last was the unknown token)
    for edge in edges:
        id_, start, end = edge.token
        unknown = id_ in (-1, model.unk_id)
        spelled = (model.fallback(text[start:end]) or [model.unknown(text)]) if unknown else [id_]
        fusing = spelled == [model.unk_id]
        for (used, after_unknown), (score, path) in paths[start].items():
            own = [] if fusing and after_unknown else spelled
            if list(ids[used : used + len(own)]) == own:
                state, total = (used + len(own), fusing), score + edge.score
                if state not in paths[end] or total > paths[end][state][0]:
                    paths[end][state] = total, (*path, edge)
    return next((path for (used, _), (_, path) in paths[-1].items() if used == len(ids)), ())
