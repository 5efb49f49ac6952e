"""The normalizers, pre-tokenizers and decoders of tokenizer.json, read and written."""

import base64
import binascii
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import fields
from typing import Any, Literal, TypeVar

from explorer.engine.stages import decoders, normalizers, pre_tokenizers
from explorer.engine.stages.charsmap import Charsmap, Precompiled
from explorer.engine.stages.decoders import Decoder
from explorer.engine.stages.dialects import ONIGURUMA, TIKTOKEN, translate
from explorer.engine.stages.patterns import GPT2, Pattern
from explorer.engine.stages.pre_tokenizers import Behavior
from explorer.engine.stages.stage import Stage
from explorer.errors import ExplorerError, UnsupportedError
from explorer.formats.files import Fields, unsupported
from explorer.formats.json_keys import check_keys
from explorer.formats.marked_patterns import is_ours
from explorer.translation import _

T = TypeVar("T")
Readers = Mapping[str, Callable[[Fields], Sequence[T]]]
_MAX_COMPONENTS = 100
# tokenizers 1.0 only imitates Oniguruma, and reads (?m) and {2}? in another way.
_NOT_AS_ONIGURUMA = re.compile(r"(?<!\\)\(\?[a-z-]*m[a-z-]*[:)]|(?<![\\xpP])\{\d+\}\?")
_DIALECTS = {"oniguruma": ONIGURUMA, "fancy_regex": TIKTOKEN}


def _pattern(spec: Fields) -> Pattern:
    pattern = spec.child("pattern")
    check_keys(pattern, "pattern")
    if "String" in pattern.values:
        return Pattern.literal(pattern.get("String", str))
    if isinstance(pattern.values.get("Regex"), dict):  # version 2.0
        check_keys(regex := pattern.child("Regex"), "pattern")
        source, syntax = regex.get("pattern", str), regex.get("syntax", str)
        if syntax == "oniguruma" and (odd := _NOT_AS_ONIGURUMA.search(source)):
            raise unsupported(
                _("In version 2.0, a pattern with {syntax} is not supported.").format(syntax=odd[0])
            )
    else:
        source, syntax = pattern.get("Regex", str), "oniguruma"
    if syntax not in _DIALECTS:
        raise unsupported(_("The pattern syntax “{name}” is not supported.").format(name=syntax))
    dialect = ONIGURUMA if source == GPT2 else _DIALECTS[syntax]  # it means the same in both
    return Pattern(source, dialect, trusted=is_ours(source)).check()


def _behavior(spec: Fields) -> Behavior:
    name = spec.get("behavior", str, "Isolated")
    if name not in set(Behavior):
        raise unsupported(_("The split behaviour “{name}” is not supported.").format(name=name))
    return Behavior(name)


def prepend_scheme(
    spec: Fields, key: str = "prepend_scheme"
) -> Literal["always", "first", "never"]:
    scheme = spec.get(key, str, "always")
    if not spec.get("add_prefix_space", bool, True) and scheme != "never":
        raise ExplorerError(
            _(
                "Metaspace has add_prefix_space off but its prepend_scheme is not “never”, which "
                "tokenizers refuses too"
            )
        )
    match scheme:
        case "always" | "first" | "never":
            return scheme
    raise unsupported(_("The prepend scheme “{name}” is not supported.").format(name=scheme))


def _precompiled(spec: Fields) -> list[Stage]:
    try:
        blob = base64.b64decode(spec.get("precompiled_charsmap", str, ""))
    except (binascii.Error, ValueError):
        raise ExplorerError(_("Its character map is not valid base64")) from None
    return [Precompiled(Charsmap(blob))] if blob else []


def _bert(spec: Fields) -> list[Stage]:
    lowercase = spec.get("lowercase", bool, True)
    clean, han = spec.get("clean_text", bool, True), spec.get("handle_chinese_chars", bool, True)
    return [normalizers.Bert(clean, han, spec.get("strip_accents", bool, lowercase), lowercase)]


def _fixed_length(spec: Fields) -> list[Stage]:
    if not 0 < (length := spec.get("length", int, 5)) < 2**31:
        raise ExplorerError(_("FixedLength has the length {length}").format(length=length))
    return [pre_tokenizers.FixedLength(length)]


