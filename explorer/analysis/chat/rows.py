"""Renders the conversations of a data set in the caller's process, which is quick enough for it.

Jinja's sandbox and the cap on the prompt's length hold here, but nothing limits time or memory.
So call `guarded_prompt` first, and `render_row` in a process that can be ended.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

from explorer.analysis.chat import sandbox
from explorer.analysis.chat.conversation import prompt, template_for, texts_of
from explorer.analysis.chat.process import TemplateStopped
from explorer.corpus.content import Conversation
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError


class RenderedRow(NamedTuple):
    prompt: str  # to encode with special tokens read and none added
    texts: list[str]  # the messages' texts that are in it; the rest is the template's
    template: str
    blocks: list[tuple[int, int]]  # the spans of {% generation %}, in characters


def render_row(tokenizer: Tokenizer, row: Conversation) -> RenderedRow:
    """The prompt for training, with no generation prompt unless the row asks for one."""
    blocks: list[tuple[int, int]] = []

    def render(template: str, variables: Mapping[str, Any]) -> str:
        output = sandbox.run(template, variables)
        blocks.extend(output.spans)
        return "".join(output.parts)

    conversation = row.request()
    template = template_for(tokenizer, conversation)
    rendered = prompt(tokenizer, template, conversation, False, render)
    texts = []
    for message in conversation["messages"]:
        # A message may hold its reasoning under two names.
        for text in dict.fromkeys(map(well_formed, texts_of(message))):
            kept = (text, text.strip(), text.rpartition("</think>")[2].strip())
            texts.append(next((each for each in kept if each in rendered), ""))
    return RenderedRow(rendered, list(filter(None, texts)), template, blocks)


def guarded_prompt(tokenizer: Tokenizer, row: Conversation) -> str | None:
    """A row's prompt, from the child process. None if the fault lies with this row alone."""
    try:
        conversation = row.request()
        return prompt(tokenizer, template_for(tokenizer, conversation), conversation, False)
    except TemplateStopped:
        raise
    except ExplorerError:
        return None
