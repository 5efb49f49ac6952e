"""Indexes a vocabulary: each token's text, script and kinds, in arrays by id."""

from dataclasses import dataclass, replace

import numpy as np
import regex

from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.vocabulary.reach import unreachable
from explorer.analysis.vocabulary.scripts import SPECIAL, scripts_of
from explorer.analysis.vocabulary.strings import BLOCK, Strings, as_text, folded
from explorer.display.labels import tile_label
from explorer.engine.arrays import Ints, Mask, lengths
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.progress import blocks, report
from explorer.translation import N_, _

PARTIAL, UNREACHABLE = "partial", "unreachable"
UNUSED, RARE = "unused", "rare"  # an index has these only once a check has read data
UNTRAINED = "untrained"  # and this one only with an embedding table
KIND_NAMES = {
    PARTIAL: N_("Partial UTF-8"),
    "special": N_("Special"),
    UNREACHABLE: N_("Unreachable"),
    "added": N_("Added"),
    "byte-fallback": N_("Byte fallback"),
    UNUSED: N_("Unused in the data"),
    RARE: N_("Rare in the data"),
    UNTRAINED: N_("Untrained"),
}
STRAY_BYTE = regex.compile("[\udc80-\udcff]")


@dataclass(frozen=True, eq=False)
class Index:
    tokenizer: Tokenizer
    present: Mask  # some vocabularies leave ids out
    texts: list[str]
    data: Strings
    folded: Strings
    spellings: Strings
    lengths: Ints  # in characters; a stray byte counts as one
    compound: Mask  # more than one of the symbols that the model starts from
    script_names: list[str]
    scripts: Ints
    kinds: dict[str, Mask]  # by the keys of KIND_NAMES; a token can be of several
    table: EmbeddingTable | None = None

    @classmethod
    def of(cls, tokenizer: Tokenizer) -> "Index":
        vocabulary = tokenizer.vocabulary
        size, texts = len(vocabulary), list[str]()
        present, partial = np.zeros((2, size), np.bool_)
        report(_("Reading the tokens"))
        for block in blocks(size, BLOCK):
            ids = range(block.start, block.stop)
            texts += [as_text(vocabulary.bytes_of(id_)) for id_ in ids]
            present[block] = [spelling is not None for spelling in vocabulary.spellings[block]]
            partial[block] = [
                not text.isascii() and bool(STRAY_BYTE.search(text, concurrent=False))
                for text in texts[block]
            ]
        data = Strings.of(size, lambda id_: texts[id_].encode("utf-8", "surrogateescape"))
        caseless = Strings.of(size, lambda id_: folded(texts[id_]))
        spellings = Strings.of(size, lambda id_: vocabulary.spelling(id_).encode(errors="replace"))
        characters = lengths(texts)
        compound = (np.diff(data.bounds) if vocabulary.byte_level else characters) > 1
        special = np.isin(vocabulary.kinds, (Kind.SPECIAL, Kind.UNKNOWN))
        names, scripts = scripts_of(texts)
        scripts[special] = names.index(SPECIAL)
        report(_("Looking for unreachable tokens"))
        unused = present & (vocabulary.kinds == Kind.UNUSED)
        kinds = {
            PARTIAL: partial,
            "special": special,
            UNREACHABLE: unused | unreachable(tokenizer, texts, compound),
            "added": vocabulary.kinds == Kind.ADDED,
            "byte-fallback": vocabulary.kinds == Kind.BYTE,
        }
        return cls(
            tokenizer, present, texts, data, caseless, spellings, characters, compound,
            names, scripts, kinds,
        )  # fmt: skip

    def with_table(self, table: EmbeddingTable) -> "Index":
        return replace(self, kinds=self.kinds | {UNTRAINED: table.untrained}, table=table)

    def label(self, token_id: int) -> str:
        """The token made visible. It keeps ## and </w>, without which two would look alike."""
        model, text = self.tokenizer.model, self.texts[token_id]
        spelling = self.tokenizer.vocabulary.spelling(token_id)
        prefix, suffix = model.continuing_subword_prefix, model.end_of_word_suffix
        label = tile_label(self.tokenizer.vocabulary.bytes_of(token_id), 0)[0]
        if spelling == text:
            return label
        return prefix * spelling.startswith(prefix) + label + suffix * spelling.endswith(suffix)

    def script(self, token_id: int) -> str:
        return self.script_names[self.scripts.item(token_id)]
