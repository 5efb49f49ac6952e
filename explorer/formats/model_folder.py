"""A vocabulary file together with the config files beside it.

A folder means the whole model, so their tokens count. A single file follows its own library, and
a note says what the folder would add.
"""

from dataclasses import replace
from pathlib import Path

from explorer.engine.models.bpe import BPE
from explorer.engine.stages import decoders
from explorer.engine.stages.added_tokens import AddedToken
from explorer.engine.stages.charsmap import SentencePieceNormalizer
from explorer.engine.stages.dummy_prefix import FirstDummyPrefix
from explorer.engine.stages.pre_tokenizers import ByteLevel
from explorer.engine.tokenizer import ROLES, ChatFormat, Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.byte_level import NO_SPECIAL_TOKENS
from explorer.formats.companions import UNNUMBERED, Companions
from explorer.formats.pieces_with_vocab import renumbered, takes_ids_from_vocab
from explorer.formats.sentencepiece_model import SHIFTING_FAMILIES
from explorer.formats.table import Source
from explorer.formats.transformers import config_tokens
from explorer.formats.transformers.choice import GENERIC, chosen_class
from explorer.formats.transformers.classes import CLASSES
from explorer.formats.transformers.deployed import with_transformers
from explorer.formats.transformers.pipeline import ModelFiles
from explorer.translation import N_, _, ngettext

_UNREADABLE = N_("The config files could not be read, so what they add is missing. {error}")


def with_companions(tokenizer: Tokenizer, path: Path, source: Source, *, whole: bool) -> Tokenizer:
    """Completes the tokenizer read from `path`. `whole` says that its folder was opened."""

    def unread(tokenizer: Tokenizer, sentence: str, error: ExplorerError) -> Tokenizer:
        """Beside a single file, a damaged one may belong to something else."""
        note, deployment = sentence.format(error=error), tokenizer.deployment
        if whole:
            deployment = replace(deployment, unread=(*deployment.unread, " ".join(note.split())))
        return replace(_noted(tokenizer, note), deployment=deployment)

    try:
        companions = Companions(path.parent)
    except ExplorerError as error:
        return unread(tokenizer, _(_UNREADABLE), error)
    try:
        byte_level = any(isinstance(stage, ByteLevel) for stage in tokenizer.pre_tokenizers)
        chosen = chosen_class(companions, tokenizer.name, byte_level=byte_level)
        files = ModelFiles(tokenizer, source, companions, chosen)
        tokenizer = _whole_model(files, path) if whole else _single_file(files, path)
        tokenizer = _with_roles(tokenizer, files)
    except ExplorerError as error:
        tokenizer = unread(tokenizer, _(_UNREADABLE), error)
    try:
        tokenizer = _with_stops(tokenizer, source, companions)
    except ExplorerError as error:
        tokenizer = unread(tokenizer, _("The stop tokens could not be read. {error}"), error)
    try:
        return _with_chat(tokenizer, companions)
    except ExplorerError as error:  # the ids do not depend on it
        return unread(tokenizer, _("The chat template could not be read. {error}"), error)


def _noted(tokenizer: Tokenizer, *notes: str) -> Tokenizer:
    return replace(tokenizer, notes=(*tokenizer.notes, *notes))


def _single_file(files: ModelFiles, path: Path) -> Tokenizer:
    tokenizer = files.tokenizer
    if files.source is Source.PIECES and takes_ids_from_vocab(path, files.companions):
        note = _(
            "These are SentencePiece's own ids. The model takes vocab.json's: open its folder."
        )
        return replace(tokenizer, notes=(note,))
    own = {token.content for token in tokenizer.added_tokens}
    added = _with_config_tokens(tokenizer, files).added_tokens
    if not (missing := [token.content for token in added if token.content not in own]):
        return tokenizer
    note = ngettext(
        "The config files beside this file add {count:,} token, {token}, which is read as ordinary "
        "text here. Open the folder to include it.",
        "The config files beside this file add {count:,} tokens, such as {token}, which are read "
        "as ordinary text here. Open the folder to include them.",
        len(missing),
    )
    example = next((text for text in missing if text not in tokenizer.model.ids), missing[0])
    return _noted(tokenizer, note.format(count=len(missing), token=example))


