"""tokenizer.json, read as the `tokenizers` library reads it.

The window's start waits for this module, so models other than BPE are imported when they are met.
"""

import math
import sys
from collections import ChainMap
from typing import Any

from explorer.engine.deployment import PADDING, TRUNCATION, Deployment, Padding, Truncation
from explorer.engine.models.bpe import BPE
from explorer.engine.models.model import Model
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.tokenizer import ROLES, Tokenizer
from explorer.errors import ExplorerError
from explorer.formats import json_version2, kept_settings
from explorer.formats.components import (
    DECODERS,
    NORMALIZERS,
    PRE_TOKENIZERS,
    read_components,
)
from explorer.formats.files import Fields, check_texts, checked_vocabulary, unsupported
from explorer.formats.json_keys import check_keys
from explorer.formats.post_processors import read_wrapping
from explorer.formats.words import with_word_boundaries
from explorer.progress import blocks
from explorer.translation import _, ngettext


def read(file: Fields) -> Tokenizer:
    version_2 = json_version2.is_version_2(file)
    check_keys(file, "file")
    normalizers = read_components(file, "normalizer", NORMALIZERS)
    pre_tokenizers = read_components(file, "pre_tokenizer", PRE_TOKENIZERS)
    decoders = read_components(file, "decoder", DECODERS)
    wrapping = read_wrapping(file)
    model = _model(file.child("model"))
    added, moved = _added_tokens(file, model)
    tokenizer = Tokenizer(
        model,
        normalizers,
        pre_tokenizers,
        added,
        wrapping.before,
        wrapping.after,
        decoders,
        notes=(*_not_applied(file), *moved),
        role_ids=_role_ids(file, model, added),
        pair_template=wrapping.pair,
        deployment=Deployment(settings=_saved_settings(file), states_decoder=True),
    )
    if version_2:
        tokenizer = json_version2.completed(tokenizer, file)
    return with_word_boundaries(kept_settings.restored(tokenizer, file.child("model")))


def _model(spec: Fields) -> Model:
    values = spec.values
    if "merges" in values:  # older files have no type
        inferred = "BPE"
    elif isinstance(values.get("vocab"), list):
        inferred = "Unigram"
    else:
        inferred = "WordPiece" if "max_input_chars_per_word" in values else "WordLevel"
    kind = spec.get("type", str, inferred)
    if kind not in ("BPE", "Unigram", "WordPiece", "WordLevel"):
        raise unsupported(_("The model “{kind}” is not supported.").format(kind=kind))
    check_keys(spec, "model")
    if kind == "Unigram":
        return _unigram(spec)
    ids = checked_vocabulary(spec.get("vocab", dict), "“vocab”")
    if kind == "WordLevel":
        from explorer.engine.models.wordlevel import WordLevel

        return WordLevel(ids, spec.get("unk_token", str))
    prefix = spec.get("continuing_subword_prefix", str, "")
    if kind == "WordPiece":
        from explorer.engine.models.wordpiece import WordPiece

        longest = spec.get("max_input_chars_per_word", int, sys.maxsize)
        return WordPiece(ids, spec.get("unk_token", str), prefix, longest)
    return BPE.from_merges(
        ids,
        merge_pairs(spec.get("merges", list)),
        unk_token=None if values.get("unk_token") is None else spec.get("unk_token", str),
        continuing_subword_prefix=prefix,
        end_of_word_suffix=spec.get("end_of_word_suffix", str, ""),
        **{
            flag: spec.get(flag, bool, False)
            for flag in ("byte_fallback", "fuse_unk", "ignore_merges")
        },
    )


def merge_pairs(merges: list[Any]) -> list[list[str]]:
    """From "a b" lines or [a, b] lists."""
    pairs: list[list[str]] = []
    for block in blocks(len(merges), 3_000):
        for merge in merges[block]:
            if isinstance(merge, str) and merge.startswith("#version"):
                continue
            match merge.split(" ") if isinstance(merge, str) else merge:
                case [str(), str()] as pair:
                    pairs.append(pair)
                case _:
                    raise ExplorerError(
                        _("Merge {number:,} is not two tokens: {merge!r:.80}").format(
                            number=len(pairs) + 1, merge=merge
                        )
                    )
    return pairs


