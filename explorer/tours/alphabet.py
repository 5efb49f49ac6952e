"""Gives a character vocabulary all of Unicode, so that no text from an audience is unknown."""

from dataclasses import replace
from functools import cache
from itertools import count

import numpy as np
import regex

from explorer.engine.models.bpe import BPE
from explorer.engine.tokenizer import Tokenizer


def with_every_character(tokenizer: Tokenizer) -> Tokenizer:
    model = tokenizer.model
    assert isinstance(model, BPE)
    new = (each for each in _characters() if each not in model.ids)
    ids = model.ids | dict(zip(new, count(len(tokenizer.vocabulary))))
    return replace(tokenizer, model=replace(model, ids=ids))


@cache
def _characters() -> str:
    """Without unassigned and private code points. `regex` knows newer ones than Python does."""
    points = np.arange(0x110000, dtype="<u4").tobytes().decode("utf-32-le", "ignore")
    return "".join(regex.findall(r"[^\p{Cn}\p{Co}]+", points))
