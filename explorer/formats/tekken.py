"""Mistral's tekken.json: ranks as in tiktoken, shifted up to make room for the special tokens."""

from explorer.engine.stages import decoders
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.byte_level import split_by
from explorer.formats.files import Fields
from explorer.formats.ranks import model_of
from explorer.translation import _, ngettext

_MAX_SPECIALS = 100_000
_EARLY_SPECIALS = (  # files up to version 7 do not list them
    "<unk> <s> </s> [INST] [/INST] [AVAILABLE_TOOLS] [/AVAILABLE_TOOLS] [TOOL_RESULTS] "
    "[/TOOL_RESULTS] [TOOL_CALLS] [IMG] <pad> [IMG_BREAK] [IMG_END] [PREFIX] [MIDDLE] [SUFFIX] "
    "[SYSTEM_PROMPT] [/SYSTEM_PROMPT] [TOOL_CONTENT]"
)


def read(file: Fields) -> Tokenizer:
    config = file.child("config")
    size, reserved = (
        config.get("default_vocab_size", int),
        config.get("default_num_special_tokens", int),
    )
    entries = file.get("vocab", list)
    if not 0 <= reserved <= min(size, _MAX_SPECIALS) or size - reserved > len(entries):
        raise ExplorerError(
            ngettext(
                "It claims {count:,} token, {special:,} of them special, but lists {listed:,}",
                "It claims {count:,} tokens, {special:,} of them special, but lists {listed:,}",
                size,
            ).format(count=size, special=reserved, listed=len(entries))
        )
    try:  # the file lists more tokens than the model uses
        used = entries[: size - reserved]
        model = model_of([e["token_bytes"] for e in used], [e["rank"] + reserved for e in used])
    except (KeyError, TypeError):
        raise ExplorerError(_("An entry of “vocab” has no rank or no token_bytes")) from None
    listed = {s.get("rank", int): s.get("token_str", str) for s in file.children("special_tokens")}
    names = listed or dict(enumerate(_EARLY_SPECIALS.split()))
    added = tuple(AddedToken(names.get(id_) or f"<SPECIAL_{id_}>", id_) for id_ in range(reserved))
    return Tokenizer(
        model,
        pre_tokenizers=split_by(config.get("pattern", str)),
        added_tokens=added,
        prefix_ids=tuple(token.id for token in added if token.content == "<s>"),
        decoders=(decoders.ByteLevel(frozenset(token.content for token in added)),),
    )
