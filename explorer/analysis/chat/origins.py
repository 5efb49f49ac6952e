"""Which tokens of a prompt come from the messages, and which from the template.

The template is rendered again with invisible brackets around the messages' texts. If the result is
the same apart from the brackets, they show exactly where each text went.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from explorer.analysis.chat.conversation import each_text, prompt, texts_of
from explorer.analysis.chat.process import TemplateStopped
from explorer.analysis.chat.request import Conversation
from explorer.analysis.chat.servers import mended
from explorer.engine.arrays import Mask
from explorer.engine.document import Document
from explorer.engine.encoding import Encoding
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError

_OPEN, _CLOSE = "\U0010fff0", "\U0010fff1"  # private use
_BRACKET = re.compile(f"({_OPEN}|{_CLOSE})".encode())

Span = tuple[int, int]


@dataclass(frozen=True)
class Chat:
    """A prompt with its tokens, and what it was made from."""

    document: Document
    template: str
    conversation: Conversation
    generation_prompt: bool

    @cached_property
    def text(self) -> str:
        return self.document.data.decode()

    @cached_property
    def from_template(self) -> Mask:
        """For each token: it has no byte of a message's text."""
        own = np.zeros(len(self.document.data) + 1, np.int32)
        for start, end in self._spans[0]:
            own[start + 1 : end + 1] = 1
        before, encoding = own.cumsum(), self.document.encoding
        same: Mask = before[encoding.ends] == before[encoding.starts]
        return same

    @property
    def traced(self) -> bool:
        """If not, the texts were only searched for in the prompt."""
        return self._spans[1]

    def prompt_of(self, other: Conversation) -> str | None:
        """What the same template makes of another request, if it takes it."""
        return _attempt(self.document.tokenizer, self.template, other, self.generation_prompt)

    @cached_property
    def _spans(self) -> tuple[list[Span], bool]:
        return text_spans(self, lambda message: True)


def render_chat(
    tokenizer: Tokenizer, template: str, conversation: Conversation, generation_prompt: bool = True
) -> Chat:
    """A template's failure comes with its remedy, if a server would have mended the request."""
    try:
        text = prompt(tokenizer, template, conversation, generation_prompt)
    except TemplateStopped:
        raise
    except ExplorerError as error:
        for request, remedies in mended(conversation):
            if _attempt(tokenizer, template, request, generation_prompt) is not None:
                raise ExplorerError("\n".join([str(error), *remedies])) from None
        raise
    return Chat(Document.of(tokenizer, text), template, conversation, generation_prompt)


def text_spans(chat: Chat, chosen: Callable[[dict[str, Any]], bool]) -> tuple[list[Span], bool]:
    """Where the chosen messages' texts are in the prompt's bytes, and whether that is certain."""
    messages, data = chat.conversation["messages"], chat.document.data
    for bracket in (_bracket_around, _bracket_inside):  # A template may trim or cut up the texts.
        marked = [each_text(each, bracket) if chosen(each) else each for each in messages]
        rendered = chat.prompt_of(chat.conversation | {"messages": marked})
        if (
            rendered is not None
            and (spans := _bracketed_spans(rendered.encode(), data)) is not None
        ):
            return spans, True
    return [span for message, span in _searched(messages, data) if chosen(message)], False


def special_among(tokenizer: Tokenizer, encoding: Encoding) -> Mask:
    """For each token: it is a special token that was written out, and no unknown text."""
    added = [token.id for token in tokenizer.added_tokens if token.special]
    known = tokenizer.vocabulary.kinds[encoding.id_array] != Kind.UNKNOWN
    special: Mask = np.isin(encoding.id_array, added) & known
    return special


def _attempt(
    tokenizer: Tokenizer, template: str, conversation: Conversation, generation_prompt: bool
) -> str | None:
    try:
        return prompt(tokenizer, template, conversation, generation_prompt)
    except ExplorerError:
        return None


def _bracket_around(text: str) -> str:
    return f"{_OPEN}{text}{_CLOSE}" if text else text


def _bracket_inside(text: str) -> str:
    """Leaves outside the white space and the tags, such as </think>, that templates look for."""
    parts = re.split(r"(</?\w+>)", text)
    parts[::2] = [
        part.replace(core, f"{_OPEN}{core}{_CLOSE}", 1) if (core := part.strip()) else part
        for part in parts[::2]
    ]
    return "".join(parts)


def _bracketed_spans(marked: bytes, plain: bytes) -> list[Span] | None:
    parts = _BRACKET.split(marked)
    texts, brackets = parts[::2], parts[1::2]
    if b"".join(texts) != plain or brackets != [_OPEN.encode(), _CLOSE.encode()] * (
        len(texts) // 2
    ):
        return None
    ends = np.cumsum([len(text) for text in texts]).tolist()
    return list(zip(ends[::2], ends[1::2], strict=False))


def _searched(messages: list[Any], data: bytes) -> Iterator[tuple[Any, Span]]:
    end = 0
    for message in messages:
        spans = []
        for text in texts_of(message):  # A template writes a message's keys in its own order.
            wanted = well_formed(text).strip().encode()
            if wanted and (start := data.find(wanted, end)) >= 0:
                spans.append((start, start + len(wanted)))
        yield from ((message, span) for span in sorted(spans))
        end = min((stop for start, stop in spans), default=end)
