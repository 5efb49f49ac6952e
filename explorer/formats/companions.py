"""The files that transformers keeps beside a vocabulary: its settings and chat templates."""

from pathlib import Path

from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.tokenizer import ChatFormat
from explorer.formats.files import (
    Fields,
    blaming,
    check_ids,
    check_texts,
    decoded,
    read_bytes,
    read_json,
)
from explorer.formats.tokenizer_json import added_token

_ROLES = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")


class Companions:
    """Any of the files may be absent."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = self._json("tokenizer_config.json")

    def _json(self, name: str) -> Fields:
        path = self.folder / name
        with blaming(path):
            return Fields(read_json(path) if path.is_file() else {}, name)

    def family(self) -> str:
        """The tokenizer's class or the model's type, as "gpt2" or "roberta"; or nothing."""
        name = self.config.get("tokenizer_class", str, "")
        name = name or self._json("config.json").get("model_type", str, "")
        return (
            name.lower()
            .removesuffix("fast")
            .removesuffix("tokenizer")
            .replace("-", "")
            .replace("_", "")
        )

    def vocab_size(self) -> int:
        """The rows of the model's embedding, or 0. It is often a little above the token count."""
        return self._json("config.json").get("vocab_size", int, 0)

    def special_tokens(self) -> dict[str, str]:
        """By role: {"bos_token": "<s>"}."""
        values = self._json("special_tokens_map.json").values | {
            key: value for key, value in self.config.values.items() if value is not None
        }
        named = {f"{role}_token": _content(values.get(f"{role}_token")) for role in _ROLES}
        return {role: content for role, content in named.items() if content}

    def added_tokens(self, ids: dict[str, int], specials: list[str]) -> tuple[AddedToken, ...]:
        """Those that the files list, and `specials` where the vocabulary has them."""
        extra = self._json("added_tokens.json").values
        check_texts(extra, "added_tokens.json")
        check_ids(extra.values(), "added_tokens.json")
        specials = [*specials, *self.special_tokens().values()]
        for file in (self.config, self._json("special_tokens_map.json")):
            specials += map(_content, file.get("additional_special_tokens", list, []))
        tokens = {text: AddedToken(text, id_, False, True) for text, id_ in extra.items()}
        known = ids | extra
        tokens |= {text: AddedToken(text, known[text]) for text in specials if text in known}
        for id_, spec in self.config.get("added_tokens_decoder", dict, {}).items():
            number = int(id_) if id_.isdecimal() and len(id_) < 20 else -1
            check_ids([number], "“added_tokens_decoder” in tokenizer_config.json")
            token = added_token(Fields(spec, "“added_tokens_decoder”"), number)
            tokens[token.content] = token
        return tuple(token for token in tokens.values() if token.content)

    def chat_format(self) -> ChatFormat:
        templates: dict[str, str] = {}
        for file in (self._json("chat_template.json"), self.config):
            if isinstance(file.values.get("chat_template"), list):
                listed = file.children("chat_template")
                templates = {item.get("name", str): item.get("template", str) for item in listed}
            elif template := file.get("chat_template", str, ""):
                templates = {"default": template}
        paths = {path.stem: path for path in self.folder.glob("additional_chat_templates/*.jinja")}
        if (default := self.folder / "chat_template.jinja").is_file():
            paths["default"] = default
        for name, path in paths.items():
            with blaming(path):
                templates[name] = decoded(read_bytes(path)).replace("\r\n", "\n")
        return ChatFormat(templates, self.special_tokens())


def _content(token: object) -> str:
    """A token is written as its text, or as an object that holds it."""
    content = token.get("content") if isinstance(token, dict) else token
    return content if isinstance(content, str) else ""
