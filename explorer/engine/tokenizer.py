"""The one pipeline: added tokens, normalize, pre-tokenize, model, add BOS and EOS."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import Any, Self

import numpy as np

from explorer.engine import blocks
from explorer.engine.arrays import Ints, changes, lengths, offsets
from explorer.engine.deployment import Deployment
from explorer.engine.encoding import Encoding
from explorer.engine.models.model import Model, Tokens
from explorer.engine.segments import Segments
from explorer.engine.stages.added_tokens import AddedToken, AddedTokenFinder, Placed
from explorer.engine.stages.decoders import Decoder
from explorer.engine.stages.normalizers import ByteMap
from explorer.engine.stages.outcome import Stages
from explorer.engine.stages.pre_tokenizers import ByteLevel, WordBoundaries
from explorer.engine.stages.stage import Stage, apply_all
from explorer.engine.vocabulary import Kind, Vocabulary
from explorer.errors import ExplorerError
from explorer.translation import _

ROLES = ("bos", "eos", "unk", "sep", "pad", "cls", "mask")  # the keys of `Tokenizer.role_ids`
Template = tuple[tuple[int | str, int], ...]  # each an id or a text ("A", "B"), with its type id


@dataclass(frozen=True)
class ChatFormat:
    """A model's chat templates by name, and the variables they use, such as bos_token."""

    templates: Mapping[str, str] = field(default_factory=dict)
    variables: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, eq=False, repr=False)
