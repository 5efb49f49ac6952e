"""The files that transformers keeps beside a vocabulary: its settings and chat templates."""

from copy import copy
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any

from explorer.engine.deployment import GENERATION_CONFIG, MODEL_CONFIG, Stops
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.tokenizer import ROLES, ChatFormat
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
from explorer.translation import _

UNNUMBERED = -1  # the id of a token that the files name without giving it one
# The settings that change no id, and that a saved copy should still have.
_CARRIED = (
    "model_max_length padding_side truncation_side clean_up_tokenization_spaces model_input_names "
    "additional_special_tokens extra_special_tokens processor_class response_schema "
    "response_template"
)


class Companions:
    """Any of the files may be absent."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.config = self._json("tokenizer_config.json")

    def _json(self, name: str) -> Fields:
        path = self.folder / name
        with blaming(path):
            return Fields(read_json(path) if path.is_file() else {}, name)

    @cached_property
    def model_config(self) -> Fields:
        return self._json("config.json")

    def family(self) -> str:
        """The tokenizer's class or the model's type, as "gpt2" or "roberta"; or nothing."""
        name = self.tokenizer_class() or self.model_config.get("model_type", str, "")
        return name.lower().replace("-", "").replace("_", "")

    def tokenizer_class(self) -> str:
        """The class that the files name, without its ending: "GPT2" for GPT2TokenizerFast."""
        name = self.config.get("tokenizer_class", str, "")
        name = name or self.model_config.get("tokenizer_class", str, "")
        return name.removesuffix("Fast").removesuffix("Tokenizer")

    def vocab_size(self) -> int:
        """The rows of the model's embedding, or 0. It is often a little above the token count."""
        text_model = Fields(self.model_config.get("text_config", dict, {}), "“text_config”")
        return text_model.get("vocab_size", int, 0) or self.model_config.get("vocab_size", int, 0)

    def stops(self) -> Stops | None:
        """As transformers reads them: generation_config.json alone counts, if it is there."""
        if (self.folder / GENERATION_CONFIG).is_file():
            return _stops(self._json(GENERATION_CONFIG).values, GENERATION_CONFIG)
        if not (values := self.model_config.values):
            return None
        parts = (values, *map(values.get, ("decoder", "generator", "text_config")))
        naming = (p for p in parts if isinstance(p, dict) and p.get("eos_token_id") is not None)
        return _stops(next(naming, values), MODEL_CONFIG)

    @property
    def lists_all_tokens(self) -> bool:
        """Whether there is an added_tokens_decoder. transformers then reads no other list."""
        return "added_tokens_decoder" in self.config.values

    @cached_property
    def settings(self) -> dict[str, Any]:
        """tokenizer_config.json with special_tokens_map.json, in transformers' precedence."""
        config, mapped = self.config.values, self._json("special_tokens_map.json").values
        return mapped | config if self.lists_all_tokens else config | mapped

    def as_in_transformers(self) -> "Companions":
        """Beside an added_tokens_decoder, transformers reads nothing of special_tokens_map.json."""
        strict = copy(self)
        if self.lists_all_tokens:
            strict.settings = self.config.values
        return strict

    def _named(self) -> dict[str, object]:
        extra = self.settings.get("extra_special_tokens")
        named = {key: value for key, value in self.settings.items() if key.endswith("_token")}
        return named | (extra if isinstance(extra, dict) else {})

    def special_tokens(self) -> dict[str, str]:
        """By name: {"bos_token": "<s>", "image_token": "<image>"}."""
        return {key: text for key, value in self._named().items() if (text := _content(value))}

    def listed_tokens(self) -> list[AddedToken]:
        """The tokens to which the files give an id, in its order."""
        extra = self._json("added_tokens.json").values
        check_texts(extra, "added_tokens.json")
        check_ids(extra.values(), "added_tokens.json")
        special = {token.content for token in self.named_tokens()}
        tokens = {
            id_: AddedToken(text, id_, text in special, text not in special)
            for text, id_ in extra.items()
        }
        return sorted((tokens | self.decoder_tokens).values(), key=lambda token: token.id)

    @cached_property
    def decoder_tokens(self) -> dict[int, AddedToken]:
        """Those of added_tokens_decoder, by id."""
        tokens = {}
        for id_, spec in self.config.get("added_tokens_decoder", dict, {}).items():
            number = int(id_) if id_.isdecimal() and len(id_) < 20 else -1
            check_ids([number], _("“added_tokens_decoder” in tokenizer_config.json"))
            tokens[number] = added_token(Fields(spec, "“added_tokens_decoder”"), number)
        return tokens

    def named_tokens(self) -> list[AddedToken]:
        """The special tokens that the files name, in the order in which transformers adds them."""
        named = self._named()
        values = [named.pop(f"{role}_token", None) for role in ROLES] + list(named.values())
        for file in (self.config.values, self.settings):
            for key in ("additional_special_tokens", "extra_special_tokens"):
                values += file[key] if isinstance(file.get(key), list) else []
        tokens = [
            replace(added_token(Fields(value, _("A special token")), UNNUMBERED), special=True)
            if isinstance(value, dict)
            else AddedToken(_content(value), UNNUMBERED)
            for value in values
            if _content(value)
        ]
        check_texts([token.content for token in tokens], _("A special token"))
        return tokens

    def added_tokens(self, ids: dict[str, int], specials: list[str]) -> tuple[AddedToken, ...]:
        """Those that the files list, and the named ones and `specials` where `ids` has them."""
        named = [*(AddedToken(text, UNNUMBERED) for text in specials), *self.named_tokens()]
        tokens = {t.content: replace(t, id=ids[t.content]) for t in named if t.content in ids}
        tokens |= {token.content: token for token in self.listed_tokens()}
        return tuple(token for token in tokens.values() if token.content)

    def carried_config(self) -> dict[str, Any]:
        """For `Tokenizer.config`."""
        values = {key: self.settings.get(key) for key in _CARRIED.split()}
        for key in ("additional_special_tokens", "extra_special_tokens"):
            if isinstance(tokens := values[key], list):  # their flags are in tokenizer.json
                values[key] = [_content(token) for token in tokens]
        values["model_type"] = self.model_config.values.get("model_type")
        return {key: value for key, value in values.items() if value not in (None, [], {})}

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


def _stops(values: dict[str, Any], name: str) -> Stops:
    ids, strings = _as_list(values.get("eos_token_id")), _as_list(values.get("stop_strings"))
    ids = [id_ for id_ in ids if id_ != -1]  # some write it for none
    check_ids(ids, _("“{key}” in {where}").format(key="eos_token_id", where=name))
    check_texts(strings, _("“{key}” in {where}").format(key="stop_strings", where=name))
    return Stops(name, tuple(ids), strings=tuple(strings))


def _as_list(value: object) -> list[Any]:
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _content(token: object) -> str:
    """A token is written as its text, or as an object that holds it."""
    content = token.get("content") if isinstance(token, dict) else token
    return content if isinstance(content, str) else ""
