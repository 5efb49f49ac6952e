"""A stretch of a text, followed through every stage of the pipeline."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from explorer.analysis.explain.normalization import changes_in
from explorer.display.labels import step_label
from explorer.display.text import shortened, visible
from explorer.display.tokens import Look, look_of
from explorer.engine.document import Document, char_start
from explorer.engine.stages.stage import Stage, in_order
from explorer.engine.trace import PreTokenTrace, trace_pre_token
from explorer.translation import _, join_list, pgettext

MOST_TOKENS = 120  # of an excerpt
MOST_BYTES = 1500
_WORD_REACH = 8  # pre-tokens on each side of the cursor, in scripts without spaces
_CONTEXT = 256  # bytes around an excerpt, so that its ends are not taken for the text's
_LISTED_CHANGES = 8


@dataclass(frozen=True)
class Part:
    """Some text, or a tile."""

    text: str
    changed: bool = False  # by normalization
    tokens: range = range(0)  # the places in the encoding that it stands for
    id: int | None = None
    look: Look = Look.PLAIN


@dataclass(frozen=True)
class Row:
    """One stage. It has text, tiles or neither."""

    title: str
    summary: str = ""
    text: tuple[Part, ...] = ()
    tiles: tuple[Part, ...] = ()
    rule: str = ""  # what this vocabulary does at this stage
    in_text: bool = False  # its tiles are a run of the text's tokens
    changed: bool = False  # it shows how normalization changed the text
    term: str = ""  # of the glossary


def word_at(document: Document, index: int) -> range:
    """The tokens from one white space to the next, in whole pre-tokens."""
    encoding, data = document.encoding, document.data

    def joined(at: int) -> bool:
        if not 0 < at < len(encoding):
            return False
        seam = data[max(0, encoding.ends[at - 1] - 1) : encoding.starts[at] + 1]
        return not any(space in seam for space in b" \t\r\n")

    word = encoding.pre_token_of(index)
    for _step in range(_WORD_REACH):
        if joined(word.start):
            word = range(encoding.pre_token_of(word.start - 1).start, word.stop)
        if joined(word.stop):
            word = range(word.start, encoding.pre_token_of(word.stop).stop)
    return word


def excerpt(document: Document, covered: range, index: int) -> tuple[range, bool]:
    """The selection in whole pre-tokens, or else the word, and whether it had to be cut short."""
    encoding = document.encoding
    if covered:
        whole = range(
            encoding.pre_token_of(covered[0]).start, encoding.pre_token_of(covered[-1]).stop
        )
    else:
        whole = word_at(document, index)
    start = max(whole.start, min(index - MOST_TOKENS // 2, whole.stop - MOST_TOKENS))
    shown = range(start, min(whole.stop, start + MOST_TOKENS))
    return shown, shown != whole


def traces_of(document: Document, tokens: range) -> Iterator[PreTokenTrace]:
    at = tokens.start
    while at < tokens.stop:
        yield (trace := trace_pre_token(document, at))
        at = trace.tokens.stop


def rows_of(
    document: Document, tokens: range, traces: Iterable[PreTokenTrace], most_bytes: int = MOST_BYTES
) -> tuple[Row, ...]:
    return tuple(each_row(document, tokens, traces, most_bytes))


def each_row(
    document: Document, tokens: range, traces: Iterable[PreTokenTrace], most_bytes: int
) -> Iterator[Row]:
    """The rows, each as soon as it is known. The first needs no trace."""
    tokenizer, data = document.tokenizer, document.data
    start, end = _typed_span(document, tokens, most_bytes)
    first = char_start(data, max(0, start - _CONTEXT))
    window = data[first : char_start(data, end + _CONTEXT)]
    stages = tokenizer.stages([window.decode()], document.parse_special)
    pairs = changes_in(stages, window, start - first, end - first)
    typed = tuple(Part(visible(old), old != new) for old, new in pairs if old)
    yield Row(_("Typed"), text=typed, changed=any(old != new for old, new in pairs))
    added, body = {token.id for token in tokenizer.added_tokens}, document.body
    found, pre_tokens, label = [], [], cache(lambda text: shortened(visible(text), 60))
    for trace in traces:
        if trace.tokens.start not in body:
            continue
        if (
            trace.ids[0] in added
            and trace.text == tokenizer.vocabulary.spelling(trace.ids[0])
            and trace.steps is None
        ):
            found.append(trace.tokens.start)
        else:
            text = trace.data[:400] if tokenizer.vocabulary.byte_level else trace.text
            pre_tokens.append(Part(label(text), tokens=trace.tokens))
    yield _special_row(document, found)
    yield _normalized_row(tokenizer.normalizers, pairs)
    rule = _rule(tokenizer.pre_tokenizers) or _("no split")
    yield Row(_("Pre-tokens"), tiles=tuple(pre_tokens), rule=rule, term="Pre-token")
    yield Row(_("Tokens"), tokenizer.description, tiles=_tiles(document, tokens), in_text=True)
    yield _added_row(document)


def _typed_span(document: Document, tokens: range, most_bytes: int) -> tuple[int, int]:
    """The tokens' span in the typed text, with any dropped text that borders on it."""
    encoding, data = document.encoding, document.data
    if not tokens:
        return 0, char_start(data, most_bytes)
    start, end = int(encoding.starts[tokens.start]), int(encoding.ends[tokens.stop - 1])
    before = int(encoding.ends[tokens.start - 1]) if tokens.start else 0
    after = int(encoding.starts[tokens.stop]) if tokens.stop < len(encoding) else len(data)
    start = min(start, max(before, start - most_bytes // 4))
    end += len(data[end:after] if after == len(data) else data[end:after].split(b" ")[0])
    return char_start(data, start), char_start(data, min(end, start + most_bytes))


def _special_row(document: Document, found: list[int]) -> Row:
    if found:
        return Row(_("Special tokens"), _("taken out first"), tiles=_tiles(document, found))
    return Row(
        _("Special tokens"),
        _("none here") if document.parse_special else _("read as ordinary text"),
    )


def _normalized_row(normalizers: Sequence[Stage], pairs: list[tuple[str, str]]) -> Row:
    changes = [
        f"{old} → {new}"
        if old and new
        else _("{text} added").format(text=new)
        if new
        else _("{text} removed").format(text=old)
        for old, new in dict.fromkeys(
            (_isolated(old), _isolated(new)) for old, new in dict.fromkeys(pairs) if old != new
        )
    ]
    if not changes:
        return Row(_("Normalized"), _("no change"), rule=_rule(normalizers), term="Normalization")
    summary = join_list(changes, _LISTED_CHANGES)
    text = tuple(Part(visible(new), old != new) for old, new in pairs if new)
    rule = _rule(normalizers)
    return Row(_("Normalized"), summary, text, rule=rule, changed=True, term="Normalization")


def _added_row(document: Document) -> Row:
    tokenizer = document.tokenizer
    title, nothing = pgettext("stage", "Added"), pgettext("what is added", "nothing")
    before, after = (
        " ".join(visible(tokenizer.vocabulary.spelling(each)) for each in ids)
        for ids in (tokenizer.prefix_ids, tokenizer.suffix_ids)
    )
    if before and after:
        added = _("{before} before and {after} after the text")
        rule = _("adding BOS/EOS would put {before} before and {after} after the text")
    elif before:
        added = _("{before} before the text")
        rule = _("adding BOS/EOS would put {before} before the text")
    elif after:
        added = _("{after} after the text")
        rule = _("adding BOS/EOS would put {after} after the text")
    else:
        return Row(title, nothing)
    if not document.add_special:
        return Row(title, nothing, rule=rule.format(before=before, after=after))
    outside = [*range(document.body.start), *range(document.body.stop, len(document.encoding))]
    return Row(title, added.format(before=before, after=after), tiles=_tiles(document, outside))


def _tiles(document: Document, places: Sequence[int]) -> tuple[Part, ...]:
    tokenizer, encoding, at = document.tokenizer, document.encoding, list(places)

    @cache
    def label_and_look(token_id: int, empty: bool) -> tuple[str, Look]:
        return step_label(tokenizer, token_id), look_of(tokenizer.vocabulary.kind(token_id), empty)

    ids, empty = encoding.id_array[at], encoding.starts[at] == encoding.ends[at]
    shown = map(label_and_look, ids.tolist(), empty.tolist())
    return tuple(
        Part(label, tokens=range(n, n + 1), id=token_id, look=look)
        for n, token_id, (label, look) in zip(places, ids.tolist(), shown, strict=True)
    )


def _rule(stages: Sequence[Stage]) -> str:
    described = in_order(stage.describe() for stage in stages)
    return " ".join(map(visible, described.split(" ")))


def _isolated(text: str) -> str:
    shown = shortened(visible(text), 24)
    return shown if shown.isascii() else f"\u2068{shown}\u2069"
