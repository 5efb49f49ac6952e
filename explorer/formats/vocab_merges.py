"""GPT-2's pair of files: vocab.json and merges.txt."""

from dataclasses import replace
from pathlib import Path

import regex

from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.patterns import GPT2, Pattern
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import FileError
from explorer.formats.byte_level import chosen_pattern, split_by
from explorer.formats.companions import Companions
from explorer.formats.files import (
    Fields,
    VocabularyFile,
    blaming,
    checked_vocabulary,
    read_json,
    read_lines,
    unsupported,
)
from explorer.formats.tokenizer_json import merge_pairs
from explorer.formats.transformers.choice import chosen_class
from explorer.formats.transformers.classes import CLASSES, CLIP_STEPS
from explorer.translation import _

_ROBERTA_LIKE = ("roberta", "bart", "longformer", "led")
_ROBERTA_SPECIALS = ["<s>", "</s>", "<pad>", "<unk>", "<mask>"]
_CLIP_SUFFIX = "</w>"
_CLIP_WRAPPING = ("<|startoftext|>", "<|endoftext|>")
_LOOKS_SPECIAL = regex.compile(r"<.+>|\[[A-Z]+\]")


def resembles(file: VocabularyFile) -> bool:
    """Whether the file could be either of the pair."""
    if values := file.json.values:
        return len(values) > 100 and isinstance(next(iter(values.values())), int)
    return not file.is_json and bool(regex.match(r"#version|(?:\S+ \S+\r?\n){3}", file.text))


def read(file: VocabularyFile) -> Tokenizer:
    """Reads the pair, given either of its files."""
    if file.is_json:
        pair = file.path, _partner(file.path, ("merges.txt", "vocab.bpe"))
    else:
        pair = _partner(file.path, ("vocab.json", "encoder.json")), file.path
    return replace(_read(*pair, file.pattern), files=pair)


def write(tokenizer: Tokenizer, path: Path) -> dict[Path, str]:
    from explorer.formats.export import vocab_and_merges

    vocab, merges = vocab_and_merges(tokenizer)
    return {path.with_name("vocab.json"): vocab, path.with_name("merges.txt"): merges}


def _partner(path: Path, names: tuple[str, str]) -> Path:
    """The other file of the pair: x-merges.txt for x-vocab.json, or the only likely one."""
    stem, suffix = names[0].split(".")
    twin = f"{regex.sub('vocab|merges', stem, path.stem)}.{suffix}"
    others = list(path.parent.glob(f"*.{suffix}"))
    for name in (twin, *names, *(other.name for other in others if len(others) == 1)):
        if (partner := path.with_name(name)).is_file() and partner != path:
            return partner
    if path.name == "vocab.json" and any(
        p.suffix in (".spm", ".model") for p in path.parent.iterdir()
    ):
        cause = _("It only numbers the pieces of the SentencePiece model beside it")
        raise FileError(path, cause, _("Open its folder."))
    raise FileError(
        path,
        _("It is half of a vocabulary, and its {name} is missing").format(name=names[0]),
        _("Put {name} in the same folder, or open the model's tokenizer.json.").format(
            name=names[0]
        ),
    )


def _read(vocab_path: Path, merges_path: Path, pattern: str | None) -> Tokenizer:
    with blaming(vocab_path):
        ids = checked_vocabulary(Fields(read_json(vocab_path), _("The file")).values, _("The file"))
    is_clip = all(char + _CLIP_SUFFIX in ids for char in BYTE_CHARS)
    suffixed = sum(token.endswith(_CLIP_SUFFIX) for token in ids) > 100
    if sum(char in ids for char in BYTE_CHARS) < 200 or (suffixed and not is_clip):
        raise unsupported(
            _(
                "A vocab.json that is not GPT-2's kind of byte-level BPE (open tokenizer.json "
                "instead) is not supported."
            )
        )
    with blaming(merges_path):
        lines = read_lines(merges_path)
        model = BPE.from_merges(ids, merge_pairs([line.strip() for line in lines if line.strip()]))
    made = set(model.merges.results.tolist())
    symbols = {char + _CLIP_SUFFIX for char in BYTE_CHARS} if is_clip else set()
    loose = [t for t, id_ in ids.items() if id_ not in made and len(t) > 1 and t not in symbols]
    _check_complete(merges_path, loose, ids)
    companions = Companions(vocab_path.parent)
    family = companions.family()
    specials = [t for t in loose if _LOOKS_SPECIAL.fullmatch(t)]
    added = companions.added_tokens(ids, _ROBERTA_SPECIALS if family in _ROBERTA_LIKE else specials)
    if is_clip:
        return _clip(model, added)
    kind = CLASSES.get(chosen_class(companions, "", byte_level=True))
    if kind and (kind.model is not BPE or kind.options):
        kind = None  # it is not byte-level
    normalizers, pre_tokenizers = (kind or CLASSES["GPT2"]).steps(companions.config)
    if pattern and (source := chosen_pattern(pattern)) != GPT2:
        pre_tokenizers = split_by(source)
    elif pattern:
        pre_tokenizers = CLASSES["GPT2"].steps(companions.config)[1]
    tokenizer = Tokenizer(
        model, normalizers, pre_tokenizers, added, decoders=(decoders.ByteLevel(),)
    )
    if not pattern and not kind:
        note = _("vocab.json and merges.txt store no split pattern. GPT-2's is assumed.")
        tokenizer = replace(tokenizer, notes=(note,))
    if family in _ROBERTA_LIKE and {"<s>", "</s>"} <= ids.keys():
        added = tuple(replace(t, lstrip=True) if t.content == "<mask>" else t for t in added)
        return replace(
            tokenizer, added_tokens=added, prefix_ids=(ids["<s>"],), suffix_ids=(ids["</s>"],)
        )
    bos = tokenizer.vocabulary.id_of(companions.special_tokens().get("bos_token", ""))
    if bos is not None and companions.config.get("add_bos_token", bool, False):
        return replace(tokenizer, prefix_ids=(bos,))
    return tokenizer


def _clip(model: BPE, added: tuple[AddedToken, ...]) -> Tokenizer:
    """CLIP drops white space, and marks the last symbol of each word instead."""
    before, after = ((model.ids[text],) if text in model.ids else () for text in _CLIP_WRAPPING)
    return Tokenizer(
        replace(model, end_of_word_suffix=_CLIP_SUFFIX),
        *CLIP_STEPS,
        added,
        prefix_ids=before,
        suffix_ids=after,
        decoders=(
            decoders.ByteLevel(),
            decoders.Replace(Pattern.literal(_CLIP_SUFFIX), " "),
            decoders.Strip(stop=1),
        ),
    )


def _check_complete(merges_path: Path, loose: list[str], ids: dict[str, int]) -> None:
    """A merges.txt cut off at a line's end is well formed, but leaves ordinary tokens unmade."""
    ordinary = [token for token in loose if not _LOOKS_SPECIAL.fullmatch(token)]
    if len(ordinary) > max(len(ids) // 500, 8):
        raise FileError(
            merges_path,
            _(
                "No merge makes {count:,} of the tokens, such as {token!r}, so the file is "
                "cut off or belongs to another vocabulary"
            ).format(count=len(ordinary), token=ordinary[0]),
            _("Download the two files again, or open the model's tokenizer.json."),
        )
