"""Write a tokenizer as files that other libraries load with the same ids, or say why not."""

import base64
import json
import math
import re
from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Any

from explorer.engine.bytemap import BYTE_CHARS, from_g_form
from explorer.engine.models.bpe import BPE
from explorer.engine.stages.patterns import GPT2, Pattern
from explorer.engine.stages.pre_tokenizers import Behavior, ByteLevel, Punctuation, Split
from explorer.engine.stages.stage import Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import UnsupportedError
from explorer.formats import kept_settings
from explorer.formats.components import write_components
from explorer.formats.files import serde_float
from explorer.formats.marked_patterns import with_metaspace_first
from explorer.formats.portable import portable, portable_notes
from explorer.formats.post_processors import write_wrapping
from explorer.progress import blocks
from explorer.translation import _

_TYPED_MARK = re.compile(r"[^\s▁]▁|▁▁[^\s▁]")  # where no space can be in a piece
_GPT2_SPLITS = ((ByteLevel(),), (Split(Pattern(GPT2)), ByteLevel(use_regex=False)))


def saved_json(tokenizer: Tokenizer) -> str:
    """The tokenizer.json to give to the user. A SentencePiece model is converted for it."""
    return tokenizer_json(portable(tokenizer))


def kept_json(tokenizer: Tokenizer) -> str:
    """The same for our own copies, which have no config files beside them."""
    return tokenizer_json(portable(tokenizer), kept_settings.written(tokenizer))


def tokenizer_json(tokenizer: Tokenizer, more_in_model: dict[str, Any] | None = None) -> str:
    """The tokenizer part by part. One that the format has no name for is refused."""
    flags = ("content", "single_word", "lstrip", "rstrip", "normalized", "special")
    added = sorted(tokenizer.added_tokens, key=lambda token: token.id)
    model = tokenizer.model.to_json(_all_ids(tokenizer)) | (more_in_model or {})
    if model["type"] == "Unigram" and tokenizer.files:
        model["vocab"] = [(piece, _as_it_was_written(score)) for piece, score in model["vocab"]]
    file = {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [{"id": t.id} | {flag: getattr(t, flag) for flag in flags} for t in added],
        "normalizer": write_components(tokenizer.normalizers, "normalizer"),
        "pre_tokenizer": write_components(_portable(tokenizer.pre_tokenizers), "pre_tokenizer"),
        "post_processor": write_wrapping(tokenizer),
        "decoder": write_components(tokenizer.decoders, "decoder"),
        "model": model,
    }
    return _json(file) + "\n"


def json_notes(tokenizer: Tokenizer) -> list[str]:
    """Where the tokenizer.json gives other ids than the vocabulary in memory."""
    notes, stages = portable_notes(tokenizer), tokenizer.pre_tokenizers
    reordered = tuple(with_metaspace_first(stages)) != stages
    if reordered and any(map(_TYPED_MARK.search, tokenizer.model.ids)):
        note = _(
            "The corpus has the character ▁ in it. The saved file takes that for a space, as "
            "SentencePiece does, so text with ▁ gets other ids there."
        )
        notes.append(note)
    return notes


def vocab_and_merges(tokenizer: Tokenizer) -> tuple[str, str]:
    """The texts of vocab.json and merges.txt."""
    refusal = _(
        "vocab.json and merges.txt can only hold byte-level BPE with no normalizer. "
        "Save tokenizer.json."
    )
    model = _plain_byte_level(tokenizer, refusal)
    if tokenizer.pre_tokenizers not in _GPT2_SPLITS:
        raise UnsupportedError(
            _(
                "vocab.json and merges.txt imply GPT-2's split pattern, and this vocabulary "
                "has another."
            )
        )
    if model.ignore_merges and (loose := _unreachable(tokenizer, model)):
        message = _("vocab.json and merges.txt cannot hold a token that no merge makes: {token}")
        raise UnsupportedError(message.format(token=loose[0]))
    merges = "".join(f"{left} {right}\n" for left, right in model.merge_list())
    return json.dumps(_all_ids(tokenizer), ensure_ascii=False), f"#version: 0.2\n{merges}"


