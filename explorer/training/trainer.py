"""From a corpus and settings to a run."""

from collections.abc import Iterable
from dataclasses import replace

from explorer.corpus.corpus import Corpus
from explorer.engine.bytemap import to_g_form
from explorer.engine.stages.patterns import GPT2, NAMED, Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.training.baselines import BaselineRun
from explorer.training.bpe.run import BpeRun
from explorer.training.counting import PreTokenize, Tally
from explorer.training.pipeline import untrained
from explorer.training.run import Run
from explorer.training.settings import Settings
from explorer.training.unigram.run import UnigramRun

_RUNS: dict[str, type[Run]] = {"word": BaselineRun, "char": BaselineRun, "unigram": UnigramRun}


def prepare(corpus: Corpus, settings: Settings) -> Run:
    """Read the corpus and return the run at step 0. Its `learn` does the rest."""
    blank = untrained(settings)
    tally = _tally(blank, settings)
    notes = corpus.feed(tally)
    run = _RUNS.get(settings.model, BpeRun)(corpus.name, tally.result(), blank, settings)
    run.corpus, run.notes = corpus, notes
    return run


def _tally(blank: Tokenizer, settings: Settings) -> Tally:
    unsplit, stages = settings.split == "none", blank.pre_tokenizers
    if settings.model == "char":
        return Tally(lambda texts: list("".join(blank.pre_tokenize(texts))))
    if stages and isinstance(last := stages[-1], ByteLevel) and not last.add_prefix_space:
        # Putting only the distinct words into Ġ form saves a quarter of the counting time.
        split = (Split(Pattern(GPT2)),) if last.use_regex else ()
        plain = replace(blank, pre_tokenizers=(*stages[:-1], *split))
        return Tally(_quickest(plain), unsplit, lambda word: to_g_form(word.encode()))
    return Tally(blank.pre_tokenize, unsplit)


def _quickest(plain: Tokenizer) -> PreTokenize:
    """Counting needs no spans, so a pipeline that is just a named pattern can be bypassed."""
    match plain.normalizers + plain.added_tokens + plain.pre_tokenizers:
        case [Split(pattern) as split] if (
            split == Split(pattern) and pattern.source in NAMED.values()
        ):
            return lambda texts: [
                word for text in texts for word in pattern.matches(well_formed(text))
            ]
    return plain.pre_tokenize


def train(corpus: Corpus, settings: Settings) -> Run:
    run = prepare(corpus, settings)
    run.learn()
    return run


def extend(
    base: Tokenizer,
    texts: Iterable[str],
    merges: int,
    split: str | None = None,
    name: str = "new text",
) -> Run:
    """Add up to `merges` tokens to a byte-level BPE vocabulary. The result is `.tokenizer()`."""
    settings = Settings(len(base.vocabulary) + merges, split=split, base=base)
    return train(Corpus(name, texts=tuple(texts)), settings)
