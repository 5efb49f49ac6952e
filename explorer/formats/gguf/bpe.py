"""The GGUF vocabularies that list their merges: byte-level ones, and those like Gemma 4's."""

from explorer.engine.bytemap import BYTE_CHARS, BYTE_OF_SPELLING
from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders, normalizers
from explorer.engine.stages.dialects import LLAMA_CPP
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split, WhitespaceSplit
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.files import unsupported
from explorer.formats.gguf.splits import SPLITS, Splits
from explorer.formats.gguf.stages import SimpleLowercase
from explorer.formats.gguf.vocabulary import GgufVocabulary
from explorer.formats.words import with_word_boundaries
from explorer.translation import N_, _

_UTF8_BYTES = [*range(0xC0), *range(0xC2, 0xF5)]  # no text has the others
_NOTES = {
    "": N_(
        "The file names no pre-tokenizer. llama.cpp's default is used; it may not be the model's."
    ),
    "default": N_(
        "The file's pre-tokenizer is “default”, which converters write for a split pattern that "
        "they did not recognise. These are llama.cpp's ids; the model's own may differ."
    ),
}


def listed_bpe(file: GgufVocabulary, verbatim: frozenset[str]) -> Tokenizer:
    """`verbatim` are the tokens that decode to their own spelling."""
    name = "gemma4" if file.model == "gemma4" else file.pre
    if (splits := SPLITS.get(name or "default")) is None:
        raise unsupported(_("The GGUF pre-tokenizer “{name}” is not supported.").format(name=name))
    changes: list[Stage] = []
    cuts: list[Stage] = [_split(source, splits.local) for source in splits.patterns]
    if splits.marks_spaces:
        changes.append(normalizers.Replace(Pattern(" "), SPACE_MARK))
    if file.model == "whitespace":
        cuts.insert(0, WhitespaceSplit())
        if file.keys.get("normalizer.lowercase", bool, name != "whitespace"):
            changes.append(SimpleLowercase())
    if splits.byte_level:
        cuts.append(ByteLevel(use_regex=False))
    default_id = -1 if file.model == "gemma4" else 11
    adds_bos = splits.gemma4 or file.adds("bos", splits.adds_bos)
    tokenizer = Tokenizer(
        _model(file, splits),
        normalizers=tuple(changes),
        pre_tokenizers=(*cuts, *_around_dropped(file.ids, splits)),
        prefix_ids=file.wrapping("bos", adds_bos, default_id if splits.default_bos else -1),
        suffix_ids=file.wrapping("eos", file.adds("eos", False), default_id),
        decoders=(
            decoders.ByteLevel(verbatim)
            if splits.byte_level
            else decoders.SentencePiece(verbatim, drops_one_space=False),
        ),
        notes=(_(_NOTES[name]),) if name in _NOTES else (),
    )
    return with_word_boundaries(tokenizer)


def _split(source: str, local: bool = True) -> Split:
    return Split(Pattern(source, LLAMA_CPP, trusted=local))


def _model(file: GgufVocabulary, splits: Splits) -> BPE:
    if "merges" not in file.keys.values and file.pre != "kimi-k2":
        raise ExplorerError(_("Its metadata has no merges"))
    lines = dict.fromkeys(file.array("merges", str))  # the first of two equal merges counts
    pairs = [(line[:at], line[at + 1 :]) for line in lines if (at := line.find(" ", 1)) > 0]
    model = BPE.from_merges(
        file.ids, pairs, ignore_merges=splits.ignore_merges, byte_fallback=not splits.byte_level
    )
    # llama.cpp takes such a run whole. Gemma's merges come to the same, so they are all we apply.
    if splits.gemma4 and any(
        len(model.tokenize_word(token)) > 1 for token in file.ids if not token.strip("\n")
    ):
        raise unsupported(
            _(
                "A Gemma 4 vocabulary with a run of line breaks that no merge makes is not "
                "supported."
            )
        )
    return model


def _around_dropped(ids: dict[str, int], splits: Splits) -> list[Split]:
    """A cut around each symbol that has no token, because no merge reaches across one."""
    if splits.byte_level:
        missing = [BYTE_CHARS[byte] for byte in _UTF8_BYTES if BYTE_CHARS[byte] not in ids]
        return [_split(f"[{_escaped(missing)}]")] if missing else []
    if BYTE_OF_SPELLING.keys() <= ids.keys():
        return []
    known = [token for token in ids if len(token) == 1]
    return [_split(f"[^{_escaped(known)}]")] if known else []


def _escaped(chars: list[str]) -> str:
    return "".join(rf"\x{{{ord(char):X}}}" for char in chars)
