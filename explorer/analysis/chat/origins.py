"""Which tokens of a prompt come from the messages, and which from the template.

The template is rendered again with invisible brackets around the messages' texts. If the result is
the same apart from the brackets, they show exactly where each text went. Most prompts hold each
text just once, which spares a data set that second render.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import accumulate
from typing import Any, NamedTuple

import numpy as np

from explorer.analysis.chat import process
from explorer.analysis.chat.conversation import Render, each_text, prompt, texts_of
from explorer.analysis.chat.process import TemplateStopped
from explorer.analysis.chat.request import Conversation
from explorer.analysis.chat.servers import mended
from explorer.engine.arrays import Mask
from explorer.engine.document import Document
from explorer.engine.encoding import Encoding
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError

_OPEN, _CLOSE, _OPEN_ANSWER = "\U0010fff0", "\U0010fff1", "\U0010fff2"  # private use
_BRACKET = re.compile(f"({_OPEN}|{_CLOSE}|{_OPEN_ANSWER})".encode())


class TextSpan(NamedTuple):
    """Where a message's text is in the prompt's bytes."""

    start: int
    end: int
    is_answer: bool  # the message is the assistant's


@dataclass(frozen=True)
class Chat:
    """A prompt with its tokens, and what it was made from."""

    document: Document
    template: str
    conversation: Conversation
    generation_prompt: bool
    render: Render = process.render  # for the variations of it that are tried

    @cached_property
    def text(self) -> str:
        return self.document.data.decode()

    @cached_property
    def from_template(self) -> Mask:
        """For each token: it has no byte of a message's text."""
        own = np.zeros(len(self.document.data) + 1, np.int32)
        for start, end, _is_answer in self.spans:
            own[start + 1 : end + 1] = 1
        before, encoding = own.cumsum(), self.document.encoding
        same: Mask = before[encoding.ends] == before[encoding.starts]
        return same

    @property
    def spans(self) -> list[TextSpan]:
        return self._spans[0]

    @property
    def traced(self) -> bool:
        """If not, the texts were only searched for in the prompt."""
        return self._spans[1]

    def prompt_of(self, other: Conversation) -> str | None:
        """What the same template makes of another request, if it takes it."""
        tokenizer = self.document.tokenizer
        return _attempt(tokenizer, self.template, other, self.generation_prompt, self.render)

    @cached_property
    def _spans(self) -> tuple[list[TextSpan], bool]:
        messages, data = self.conversation["messages"], self.document.data
        if spans := _unmistakable(messages, data):
            return spans, True
        for bracket in (_bracket_around, _bracket_inside):  # A template may trim or cut the texts.
            marked = [
                each_text(each, partial(bracket, _OPEN_ANSWER if _is_answer(each) else _OPEN))
                for each in messages
            ]
            rendered = self.prompt_of(self.conversation | {"messages": marked})
            if rendered and (spans := _bracketed_spans(rendered.encode(), data)) is not None:
                return spans, True
        return list(_searched(messages, data)), False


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


def special_among(tokenizer: Tokenizer, encoding: Encoding) -> Mask:
    """For each token: it is a special token that was written out, and no unknown text."""
    special: Mask = tokenizer.vocabulary.kinds[encoding.id_array] == Kind.SPECIAL.value
    return special


def _attempt(
    tokenizer: Tokenizer,
    template: str,
    conversation: Conversation,
    generation_prompt: bool,
    render: Render = process.render,
) -> str | None:
    try:
        return prompt(tokenizer, template, conversation, generation_prompt, render)
    except ExplorerError:
        return None


def _is_answer(message: dict[str, Any]) -> bool:
    return bool(message["role"] == "assistant")


def _bracket_around(opening: str, text: str) -> str:
    return f"{opening}{text}{_CLOSE}" if text else text


def _bracket_inside(opening: str, text: str) -> str:
    """Leaves outside the white space and the tags, such as </think>, that templates look for."""
    parts = re.split(r"(</?\w+>)", text)
    parts[::2] = [
        part.replace(core, f"{opening}{core}{_CLOSE}", 1) if (core := part.strip()) else part
        for part in parts[::2]
    ]
    return "".join(parts)


def _bracketed_spans(marked: bytes, plain: bytes) -> list[TextSpan] | None:
    parts = _BRACKET.split(marked)
    texts, brackets = parts[::2], parts[1::2]
    closes = [bracket == _CLOSE.encode() for bracket in brackets]
    if b"".join(texts) != plain or closes != [False, True] * (len(texts) // 2):
        return None
    ends = list(accumulate(map(len, texts)))
    answers = [bracket == _OPEN_ANSWER.encode() for bracket in brackets[::2]]
    return list(map(TextSpan, ends[::2], ends[1::2], answers))


def _unmistakable(messages: list[Any], data: bytes) -> list[TextSpan] | None:
    """The spans, if each text stands in the prompt just once, whole and in its order."""
    spans, end = [], 0
    for message in messages:
        for text in filter(None, texts_of(message)):
            wanted = well_formed(text).encode()
            start = data.find(wanted)
            if start < end or data.rfind(wanted) != start or text != text.strip():
                return None
            spans.append(TextSpan(start, end := start + len(wanted), _is_answer(message)))
    return spans


def _searched(messages: list[Any], data: bytes) -> Iterator[TextSpan]:
    end = 0
    for message in messages:
        spans = []
        for text in texts_of(message):  # A template writes a message's keys in its own order.
            wanted = well_formed(text).strip().encode()
            if wanted and (start := data.find(wanted, end)) >= 0:
                spans.append((start, start + len(wanted)))
        yield from (TextSpan(*span, _is_answer(message)) for span in sorted(spans))
        end = min((stop for start, stop in spans), default=end)
