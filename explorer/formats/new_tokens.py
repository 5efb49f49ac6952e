"""new_tokens.json: for each token that was added to a vocabulary, the old ids that spell it."""

from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind


def new_tokens(tokenizer: Tokenizer, base: Tokenizer) -> dict[int, list[int]]:
    """The old model cuts each token's own spelling, not its text.

    A token may be part of a character, and the stages before the model would add a space to a
    text or normalize it.
    """
    new, old = tokenizer.vocabulary, base.vocabulary
    spelled = {}
    for id_ in range(len(new)):
        if id_ in new and id_ not in old:
            word = new.spelling(id_)
            if new.kind(id_) in (Kind.SPECIAL, Kind.ADDED):
                word = _native(word, base)
            spelled[id_] = [token[0] for token in base.model.tokenize_word(word)]
    return spelled


def _native(text: str, base: Tokenizer) -> str:
    if base.vocabulary.byte_level:
        return "".join(BYTE_CHARS[byte] for byte in text.encode())
    return text.replace(" ", base.vocabulary.space_mark or " ")
