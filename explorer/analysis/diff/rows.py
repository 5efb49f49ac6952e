"""The share of a data set's rows whose ids differ."""

from collections.abc import Sequence
from itertools import islice

from explorer.analysis.chat.rows import guarded_prompt
from explorer.analysis.diff.results import RowShare
from explorer.analysis.stats.batches import in_batches, text_of
from explorer.analysis.stats.sentences import place
from explorer.corpus.content import Conversation, Part, parts_of
from explorer.corpus.rows import RowStream
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.progress import report
from explorer.translation import _

_FIRST = 5


def differing_rows(a: Tokenizer, b: Tokenizer, stream: RowStream) -> RowShare:
    """Messages go through each one's chat template, if both have one."""
    templated = bool(a.chat.templates and b.chat.templates)
    differing = failed = 0
    first: list[tuple[str, str]] = []
    notes: dict[str, None] = {}
    stream.choose_columns()
    for rows in in_batches(stream):
        report(_("Comparing rows"), stream.done, stream.total)
        parts = [part for row in rows for part in parts_of(row.content)]
        if not templated and Conversation in map(type, parts):
            notes[_("Messages were compared as plain text, for lack of a chat template.")] = None
        prompts = [[_prompt(side, part, templated) for part in parts] for side in (a, b)]
        results = zip(parts, prompts[0], _ids(a, prompts[0]), _ids(b, prompts[1]), strict=True)
        for row in rows:
            own = list(islice(results, len(parts_of(row.content))))
            texts = [
                prompt or text_of(part) for part, prompt, ours, theirs in own if ours != theirs
            ]
            failed += any(None in ids for _part, _text, *ids in own)
            differing += bool(texts)
            if texts and len(first) < _FIRST:
                first.append((place(row), texts[0]))
    if failed:
        message = _(
            "Rows that could not be encoded: {count:,}. They differ if only one side fails."
        )
        notes[message.format(count=failed)] = None
    return RowShare(stream.rows, differing, first, [*stream.notes(), *notes])


def _prompt(tokenizer: Tokenizer, part: Part, templated: bool) -> str | None:
    if templated and isinstance(part, Conversation):
        return guarded_prompt(tokenizer, part)
    return text_of(part)


def _ids(tokenizer: Tokenizer, texts: Sequence[str | None]) -> list[list[int] | None]:
    """None for a text that is missing, or that the tokenizer cannot encode."""
    try:
        encodings = tokenizer.encode_batch([text or "" for text in texts])
    except ExplorerError:
        half = len(texts) // 2
        return _ids(tokenizer, texts[:half]) + _ids(tokenizer, texts[half:]) if half else [None]
    return [None if t is None else each.ids for t, each in zip(texts, encodings, strict=True)]