def rank_file(tokenizer: Tokenizer) -> str:
    """The text of a .tiktoken file. It holds neither the split pattern nor the special tokens."""
    refusal = _("A rank file can only hold byte-level BPE with no normalizer. Save tokenizer.json.")
    model = _plain_byte_level(tokenizer, refusal)
    added = {token.id for token in tokenizer.added_tokens}
    ids = {token: id_ for token, id_ in model.ids.items() if id_ not in added}
    if not set(BYTE_CHARS) <= ids.keys() or any(from_g_form(token) is None for token in ids):
        raise UnsupportedError(
            _("A rank file needs a token for each byte, and only bytes in tokens.")
        )
    if not model.ignore_merges and (loose := _unreachable(tokenizer, model)):
        raise UnsupportedError(
            _("In a rank file, {token} would appear, which no merge makes here.").format(
                token=loose[0]
            )
        )
    ours, ranked = model.reachable, BPE.from_ranks(ids).reachable
    if (ours.lefts.tolist(), ours.rights.tolist()) != (
        ranked.lefts.tolist(),
        ranked.rights.tolist(),
    ):
        raise UnsupportedError(
            _("A rank file merges in the order of the ids, and this vocabulary does not.")
        )
    return "".join(
        f"{base64.b64encode(from_g_form(token) or b'').decode()} {ids[token]}\n"
        for token in sorted(ids, key=ids.__getitem__)
    )


def _as_it_was_written(score: float) -> float:
    """The number that tokenizers reads as this score. It can miss by a bit, and that flips ties."""
    near = (score + steps * math.ulp(score) for steps in (0, -1, 1, -2, 2, -0.5, 0.5))
    return next((number for number in near if serde_float(repr(number)) == score), score)


def _portable(stages: Sequence[Stage]) -> list[Stage]:
    """Pre-tokenizers that tokenizers 0.23 and 1.0 both run, with the same result.

    In 1.0, punctuation that is isolated in one step comes from a newer Unicode table.
    """
    in_two = (Punctuation(Behavior.MERGED_WITH_PREVIOUS), Punctuation(Behavior.MERGED_WITH_NEXT))
    stages = with_metaspace_first(stages)
    return [part for stage in stages for part in (in_two if stage == Punctuation() else (stage,))]


def _json(value: Any) -> str:
    """In parts, because one call on a large vocabulary holds the GIL for a third of a second."""
    dump = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))
    if isinstance(value, dict | list) and len(value) > 10_000:
        items = iter(value.items() if isinstance(value, dict) else value)
        parts = [dump(type(value)(islice(items, 10_000))) for _block in blocks(len(value), 10_000)]
        return parts[0][0] + ",".join(part[1:-1] for part in parts) + parts[0][-1]
    if isinstance(value, dict):
        return "{" + ",".join(f"{dump(key)}:{_json(item)}" for key, item in value.items()) + "}"
    return dump(value)


def _plain_byte_level(tokenizer: Tokenizer, refusal: str) -> BPE:
    """The model, for the formats that hold nothing but byte-level merges."""
    model = tokenizer.model
    if (
        not isinstance(model, BPE)
        or not tokenizer.vocabulary.byte_level
        or tokenizer.normalizers
        or model.has_affixes
    ):
        raise UnsupportedError(refusal)
    return model


def _unreachable(tokenizer: Tokenizer, model: BPE) -> list[str]:
    made = {*model.reachable.results.tolist(), *(token.id for token in tokenizer.added_tokens)}
    return [token for token, id_ in model.ids.items() if len(token) > 1 and id_ not in made]


def _all_ids(tokenizer: Tokenizer) -> dict[str, int]:
    """tokenizers keeps an added token's id only if the model's own vocabulary lists it too."""
    ids = tokenizer.model.ids | {token.content: token.id for token in tokenizer.added_tokens}
    return {token: ids[token] for token in sorted(ids, key=ids.__getitem__)}
