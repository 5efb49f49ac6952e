"""Differences in what ends generation, and in the settings that both formats can state."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict

from explorer.analysis.diff.results import Difference, Example, Topic
from explorer.analysis.diff.sides import Side
from explorer.analysis.diff.tokens import listed
from explorer.display.text import one_line, quoted, shortened, visible
from explorer.engine.deployment import (
    GGUF,
    PADDING,
    SPLIT_SPECIAL,
    TRUNCATION,
    Padding,
    Stops,
    Truncation,
)
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import _

_TOPICS = {
    **dict.fromkeys((TRUNCATION, "truncation_side", "model_max_length"), Topic.TRUNCATION),
    **dict.fromkeys((PADDING, "padding_side"), Topic.PADDING),
    SPLIT_SPECIAL: Topic.SPECIAL,
    "dropout": Topic.MODEL,
}
_LONGEST_PROOF = 10_000  # ids


def stop_differences(a: Side, b: Side) -> Iterator[Difference]:
    """Tokens are matched by their bytes, so one that is only renumbered is no difference."""
    ours, theirs = a.tokenizer.deployment.stops, b.tokenizer.deployment.stops
    if ours is None or theirs is None:
        return
    only_a, only_b = _only(a, ours, theirs), _only(b, theirs, ours)
    lines = []
    if only_a:
        lines.append(
            _("Only A stops at {tokens} ({file}).").format(tokens=only_a, file=ours.source)
        )
    if only_b:
        line = _("Only B stops at {tokens} ({file}).")
        lines.append(line.format(tokens=only_b, file=theirs.source))
    if lines:
        message = _("Generation stops at other tokens.")
        yield Difference(Topic.STOPS, message, tuple(lines), certain=True)


def _only(side: Side, own: Stops, others: Stops) -> str:
    """Lists where this side stops and the other does not. GGUF cannot state a stop string."""
    vocabulary, both_gguf = side.tokenizer.vocabulary, own.source == others.source == GGUF
    found = []
    for id_ in sorted(own.ids if both_gguf else set(own.named)):
        if id_ not in vocabulary:
            if id_ not in others.ids:
                found.append(str(id_))
        elif side.other[id_] not in others.ids:
            found.append(f"{side.label(id_)} {id_}")
    if others.source != GGUF:
        found += [quoted(visible(text)) for text in own.strings if text not in others.strings]
    return listed(found)


def setting_differences(a: Tokenizer, b: Tokenizer) -> Iterator[Difference]:
    ours, theirs = a.deployment.settings, b.deployment.settings
    for key in ours:
        if key in theirs and ours[key] != theirs[key]:
            message = _("{option} is {a} in A and {b} in B.").format(
                option=one_line(key), a=_written(ours[key]), b=_written(theirs[key])
            )
            topic = _TOPICS.get(key, Topic.CLASS)
            yield Difference(topic, message, (), _proof(a, b, key), certain=True)


def _written(value: object) -> str:
    if isinstance(value, Truncation | Padding):
        parts = (f"{key}={each}" for key, each in asdict(value).items() if each is not None)
        return f"({', '.join(parts)})"
    return _("not set") if value is None else one_line(shortened(str(value), 40))


def _proof(a: Tokenizer, b: Tokenizer, key: str) -> tuple[Example, ...]:
    if key == SPLIT_SPECIAL:
        specials = [token.content for token in a.added_tokens if token.special]
        return _first_differing(a, b, specials[:5], "transformers")
    if key not in (TRUNCATION, PADDING):
        return ()
    lengths = sorted(filter(None, (_length(each, key) for each in (a, b))))
    counts = (" ".join(map(str, range(n + 1))) for n in lengths if n <= _LONGEST_PROOF)
    if any((_length(each, PADDING) or 0) > _LONGEST_PROOF for each in (a, b)):
        return ()
    return _first_differing(a, b, counts if key == TRUNCATION else ["Hello"], "tokenizers")


def _length(tokenizer: Tokenizer, key: str) -> int | None:
    match tokenizer.deployment.settings.get(key):
        case Truncation(max_length=length):
            return length
        case Padding(length=fixed, pad_to_multiple_of=multiple):
            return max(fixed or 0, multiple or 0)
    return None


def _first_differing(
    a: Tokenizer, b: Tokenizer, texts: Iterable[str], library: str
) -> tuple[Example, ...]:
    ids_of = _in_tokenizers if library == "tokenizers" else _in_transformers
    for text in texts:
        with suppress(ExplorerError):
            if (ours := ids_of(a, text)) != (theirs := ids_of(b, text)):
                return (Example(text, ours, theirs, library=library),)
    return ()


def _in_tokenizers(tokenizer: Tokenizer, text: str) -> list[int]:
    ids = tokenizer.encode(text).ids
    for key in (TRUNCATION, PADDING):
        if isinstance(saved := tokenizer.deployment.settings.get(key), Truncation | Padding):
            ids = saved.apply(ids)
    return ids


def _in_transformers(tokenizer: Tokenizer, text: str) -> list[int]:
    deployment = tokenizer.deployment
    pipeline = (deployment.transformers and deployment.transformers.pipeline) or tokenizer
    return pipeline.encode(text, parse_special=not deployment.settings[SPLIT_SPECIAL]).ids