def _whole_model(files: ModelFiles, path: Path) -> Tokenizer:
    tokenizer, source, companions = files.tokenizer, files.source, files.companions
    if source is Source.PIECES and takes_ids_from_vocab(path, companions):
        return _with_config_tokens(renumbered(tokenizer, companions), files)
    tokenizer = _with_config_tokens(tokenizer, files)
    if source is Source.COMPLETE:
        return tokenizer
    if source is Source.PIECES:
        tokenizer = _with_dummy_prefix(tokenizer, files)
    if source is Source.RANKS and tokenizer.added_tokens:
        verbatim = frozenset(token.content for token in tokenizer.added_tokens)
        notes = tuple(note for note in tokenizer.notes if note != _(NO_SPECIAL_TOKENS))
        tokenizer = replace(tokenizer, decoders=(decoders.ByteLevel(verbatim),), notes=notes)
    if source is not Source.JSON:  # beside one, transformers too ignores add_bos_token
        kind = CLASSES.get(files.chosen)
        own = tokenizer.prefix_ids, tokenizer.suffix_ids
        fixed = config_tokens.class_wrapping(tokenizer, companions, kind)
        roles = dict(_with_roles(tokenizer, files).role_ids)
        before, after = (
            fixed if fixed and any(fixed) else config_tokens.flag_wrapping(companions, roles, own)
        )
        tokenizer = replace(tokenizer, prefix_ids=before, suffix_ids=after)
    return with_transformers(tokenizer, files)


def _with_config_tokens(tokenizer: Tokenizer, files: ModelFiles) -> Tokenizer:
    companions = files.companions
    usual = config_tokens.role_names(companions, CLASSES.get(files.chosen)).values()
    tokens = [
        *files.sentinels(),
        *companions.listed_tokens(),
        *companions.named_tokens(),
        *(AddedToken(text, UNNUMBERED) for text in usual if text in tokenizer.model.ids),
    ]
    tokenizer = config_tokens.with_tokens(
        tokenizer, tokens, may_rename=files.source is Source.RANKS
    )
    if files.source is not Source.COMPLETE:
        tokenizer = config_tokens.with_config_flags(tokenizer, companions)
    if files.source is not Source.PIECES:
        return tokenizer
    # They are cut out before the dummy space is put in, which would otherwise be left on its own.
    cut_first = {token.content for token in tokens}
    added = (
        replace(token, normalized=False) if token.content in cut_first else token
        for token in tokenizer.added_tokens
    )
    return replace(tokenizer, added_tokens=tuple(added))


def _with_dummy_prefix(tokenizer: Tokenizer, files: ModelFiles) -> Tokenizer:
    """Llama's kind of model gets no dummy space after an added token, unless `legacy` is set.

    SentencePiece has no added tokens, so the file does not settle this.
    """
    has_tokens = len(tokenizer.added_tokens) > len(files.tokenizer.added_tokens)
    llama = files.chosen in ("Llama", "CodeLlama", GENERIC) or (not files.chosen and has_tokens)
    legacy = files.companions.config.get("legacy", bool, files.chosen == GENERIC)
    if not llama or legacy or not isinstance(tokenizer.model, BPE):
        return tokenizer
    match tokenizer.normalizers, tokenizer.decoders:
        case [SentencePieceNormalizer() as stage], [decoders.SentencePiece() as decoder] if (
            stage.add_dummy_prefix and not stage.whitespace_as_suffix
        ):
            return replace(
                tokenizer,
                normalizers=(FirstDummyPrefix(), replace(stage, add_dummy_prefix=False)),
                decoders=(replace(decoder, control=frozenset()),),
            )
    return tokenizer


def _with_roles(tokenizer: Tokenizer, files: ModelFiles) -> Tokenizer:
    """The tokenizer's config outranks the vocabulary file, which outranks the model's config."""
    companions = files.companions
    roles = {} if tokenizer.model.unk_id is None else {"unk": tokenizer.model.unk_id}
    shifted = files.source is Source.PIECES and companions.family() in SHIFTING_FAMILIES
    for role in () if shifted else ROLES:
        id_ = companions.model_config.values.get(f"{role}_token_id")
        id_ = id_[0] if isinstance(id_, list) and id_ else id_
        if any(token.id == id_ for token in tokenizer.added_tokens) and type(id_) is int:
            roles[role] = id_
    names = config_tokens.role_names(companions, CLASSES.get(files.chosen))
    roles |= {**tokenizer.role_ids, **config_tokens.role_ids(tokenizer, names)}
    size = tokenizer.model_vocab_size or companions.vocab_size() or None
    config = {**companions.carried_config(), **tokenizer.config}
    return replace(tokenizer, role_ids=roles, model_vocab_size=size, config=config)


def _with_stops(tokenizer: Tokenizer, source: Source, companions: Companions) -> Tokenizer:
    """The folder's outrank those that we keep in a tokenizer.json, but not a GGUF file's."""
    own = tokenizer.deployment.stops
    stops = own if own and source is Source.COMPLETE else companions.stops() or own
    return replace(tokenizer, deployment=replace(tokenizer.deployment, stops=stops))


def _with_chat(tokenizer: Tokenizer, companions: Companions) -> Tokenizer:
    """The file's own templates and variables, as a GGUF file has, outrank the folder's."""
    own, beside = tokenizer.chat, companions.chat_format()
    variables = {**beside.variables, **own.variables}
    return replace(tokenizer, chat=ChatFormat(own.templates or beside.templates, variables))
