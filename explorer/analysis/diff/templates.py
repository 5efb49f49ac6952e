"""Changes to chat templates, with a conversation whose prompts differ."""

from collections.abc import Iterator
from typing import Any

from explorer.analysis.diff.results import Difference, Topic
from explorer.display.lookalikes import contrasted
from explorer.display.text import visible
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import N_, _

_SYSTEM = {"role": "system", "content": "Be brief."}
_USER = {"role": "user", "content": "Hi"}
_ANSWER = {"role": "assistant", "content": "Hello"}
_REASONED = {"role": "assistant", "content": "<think>\nHm\n</think>\n\n Hello "}
_TOOL = {
    "name": "now",
    "description": "The time",
    "parameters": {"type": "object", "properties": {}},
}
_CONVERSATIONS: dict[str, dict[str, Any]] = {
    N_("The prompts for one user message differ:"): {"messages": [_USER]},
    N_("The prompts with a system message differ:"): {"messages": [_SYSTEM, _USER]},
    N_("The prompts for several turns differ:"): {"messages": [_USER, _ANSWER, _USER]},
    N_("The prompts with reasoning differ:"): {"messages": [_USER, _REASONED, _USER]},
    N_("The prompts with tools differ:"): {
        "messages": [_USER],
        "tools": [{"type": "function", "function": _TOOL}],
    },
}


def template_differences(a: Tokenizer, b: Tokenizer) -> Iterator[Difference]:
    """A template is a program, so a few equal prompts do not show two to be the same."""
    ours, theirs = a.chat.templates, b.chat.templates
    for name in dict.fromkeys([*ours, *theirs]):
        details: tuple[str, ...] = ()
        if name not in theirs:
            message = _("Only A has a “{name}” chat template.")
        elif name not in ours:
            message = _("Only B has a “{name}” chat template.")
        elif _source(ours[name]) != _source(theirs[name]):
            message, details = _("The “{name}” chat templates differ."), _proof(a, b, name)
        else:
            continue
        yield Difference(Topic.CHAT, message.format(name=visible(name)), details, certain=True)


def _source(template: str) -> str:
    """Jinja reads every kind of line end alike, and drops the last."""
    return template.replace("\r\n", "\n").removesuffix("\n")


def _proof(a: Tokenizer, b: Tokenizer, name: str) -> tuple[str, ...]:
    from explorer.analysis.chat.conversation import prompt
    from explorer.analysis.chat.process import TemplateStopped

    for message, conversation in _CONVERSATIONS.items():
        try:
            ours, theirs = (prompt(t, t.chat.templates[name], conversation) for t in (a, b))
        except TemplateStopped:
            break
        except ExplorerError:
            continue  # many templates refuse a system message or tools
        if ours != theirs:
            return _(message), *_excerpts(ours, theirs)
    message = _("No conversation was found whose prompts differ. The templates first differ here:")
    return message, *_excerpts(a.chat.templates[name], b.chat.templates[name])


def _excerpts(ours: str, theirs: str) -> list[str]:
    """Each text around the place where they part."""
    first, second = contrasted(ours, theirs, length=70)
    return [f"A: {first}", f"B: {second}"]
