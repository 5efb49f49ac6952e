"""What a row can hold: a text, a conversation, a prompt with its completion, ids, or several."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from explorer.corpus.messages import Messages, contents

IGNORED = -100  # the label of a place that the loss leaves out


class Conversation(NamedTuple):
    messages: Messages  # in OpenAI's shape
    columns: dict[str, Any]  # the others that a template reads, such as tools

    @property
    def has_answer(self) -> bool:
        return any(message["role"] == "assistant" for message in self.messages)

    @property
    def lacks_answer(self) -> bool:
        """Whether it has none, and does not ask for one either."""
        return not self.has_answer and not self.columns.get("add_generation_prompt")

    def request(self) -> dict[str, Any]:
        """As it would be sent to a server."""
        return self.columns | {"messages": self.messages}


class Completion(NamedTuple):
    """Two strings that are encoded as one, of which the second is trained on."""

    prompt: str
    completion: str


class Tokenized(NamedTuple):
    ids: list[int]
    labels: list[int] | None = None  # a negative one is not trained on


Part = str | Conversation | Completion | Tokenized


class Several(NamedTuple):
    parts: tuple[Part, ...]
    is_pair: bool = False  # chosen and rejected: each is a sequence of its own


Content = Part | Several


def parts_of(content: Content) -> Sequence[Part]:
    return content.parts if isinstance(content, Several) else (content,)


def texts_in(content: Content) -> list[str]:
    """The texts, or what each message says, with no template. Ids have none."""
    if isinstance(content, str):
        return [content]
    if isinstance(content, Several):
        return [text for part in content.parts for text in texts_in(part)]
    if isinstance(content, Completion):
        return [content.prompt + content.completion]
    return [] if isinstance(content, Tokenized) else list(contents(content.messages))


def with_generation_prompt(content: Content) -> Content:
    """Each conversation asks for one, unless it has a say of its own."""
    if isinstance(content, Several):
        return content._replace(parts=tuple(map(_asking, content.parts)))
    return _asking(content)


def _asking(part: Part) -> Part:
    if isinstance(part, Conversation) and not part.columns.get("continue_final_message"):
        return part._replace(columns={"add_generation_prompt": True} | part.columns)
    return part
