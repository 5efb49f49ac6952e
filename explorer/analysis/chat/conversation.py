"""Reads chat messages, and turns them into a prompt."""

import ast
import json
import warnings
from typing import Any

from explorer.analysis.chat import process
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError

Conversation = dict[str, Any]
"""The template's variables that the user gave: "messages", and perhaps "tools" and others."""

_SHAPE = 'Write a list such as [{"role": "user", "content": "Hello"}].'


def read_conversation(written: str) -> Conversation:
    """A list of messages, or an object with "messages" in it, as JSON or as Python prints it."""
    value = _parsed(written.removeprefix("\ufeff"))
    conversation = value if isinstance(value, dict) else {"messages": value}
    messages = conversation.get("messages")
    if not isinstance(messages, list) or not messages:
        raise ExplorerError(f"There are no messages. {_SHAPE}")
    for number, message in enumerate(messages, 1):
        if not isinstance(message, dict) or not isinstance(message.get("role"), str):
            raise ExplorerError(f"Message {number} has no “role”. {_SHAPE}")
    return conversation


def as_json(conversation: Conversation) -> str:
    """For editing: indented, with the messages last, and as a bare list if there is no more."""
    others = {key: value for key, value in conversation.items() if key != "messages"}
    messages = conversation["messages"]
    whole = others | {"messages": messages} if others else messages
    return json.dumps(whole, ensure_ascii=False, indent=1)


def template_for(tokenizer: Tokenizer, conversation: Conversation) -> str:
    """The one that transformers would choose."""
    templates = tokenizer.chat.templates
    if conversation.get("tools") is not None and "tool_use" in templates:
        return templates["tool_use"]
    if "default" in templates:
        return templates["default"]
    if templates:
        names = ", ".join(templates)
        raise ExplorerError(f"{tokenizer.name} has no default chat template, only these: {names}.")
    raise ExplorerError(
        f"{tokenizer.name} comes with no chat template. Open a chat model's folder, "
        "Hugging Face repository or GGUF file, such as SmolLM2's."
    )


def prompt(
    tokenizer: Tokenizer, template: str, conversation: Conversation, generation_prompt: bool = True
) -> str:
    """Encode this with special tokens read and none added: the template writes its own BOS."""
    ends = {"bos_token": tokenizer.prefix_ids, "eos_token": tokenizer.suffix_ids}
    own = {name: tokenizer.vocabulary.spelling(ids[0]) for name, ids in ends.items() if ids}
    variables = {
        **(tokenizer.chat.variables or own),
        "tools": None,
        "documents": None,
        "add_generation_prompt": generation_prompt,
        **conversation,
    }
    return well_formed(process.render(template, variables))


def _parsed(written: str) -> Any:
    try:
        try:
            return json.loads(written, strict=False)  # a line break may be typed as it is
        except json.JSONDecodeError as error:
            mistake = (
                f"{error.msg.removesuffix(' at')} at line {error.lineno}, column {error.colno}"
            )
        try:
            with warnings.catch_warnings(action="ignore"):  # about escapes such as \d
                return json.loads(json.dumps(ast.literal_eval(written.strip())))
        except (SyntaxError, ValueError, TypeError, MemoryError):
            raise ExplorerError(f"The messages are not valid JSON: {mistake}. {_SHAPE}") from None
    except (RecursionError, ValueError):
        raise ExplorerError("The messages are nested too deeply, or hold a huge number.") from None
