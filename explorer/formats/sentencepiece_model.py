"""SentencePiece's .model file, a protocol buffer."""

from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from explorer.engine.models.model import Model
from explorer.engine.models.scored_bpe import ScoredBPE
from explorer.engine.models.wordlevel import PieceLookup
from explorer.engine.stages import decoders
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.charsmap import Charsmap, SentencePieceNormalizer
from explorer.engine.stages.patterns import Pattern
from explorer.engine.stages.pre_tokenizers import Behavior, Split
from explorer.engine.stages.stage import SPACE_MARK, Stage
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.companions import Companions
from explorer.formats.files import check_texts, read_bytes, unsupported
from explorer.formats.piece_list import PieceList, Type
from explorer.formats.words import with_word_boundaries
from explorer.progress import blocks
from explorer.translation import N_, _, ngettext

UNIGRAM, BPE, _WORD, _CHAR = 1, 2, 3, 4
_PRE_TOKENIZERS: dict[int, tuple[Stage, ...]] = {
    _WORD: (Split(Pattern(SPACE_MARK), Behavior.MERGED_WITH_NEXT),),
    _CHAR: (Split(Pattern(r"[\s\S]")),),
}
SHIFTING_FAMILIES = (
    "xlmroberta",
    "camembert",
    "mbart",
    "mbart50",
    "nllb",
    "m2m100",
    "pegasus",
    "xglm",
)
_SHIFTED = N_(
    "These are SentencePiece's own ids. The model takes shifted ones: open its tokenizer.json."
)
# The fields that we need: name -> (number, type, default).
_SCHEMA: dict[str, dict[str, tuple[int, str, str]]] = {
    "Piece": {"text": (1, "string", ""), "score": (2, "float", ""), "type": (3, "int32", "1")},
    "Trainer": {
        "model_type": (3, "int32", "1"),
        "vocab_size": (4, "int32", "8000"),
        "whitespace_as_suffix": (24, "bool", ""),
        "byte_fallback": (35, "bool", ""),
        "unk_id": (40, "int32", "0"),
        "bos_id": (41, "int32", "1"),
        "eos_id": (42, "int32", "2"),
        "pad_id": (43, "int32", "-1"),
        "unk_surface": (44, "string", " ⁇ "),
        "unk_piece": (45, "string", "<unk>"),
        "bos_piece": (46, "string", "<s>"),
        "eos_piece": (47, "string", "</s>"),
        "pad_piece": (48, "string", "<pad>"),
    },
    "Normalizer": {
        "charsmap": (2, "bytes", ""),
        "add_dummy_prefix": (3, "bool", "true"),
        "remove_extra_whitespaces": (4, "bool", "true"),
        "escape_whitespaces": (5, "bool", "true"),
    },
    "Model": {
        "pieces": (1, "Piece", ""),
        "trainer": (2, "Trainer", ""),
        "normalizer": (3, "Normalizer", ""),
        "denormalizer": (5, "Normalizer", ""),
    },
}


def read(path: Path) -> Tokenizer:
    tokenizer, companions = from_proto(_parse(read_bytes(path))), Companions(path.parent)
    # The file does not say which a model wants. Most take BOS alone, and T5, which has none, EOS.
    bos, eos = tokenizer.role_ids.get("bos"), tokenizer.role_ids.get("eos")
    config = companions.config
    return replace(
        tokenizer,
        prefix_ids=(bos,) if bos is not None and config.get("add_bos_token", bool, True) else (),
        suffix_ids=(eos,)
        if eos is not None and config.get("add_eos_token", bool, bos is None)
        else (),
        notes=(_(_SHIFTED),) if companions.family() in SHIFTING_FAMILIES else (),
    )


