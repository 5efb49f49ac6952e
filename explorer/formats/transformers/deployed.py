"""Describes a model's folder as transformers deploys it."""

from dataclasses import replace

from explorer.engine.deployment import (
    PADDING,
    SPLIT_SPECIAL,
    TRUNCATION,
    InTransformers,
    Padding,
    Truncation,
)
from explorer.engine.tokenizer import Tokenizer
from explorer.formats.table import Source
from explorer.formats.transformers.choice import GENERIC, OTHER, has_own_code
from explorer.formats.transformers.classes import CLASSES
from explorer.formats.transformers.notes import departures
from explorer.formats.transformers.pipeline import ModelFiles, transformers_pipeline
from explorer.translation import _

_NO_LIMIT = 10**20  # transformers writes 1e30 for a model_max_length that is not set
_LANGUAGES = ("src_lang", "tgt_lang")
_BOOKKEEPING = ("is_local", "local_files_only")


def with_transformers(ours: Tokenizer, files: ModelFiles) -> Tokenizer:
    """Adds what transformers makes of the folder, and notes on where its ids are not ours."""
    if not files.chosen and not files.companions.config.values:
        return ours
    run, notes = _in_transformers(ours, files)
    settings = {**ours.deployment.settings, **_settings(files)}
    if run.pipeline is None:
        settings = _class_options(files) | settings
    deployment = replace(ours.deployment, settings=settings, transformers=run)
    return replace(ours, deployment=deployment, notes=(*ours.notes, *notes))


def length_limit(model_max_length: object) -> object:
    """None for the huge number that stands for no limit."""
    unset = isinstance(model_max_length, int | float) and model_max_length > _NO_LIMIT
    return None if unset else model_max_length


def _in_transformers(
    ours: Tokenizer, files: ModelFiles
) -> tuple[InTransformers[Tokenizer], list[str]]:
    chosen, kind = files.chosen or GENERIC, CLASSES.get(files.chosen)
    name = chosen if chosen == GENERIC else f"{chosen}Tokenizer"
    family = files.companions.family()
    if has_own_code(files.companions):
        note = _("This model brings its own tokenizer code, which is not run. Its ids may differ.")
        return InTransformers(family or "auto_map", None), [note]
    if chosen != GENERIC and not (kind and isinstance(ours.model, kind.model)):
        note = _(
            "transformers 5 builds this tokenizer from its class ({name}), which we cannot check "
            "against the file. Its ids may differ."
        ).format(name=family if chosen == OTHER else chosen)
        return InTransformers(family if chosen == OTHER else name, None), [note]
    if files.source is Source.PIECES and chosen == "XLMRoberta":
        return InTransformers(name, None), []  # the file's own note says that its ids are shifted
    if chosen == GENERIC and files.source not in (Source.JSON, Source.PIECES):
        return InTransformers(name, ours), []
    theirs = transformers_pipeline(files)
    splits = files.companions.config.get(SPLIT_SPECIAL, bool, False)
    notes = departures(ours, theirs, name, splits_special=splits) if files.chosen else []
    return InTransformers(name, theirs, tuple(notes)), notes


def _settings(files: ModelFiles) -> dict[str, object]:
    """A side that the config leaves open is tokenizer.json's, or else the class's."""
    config, kind = files.companions.config.values, CLASSES.get(files.chosen)
    sides = {TRUNCATION: "right", PADDING: kind.padding_side if kind else "right"}
    for key in sides:
        if isinstance(saved := files.tokenizer.deployment.settings.get(key), Truncation | Padding):
            sides[key] = saved.direction.lower()
    return {
        SPLIT_SPECIAL: bool(config.get(SPLIT_SPECIAL)),
        "fix_mistral_regex": bool(config.get("fix_mistral_regex")),
        "model_max_length": length_limit(config.get("model_max_length", config.get("max_len"))),
        **{f"{key}_side": config.get(f"{key}_side", side) for key, side in sides.items()},
    }


def _class_options(files: ModelFiles) -> dict[str, object]:
    """The switches that a class which we cannot reproduce may act on, such as do_lower_case."""
    return {
        key: value
        for key, value in files.companions.config.values.items()
        if key in _LANGUAGES or (isinstance(value, bool) and key not in _BOOKKEEPING)
    }
