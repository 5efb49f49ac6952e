"""The way in: ranks a vocabulary's tokens, and reports what each size costs and changes."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from explorer.adaptation.curve import SizeCurve
from explorer.adaptation.held_out import (
    Cost,
    HeldOut,
    NothingHeldOut,
    by_language,
    evenly,
    parted,
    tokens_in,
)
from explorer.adaptation.other_text import sample_texts
from explorer.adaptation.trimming.ranking import Ranker, Ranking
from explorer.adaptation.trimming.trimmed import trimmable, trimmed
from explorer.adaptation.trimming.usage import Usage, count_words
from explorer.corpus.corpus import Corpus
from explorer.corpus.files import first_notes
from explorer.engine.arrays import Ints, Mask
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.formats.companions import Companions
from explorer.formats.portable import portable_notes
from explorer.progress import report
from explorer.training.languages import can_be_read_again
from explorer.training.scripts import character_counts, scripts_of
from explorer.translation import _

_POINTS = 14  # on the curve; each takes a vocabulary of its own
_MOST_TESTED = 200_000  # characters
_WIDTHS = ("embedding_size", "hidden_size", "n_embd", "d_model", "dim")  # as config.json has it


@dataclass(frozen=True)
class OtherCost:
    """One of the built-in samples, before and after."""

    name: str
    before: int
    after: int
    unspelled: bool
    """More of it is unknown than before, so its tokens no longer tell its cost."""


@dataclass(frozen=True, eq=False)
class Trimmed:
    """The result at one size."""

    trimming: "Trimming"
    tokenizer: Tokenizer
    kept_ids: Ints
    held_out: HeldOut | None
    others: tuple[OtherCost, ...]
    changed_words: float
    """The share of the data's words that are cut differently."""
    growth: float
    """By what share the data's tokens grow."""
    lost_characters: int
    """Those that had a token, and that no bytes can stand in for."""


@dataclass(frozen=True, eq=False)
class Trimming:
    """All the sizes to which a vocabulary can be trimmed for some data or scripts."""

    base: Tokenizer
    scripts: Sequence[str]
    usage: Usage
    ranking: Ranking
    characters: Mask
    notes: list[str]
    parameters_per_token: int
    """In the model's embeddings, or 0 if no config.json tells."""
    trial: Ranking
    """From the lines that are not held out."""
    held_out: HeldOut | None = None
    why_no_held_out: str = ""

    @property
    def sizes(self) -> range:
        """From the least that spells the data to every token of the scripts."""
        return range(self.ranking.spelled, len(self.ranking.order) + 1)

    def at(self, size: int) -> Trimmed:
        """The result, with its held-out figures measured at exactly this size."""
        if size < self.ranking.fixed:
            message = _(
                "{name} has {count:,} tokens that always stay, such as bytes and special tokens. "
                "Choose a size of at least {count:,}."
            )
            raise ExplorerError(message.format(name=self.base.name, count=self.ranking.fixed))
        base, usage, kept = self.base, self.usage, self.ranking.kept(size)
        tokenizer, growth = trimmed(base, kept), 0.0
        if changed := usage.share_without(kept):
            growth = Usage.of(tokenizer.model, usage.words).total / usage.total - 1
        lost = 0 if base.model.byte_fallback else np.delete(self.characters, kept).sum()
        figures = self.held_out
        if figures:
            tested = [Corpus(cost.name, cost.lines) for cost in figures.costs]
            figures = replace(figures, costs=self.costs(tested, [len(kept)]))
        return Trimmed(
            trimming=self,
            tokenizer=tokenizer,
            kept_ids=kept,
            held_out=figures,
            others=tuple(_other(base, tokenizer, *each) for each in sample_texts().items()),
            changed_words=changed,
            growth=growth,
            lost_characters=int(lost),
        )

    def costs(self, tested: Sequence[Corpus], sizes: Sequence[int]) -> tuple[Cost, ...]:
        table = []
        for number, size in enumerate(sizes):
            report(_("Measuring on held-out text"), number, len(sizes))
            tokenizer = trimmed(self.base, self.trial.kept(size))
            table.append([tokens_in(tokenizer, corpus.texts) for corpus in tested])
        return tuple(
            Cost(c.name, c.texts, tokens_in(self.base, c.texts), SizeCurve(np.array(sizes), tokens))
            for c, tokens in zip(tested, np.transpose(table), strict=True)
        )


