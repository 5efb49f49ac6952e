"""Estimates the tokens of conversations under a vocabulary that has no chat template."""

from collections.abc import Iterator, Sequence
from itertools import islice

from explorer.analysis.audit.faults import FaultKind, SequenceFault
from explorer.analysis.chat.conversation import flattened
from explorer.analysis.chat.unused import is_media
from explorer.analysis.stats.counting import TokenCounter
from explorer.analysis.stats.counts import Counts
from explorer.analysis.stats.row_notes import NoteKind, RowNote
from explorer.corpus.content import Conversation
from explorer.corpus.messages import contents
from explorer.engine.tokenizer import well_formed

_OPENAI = ("cl100k", "o200k")  # how the names of the vocabularies of their chat models begin
_PER_MESSAGE, _PER_NAME, _FOR_THE_REPLY = 3, 1, 3


def estimated(counter: TokenCounter, conversations: Sequence[Conversation]) -> Counts:
    """By OpenAI's published rule for theirs. For any other, the messages' texts alone."""
    by_rule = counter.tokenizer.name.startswith(_OPENAI)
    messages = [message for row in conversations for message in row.messages]
    heads = [[m["role"], str(m.get("name") or "")] if by_rule else [] for m in messages]
    bodies = [list(contents([message])) for message in messages]
    owners = [place for place, row in enumerate(conversations) for _message in row.messages]
    counts = Counts.zeros(len(conversations))
    sizes = []
    for texts in (heads, bodies):
        own = counter.count([well_formed(text) for each in texts for text in each], not by_rule)
        counts.add(
            own, [place for place, each in zip(owners, texts, strict=True) for _text in each]
        )
        tokens = iter(own.tokens.tolist())
        sizes.append([sum(islice(tokens, len(each))) for each in texts])
    pairs = zip(*sizes, strict=True)
    for place, row in enumerate(conversations):
        length, said, runs = 0, 0, []
        for message, (head, body) in zip(row.messages, pairs, strict=False):
            if by_rule:
                length += _PER_MESSAGE + head + (_PER_NAME if message.get("name") else 0)
            if message["role"] == "assistant" and body and message.get("weight") != 0:
                runs.append((length, length + body))
            length, said = length + body, said + body
        counts.tokens[place] = length + _FOR_THE_REPLY if by_rule else length
        counts.template[place], counts.trained[place] = counts.tokens[place] - said, runs
        if row.lacks_answer:
            counts.faults[place] = [SequenceFault(FaultKind.NO_ANSWER)]
        counts.notes[place] = [
            RowNote(NoteKind.OPENAI_RULE if by_rule else NoteKind.TEXTS_ALONE),
            *(RowNote(NoteKind.LEFT_OUT, key) for key in _left_out(row, by_rule)),
        ]
    return counts


def _left_out(row: Conversation, by_rule: bool) -> Iterator[str]:
    counted = {"messages", "add_generation_prompt", "role", "content", "weight", "tool_call_id"}
    if by_rule:
        counted.add("name")
    for each in (flattened(row.request()), *row.messages):
        yield from (key for key, value in each.items() if value and key not in counted)
    for message in row.messages:
        if isinstance(parts := message.get("content"), list):
            yield from (str(part["type"]) for part in parts if is_media(part))
