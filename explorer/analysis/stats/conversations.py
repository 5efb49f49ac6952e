"""Counts conversations through a chat template, with their masks, notes and faults."""

from collections.abc import Hashable, Iterator, Sequence
from typing import Any

import numpy as np

from explorer.analysis.audit.auditor import Auditor
from explorer.analysis.audit.faults import FaultKind, SequenceFault
from explorer.analysis.chat import sandbox
from explorer.analysis.chat.conversation import flattened
from explorer.analysis.chat.mask import assistant_mask
from explorer.analysis.chat.notes import server_notes
from explorer.analysis.chat.origins import Chat
from explorer.analysis.chat.process import TemplateStopped
from explorer.analysis.chat.rows import RenderedRow, render_row
from explorer.analysis.chat.turns import turn_changes
from explorer.analysis.chat.unused import unused_in_messages, unused_keys
from explorer.analysis.stats.counting import TokenCounter
from explorer.analysis.stats.counts import Counts
from explorer.analysis.stats.row_notes import NoteKind, RowNote
from explorer.corpus.content import IGNORED, Conversation
from explorer.engine.arrays import Ints, runs_of
from explorer.engine.document import Document
from explorer.engine.encoding import Encoding
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError

_MOST_OUTLINES = 5_000


class ConversationCounter:
    def __init__(self, counter: TokenCounter, auditor: Auditor) -> None:
        self._counter, self._tokenizer, self._auditor = counter, counter.tokenizer, auditor
        self._notes: dict[Hashable, list[RowNote]] = {}  # by a conversation's outline
        self._sound: set[Hashable] = set()  # outlines

    def count(self, conversations: Sequence[Conversation]) -> Counts:
        rendered, refused = [], {}
        for place, conversation in enumerate(conversations):
            try:
                rendered.append(render_row(self._tokenizer, conversation))
            except TemplateStopped:
                raise
            except ExplorerError as error:
                rendered.append(RenderedRow("", [], "", []))
                refused[place] = str(error)
        counts, encodings = self._counter.encode([row.prompt for row in rendered])
        counts.failures |= refused
        counts.faults = {
            n: [SequenceFault(FaultKind.REFUSED, detail=why)] for n, why in refused.items()
        }
        counts.template[:] = np.maximum(counts.tokens - self._own_tokens(rendered, encodings), 0)
        for place, encoding in encodings.items():
            if place not in refused:
                self._examine(conversations[place], rendered[place], encoding, counts, place)
        return counts

    def _own_tokens(self, rendered: list[RenderedRow], encodings: dict[int, Encoding]) -> Ints:
        """For each row, the tokens that its messages' texts have, each taken alone."""
        own, owners, texts = np.zeros(len(rendered), np.int64), [], []
        for place, encoding in encodings.items():
            data = rendered[place].prompt.encode()
            for text in rendered[place].texts:
                if self._counter.only_splits and (size := _whole_pre_tokens(text, data, encoding)):
                    own[place] += size
                else:
                    owners.append(place)
                    texts.append(text)
        np.add.at(own, owners, self._counter.count(texts).tokens)
        return own

    def _examine(
        self, row: Conversation, rendered: RenderedRow, encoding: Encoding, counts: Counts, at: int
    ) -> None:
        document = Document(self._tokenizer, rendered.prompt.encode(), encoding)
        chat = Chat(document, rendered.template, row.request(), False, sandbox.render)
        mask, ids = assistant_mask(chat, encoding, rendered.blocks), encoding.id_array
        counts.trained[at] = runs_of(mask.tokens)
        outline = _outline(chat)
        counts.notes[at] = self._notes_on(chat, outline)
        faults = list(self._typed_special(rendered.texts, encoding))
        if row.has_answer:
            labels = np.where(mask.tokens, ids, IGNORED)
            # Where the template's mask fits the turns of one row, it fits those of its like.
            by_turns = mask.exact and not faults and outline not in self._sound
            faults += self._auditor.faults(ids, labels, by_turns)
            if by_turns and not faults:
                self._sound.add(outline)
            if not mask.exact:
                counts.notes[at] = [*counts.notes[at], RowNote(NoteKind.ESTIMATED_MASK)]
        else:
            faults += self._auditor.faults(ids, None)
            if row.lacks_answer:
                faults.append(SequenceFault(FaultKind.NO_ANSWER))
        if faults:
            counts.faults[at] = faults

    def _typed_special(self, texts: list[str], encoding: Encoding) -> Iterator[SequenceFault]:
        vocabulary, ids, said = self._tokenizer.vocabulary, encoding.id_array, "\0".join(texts)
        for id_ in dict.fromkeys(ids[vocabulary.kinds[ids] == Kind.SPECIAL.value].tolist()):
            if vocabulary.spelling(id_) in said:
                yield SequenceFault(FaultKind.TYPED_SPECIAL, None, id_)
                return

    def _notes_on(self, chat: Chat, outline: Hashable) -> list[RowNote]:
        """They take many renders, so rows of one outline share those of the first."""
        if outline not in self._notes:
            if len(self._notes) >= _MOST_OUTLINES:
                self._notes.clear()
                self._sound.clear()
            unused = [*unused_keys(chat), *(key for key, _numbers in unused_in_messages(chat))]
            notes = [RowNote(NoteKind.UNUSED, key) for key in dict.fromkeys(unused)]
            notes += [RowNote(NoteKind.SERVERS, sentence) for sentence in server_notes(chat)]
            if turn_changes(chat):
                notes.append(RowNote(NoteKind.TURNS))
            self._notes[outline] = notes
        return self._notes[outline]


def _whole_pre_tokens(text: str, prompt: bytes, encoding: Encoding) -> int | None:
    """The text's tokens in the prompt, if it shares no pre-token there with what is around it."""
    start = prompt.find(wanted := text.encode())
    edges = start, start + len(wanted)
    first, stop = encoding.starts.searchsorted(edges).tolist()
    if stop == len(encoding) or text[-1].isspace():
        return None
    is_whole = (encoding.starts[first], encoding.starts[stop]) == edges
    return stop - first if is_whole and encoding.opens[first] and encoding.opens[stop] else None


def _outline(chat: Chat) -> Hashable:
    """What templates decide by: the request's keys, and the kinds of message at each stage."""

    def outline(value: Any, key: str = "") -> Hashable:
        if isinstance(value, str) and key not in ("role", "type"):
            text = value.strip()
            return bool(text), text in chat.text, "</think>" in text
        if isinstance(value, dict) and key != "arguments":
            return tuple((name, outline(item, name)) for name, item in value.items())
        if isinstance(value, list):
            return frozenset(map(outline, value))
        return value if isinstance(value, str | bool | None) else type(value).__name__

    request = flattened(chat.conversation)
    messages = request.pop("messages")
    roles = [message["role"] for message in messages]
    last_question = max((n for n, role in enumerate(roles) if role == "user"), default=0)
    stages = frozenset(
        (outline(message), n == 0, n >= last_question, n == len(roles) - 1)
        for n, message in enumerate(messages)
    )
    keys = tuple((key, bool(value)) for key, value in request.items())
    return chat.template, keys, stages
