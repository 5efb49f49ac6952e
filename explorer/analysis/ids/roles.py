"""What a list holds, going by its label."""

import re
from enum import IntEnum
from functools import lru_cache


class Role(IntEnum):
    """Of the lists in a paste, those whose role comes first here are used."""

    IDS = 0  # input_ids, prompt_token_ids
    LIKELY_IDS = 1  # context, output
    TOKENS = 2  # strings called tokens, and logprobs
    UNNAMED_IDS = 3
    LABELS = 4
    UNNAMED_TOKENS = 5
    ASIDE = 6  # (1, 4) or [7] in a log line: more often a shape or a process than ids
    SETTING = 7  # stop_token_ids: ids, but not those of a text
    OTHER = 8  # masks, shapes and offsets, which are used only if the user asks


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_TOKENS = _set("token tokens toks piece pieces subwords wordpieces")
_LIKELY = _set(
    "context prompt input inputs inp output outputs sequences generated completion response "
    "encoded encoding tokenized"
)
_SETTING = _set("stop eos bos eog pad special allowed bad suppress forced banned preserved added")
_OTHER = _set(
    "mask masks attention type types position positions pos segment shape size sizes dims stride "
    "strides offset offsets span spans length lengths len lens count counts num logprobs logits "
    "probs scores weights bytes grid mapping indices ranks embedding embeddings top timestamps"
    " n max total"
)
# Before "ids", these name something else that has ids.
_OWNERS = _set("request req block device gpu cpu node slot expert image row doc")
_AMBIGUOUS = _set("word sequence seq")  # an Encoding's word_ids are not tokens, but others' are
_TRANSPARENT = _set("numpy data cpudata values value ort_tensor tensor array out")
_KNOWN = (
    _TOKENS
    | _LIKELY
    | _SETTING
    | _OTHER
    | _OWNERS
    | _AMBIGUOUS
    | _set("id ids label labels decoder")
)


def words_of(label: str) -> list[str]:
    """
    >>> words_of("promptTokenIDs"), words_of("batch['input_ids'][0]")
    (['prompt', 'token', 'ids'], ['batch', 'input', 'ids'])
    """
    return [word.lower() for word in re.findall("IDs|[A-Z]?[a-z]+|[A-Z]+(?![a-z])", label[-80:])]


def is_label_word(word: str) -> bool:
    return word.lower() in _KNOWN


def is_transparent(label: str) -> bool:
    """Whether a value with this label is really that of the label around it, as `numpy=` is."""
    return not label or label.isdecimal() or label.lower().partition("[")[0] in _TRANSPARENT


@lru_cache(256)
def role_of(label: str, strings: bool = False) -> Role:
    """The role of a list of numbers, or of `strings`."""
    words = words_of(label.rpartition(".")[2] or label)
    if not _OTHER.isdisjoint(words):
        return Role.OTHER
    if not _SETTING.isdisjoint(words):
        return Role.OTHER if strings else Role.SETTING
    if strings:
        return Role.UNNAMED_TOKENS if _TOKENS.isdisjoint(words) else Role.TOKENS
    if "labels" in words or words[-2:] == ["label", "ids"]:
        return Role.LABELS
    if not _TOKENS.isdisjoint(words):
        return Role.IDS
    if "ids" in words:
        before = ["", *words][words.index("ids")]
        if before in _AMBIGUOUS:
            return Role.SETTING
        return Role.OTHER if before in _OWNERS else Role.IDS
    return Role.UNNAMED_IDS if _LIKELY.isdisjoint(words) else Role.LIKELY_IDS
