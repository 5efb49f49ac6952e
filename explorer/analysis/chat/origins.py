"""Which tokens of a prompt come from the messages, and which from the template.

The template is rendered again with invisible brackets around the messages' texts. If the result is
the same apart from the brackets, they show exactly where each text went.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from explorer.analysis.chat.conversation import each_text, prompt, texts_of
from explorer.analysis.chat.request import Conversation
from explorer.engine.arrays import Mask
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError

_OPEN, _CLOSE = "\U0010fff0", "\U0010fff1"  # private use
_BRACKET = re.compile(f"({_OPEN}|{_CLOSE})".encode())

Span = tuple[int, int]


@dataclass(frozen=True)
class Chat:
    document: Document
    from_template: Mask  # for each token: it has no byte of a message's text
    traced: bool  # if not, the texts were only searched for in the prompt


def render_chat(
    tokenizer: Tokenizer, template: str, conversation: Conversation, generation_prompt: bool = True
) -> Chat:
    document = Document.of(tokenizer, prompt(tokenizer, template, conversation, generation_prompt))
    messages = conversation["messages"]

    def traced(bracket: Callable[[str], str]) -> list[Span] | None:
        marked = conversation | {"messages": each_text(messages, bracket)}
        try:
            rendered = prompt(tokenizer, template, marked, generation_prompt)
        except ExplorerError:
            return None
        return _bracketed_spans(rendered.encode(), document.data)

    spans = traced(lambda text: f"{_OPEN}{text}{_CLOSE}" if text else text)
    if spans is None:  # The template trims the texts, or cuts them up.
        spans = traced(_bracket_inside)
    own = np.zeros(len(document.data) + 1, np.int32)
    for start, end in _searched(messages, document.data) if spans is None else spans:
        own[start + 1 : end + 1] = 1
    before, encoding = own.cumsum(), document.encoding
    return Chat(document, before[encoding.ends] == before[encoding.starts], spans is not None)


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


def _searched(messages: list[Any], data: bytes) -> Iterator[Span]:
    end = 0
    for text in texts_of(messages):
        wanted = well_formed(text).strip().encode()
        if (start := data.find(wanted, end)) >= 0:
            end = start + len(wanted)
            yield start, end
