"""Counts a corpus and starts the run that the settings ask for."""

from collections.abc import Iterable
from dataclasses import replace
from pkgutil import resolve_name

from explorer.corpus.corpus import Corpus
from explorer.corpus.files import first_notes
from explorer.engine.bytemap import to_g_form
from explorer.engine.stages.patterns import GPT2, NAMED, Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.training.counting import Counts, PreTokenCounter, PreTokenize
from explorer.training.pipeline import untrained
from explorer.training.run import Run
from explorer.training.settings import Settings


def prepare(corpus: Corpus, settings: Settings) -> Run:
    """Read the corpus and return the run at step 0. Its `learn` does the rest."""
    blank = untrained(settings)
    notes: list[str] = []
    counts = count(corpus, blank, settings, notes)
    run_class: type[Run] = resolve_name(f"explorer.training.{settings.trainer.run}")
    run = run_class(corpus.name, counts, blank, settings)
    run.corpus, run.notes = corpus, first_notes(notes)
    return run


def count(corpus: Corpus, blank: Tokenizer, settings: Settings, notes: list[str]) -> Counts:
    """Count the pre-tokens into which `blank` cuts the corpus's documents."""
    counter, documents = _counter(blank, settings), corpus.documents(notes)
    if corpus.frequencies:
        counter.add_counted((document.text, document.weight) for document in documents)
    else:
        for document in documents:
            counter.add_document(document.parts)
    return counter.result()


def _counter(blank: Tokenizer, settings: Settings) -> PreTokenCounter:
    unsplit, stages = settings.split == "none", blank.pre_tokenizers
    if settings.trainer.counts_characters:
        return PreTokenCounter(lambda texts: list("".join(blank.pre_tokenize(texts))))
    if stages and isinstance(last := stages[-1], ByteLevel) and not last.add_prefix_space:
        # Putting only the distinct words into Ġ form saves a quarter of the counting time.
        split = (Split(Pattern(GPT2)),) if last.use_regex else ()
        plain = replace(blank, pre_tokenizers=(*stages[:-1], *split))
        return PreTokenCounter(
            _without_spans(plain), unsplit, lambda word: to_g_form(word.encode())
        )
    return PreTokenCounter(blank.pre_tokenize, unsplit)


def _without_spans(plain: Tokenizer) -> PreTokenize:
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
    """Read the corpus and train to the end."""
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
