"""Reads another library's tokenizer object as it is in memory, without importing the library."""

import base64
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from explorer.api import arguments
from explorer.engine.deployment import (
    PADDING,
    SPLIT_SPECIAL,
    TRUNCATION,
    Deployment,
    InTransformers,
)
from explorer.engine.stages import decoders, patterns
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.tokenizer import ROLES, ChatFormat, Tokenizer
from explorer.errors import ExplorerError, FileError, UnsupportedError
from explorer.formats.byte_level import split_by
from explorer.formats.ranks import model_of
from explorer.formats.recognise import read_vocabulary
from explorer.formats.transformers.clean_up import with_clean_up
from explorer.formats.transformers.deployed import length_limit
from explorer.translation import _

_WANTED = "str | Path | tokenizers.Tokenizer | transformers.PreTrainedTokenizer | tiktoken.Encoding"
# tiktoken's spellings of named patterns, which are matched faster under their names.
_NAMED = {
    r"'(?:[sdmt]|ll|ve|re)| ?\p{L}++| ?\p{N}++| ?[^\s\p{L}\p{N}]++"
    r"|\s++$|\s+(?!\S)|\s": patterns.GPT2,
    r"'(?i:[sdmt]|ll|ve|re)|[^\r\n\p{L}\p{N}]?+\p{L}++|\p{N}{1,3}+| ?[^\s\p{L}\p{N}]++[\r\n]*+"
    r"|\s++$|\s*[\r\n]|\s+(?!\S)|\s": patterns.CL100K,
}
_PROBES = ("Hello, World! It's 12345.", " two  spaces\n\tand a tab ", "Café naïve 你好 नमस्ते 🙂")


def read(source: Any) -> Tokenizer:
    libraries = {kind.__module__.partition(".")[0] for kind in type(source).__mro__}
    if "transformers" in libraries and hasattr(source, "special_tokens_map"):
        return _of_transformers(source)
    if "tokenizers" in libraries and hasattr(source, "to_str"):
        return _of_tokenizers(source, "tokenizers.Tokenizer")
    if "tiktoken" in libraries and hasattr(source, "_mergeable_ranks"):
        return _of_tiktoken(source)
    raise arguments.wrong("source", source, _WANTED)


def _of_tiktoken(encoding: Any) -> Tokenizer:
    ranks = encoding._mergeable_ranks
    return Tokenizer(
        model_of([base64.b64encode(token).decode() for token in ranks], list(ranks.values())),
        pre_tokenizers=split_by(_NAMED.get(encoding._pat_str, encoding._pat_str)),
        added_tokens=tuple(AddedToken(*each) for each in encoding._special_tokens.items()),
        decoders=(decoders.ByteLevel(),),
        name=encoding.name,
    )


def _of_tokenizers(source: Any, name: str) -> Tokenizer:
    try:
        written = source.to_str()
    except Exception as error:  # the library raises nothing narrower
        raise _refusal(name, error) from error
    with TemporaryDirectory() as folder:
        path = Path(folder, "tokenizer.json")
        path.write_bytes(written.encode())
        tokenizer = _read(path, name)
    splits = bool(getattr(source, "encode_special_tokens", False))
    settings = {**tokenizer.deployment.settings, SPLIT_SPECIAL: splits}
    tokenizer = replace(tokenizer, deployment=replace(tokenizer.deployment, settings=settings))
    if splits:
        note = _("This object reads special tokens as plain text. To match it, pass {argument}.")
        notes = (*tokenizer.notes, note.format(argument="parse_special=False"))
        return replace(tokenizer, notes=notes)
    return tokenizer


def _of_transformers(source: Any) -> Tokenizer:
    name = Path(source.name_or_path or "").name or type(source).__name__
    if backend := getattr(source, "backend_tokenizer", None):
        tokenizer = _of_tokenizers(backend, name)
    else:
        with TemporaryDirectory() as folder:
            source.save_pretrained(folder)
            tokenizer = _read(Path(folder), name)
    templates = getattr(source, "chat_template", None) or {}
    named = {key: each for key, each in source.special_tokens_map.items() if isinstance(each, str)}
    roles = {
        role: getattr(source, f"{role}_token_id") for role in ROLES if f"{role}_token" in named
    }
    tokenizer = replace(
        tokenizer,
        chat=ChatFormat({"default": templates} if isinstance(templates, str) else templates, named),
        role_ids={role: id_ for role, id_ in roles.items() if id_ is not None},
    )
    # A class of transformers may do more in Python than its files or its backend record.
    for text in _PROBES if backend is None or _overrides_encoding(source) else ():
        if source.encode(text) != tokenizer.encode(text, add_special=True).ids:
            cause = _("its own code gives other ids for {text} than its files do")
            raise _refusal(name, cause.format(text=repr(text)))
    return replace(tokenizer, deployment=_deployment(source, tokenizer))


def _deployment(source: Any, tokenizer: Tokenizer) -> Deployment[Tokenizer]:
    """A tokenizer object knows no stop tokens: they are the model's."""
    settings = dict(tokenizer.deployment.settings)
    # Each call resets these two, so an object that was loaded with one may no longer show it.
    for key, loaded_with in (TRUNCATION, "truncation_strategy"), (PADDING, "pad_token_type_id"):
        if loaded_with in source.init_kwargs and settings.get(key) is None:
            settings.pop(key, None)
    for key in (SPLIT_SPECIAL, "truncation_side", "padding_side"):
        settings[key] = getattr(source, key)
    settings["model_max_length"] = length_limit(source.model_max_length)
    run = InTransformers("", with_clean_up(tokenizer, vars(source)))
    return replace(tokenizer.deployment, settings=settings, transformers=run)


def _overrides_encoding(source: Any) -> bool:
    """Asking any other would be of no use, and would reset its truncation and padding."""
    owners = (getattr(type(source), name, None) for name in ("encode", "_encode_plus", "__call__"))
    return any(
        not owner.__module__.startswith("transformers.tokenization_utils")
        for owner in owners
        if owner
    )


def _read(path: Path, name: str) -> Tokenizer:
    try:
        return replace(read_vocabulary(path), name=name, files=())
    except FileError as error:
        raise _refusal(name, error.cause) from error


def _refusal(name: str, cause: object) -> ExplorerError:
    message = _("{name} cannot be reproduced exactly: {cause}.")
    return UnsupportedError(message.format(name=name, cause=str(cause).rstrip(".")))