class Tokenizer:
    """Encodes and decodes text, whichever format or trainer it came from. Threads may share it."""

    model: Model
    normalizers: tuple[Stage, ...] = ()
    pre_tokenizers: tuple[Stage, ...] = ()
    added_tokens: tuple[AddedToken, ...] = ()
    prefix_ids: tuple[int, ...] = ()  # with `suffix_ids`: what `add_special` puts around the text
    suffix_ids: tuple[int, ...] = ()
    decoders: tuple[Decoder, ...] = ()  # with none, tokens are joined by spaces
    name: str = ""
    notes: tuple[str, ...] = ()  # sentences that the user should see
    chat: ChatFormat = ChatFormat()
    longest_added_first: bool = False  # llama.cpp's order; the others go from left to right
    normalizes_added: bool = True  # a `normalized` added token's own text is normalized too
    role_ids: Mapping[str, int] = field(default_factory=dict)  # by role: {"bos": 1, "pad": 0}
    model_vocab_size: int | None = None  # the rows of the model's embedding, where a file says
    pair_template: Template = ()  # for two texts; only kept to be saved again
    config: Mapping[str, Any] = field(default_factory=dict)  # likewise: model_max_length and such
    deployment: "Deployment[Tokenizer]" = field(default_factory=Deployment)  # stop tokens and such
    files: tuple[Path, ...] = ()  # it, or its base, was read from these: no output may lose them
    renumbered: bool = False  # its ids are no longer those of `files`, nor of the weights by them

    def __repr__(self) -> str:
        return f"<Tokenizer {self.name}: {self.description}, {len(self.vocabulary):,} tokens>"

    def encode(self, text: str, parse_special: bool = True, add_special: bool = False) -> Encoding:
        return self.encode_batch([text], parse_special, add_special)[0]

    def encode_batch(
        self, texts: Sequence[str], parse_special: bool = True, add_special: bool = False
    ) -> list[Encoding]:
        """Encode each text on its own: all in one pass, unless one is long."""
        texts = [well_formed(text) for text in texts]
        sizes = lengths([text.encode() for text in texts])
        if sizes.max(initial=0) > blocks.BLOCK_BYTES:
            return [self.encode_utf8(text.encode(), parse_special, add_special) for text in texts]
        encodings = encodings_of(self.place(self.stages(texts, parse_special)), sizes)
        if add_special:
            return list(map(self.wrapped, encodings, sizes.tolist()))
        return encodings

    def encode_utf8(
        self, data: bytes, parse_special: bool = True, add_special: bool = False
    ) -> Encoding:
        """`encode` for valid UTF-8, with little more memory than the result takes."""
        parts: Iterable[Encoding] = (part[-1] for part in self.by_block(data, parse_special))
        if add_special:
            before = Encoding.inserted(self.prefix_ids, 0)
            parts = chain([before], parts, [Encoding.inserted(self.suffix_ids, len(data))])
        return Encoding.collected(parts)

    def by_block(
        self, data: bytes, parse_special: bool = True
    ) -> Iterator[tuple[blocks.Block, Placed, Encoding]]:
        """Each block with its tokens. Where no cut is known to be exact, the text is one block."""

        def stages_of(text: str) -> Stages:
            return self.stages([text], parse_special)

        parts: Iterable[blocks.Block]
        if self._local_stages and len(data) > blocks.BLOCK_BYTES:
            margin = blocks.MARGIN + self.longest_added  # an added token may span many pre-tokens
            parts = blocks.Blocks(data, stages_of, margin, lambda: self._uncrossed)
        else:
            parts = [blocks.Block(stages_of(data.decode()), 0)]
        score = 0.0
        for block in parts:
            cut, score = self.model.tokenize_after(
                block.stages.pre_tokens, 0.0 if block.opens_stretch else score
            )
            tokens = self._placed(block.stages, cut)
            encoding = _encoding(tokens).shifted(block.offset)
            encoding.opens[:1] = block.opens_pre_token
            yield block, tokens, encoding

    def decode(self, ids: Iterable[int]) -> str:
        """The text, special tokens included. Invalid UTF-8 shows as U+FFFD."""
        ids = [int(id_) for id_ in ids]
        if unknown := [id_ for id_ in ids if id_ not in self.vocabulary]:
            raise ExplorerError(
                f"{unknown[0]} is not an id of {self.name or 'this vocabulary'}, whose ids lie "
                f"between 0 and {len(self.vocabulary) - 1}."
            )
        tokens = [self.respelled.get(id_) or self.vocabulary.spelling(id_) for id_ in ids]
        for decoder in self.decoders:
            tokens = decoder.apply(tokens)
        return ("" if self.decoders else " ").join(tokens)

    def pre_tokenize(self, texts: Sequence[str]) -> list[str]:
        """The pre-tokens as the model sees them. Added tokens are left out."""
        return self.stages([well_formed(text) for text in texts]).pre_tokens.words()

    def stages(self, texts: Sequence[str], parse_special: bool = True) -> Stages:
        """Run the steps before the model, on texts that are `well_formed`."""
        raw_finder, normalized_finder = self._finders
        typed = raw_finder.cut(Segments.of(texts), parse_special=parse_special)
        changed = apply_all(self.normalizers, typed.rest)
        normalized = normalized_finder.cut(changed, parse_special=parse_special)
        return Stages(typed, normalized, apply_all(self.pre_tokenizers, normalized.rest))

    def place(self, stages: Stages) -> Placed:
        """Run the model, and find each token's place in the typed text."""
        return self._placed(stages, self.model.tokenize(stages.pre_tokens))

    def _placed(self, stages: Stages, cut: Tokens) -> Placed:
        segments, (ids, first, stop) = stages.pre_tokens, cut
        starts, ends = segments.starts[first], segments.ends[stop - 1]
        if self.model.byte_fallback:
            # The byte tokens of a character that kept its width take one byte of its span each.
            at = np.flatnonzero(self.vocabulary.kinds[ids] == Kind.BYTE)
            heads = np.append(np.flatnonzero(changes(first[at])), len(at))
            sizes = np.diff(heads)
            own = np.repeat(sizes, sizes) == ends[at] - starts[at]
            starts[at[own]] += (np.arange(len(at)) - np.repeat(heads[:-1], sizes))[own]
            ends[at[own]] = starts[at[own]] + 1
        pre_token = np.cumsum(segments.first, dtype=np.int32)[first] - 1
        tokens = Placed(ids, starts, ends, pre_token, segments.stretch[first])
        return stages.typed.restore(stages.normalized.restore(tokens))

    def wrapped(self, encoding: Encoding, size: int) -> Encoding:
        """The encoding with BOS and EOS around a text of `size` bytes."""
        before, after = (
            Encoding.inserted(self.prefix_ids, 0),
            Encoding.inserted(self.suffix_ids, size),
        )
        return Encoding.joined(before, encoding, after)

    def prepared(self) -> Self:
        """Build the lookup tables now, so that the first keystroke does not wait for them."""
        _ = self.vocabulary
        stages = self.stages(["Aa 1. " + "é" * 600])
        with suppress(ExplorerError):  # a vocabulary that cannot spell this is no less prepared
            self.place(stages)
        return self

    @cached_property
    def vocabulary(self) -> Vocabulary:
        stages = self.normalizers + self.pre_tokenizers
        return Vocabulary(
            self.model,
            self.added_tokens,
            byte_level=any(isinstance(stage, ByteLevel | ByteMap) for stage in stages),
            space_mark=next((stage.space_mark for stage in stages if stage.space_mark), ""),
        )

    @property
    def description(self) -> str:
        name = _(self.model.name)
        return _("byte-level {model}").format(model=name) if self.vocabulary.byte_level else name

    @property
    def local(self) -> bool:
        """Whether an edit is known to change only the tokens near it."""
        return self.model.local and self._local_stages

    @property
    def _local_stages(self) -> bool:
        return all(stage.local for stage in self.normalizers + self.pre_tokenizers)

    @cached_property
    def longest_added(self) -> int:
        """The bytes in the longest added token."""
        return max((len(token.content.encode()) for token in self.added_tokens), default=0)

    @cached_property
    def respelled(self) -> dict[int, str]:
        """The normalized added tokens by id, as the decoder is given them."""
        return {token.id: token.content for token in self._normalized_added}

    @cached_property
    def _uncrossed(self) -> blocks.Uncrossed | None:
        """For a model that reads the whole text at once, which may be cut wherever no token is."""
        unsplit = any(isinstance(stage, WordBoundaries) for stage in self.pre_tokenizers)
        if not unsplit or not self.model.allows_word_boundaries():
            return None
        ids, kinds = self.model.ids, self.vocabulary.kinds
        known = (each for each in ids if len(each) == 1 and kinds[ids[each]] == Kind.NORMAL)
        return blocks.Uncrossed(list(ids), "".join(known))

    @cached_property
    def _normalized_added(self) -> list[AddedToken]:
        tokens = [token for token in self.added_tokens if token.normalized]
        if not self.normalizes_added:
            return tokens
        segments = apply_all(self.normalizers, Segments.of([token.content for token in tokens]))
        contents = segments.by_stretch(len(tokens))
        return [replace(token, content=text) for token, text in zip(tokens, contents, strict=True)]

    @cached_property
    def _finders(self) -> tuple[AddedTokenFinder, AddedTokenFinder]:
        raw = [token for token in self.added_tokens if not token.normalized]
        return (
            AddedTokenFinder(raw, longest_first=self.longest_added_first),
            AddedTokenFinder(self._normalized_added),
        )


def encodings_of(tokens: Placed, sizes: Ints) -> list[Encoding]:
    """The tokens of each text of a batch. `sizes` are the texts' bytes."""
    first = np.searchsorted(tokens.stretch, np.arange(len(sizes) + 1)).tolist()
    whole, edges = _encoding(tokens), offsets(sizes).tolist()
    return [whole[first[n] : first[n + 1]].shifted(-edges[n]) for n in range(len(sizes))]


def _encoding(tokens: Placed) -> Encoding:
    return Encoding(
        tokens.ids.astype(np.int32),
        np.maximum.accumulate(tokens.starts, dtype=np.int32),
        np.maximum.accumulate(tokens.ends, dtype=np.int32),
        changes(tokens.pre_token) | (tokens.pre_token < 0),
    )


def well_formed(text: str) -> str:
    """The text with U+FFFD for each lone surrogate, which UTF-8 cannot hold."""
    try:
        text.encode()
    except UnicodeEncodeError:
        return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")
    return text