NORMALIZERS: Readers[Stage] = {
    "NFC": lambda _: [normalizers.Unicode("NFC")],
    "NFD": lambda _: [normalizers.Unicode("NFD")],
    "NFKC": lambda _: [normalizers.Unicode("NFKC")],
    "NFKD": lambda _: [normalizers.Unicode("NFKD")],
    "Lowercase": lambda _: [normalizers.Lowercase()],
    "Strip": lambda s: [normalizers.Strip(s.get("strip_left", bool), s.get("strip_right", bool))],
    "StripAccents": lambda _: [normalizers.StripAccents()],
    "Replace": lambda s: [normalizers.Replace(_pattern(s), s.get("content", str))],
    "Prepend": lambda s: [normalizers.Prepend(s.get("prepend", str))],
    "ByteLevel": lambda _: [normalizers.ByteMap()],
    "Nmt": lambda _: [normalizers.Nmt()],
    "BertNormalizer": _bert,
    "Precompiled": _precompiled,
}
PRE_TOKENIZERS: Readers[Stage] = {
    "ByteLevel": lambda s: [
        pre_tokenizers.ByteLevel(s.get("add_prefix_space", bool), s.get("use_regex", bool, True))
    ],
    "Split": lambda s: [
        pre_tokenizers.Split(_pattern(s), _behavior(s), s.get("invert", bool, False))
    ],
    "Metaspace": lambda s: [
        pre_tokenizers.Metaspace(
            s.char("replacement"), prepend_scheme(s), s.get("split", bool, True)
        )
    ],
    "Whitespace": lambda _: [pre_tokenizers.Whitespace()],
    "WhitespaceSplit": lambda _: [pre_tokenizers.WhitespaceSplit()],
    "CharDelimiterSplit": lambda s: [pre_tokenizers.CharDelimiterSplit(s.char("delimiter"))],
    "Punctuation": lambda s: [pre_tokenizers.Punctuation(_behavior(s))],
    "BertPreTokenizer": lambda _: [pre_tokenizers.WhitespaceSplit(), pre_tokenizers.Punctuation()],
    "Digits": lambda s: [pre_tokenizers.Digits(s.get("individual_digits", bool, False))],
    "FixedLength": _fixed_length,
    "UnicodeScripts": lambda _: [pre_tokenizers.UnicodeScripts()],
}
DECODERS: Readers[Decoder] = {
    "ByteLevel": lambda _: [decoders.ByteLevel()],
    "ByteFallback": lambda _: [decoders.ByteFallback()],
    "Metaspace": lambda s: [decoders.Metaspace(s.char("replacement"), prepend_scheme(s))],
    "WordPiece": lambda s: [decoders.WordPiece(s.get("prefix", str), s.get("cleanup", bool))],
    "BPEDecoder": lambda s: [decoders.BPEDecoder(s.get("suffix", str))],
    "CTC": lambda s: [
        decoders.CTC(
            s.get("pad_token", str), s.get("word_delimiter_token", str), s.get("cleanup", bool)
        )
    ],
    "Strip": lambda s: [decoders.Strip(s.char("content"), s.get("start", int), s.get("stop", int))],
    "Replace": lambda s: [decoders.Replace(_pattern(s), s.get("content", str))],
    "Fuse": lambda _: [decoders.Fuse()],
}

# For each part of the file, the key under which its Sequence lists the members.
_MEMBERS = {
    "normalizer": "normalizers",
    "pre_tokenizer": "pretokenizers",
    "post_processor": "processors",
    "decoder": "decoders",
}


def read_components(file: Fields, part: str, readers: Readers[T]) -> tuple[T, ...]:
    """One part of the file ("normalizer"), with its sequences flattened."""
    todo = [] if file.values.get(part) is None else [file.child(part)]
    result: list[T] = []
    while todo:
        spec = todo.pop(0)
        kind = spec.get("type", str)
        if kind == "Sequence" and part in _MEMBERS:
            todo[:0] = spec.children(_MEMBERS[part])
        elif kind in readers:
            result += readers[kind](Fields(spec.values, kind))
        else:
            # Translators: {part} is a key of tokenizer.json, such as "normalizer" or "decoder".
            message = _("The {part} “{kind}” is not supported.")
            raise unsupported(message.format(part=part.replace("_", "-"), kind=kind))
        check_keys(spec, part)
        if len(result) > _MAX_COMPONENTS:
            # Translators: {part} is a key of tokenizer.json, such as "normalizer" or "decoder".
            message = _("A {part} of over {limit} steps is not supported.")
            raise unsupported(message.format(part=part.replace("_", "-"), limit=_MAX_COMPONENTS))
    return tuple(result)


def write_components(components: Sequence[Stage | Decoder], part: str) -> dict[str, Any] | None:
    known = {"normalizer": NORMALIZERS, "pre_tokenizer": PRE_TOKENIZERS, "decoder": DECODERS}[part]
    # WordBoundaries changes no id, and reading the file brings it back.
    specs = [_written(c) for c in components if not isinstance(c, pre_tokenizers.WordBoundaries)]
    for spec in specs:
        if spec["type"] not in known:
            # Translators: {part} is a key of tokenizer.json, such as "normalizer" or "decoder".
            message = _("tokenizer.json cannot hold the {part} “{kind}”.")
            raise UnsupportedError(message.format(part=part, kind=spec["type"]))
    if len(specs) > 1:
        return {"type": "Sequence", _MEMBERS[part]: specs}
    return specs[0] if specs else None


def _written(component: Any) -> dict[str, Any]:
    """Most components are dataclasses that are named, field by field, as in the file."""
    values = {field.name: getattr(component, field.name) for field in fields(component)}
    values.pop("recent", None)  # which Unicode tables apply is up to the library that reads it
    match component:
        case normalizers.Unicode(form):
            return {"type": form}
        case normalizers.Strip(left, right):
            values = {"strip_left": left, "strip_right": right}
        case normalizers.Prepend(text):
            values = {"prepend": text}
        case normalizers.ByteMap():
            return {"type": "ByteLevel"}
        case normalizers.Bert():
            return {"type": "BertNormalizer", **values}
        case Precompiled(charsmap):
            values = {"precompiled_charsmap": base64.b64encode(charsmap.blob).decode()}
        case pre_tokenizers.ByteLevel():
            values["trim_offsets"] = False
        case decoders.ByteLevel():
            values = {"add_prefix_space": False, "trim_offsets": False, "use_regex": True}
    if pattern := values.get("pattern"):
        values["pattern"] = _written_pattern(pattern)
    return {"type": type(component).__name__, **values}


def _written_pattern(pattern: Pattern) -> dict[str, str]:
    meaning = translate(pattern.source, pattern.dialect).removeprefix("(?-f)")
    if meaning != translate(pattern.source, ONIGURUMA):
        raise UnsupportedError(
            _("The pattern {pattern} would change meaning in tokenizer.json.").format(
                pattern=pattern.source
            )
        )
    return {"Regex": pattern.source}
