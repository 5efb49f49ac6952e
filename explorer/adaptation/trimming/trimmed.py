"""A vocabulary with only some of its tokens, renumbered in their old order."""

from dataclasses import replace

import numpy as np

from explorer.engine.arrays import Ints
from explorer.engine.models.bpe import BPE
from explorer.engine.models.merges import Merges
from explorer.engine.models.model import Model
from explorer.engine.models.unigram import Unigram
from explorer.engine.models.wordpiece import WordPiece
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import UnsupportedError
from explorer.formats.portable import portable
from explorer.translation import _


def can_trim(tokenizer: Tokenizer) -> bool:
    """SentencePiece's own Unigram cannot be, because tokenizer.json cannot hold it."""
    return isinstance(tokenizer.model, BPE | WordPiece) or type(tokenizer.model) is Unigram


def trimmable(tokenizer: Tokenizer) -> Tokenizer:
    """The vocabulary as tokenizer.json holds it, which is how the result is saved."""
    if can_trim(tokenizer):
        return portable(tokenizer)
    message = _(
        "{name} cannot be trimmed. That takes BPE, WordPiece, or Unigram from a tokenizer.json."
    )
    raise UnsupportedError(message.format(name=tokenizer.name))


def trimmed(base: Tokenizer, kept: Ints) -> Tokenizer:
    """`kept` is each new id's old id. It holds all that the pipeline names, and BPE's parts."""
    new = {old: id for id, old in enumerate(kept.tolist())}

    def renumbered(ids: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(new[id] for id in ids if id in new)

    if stops := base.deployment.stops:
        stops = replace(stops, named=renumbered(stops.named), implied=renumbered(stops.implied))
    pair = ((new[i] if isinstance(i, int) else i, type_id) for i, type_id in base.pair_template)
    return replace(
        base,
        model=_model(base.model, new),
        added_tokens=tuple(replace(token, id=new[token.id]) for token in base.added_tokens),
        prefix_ids=renumbered(base.prefix_ids),
        suffix_ids=renumbered(base.suffix_ids),
        pair_template=tuple(pair),
        role_ids={role: new[id] for role, id in base.role_ids.items() if id in new},
        deployment=replace(base.deployment.for_adapted(), stops=stops),
        model_vocab_size=None,
        renumbered=True,
        name=f"{base.name} trimmed {len(kept)}",
        notes=(),
    )


def _model(model: Model, new: dict[int, int]) -> Model:
    if isinstance(model, Unigram):
        old = [id for id in new if id < len(model.pieces)]
        unk_id = None if model.unk_id is None else new[model.unk_id]
        pieces = [model.pieces[id] for id in old]
        return Unigram(pieces, model.scores[old].tolist(), unk_id, model.byte_fallback)
    ids = {token: new[id] for token, id in model.ids.items() if id in new}
    if isinstance(model, WordPiece):
        return replace(model, ids=ids)
    assert isinstance(model, BPE)
    merges = model.reachable if model.implied else model.merges
    table = np.column_stack((merges.lefts, merges.rights, merges.results))
    kept = np.fromiter(new, np.int64)
    table = np.searchsorted(kept, table[np.isin(table, kept).all(axis=1)])
    return replace(model, ids=ids, merges=Merges.listed(*table.T), implied=False)
