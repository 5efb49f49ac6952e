"""The tokens that end an assistant's turn."""

from itertools import pairwise, takewhile
from typing import NamedTuple

import numpy as np

from explorer.analysis.chat.mask import assistant_mask, marks_generation
from explorer.analysis.chat.origins import Chat
from explorer.analysis.chat.sample import ANSWER, FOLLOW_UP, QUESTION, fitted_renderer, is_whole
from explorer.engine.arrays import runs_of
from explorer.engine.deployment import MODEL_CONFIG, Stops
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.errors import ExplorerError

_END_SPELLINGS = (
    *("</s>", "<eos>", "<|endoftext|>", "<|end_of_text|>", "<|im_end|>", "<|eot_id|>"),
    *("<|eot|>", "<|end|>", "<end_of_turn>", "<｜end▁of▁sentence｜>"),
)


class TurnEnd(NamedTuple):
    """What a template writes after an answer."""

    ids: list[int]  # the added and stop tokens that close it, in order; there may be none
    text: str  # from the answer to the end of the prompt
    onward: str  # from the answer to the user's next message

    def stopped_by(self, stops: Stops) -> tuple[list[int], list[str]]:
        """The stop ids and the stop strings that it holds."""
        ids = [id_ for id_ in self.ids if id_ in stops.ids]
        return ids, [text for text in stops.strings if text in self.text + self.onward]


def known_stops(tokenizer: Tokenizer) -> Stops | None:
    """None if the files do not tell. A config.json that names none leaves it to its class."""
    stops = tokenizer.deployment.stops
    return None if stops and stops.source == MODEL_CONFIG and not stops.named else stops


def end_ids(tokenizer: Tokenizer) -> set[int]:
    """The ids that end a text or a turn. It renders the template, so call it once for many rows."""
    ids, end = _usual_ends(tokenizer), turn_end(tokenizer)
    if end and ids.isdisjoint(end.ids):
        ids.update(end.ids[:1])
    return ids


def turn_end(tokenizer: Tokenizer) -> TurnEnd | None:
    """None without a template that renders a question and its answer.

    Phi-3 writes `<|end|><|endoftext|>` after the last answer and `<|end|>` after the others, so
    only what both have ends a turn. GLM writes nothing, and stops at the next `<|user|>`.
    """
    if not tokenizer.chat.templates:
        return None
    try:
        renderer = fitted_renderer(tokenizer)
        last = renderer.render(QUESTION, ANSWER)
        continued = renderer.attempt(QUESTION, ANSWER, FOLLOW_UP)
    except ExplorerError:
        return None
    if not is_whole(last):
        return None
    closing, text = _after_answer(last)
    between, onward = _after_answer(continued if continued and is_whole(continued) else last)
    pairs = takewhile(lambda pair: pair[0] == pair[1], zip(closing, between, strict=False))
    named = _named_ends(tokenizer)
    ids = [id_ for id_, _same in pairs] or closing or [id_ for id_ in between if id_ in named]
    return TurnEnd(ids, text, onward)


def unmasked_ends(chat: Chat) -> list[int]:
    """The places of the tokens that end an answer just outside its {% generation %} block."""
    if not marks_generation(chat.template):
        return []
    tokenizer, encoding = chat.document.tokenizer, chat.document.encoding
    ids, mask = encoding.id_array, assistant_mask(chat, encoding).tokens
    ends = np.isin(ids, list(_usual_ends(tokenizer)))
    closes = ends | (tokenizer.vocabulary.kinds[ids] == Kind.SPECIAL)
    places = []
    for (start, stop), (next_start, _stop) in pairwise([*runs_of(mask), (len(ids), len(ids))]):
        closed = ends[start:stop].any()
        following = stop + np.flatnonzero(closes[stop:next_start])
        if not closed and len(following) and (ends[following[0]] or not closes[start:stop].any()):
            places.append(int(following[0]))
    return places


def _after_answer(sample: Chat) -> tuple[list[int], str]:
    """The markers and the text from the sample's answer to the next message or the end."""
    tokenizer, encoding, data = (
        sample.document.tokenizer,
        sample.document.encoding,
        sample.document.data,
    )
    answer = ANSWER["content"].encode()
    start = data.rfind(answer)
    text = data[start:].partition(FOLLOW_UP["content"].encode())[0]
    inside = (encoding.ends > start + len(answer)) & (encoding.ends <= start + len(text))
    vocabulary, named = tokenizer.vocabulary, _named_ends(tokenizer)
    markers = [
        id_
        for id_ in encoding.id_array[inside].tolist()
        if id_ in named
        or (vocabulary.kind(id_) in (Kind.SPECIAL, Kind.ADDED) and vocabulary.bytes_of(id_).strip())
    ]
    return markers, text.decode()


def _usual_ends(tokenizer: Tokenizer) -> set[int]:
    """Files seldom name them all, so the usual spellings count too."""
    vocabulary = tokenizer.vocabulary
    spelled = (id_ for id_ in map(vocabulary.id_of, _END_SPELLINGS) if id_ is not None)
    ids = {id_ for id_ in spelled if vocabulary.kind(id_) is not Kind.NORMAL}
    return ids | _named_ends(tokenizer)


def _named_ends(tokenizer: Tokenizer) -> set[int]:
    stops = tokenizer.deployment.stops
    ids = set(stops.named if stops else ())
    if "eos" in tokenizer.role_ids:
        ids.add(tokenizer.role_ids["eos"])
    return ids
