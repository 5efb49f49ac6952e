"""The share of a data set's rows whose ids differ."""

from collections.abc import Sequence

from explorer.analysis.diff.results import RowShare
from explorer.analysis.stats.batches import in_batches, text_of
from explorer.analysis.stats.sentences import place
from explorer.corpus.meaning import Conversation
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
        batch = [(row, text_of(row.content)) for row in rows]
        report(_("Comparing rows"), stream.done, stream.total)
        prompts: list[list[str | None]] = [[text for _row, text in batch] for _side in (a, b)]
        for number, (row, _text) in enumerate(batch):
            if isinstance(row.content, Conversation) and templated:
                prompts[0][number] = _prompt(a, row.content)
                prompts[1][number] = _prompt(b, row.content)
            elif row.text is None:
                notes[_("Messages were compared as plain text, for lack of a chat template.")] = (
                    None
                )
        results = zip(batch, prompts[0], _ids(a, prompts[0]), _ids(b, prompts[1]), strict=True)
        for (row, text), prompt, ours, theirs in results:
            failed += ours is None or theirs is None
            differing += ours != theirs
            if ours != theirs and len(first) < _FIRST:
                first.append((place(row), prompt or text))
    if failed:
        message = _(
            "Rows that could not be encoded: {count:,}. They differ if only one side fails."
        )
        notes[message.format(count=failed)] = None
    return RowShare(stream.rows, differing, first, [*stream.notes(), *notes])


def _prompt(tokenizer: Tokenizer, conversation: Conversation) -> str | None:
    from explorer.analysis.chat.rows import guarded_prompt

    return guarded_prompt(tokenizer, conversation)


def _ids(tokenizer: Tokenizer, texts: Sequence[str | None]) -> list[list[int] | None]:
    """None for a text that is missing, or that the tokenizer cannot encode."""
    try:
        encodings = tokenizer.encode_batch([text or "" for text in texts])
    except ExplorerError:
        half = len(texts) // 2
        return _ids(tokenizer, texts[:half]) + _ids(tokenizer, texts[half:]) if half else [None]
    return [None if t is None else each.ids for t, each in zip(texts, encodings, strict=True)]