def _unigram(spec: Fields) -> Model:
    from explorer.engine.models.unigram import Unigram

    try:
        entries = spec.get("vocab", list)
        pieces, scores = [piece for piece, _score in entries], [score for _piece, score in entries]
        if not pieces or not all(map(math.isfinite, scores)) or max(map(abs, scores)) > 1e100:
            raise ValueError
    except (TypeError, ValueError, OverflowError):
        raise ExplorerError(_("“vocab” should be a list of [piece, score]")) from None
    check_texts(pieces, "“vocab”")
    unk_id = None if spec.values.get("unk_id") is None else spec.get("unk_id", int)
    if unk_id is not None and not 0 <= unk_id < len(pieces):
        raise ExplorerError(
            _("The unknown token's id, {unk_id}, is not in the vocabulary").format(unk_id=unk_id)
        )
    return Unigram(pieces, scores, unk_id, spec.get("byte_fallback", bool, False))


def _added_tokens(file: Fields, model: Model) -> tuple[tuple[AddedToken, ...], list[str]]:
    """tokenizers ignores the written ids: a new token takes the next id after the vocabulary."""
    tokens: dict[str, AddedToken] = {}
    next_id = len(model.entries()[0])
    notes: list[str] = []
    for spec in file.children("added_tokens"):
        check_keys(spec, "added_token")
        if not (content := spec.get("content", str)):
            continue
        id_ = tokens[content].id if content in tokens else model.ids.get(content, next_id)
        next_id = max(next_id, id_ + 1)
        tokens[content] = added_token(spec, id_)
        if not notes and (written := spec.get("id", int, id_)) != id_:
            notes.append(
                _(
                    "The file lists {content} as {written}, but tokenizers numbers added tokens "
                    "by their order and gives it {id}. That is what you see."
                ).format(content=content, written=written, id=id_)
            )
    return tuple(tokens.values()), notes


def added_token(spec: Fields, id_: int) -> AddedToken:
    special = spec.get("special", bool, False)
    flags = {flag: spec.get(flag, bool, False) for flag in ("single_word", "lstrip", "rstrip")}
    normalized = spec.get("normalized", bool, not special)
    return AddedToken(spec.get("content", str), id_, special, normalized, **flags)


def _role_ids(file: Fields, model: Model, added: tuple[AddedToken, ...]) -> dict[str, int]:
    named = Fields(file.get("role_to_token", dict, {}), "“role_to_token”")
    ids = ChainMap({token.content: token.id for token in added}, model.ids)
    tokens = {role: named.get(f"{role}_token", str, named.get(role, str, "")) for role in ROLES}
    return {role: ids[token] for role, token in tokens.items() if token and token in ids}


def _saved_settings(file: Fields) -> dict[str, object]:
    dropout = file.child("model").values.get("dropout") or None
    settings: dict[str, object] = {TRUNCATION: None, PADDING: None, "dropout": dropout}
    if file.values.get(TRUNCATION):
        spec = file.child(TRUNCATION)
        settings[TRUNCATION] = Truncation(
            max_length=spec.get("max_length", int, 0),
            direction=spec.get("direction", str, "Right"),
            strategy=spec.get("strategy", str, "LongestFirst"),
        )
    if file.values.get(PADDING):
        spec = file.child(PADDING)
        fixed = isinstance(spec.values.get("strategy"), dict)
        settings[PADDING] = Padding(
            length=spec.child("strategy").get("Fixed", int) if fixed else None,
            direction=spec.get("direction", str, "Right"),
            pad_to_multiple_of=spec.get("pad_to_multiple_of", int, 0) or None,
            pad_id=spec.get("pad_id", int, 0),
        )
    return settings


def _not_applied(file: Fields) -> list[str]:
    notes = []
    if file.values.get("truncation"):
        limit = file.child("truncation").get("max_length", int, 0)
        note = ngettext(
            "The file asks for truncation at {count:,} token. The whole text is shown.",
            "The file asks for truncation at {count:,} tokens. The whole text is shown.",
            limit,
        )
        notes.append(note.format(count=limit))
    if file.values.get("padding"):
        notes.append(_("The file asks for padding. No padding tokens are shown."))
    if dropout := file.child("model").values.get("dropout"):
        notes.append(
            _(
                "The file asks for BPE dropout ({dropout!s:.20}), which is random. It is not "
                "applied."
            ).format(dropout=dropout)
        )
    return notes
