"""The templates, roles, stops and config inside the tokenizer.json files that we keep for the user.

One file is written, renamed and deleted in one step. The key is in "model", where other readers
pass over what they do not know; at the top level they would refuse it.
"""

from dataclasses import asdict, replace
from typing import Any

from explorer.engine.deployment import Stops
from explorer.engine.tokenizer import ROLES, ChatFormat, Tokenizer
from explorer.formats.files import Fields, check_ids, check_texts, unsupported
from explorer.translation import _

KEY = "tokenizer_explorer"
VERSION = 1


def written(tokenizer: Tokenizer) -> dict[str, Any]:
    """What to add to "model". Nothing, if a bare file says it all."""
    parts: dict[str, Any] = {
        "chat_templates": dict(tokenizer.chat.templates),
        "variables": dict(tokenizer.chat.variables),
        "roles": {
            r: id_
            for r, id_ in tokenizer.role_ids.items()
            if id_ != tokenizer.model.unk_id or r != "unk"
        },
        "config": dict(tokenizer.config),
        "model_vocab_size": tokenizer.model_vocab_size,
    }
    if stops := tokenizer.deployment.stops:
        parts["stops"] = asdict(stops)
    return {KEY: {"version": VERSION, **parts}} if any(parts.values()) else {}


def restored(tokenizer: Tokenizer, model: Fields) -> Tokenizer:
    if KEY not in model.values:
        return tokenizer
    kept = model.child(KEY)
    if (version := kept.get("version", int)) != VERSION:
        raise unsupported(_("“{key}” {version} is not supported.").format(key=KEY, version=version))
    templates, variables = (
        {name: part.get(name, str) for name in part.values}
        for part in (kept.child("chat_templates"), kept.child("variables"))
    )
    roles = kept.child("roles")
    ids = {role: roles.get(role, int) for role in ROLES if role in roles.values}
    return replace(
        tokenizer,
        chat=ChatFormat(templates, variables),
        role_ids={**tokenizer.role_ids, **ids},
        config=kept.get("config", dict, {}),
        model_vocab_size=kept.get("model_vocab_size", int, 0) or None,
        deployment=replace(tokenizer.deployment, stops=_stops(kept)),
    )


def _stops(kept: Fields) -> Stops | None:
    if "stops" not in kept.values:
        return None
    stops = kept.child("stops")
    named, implied, strings = (stops.get(key, list, []) for key in ("named", "implied", "strings"))
    check_ids(named + implied, "“stops”")
    check_texts(strings, "“stops”")
    return Stops(stops.get("source", str), tuple(named), tuple(implied), tuple(strings))
