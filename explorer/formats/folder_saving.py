"""Saving a vocabulary as a model folder that AutoTokenizer loads with the same ids."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from explorer.corpus.dataset import NO_DATA, DataSet
from explorer.engine.deployment import GENERATION_CONFIG
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError, FileError, UnsupportedError
from explorer.formats.companions import Companions
from explorer.formats.export import json_notes, saved_json
from explorer.formats.new_tokens import new_tokens
from explorer.formats.saving import holds_vocabulary, kept_note
from explorer.formats.transformers.choice import overruling_class
from explorer.storage.atomic import write_folder
from explorer.storage.names import is_device
from explorer.storage.outputs import check_not_input
from explorer.translation import _, join_list

# What we write, and what some loader would read before it or on top of it.
_TOKENIZER_FILES = (
    "tokenizer.json tokenizer_config.json new_tokens.json chat_template.jinja chat_template.json "
    "additional_chat_templates special_tokens_map.json added_tokens.json tekken*.json vocab.json "
    "merges.txt vocab.txt tokenizer.model tokenizer.model.v[0-9]* tiktoken.model spiece.model "
    "sentencepiece*.model *.tiktoken kept_ids.json"
)


def files_in_the_way(folder: Path) -> list[Path]:
    """Another tokenizer's files. Weights and all else are left alone."""
    return [path for name in _TOKENIZER_FILES.split() for path in sorted(folder.glob(name))]


def check_folder_savable(tokenizer: Tokenizer) -> None:
    """Raises what `save_folder` would for a kind of vocabulary that a folder cannot hold."""
    _files(tokenizer)


def save_folder(
    tokenizer: Tokenizer,
    folder: Path,
    base: Tokenizer | None = None,
    data: DataSet = NO_DATA,
    *,
    replace: bool = False,
    kept_ids: Sequence[int] | None = None,
) -> list[str]:
    """Writes all the files or none, and returns what the user should be told.

    `base` is the vocabulary that was extended, or trimmed to `kept_ids`. With `replace`, files in
    the way are moved aside, unless they are part of the `data` in use.
    """
    check_folder(folder, data, replace=replace)
    texts = _files(tokenizer)
    if kept_ids is None:
        texts["new_tokens.json"] = json.dumps(new_tokens(tokenizer, base) if base else {})
    else:
        texts["kept_ids.json"] = json.dumps(kept_ids)
    notes = json_notes(tokenizer) + _model_type_notes(tokenizer, folder, base)
    old, stops_file = files_in_the_way(folder), folder / GENERATION_CONFIG
    if stops := _stops_to_write(tokenizer, folder):
        if stops_file.exists() and not replace:
            note = _("{file} was left as it is, though this vocabulary has other stop tokens.")
            notes.append(note.format(file=stops_file))
        else:
            check_not_input(stops_file, data.paths)
            texts[GENERATION_CONFIG] = json.dumps(stops, ensure_ascii=False, indent=2)
            old += folder.glob(GENERATION_CONFIG)
    if kept := write_folder(folder, {name: text.encode() for name, text in texts.items()}, old):
        notes.append(kept_note(kept))
    return notes


def check_folder(folder: Path, data: DataSet = NO_DATA, *, replace: bool = False) -> None:
    """Raises what `save_folder` would for this place, so that it is known before training."""
    nearest = next(p for p in (folder, *folder.absolute().parents) if os.path.lexists(p))
    if not nearest.is_dir():
        raise FileError(nearest, _("It is a file, not a folder"), _("Save under another name."))
    if not os.access(nearest, os.W_OK | os.X_OK):
        raise FileError(folder, _("It cannot be written"), _("Save it somewhere else."))
    found = files_in_the_way(folder)
    if found and not replace:
        cause = _("It already holds a tokenizer ({files})")
        raise FileError(
            folder,
            cause.format(files=join_list(path.name for path in found)),
            _("Choose another folder, or add --replace to move those files aside."),
        )
    # A model that merely lies in a folder of data is earlier output, and no part of the data.
    inputs = data.paths if any(map(holds_vocabulary, found)) else data.files()
    for path in found:
        check_not_input(path, inputs)


def _files(tokenizer: Tokenizer) -> dict[str, str]:
    files = {
        "tokenizer.json": saved_json(tokenizer),
        "tokenizer_config.json": json.dumps(_config(tokenizer), ensure_ascii=False, indent=2),
    }
    for name, template in tokenizer.chat.templates.items():
        if not re.fullmatch(r"\w[\w. -]{0,99}", name) or is_device(name):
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
        "model_input_names": _input_names(tokenizer),
        **tokenizer.config,
        **{key: text for key, text in named.items() if text in added},
    }
    config.pop("model_type", None)
    for key in ("additional_special_tokens", "extra_special_tokens"):
        if isinstance(config.get(key), list):
            config[key] = [text for text in config[key] if text in added]
    return config


def _input_names(tokenizer: Tokenizer) -> list[str]:
    """BERT's kind of model is told which text of a pair a token is in. Others would refuse that."""
    pair = tokenizer.pair_template
    typed = any(type_id for _item, type_id in pair) or (not pair and "cls" in tokenizer.role_ids)
    wrapped = tokenizer.prefix_ids and tokenizer.suffix_ids and not tokenizer.vocabulary.byte_level
    if typed and wrapped and tokenizer.config.get("model_type") != "distilbert":
        return ["input_ids", "token_type_ids", "attention_mask"]
    return ["input_ids", "attention_mask"]


def _stops_to_write(tokenizer: Tokenizer, folder: Path) -> dict[str, Any]:
    """The content of generation_config.json. Nothing, if the folder's own files say the same."""
    stops = tokenizer.deployment.stops
    if stops is None or not (stops.ids or stops.strings):
        return {}
    with suppress(ExplorerError):
        there = Companions(folder).stops()
        if there and (there.ids, there.strings) == (stops.ids, stops.strings):
            return {}
    ids = {role: tokenizer.role_ids.get(role) for role in ("bos", "pad")}
    values = {f"{role}_token_id": id_ for role, id_ in ids.items()}
    more = {"eos_token_id": [*stops.named, *stops.implied], "stop_strings": [*stops.strings]}
    return {key: value for key, value in (values | more).items() if value not in (None, [])}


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
