"""Notes on where transformers 5 gives other ids than we do for a model's folder.

Both pipelines encode some short texts, so a note always has a text that shows the difference.
"""

import json
from collections.abc import Sequence
from dataclasses import replace

from explorer.engine.stages.pre_tokenizers import WordBoundaries
from explorer.engine.stages.stage import Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import N_, _

# The plainest come first, since the first that differs is shown.
VARIED_TEXTS = (
    " Hello", "Hello ", "a  b", "a   b", "a\tb", "a\nb", "a\n\nb", "a \n", "Steps:\n\n1. Mix",
    "12345", "in 2024", "a  1", "3.14", "x2", "I'm", "IT'S", "don't", "camelCase", "a.b", "(a)",
    "a, b!", "end.\n\nNext", "a/\n/b", "_name", "    if x:\r\n", "café", "Café", "cafe\u0301",
    "नमस्ते दुनिया", "தமிழ்", "สวัสดี", "বাংলা", "مَرْحَبًا", "Привет", "你好，世界", "abc中文",
    "こんにちは", "한국어", "ﬁ Ａ ²", "a\u00a0b", "“a”", "🙂", "𓀀𓀁",
)  # fmt: skip
_ADDED_TOKENS = N_(
    "Its {name} takes the added tokens and their settings from tokenizer_config.json and its own "
    "defaults, and numbers them by their order."
)
_SAMPLED_TOKENS = 200
_SHOWN_STEP = 110  # characters; a split pattern is far longer


def departures(ours: Tokenizer, theirs: Tokenizer, name: str, *, splits_special: bool) -> list[str]:
    """Notes on a text's own ids, and on the special tokens around it."""
    token_cause = _(_ADDED_TOKENS).format(name=name)
    if splits_special:
        plain = tuple(token for token in theirs.added_tokens if not token.special)
        theirs = replace(theirs, added_tokens=plain)
        token_cause = _(
            "split_special_tokens is set, so special tokens in a text are read as text."
        )
    return [*_text_notes(ours, theirs, name, token_cause), *_wrapping_note(ours, theirs, name)]


def _text_notes(ours: Tokenizer, theirs: Tokenizer, name: str, token_cause: str) -> list[str]:
    """One for the first text that the added tokens change, and one for the first of the rest."""
    texts = _texts(ours, theirs)
    rows = zip(texts, ids_of_texts(ours, texts), ids_of_texts(theirs, texts), strict=True)
    differing = [(text, mine, other) for text, mine, other in rows if mine != other]
    with_their_tokens = replace(ours, added_tokens=theirs.added_tokens)
    mended = ids_of_texts(with_their_tokens, [row[0] for row in differing])
    notes: dict[bool, str] = {}
    for (text, mine, other), ids in zip(differing, mended, strict=True):
        if (by_tokens := ids == other) not in notes and ids in (mine, other):
            cause = token_cause if by_tokens else _cause(ours, theirs, text, name)
            notes[by_tokens] = _example(text, mine, other, cause)
    if differing and not notes:
        return [_example(*differing[0], _cause(ours, theirs, differing[0][0], name))]
    return list(notes.values())


def _example(text: str, mine: list[int], other: list[int], cause: str) -> str:
    note = _("transformers 5 gives other ids: {text} is {theirs} there and {ours} here. {cause}")
    shown = json.dumps(text, ensure_ascii=False)
    return note.format(text=shown, theirs=other, ours=mine, cause=cause)


def _wrapping_note(ours: Tokenizer, theirs: Tokenizer, name: str) -> list[str]:
    if (ours.prefix_ids, ours.suffix_ids) == (theirs.prefix_ids, theirs.suffix_ids):
        return []
    note = _(
        "With special tokens added, transformers 5 gives other ids: {text} is {theirs} there and "
        "{ours} here. Its {name} goes by its own rule for what stands around a text."
    )
    mine, other = (
        [*t.prefix_ids, *ids_of_texts(t, ["Hello"])[0], *t.suffix_ids] for t in (ours, theirs)
    )
    return [note.format(text='"Hello"', theirs=other, ours=mine, name=name)]


def _texts(ours: Tokenizer, theirs: Tokenizer) -> list[str]:
    """Texts on which the two could differ. None, if they are built alike."""
    odd = sorted(set(ours.added_tokens) ^ set(theirs.added_tokens), key=lambda t: (t.id, t.content))
    alike = (ours.model, ours.normalizers, _splitting(ours)) == (
        theirs.model,
        theirs.normalizers,
        _splitting(theirs),
    )
    tokens = (
        odd[:20]
        + odd[-20:]
        + ([] if alike else [*ours.added_tokens[::-1][:5], *ours.added_tokens[:5]])
    )
    forms = ("{}", "{}Hello", "The {} walks", "a{}b")
    around = [form.format(token.content) for form in forms for token in tokens]
    return (
        around
        if alike
        else ["Hello", "Hello world", *around, *VARIED_TEXTS, *_sampled_tokens(ours)]
    )


def _sampled_tokens(tokenizer: Tokenizer) -> list[str]:
    """The texts of some tokens: the newest, and others from all over the vocabulary."""
    vocabulary = tokenizer.vocabulary
    size = len(vocabulary)
    ids = [*range(0, size, size // _SAMPLED_TOKENS + 1), *range(size)[-_SAMPLED_TOKENS:]]
    texts = (vocabulary.bytes_of(id_).decode(errors="ignore") for id_ in ids if id_ in vocabulary)
    return [text for text in texts if len(text) < 30]


def ids_of_texts(tokenizer: Tokenizer, texts: Sequence[str]) -> list[list[int]]:
    """No ids for a text that the vocabulary cannot spell."""
    try:
        return [encoding.ids for encoding in tokenizer.encode_batch(texts)] if texts else []
    except ExplorerError:
        return [ids_of_texts(tokenizer, [text])[0] for text in texts] if len(texts) > 1 else [[]]


def _splitting(tokenizer: Tokenizer) -> tuple[Stage, ...]:
    return tuple(s for s in tokenizer.pre_tokenizers if not isinstance(s, WordBoundaries))


def _cause(ours: Tokenizer, theirs: Tokenizer, text: str, name: str) -> str:
    """A sentence on the part of their pipeline that changes this text's ids."""
    mine, other = (t.normalizers + _splitting(t) for t in (ours, theirs))
    dropped, added = _described(mine, other), _described(other, mine)
    by_model = ids_of_texts(replace(ours, model=theirs.model), [text]) == ids_of_texts(
        theirs, [text]
    )
    if by_model or not (dropped or added):
        cause = _("Its {name} ignores the file's options, such as ignore_merges and byte_fallback.")
    elif dropped and added:
        cause = _("Its {name} has its own steps ({added}) in place of the file's ({dropped}).")
    elif dropped:
        cause = _("Its {name} leaves out steps of the file ({dropped}).")
    else:
        cause = _("Its {name} adds steps of its own ({added}).")
    return cause.format(name=name, added=added, dropped=dropped)


def _described(stages: Sequence[Stage], but: Sequence[Stage]) -> str:
    texts = (stage.describe() for stage in stages if stage not in but)
    return "; ".join(text[:_SHOWN_STEP] + "…" * (len(text) > _SHOWN_STEP) for text in texts)
