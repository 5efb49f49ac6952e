"""clean_up_tokenization_spaces: transformers' last step in decoding."""

from collections.abc import Mapping
from dataclasses import replace

from explorer.engine.models.bpe import BPE
from explorer.engine.stages.decoders import CleanUp
from explorer.engine.tokenizer import Tokenizer

CLEAN_UP = "clean_up_tokenization_spaces"
CLEAN_UP_BPE = f"{CLEAN_UP}_for_bpe_even_though_it_will_corrupt_output"


def with_clean_up(tokenizer: Tokenizer, config: Mapping[str, object]) -> Tokenizer:
    if not config.get(CLEAN_UP):
        return tokenizer
    if isinstance(tokenizer.model, BPE) and not config.get(CLEAN_UP_BPE):
        return tokenizer
    last = CleanUp("" if tokenizer.decoders else " ")
    return replace(tokenizer, decoders=(*tokenizer.decoders, last))
