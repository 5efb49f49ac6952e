"""Saving a vocabulary as a model folder that AutoTokenizer loads with the same ids."""

import json
import os
import re
from pathlib import Path
from typing import Any

from explorer.engine.tokenizer import Tokenizer
from explorer.errors import FileError, UnsupportedError
from explorer.formats.companions import Companions
from explorer.formats.export import json_notes, saved_json
from explorer.formats.new_tokens import new_tokens
from explorer.formats.saving import kept_note
from explorer.formats.transformers.choice import overruling_class
from explorer.storage.atomic import write_folder
from explorer.translation import _

# What we write, and what some loader would read before it or on top of it.
_TOKENIZER_FILES = (
    "tokenizer.json tokenizer_config.json new_tokens.json chat_template.jinja chat_template.json "
    "additional_chat_templates special_tokens_map.json added_tokens.json tekken*.json vocab.json "
    "merges.txt vocab.txt tokenizer.model tokenizer.model.v[0-9]* tiktoken.model spiece.model "
    "sentencepiece*.model *.tiktoken"
)


def files_in_the_way(folder: Path) -> list[Path]:
    """Another tokenizer's files. Weights and all else are left alone."""
    return [path for name in _TOKENIZER_FILES.split() for path in sorted(folder.glob(name))]


def check_folder_savable(tokenizer: Tokenizer) -> None:
    """Raises what `save_folder` would for a kind of vocabulary that a folder cannot hold."""
    _files(tokenizer, None)


def save_folder(
    tokenizer: Tokenizer, folder: Path, base: Tokenizer | None = None, *, replace: bool = False
) -> list[str]:
    """Writes all the files or none, and returns what the user should be told.

    `base` is the vocabulary that was extended. With `replace`, files in the way are moved aside.
    """
    check_folder(folder, replace=replace)
    files = {name: text.encode() for name, text in _files(tokenizer, base).items()}
    notes = json_notes(tokenizer) + _model_type_notes(tokenizer, folder, base)
    if kept := write_folder(folder, files, files_in_the_way(folder)):
        notes.append(kept_note(kept))
    return notes


def check_folder(folder: Path, *, replace: bool = False) -> None:
    """Raises what `save_folder` would for this place, so that it is known before training."""
    nearest = next(p for p in (folder, *folder.absolute().parents) if os.path.lexists(p))
    if not nearest.is_dir():
        raise FileError(nearest, _("It is a file, not a folder"), _("Save under another name."))
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise FileError(folder, _("It cannot be written"), _("Save it somewhere else."))
    if not replace and (found := files_in_the_way(folder)):
        cause = _("It already holds a tokenizer ({files})")
        raise FileError(
            folder,
            cause.format(files=", ".join(path.name for path in found)),
            _("Choose another folder, or add --replace to move those files aside."),
        )


def _files(tokenizer: Tokenizer, base: Tokenizer | None) -> dict[str, str]:
    spelled = new_tokens(tokenizer, base) if base else {}
    files = {
        "tokenizer.json": saved_json(tokenizer),
        "tokenizer_config.json": json.dumps(_config(tokenizer), ensure_ascii=False, indent=2),
        "new_tokens.json": json.dumps(spelled),
    }
    for name, template in tokenizer.chat.templates.items():
        if not re.fullmatch(r"\w[\w. -]{0,99}", name):
            message = _("The chat template “{name}” cannot be a file's name. Rename it.")
            raise UnsupportedError(message.format(name=name))
        file = "chat_template" if name == "default" else f"additional_chat_templates/{name}"
        files[f"{file}.jinja"] = template
    return files


def _config(tokenizer: Tokenizer) -> dict[str, Any]:
    """Any other class than PreTrainedTokenizerFast puts its own stages in place of the file's.

    transformers cuts every token named here out of the text, so only added tokens are named.
    """
    added = {token.content for token in tokenizer.added_tokens}
    spelling = tokenizer.vocabulary.spelling
    roles = {f"{role}_token": spelling(id_) for role, id_ in tokenizer.role_ids.items()}
    named = {**roles, **tokenizer.chat.variables}
    config: dict[str, Any] = {
        "tokenizer_class": "PreTrainedTokenizerFast",
        "clean_up_tokenization_spaces": False,
        "model_input_names": ["input_ids", "attention_mask"],
        **tokenizer.config,
        **{key: text for key, text in named.items() if text in added},
    }
    config.pop("model_type", None)
    for key in ("additional_special_tokens", "extra_special_tokens"):
        if isinstance(config.get(key), list):
            config[key] = [text for text in config[key] if text in added]
    return config


def _model_type_notes(tokenizer: Tokenizer, folder: Path, base: Tokenizer | None) -> list[str]:
    if base and base.pre_tokenizers == tokenizer.pre_tokenizers:
        return []
    beside = Companions(folder).model_config.get("model_type", str, "")
    kind = beside or tokenizer.config.get("model_type", "")
    note = _(
        "Beside a config.json of the model type {kind}, AutoTokenizer ignores this split pattern "
        "and gives other ids. Keep the model in another folder, or load the tokenizer with "
        "PreTrainedTokenizerFast.from_pretrained."
    )
    return [note.format(kind=kind)] if overruling_class(kind) else []