def from_proto(proto: Any) -> Tokenizer:
    trainer, spec, listed = proto.trainer, proto.normalizer, _pieces(proto)
    check_texts([trainer.unk_surface], _("The unknown token's surface"))
    model = _model(listed, trainer)
    control = {listed.pieces[id_]: id_ for id_ in listed.ids_of(Type.CONTROL, Type.UNKNOWN)}
    added = [AddedToken(text, id_) for text, id_ in control.items()]
    if trainer.model_type in (BPE, _CHAR):  # the other models find them as any other piece
        user_defined = listed.ids_of(Type.USER_DEFINED)
        added += [AddedToken(listed.pieces[id_], id_, False, True) for id_ in user_defined]
    verbatim, suffix = tuple(listed.texts_of(Type.USER_DEFINED)), trainer.whitespace_as_suffix
    decoder = decoders.SentencePiece(
        frozenset(listed.texts_of(Type.CONTROL)),
        model.unk_token,
        trainer.unk_surface,
        trainer.byte_fallback,
        spec.add_dummy_prefix,
        spec.remove_extra_whitespaces,
        _normalizer(proto.denormalizer) if proto.denormalizer.charsmap else None,
    )
    bos, eos = control.get(trainer.bos_piece), control.get(trainer.eos_piece)
    roles = {"bos": bos, "eos": eos, "unk": model.unk_id, "pad": control.get(trainer.pad_piece)}
    tokenizer = Tokenizer(
        model,
        normalizers=(_normalizer(spec, verbatim, suffix),),
        pre_tokenizers=_PRE_TOKENIZERS.get(trainer.model_type, ()),
        added_tokens=tuple(added),
        decoders=(decoder,),
        normalizes_added=False,
        role_ids={role: id_ for role, id_ in roles.items() if id_ is not None},
    )
    return with_word_boundaries(tokenizer, mark_ends_words=suffix)


def _model(listed: PieceList, trainer: Any) -> Model:
    unknown = listed.ids_of(Type.UNKNOWN)
    if len(unknown) != 1:
        message = ngettext(
            "It has {count} unknown token, and SentencePiece needs one",
            "It has {count} unknown tokens, and SentencePiece needs one",
            len(unknown),
        )
        raise ExplorerError(message.format(count=len(unknown)))
    if trainer.model_type == UNIGRAM:
        return listed.unigram(unknown[0], byte_fallback=trainer.byte_fallback)
    if trainer.model_type in (_WORD, _CHAR):
        ids = {piece: id_ for id_, piece in enumerate(listed.pieces)}
        name = N_("word-level") if trainer.model_type == _WORD else N_("character-level")
        return PieceLookup(ids, listed.pieces[unknown[0]], trainer.byte_fallback, name)
    if trainer.model_type != BPE:
        raise unsupported(
            _("SentencePiece's model type {number} is not supported.").format(
                number=trainer.model_type
            )
        )
    return ScoredBPE.from_scores(
        listed.pieces,
        listed.scores,
        listed.ids_of(Type.NORMAL, Type.UNUSED),
        unk_token=listed.pieces[unknown[0]],
        byte_fallback=trainer.byte_fallback,
        unused=frozenset(listed.ids_of(Type.UNUSED)),
    )


def _normalizer(
    spec: Any, verbatim: tuple[str, ...] = (), suffix: bool = False
) -> SentencePieceNormalizer:
    spaces = spec.add_dummy_prefix, spec.remove_extra_whitespaces, spec.escape_whitespaces
    return SentencePieceNormalizer(Charsmap(spec.charsmap), verbatim, *spaces, suffix)


def _pieces(proto: Any) -> PieceList:
    texts, scores, types = [], [], []
    for block in blocks(len(proto.pieces), 5_000):
        for piece in proto.pieces[block]:
            texts.append(piece.text)
            scores.append(piece.score)
            types.append(piece.type)
    check_texts(texts, _("The list of pieces"))
    if not all(texts):
        raise ExplorerError(_("One of its pieces is empty"))
    return PieceList(texts, scores, types)


def _parse(data: bytes) -> Any:
    from google.protobuf.message import DecodeError

    try:
        proto = message_class().FromString(data)
    except (DecodeError, UnicodeDecodeError):
        proto = None
    # The settings follow the pieces, so a file that is cut between two pieces lacks them.
    if proto is None or not (proto.HasField("trainer") and proto.HasField("normalizer")):
        raise ExplorerError(_("This SentencePiece model is cut off or damaged"))
    return proto


@cache
def message_class() -> Any:
    from google.protobuf import descriptor_pb2, descriptor_pool, message_factory

    file = descriptor_pb2.FileDescriptorProto(name="sentencepiece.proto", syntax="proto2")
    for message_name, fields in _SCHEMA.items():
        message = file.message_type.add(name=message_name)
        for name, (number, kind, default) in fields.items():
            field = message.field.add(name=name, number=number, default_value=default or None)
            field.label = field.LABEL_REPEATED if name == "pieces" else field.LABEL_OPTIONAL
            if kind in _SCHEMA:
                field.type, field.type_name = field.TYPE_MESSAGE, f".{kind}"
            else:
                field.type = getattr(field, f"TYPE_{kind.upper()}")
    pool = descriptor_pool.DescriptorPool()
    pool.Add(file)
    return message_factory.GetMessageClass(pool.FindMessageTypeByName("Model"))