def trim_to(
    vocabulary: Tokenizer, corpora: Sequence[Corpus] = (), scripts: Sequence[str] = ()
) -> Trimming:
    """Without `scripts`, they are the main ones of each language or file of the data."""
    base, notes = trimmable(vocabulary), portable_notes(vocabulary)
    read: list[str] = []
    corpora = [_in_memory(each, read) if not can_be_read_again(each) else each for each in corpora]
    languages = [count_words(base, each, read) for each in by_language(corpora)]
    if corpora and not any(languages):
        raise ExplorerError(_("The data has no text to trim the vocabulary to."))
    if corpora and not scripts:
        byte_level = base.vocabulary.byte_level
        found = (scripts_of(character_counts(each, byte_level=byte_level)) for each in languages)
        scripts = list(dict.fromkeys(name for each in found for name in each)) or ["Common"]
    report(_("Ranking the tokens"))
    ranker, usage = Ranker(base, scripts), Usage.of(base.model, sum(languages, Counter()))
    ranking = ranker.rank(usage)
    trimming = Trimming(
        base=base,
        scripts=scripts,
        usage=usage,
        ranking=ranking,
        characters=ranker.characters,
        notes=[*notes, *first_notes(read)],
        parameters_per_token=_parameters_per_token(base),
        trial=ranking,
    )
    try:
        return _on_data(trimming, ranker, corpora) if corpora else _on_samples(trimming)
    except NothingHeldOut as error:
        return replace(trimming, why_no_held_out=str(error))


def _in_memory(corpus: Corpus, notes: list[str]) -> Corpus:
    return Corpus(corpus.name, tuple(document.text for document in corpus.documents(notes)))


def _on_data(trimming: Trimming, ranker: Ranker, corpora: Sequence[Corpus]) -> Trimming:
    base, lines = trimming.base, parted(corpora)
    most = _MOST_TESTED // len(lines.tested)
    tested = [Corpus(each.name, tuple(evenly(each.texts, most)[0])) for each in lines.tested]
    words = sum((count_words(base, each, []) for each in lines.learned), Counter[str]())
    basis = _(
        "Measured with trial vocabularies, trimmed in the same way to {learned:,} of the data's "
        "{total:,} lines, on {tested:,} others. The real one is trimmed to all of them."
    ).format(**replace(lines, tested=tested).counts())
    return _measured(
        replace(trimming, trial=ranker.rank(Usage.of(base.model, words))), tested, basis
    )


def _on_samples(trimming: Trimming) -> Trimming:
    tested = [
        Corpus(name, tuple(lines))
        for name, lines in sample_texts().items()
        if not trimming.scripts or {*scripts_of(Counter("".join(lines)))} <= {*trimming.scripts}
    ]
    if not tested:
        raise NothingHeldOut(_("No built-in sample is written in these scripts."))
    return _measured(trimming, tested, _("Measured on the built-in samples in these scripts."))


def _measured(trimming: Trimming, tested: Sequence[Corpus], basis: str) -> Trimming:
    """The curve starts where all can be spelled, since unknown text takes fewer tokens."""
    ranking, largest = trimming.ranking, trimming.sizes[-1]
    first = ranking.spelled if trimming.usage.words else ranking.alphabet
    inner = (int(float(f"{size:.2g}")) for size in np.geomspace(max(1, first), largest, _POINTS))
    sizes = sorted({first, *(size for size in inner if first < size < largest), largest})
    return replace(trimming, held_out=HeldOut(trimming.costs(tested, sizes), basis))


def _other(base: Tokenizer, tokenizer: Tokenizer, name: str, lines: Sequence[str]) -> OtherCost:
    before, after = (
        np.concatenate([each.id_array for each in which.encode_batch(lines)])
        for which in (base, tokenizer)
    )
    unspelled = (after == tokenizer.model.unk_id).sum() > (before == base.model.unk_id).sum()
    return OtherCost(name, len(before), len(after), bool(unspelled))


def _parameters_per_token(base: Tokenizer) -> int:
    """An output table counts only where config.json says that it is not tied to the input's."""
    if not base.files or not base.model_vocab_size:
        return 0
    try:
        config = Companions(base.files[0].parent).model_config
        values = config.values | config.get("text_config", dict, {})
    except ExplorerError:  # loading the vocabulary has said so
        return 0
    width = next((values[key] for key in _WIDTHS if type(values.get(key)) is int), 0)
    return int(width) * (2 if values.get("tie_word_embeddings") is False else 1)
