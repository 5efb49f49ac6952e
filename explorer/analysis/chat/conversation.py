"""Turns a request into a prompt, as apply_chat_template of transformers does."""

from collections.abc import Callable, Mapping
from typing import Any

from explorer.analysis.chat import process
from explorer.analysis.chat.request import Conversation
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError
from explorer.translation import _, join_list

Render = Callable[[str, Mapping[str, Any]], str]  # a template, with its variables

REASONING = ("reasoning_content", "thinking", "reasoning")  # the first that is given counts

_SERVER_KEYS = frozenset(
    """model temperature top_p top_k min_p typical_p n best_of seed stop stop_token_ids stream
    stream_options max_tokens max_completion_tokens max_new_tokens min_tokens presence_penalty
    frequency_penalty repetition_penalty repeat_penalty length_penalty logit_bias logprobs
    top_logprobs prompt_logprobs echo user metadata store service_tier modalities prediction
    prompt_cache_key safety_identifier ignore_eos skip_special_tokens return_token_ids
    cache_prompt keep_alive options extra_headers timeout tokenize return_dict return_tensors
    return_assistant_tokens_mask""".split()  # noqa: SIM905
)
_NO_VARIABLES = _SERVER_KEYS | {"extra_body", "chat_template_kwargs"}
_LABELS = ("role", "type", "id", "tool_call_id")  # templates test these, and do not just copy them
# The tag is transformers' own, since a template may measure or change the text that it ends.
_CONTINUE = "CONTINUE_FINAL_MESSAGE_TAG "


def flattened(conversation: Conversation) -> Conversation:
    """The keys that bear on the prompt, with those of chat_template_kwargs among them."""
    request = conversation | _object(conversation, "extra_body")
    own = {k: v for k, v in request.items() if v is not None and k not in _NO_VARIABLES}
    return own | _object(request, "chat_template_kwargs") | {"messages": conversation["messages"]}


def template_for(tokenizer: Tokenizer, conversation: Conversation) -> str:
    """The one that transformers would choose."""
    templates, request = tokenizer.chat.templates, flattened({"messages": []} | conversation)
    if isinstance(asked := request.get("chat_template"), str):
        return templates.get(asked, asked)
    if request.get("tools") is not None and "tool_use" in templates:
        return templates["tool_use"]
    if "default" in templates:
        return templates["default"]
    if templates:
        message = _("{name} has no default chat template, only these: {names}.")
    else:
        message = _(
            "{name} comes with no chat template. Open a chat model's folder, "
            "Hugging Face repository or GGUF file, such as SmolLM2's."
        )
    raise ExplorerError(message.format(name=tokenizer.name, names=join_list(templates)))


def prompt(
    tokenizer: Tokenizer,
    template: str,
    conversation: Conversation,
    generation_prompt: bool = True,
    render: Render = process.render,
) -> str:
    """Encode this with special tokens read and none added: the template writes its own BOS."""
    given = variables(tokenizer, conversation, generation_prompt)
    if field := flattened(conversation).get("continue_final_message"):
        *earlier, last = given["messages"]
        last, text = _tagged(last, field if isinstance(field, str) else "content", template)
        rendered = render(template, given | {"messages": [*earlier, last]})
        return well_formed(_cut_at_tag(rendered, text))
    return well_formed(render(template, given))


def variables(
    tokenizer: Tokenizer, conversation: Conversation, generation_prompt: bool
) -> dict[str, Any]:
    """What the template is given. The request's add_generation_prompt outranks the argument."""
    request = flattened(conversation)
    request.pop("chat_template", None)
    continued = request.pop("continue_final_message", False)
    if continued and request.get("add_generation_prompt"):
        raise ExplorerError(
            _(
                "continue_final_message leaves the last message open, and add_generation_prompt "
                "starts a new one. Set only one of them."
            )
        )
    for key in ("tools", "documents"):
        items = request.get(key) or []
        if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
            raise ExplorerError(_("“{key}” must be a list of objects.").format(key=key))
    ends = {"bos_token": tokenizer.prefix_ids, "eos_token": tokenizer.suffix_ids}
    own = {name: tokenizer.vocabulary.spelling(ids[0]) for name, ids in ends.items() if ids}
    return {
        **(tokenizer.chat.variables or own),
        "tools": None,
        "documents": None,
        "add_generation_prompt": generation_prompt and not continued,
        **request,
        "messages": [_normalized(message) for message in request["messages"]],
    }


def each_text(value: Any, change: Callable[[str], object]) -> Any:
    """A copy with every text changed, other than roles, types and ids."""
    if isinstance(value, dict):
        return {k: v if k in _LABELS else each_text(v, change) for k, v in value.items()}
    if isinstance(value, list):
        return [each_text(item, change) for item in value]
    return change(value) if isinstance(value, str) else value


def texts_of(value: Any) -> list[str]:
    texts: list[str] = []
    each_text(value, texts.append)
    return texts


def _object(request: Conversation, key: str) -> dict[str, Any]:
    value = request.get(key) or {}
    if not isinstance(value, dict):
        raise ExplorerError(_("“{key}” must be an object.").format(key=key))
    return value


def _normalized(message: dict[str, Any]) -> dict[str, Any]:
    """Without null keys, and with its reasoning under each name that templates read."""
    message = {key: value for key, value in message.items() if value is not None}
    for key in REASONING:
        if key in message:
            return {"thinking": message[key], **message, "reasoning_content": message[key]}
    return message


def _tagged(message: dict[str, Any], field: str, template: str) -> tuple[dict[str, Any], str]:
    """The message with a tag after the text to continue, and that text."""
    value = message.get(field)
    fields = [k for k in REASONING if message.get(k) == value] if field in REASONING else [field]
    if not any(name in template for name in fields):
        problem = _("“{field}” cannot be continued, because the template never reads it.")
        raise ExplorerError(problem.format(field=field))
    if isinstance(value, str):
        return message | dict.fromkeys(fields, value + _CONTINUE), value
    parts = list(value) if isinstance(value, list) else []
    for at, part in reversed(list(enumerate(parts))):
        if isinstance(part, dict) and isinstance(part.get("text"), str):
            parts[at] = part | {"text": part["text"] + _CONTINUE}
            return message | {field: parts}, part["text"]
    problem = _("continue_final_message is set, but the last message has no text in “{field}”.")
    raise ExplorerError(problem.format(field=field))


def _cut_at_tag(rendered: str, text: str) -> str:
    at = rendered.rfind(_CONTINUE.strip())
    if at < 0 or text.strip() not in rendered:
        raise ExplorerError(
            _("The last message cannot be continued, because the template drops or rewrites it.")
        )
    trimmed = not rendered.startswith(_CONTINUE, at)
    return rendered[:at].rstrip() if trimmed else rendered[:at]
