"""ByT5, which has no vocabulary file: its tokens are three special ones and the 256 bytes."""

from dataclasses import replace
from pathlib import Path

from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.pre_tokenizers import ByteLevel
from explorer.engine.tokenizer import Tokenizer
from explorer.formats.companions import Companions
from explorer.formats.transformers.config_tokens import extra_ids, with_config_flags, with_tokens

_ROLES = {"pad": "<pad>", "eos": "</s>", "unk": "<unk>"}


def read(path: Path) -> Tokenizer:
    """Reads it from its tokenizer_config.json."""
    companions = Companions(path.parent)
    ids = {text: id_ for id_, text in enumerate([*_ROLES.values(), *BYTE_CHARS])}
    strips = {
        role: not isinstance(companions.settings.get(f"{role}_token"), dict) for role in _ROLES
    }
    tokenizer = Tokenizer(
        BPE.from_merges(ids, []),
        pre_tokenizers=(ByteLevel(False, use_regex=False),),
        added_tokens=tuple(
            AddedToken(text, ids[text], lstrip=strips[role], rstrip=strips[role])
            for role, text in _ROLES.items()
        ),
        suffix_ids=(ids["</s>"],),
        role_ids={role: ids[text] for role, text in _ROLES.items()},
    )
    tokens = [*companions.listed_tokens(), *companions.named_tokens(), *extra_ids(companions, 125)]
    tokenizer = with_config_flags(with_tokens(tokenizer, tokens), companions)
    verbatim = frozenset(token.content for token in tokenizer.added_tokens)
    return replace(tokenizer, decoders=(decoders.ByteLevel(verbatim),))
