"""Decoders turn spellings back into text. Each maps a list of strings to a list of strings."""

import codecs
from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

import regex

from explorer.engine.bytemap import BYTE_OF_SPELLING, from_g_form
from explorer.engine.segments import Segments
from explorer.engine.stages import normalizers
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.stage import SPACE_MARK, Stage, apply_all

_BYTE = regex.compile(r"<0x([0-9A-Fa-f]{2})>")
_TIDY = (
    *((f" {mark}", mark) for mark in ".?!,"),
    (" ' ", "'"),
    (" n't", "n't"),
    (" 'm", "'m"),
    (" do not", " don't"),
    *((f" {ending}", ending) for ending in ("'s", "'ve", "'re")),
)

codecs.register_error("replace_each_byte", lambda error: ("\ufffd", error.start + 1))


class Decoder(ABC):
    @abstractmethod
    def apply(self, tokens: list[str]) -> list[str]: ...


@dataclass(frozen=True)
class ByteLevel(Decoder):
    verbatim: frozenset[str] = frozenset()  # tokens that are plain text, not Ġ form

    def apply(self, tokens: list[str]) -> list[str]:
        data = b"".join(
            (token not in self.verbatim and from_g_form(token)) or token.encode()
            for token in tokens
        )
        return [data.decode(errors="replace")]


@dataclass(frozen=True)
class ByteFallback(Decoder):
    def apply(self, tokens: list[str]) -> list[str]:
        result: list[str] = []
        for is_byte, run in groupby(tokens, lambda token: bool(_BYTE.fullmatch(token))):
            if not is_byte:
                result += run
                continue
            data = bytes(int(token[3:5], 16) for token in run)
            try:
                result.append(data.decode())
            except UnicodeDecodeError:
                result += ["\ufffd"] * len(data)
        return result


@dataclass(frozen=True)
class Metaspace(Decoder):
    replacement: str = SPACE_MARK
    prepend_scheme: str = "always"

    def apply(self, tokens: list[str]) -> list[str]:
        first = " " if self.prepend_scheme == "never" else ""
        return [
            token.replace(self.replacement, " " if n else first) for n, token in enumerate(tokens)
        ]


@dataclass(frozen=True)
class WordPiece(Decoder):
    prefix: str = "##"
    cleanup: bool = True

    def apply(self, tokens: list[str]) -> list[str]:
        spaced = tokens[:1] + [
            token.removeprefix(self.prefix) if token.startswith(self.prefix) else f" {token}"
            for token in tokens[1:]
        ]
        return [_tidied(token) for token in spaced] if self.cleanup else spaced


@dataclass(frozen=True)
class BPEDecoder(Decoder):
    suffix: str = "</w>"

    def apply(self, tokens: list[str]) -> list[str]:
        last = len(tokens) - 1
        return [token.replace(self.suffix, " " * (n < last)) for n, token in enumerate(tokens)]


@dataclass(frozen=True)
class CTC(Decoder):
    pad_token: str = "<pad>"
    word_delimiter_token: str = "|"
    cleanup: bool = True

    def apply(self, tokens: list[str]) -> list[str]:
        kept = [token.replace(self.pad_token, "") for token, _ in groupby(tokens)]
        if self.cleanup:
            kept = [_tidied(token).replace(self.word_delimiter_token, " ") for token in kept]
        return [token for token in kept if token]


@dataclass(frozen=True)
class Strip(Decoder):
    content: str = " "
    start: int = 0
    stop: int = 0

    def apply(self, tokens: list[str]) -> list[str]:
        return [self._stripped(token) for token in tokens]

    def _stripped(self, token: str) -> str:
        left = min(self.start, len(token) - len(token.lstrip(self.content)))
        right = min(self.stop, len(token) - len(token.rstrip(self.content)))
        return token[left : len(token) - right]


@dataclass(frozen=True)
class Replace(Decoder):
    pattern: Pattern
    content: str

    def apply(self, tokens: list[str]) -> list[str]:
        segments = apply_all([normalizers.Replace(self.pattern, self.content)], Segments.of(tokens))
        return segments.by_stretch(len(tokens))


@dataclass(frozen=True)
class Fuse(Decoder):
    def apply(self, tokens: list[str]) -> list[str]:
        return ["".join(tokens)]


@dataclass(frozen=True)
class CleanUp(Decoder):
    """transformers' clean_up_tokenization_spaces, which follows the file's decoder."""

    separator: str  # between the tokens

    def apply(self, tokens: list[str]) -> list[str]:
        text = self.separator.join(tokens)
        for spaced in (" .", " ?", " !", " ,", " ' ", " n't", " 'm", " 's", " 've", " 're"):
            text = text.replace(spaced, spaced.strip())
        return [text]


@dataclass(frozen=True)
class SentencePiece(Decoder):
    """As SentencePiece decodes, except that control tokens are kept."""

    control: frozenset[str] = frozenset()
    unk_token: str | None = None
    unk_surface: str = " ⁇ "
    byte_fallback: bool = True
    drops_one_space: bool = True
    drops_all_spaces: bool = False
    denormalizer: Stage | None = None

    def apply(self, tokens: list[str]) -> list[str]:
        result: list[str] = []
        for is_control, run in groupby(tokens, self.control.__contains__):
            stretch = list(run)
            result += stretch if is_control else [self._denormalized("".join(self._text(stretch)))]
        return result

    def _text(self, tokens: list[str]) -> Iterator[str]:
        at_start = self.drops_one_space or self.drops_all_spaces
        for is_byte, run in groupby(tokens, lambda t: self.byte_fallback and t in BYTE_OF_SPELLING):
            if is_byte:
                yield bytes(BYTE_OF_SPELLING[byte] for byte in run).decode(
                    errors="replace_each_byte"
                )
                at_start = False
                continue
            for token in run:
                if token == self.unk_token:
                    text = self.unk_surface
                else:
                    text = token.removeprefix(SPACE_MARK * at_start).replace(SPACE_MARK, " ")
                at_start = at_start and self.drops_all_spaces and not text
                yield text

    def _denormalized(self, text: str) -> str:
        return (
            apply_all([self.denormalizer], Segments.of([text])).text if self.denormalizer else text
        )


def _tidied(token: str) -> str:
    for spaced, tight in _TIDY:
        token = token.replace(spaced, tight)
    return token
