"""The tokens that end an assistant's turn."""

import numpy as np

from explorer.analysis.chat.origins import Chat, special_among
from explorer.analysis.chat.sample import ANSWER, QUESTION, fitted_renderer, is_whole
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError

_END_SPELLINGS = (
    *("</s>", "<eos>", "<|endoftext|>", "<|end_of_text|>", "<|im_end|>", "<|eot_id|>"),
    *("<|eot|>", "<|end|>", "<end_of_turn>", "<｜end▁of▁sentence｜>"),
)


def end_ids(tokenizer: Tokenizer) -> set[int]:
    """The ids that end a text or a turn. It renders the template, so call it once for many rows.

    They are EOS, the stop tokens and what the template closes an answer with. Files seldom name
    them all, so the usual spellings count too.
    """
    vocabulary = tokenizer.vocabulary
    spelled = (id_ for id_ in map(vocabulary.id_of, _END_SPELLINGS) if id_ is not None)
    ids = {id_ for id_ in spelled if vocabulary.kind(id_) is not Kind.NORMAL}
    if chat := answered_sample(tokenizer):
        ids.update(closing_ids(chat)[:1])
    return ids | _named_ends(tokenizer)


def answered_sample(tokenizer: Tokenizer) -> Chat | None:
    """A question and its answer, if there is a template that renders them."""
    if not tokenizer.chat.templates:
        return None
    try:
        chat = fitted_renderer(tokenizer).render(QUESTION, ANSWER)
    except ExplorerError:
        return None
    return chat if is_whole(chat) else None


def closing_ids(sample: Chat) -> list[int]:
    """The special and stop tokens that follow the sample's answer."""
    tokenizer, encoding = sample.document.tokenizer, sample.document.encoding
    answer = ANSWER["content"].encode()
    after = encoding.ends > sample.document.data.rfind(answer) + len(answer)
    named = np.isin(encoding.id_array, list(_named_ends(tokenizer)))
    ids: list[int] = encoding.id_array[
        after & (special_among(tokenizer, encoding) | named)
    ].tolist()
    return ids


def _named_ends(tokenizer: Tokenizer) -> set[int]:
    stops = tokenizer.deployment.stops
    ids = set(stops.named if stops else ())
    if "eos" in tokenizer.role_ids:
        ids.add(tokenizer.role_ids["eos"])
    return ids
