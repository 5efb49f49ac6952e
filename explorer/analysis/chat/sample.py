"""A short conversation, put to a template in the first way that it understands."""

from typing import Any, NamedTuple

from explorer.analysis.chat.origins import Chat, render_chat
from explorer.analysis.chat.process import TemplateStopped
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError

SYSTEM = {"role": "system", "content": "Be brief."}
QUESTION = {"role": "user", "content": "Name a fruit."}
ANSWER = {"role": "assistant", "content": "Mango."}
FOLLOW_UP = {"role": "user", "content": "Name another."}
TOOL = {
    "type": "function",
    "function": {
        "name": "weather",
        "description": "Gives the weather.",
        "parameters": {
            "type": "object",
            "properties": {"city": {"type": "string", "description": "Its name."}},
            "required": ["city"],
        },
    },
}
_EXTRAS = {"tools": [TOOL], "documents": [{"title": "Fruit", "text": "It grows."}]}


class Renderer(NamedTuple):
    tokenizer: Tokenizer
    template: str
    in_parts: bool = False
    with_tools: bool = False

    def render(self, *messages: dict[str, Any], asks: bool = False, **more: Any) -> Chat:
        if self.in_parts:
            messages = tuple(
                each | {"content": [{"type": "text", "text": each["content"]}]} for each in messages
            )
        request = {"messages": list(messages), **(_EXTRAS if self.with_tools else {}), **more}
        return render_chat(self.tokenizer, self.template, request, asks)

    def attempt(self, *messages: dict[str, Any], **more: Any) -> Chat | None:
        """None if the template refuses the request."""
        try:
            return self.render(*messages, **more)
        except TemplateStopped:
            raise
        except ExplorerError:
            return None


def main_template(tokenizer: Tokenizer) -> str:
    """The name of the default template, or else of the first. The tokenizer must have one."""
    templates = tokenizer.chat.templates
    return "default" if "default" in templates else next(iter(templates))


def fitted_renderer(tokenizer: Tokenizer) -> Renderer:
    """The first way of asking that the main template understands, or else the plain one."""
    plain = Renderer(tokenizer, tokenizer.chat.templates[main_template(tokenizer)])
    ways = plain, plain._replace(in_parts=True), plain._replace(with_tools=True)
    return next((way for way in ways if is_whole(way.attempt(QUESTION, ANSWER))), plain)


def is_whole(chat: Chat | None) -> bool:
    """Whether the prompt holds both the question and the answer."""
    return chat is not None and all(each["content"] in chat.text for each in (QUESTION, ANSWER))
