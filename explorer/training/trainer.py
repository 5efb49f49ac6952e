"""Counts a corpus and starts the run that the settings ask for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pkgutil import resolve_name

import numpy as np

from explorer.corpus.corpus import Corpus
from explorer.corpus.files import first_notes
from explorer.display.characters import script_name
from explorer.engine.segments import Segments
from explorer.engine.stages.patterns import GPT2, Pattern
from explorer.engine.stages.pre_tokenizers import ByteLevel, Split
from explorer.engine.tokenizer import Tokenizer, well_formed
from explorer.errors import ExplorerError
from explorer.training.counting import Counts, PreTokenCounter
from explorer.training.languages import aligned, can_be_read_again, joined
from explorer.training.marks import keeping_marks, scripts_cut, scripts_in
from explorer.training.pipeline import untrained
from explorer.training.run import Run
from explorer.training.scripts import character_counts, scripts_of
from explorer.training.settings import Settings
from explorer.translation import _, join_list


def prepare(corpus: Corpus | Sequence[Corpus], settings: Settings) -> Run:
    """Read the corpus, or one for each language, and return the run at step 0.

    Its `learn` does the rest.
    """
    given = [corpus] if isinstance(corpus, Corpus) else list(corpus)
    blank = untrained(settings)
    notes: list[str] = []
    corpora = aligned(given, notes) if settings.balance else given
    choices: list[str] = []
    if settings.keeps_marks:
        if not all(map(can_be_read_again, corpora)):
            raise ExplorerError(_("The split “marks” reads the corpus twice. Give it as a file."))
        texts = (part for each in corpora for text in each.documents([]) for part in text.parts)
        blank, choices = keeping_marks(blank, scripts_in(texts))
    parts = [count(each, blank, settings, notes) for each in corpora]
    byte_level = settings.trainer.byte_level
    characters = [character_counts(part.words, byte_level=byte_level) for part in parts]
    counts = _together(corpora, parts, settings)
    counts.scripts = list(dict.fromkeys(name for each in characters for name in scripts_of(each)))
    if settings.own_script is None:
        settings = replace(settings, own_script=any(name != "Latin" for name in counts.scripts))
    if settings.own_script:
        choices.append(_own_script_note(counts.scripts))
    run_class: type[Run] = resolve_name(f"explorer.training.{settings.trainer.run}")
    whole = joined(given)
    run = run_class(whole.name, counts, blank, settings)
    run.corpus, run.corpora, run.notes = whole, corpora, [*first_notes(notes), *choices]
    run.cut_scripts = scripts_cut(blank, characters)
    return run


def _own_script_note(scripts: Sequence[str]) -> str:
    if not scripts:
        return _("The corpus has no letters, so no token of its own script can be learned.")
    note = _("Every new token holds part of a letter of these scripts: {scripts}.")
    return note.format(scripts=join_list(map(script_name, scripts)))


def _together(corpora: Sequence[Corpus], parts: list[Counts], settings: Settings) -> Counts:
    if len(parts) == 1:
        return parts[0]
    whole = Counts()
    for corpus, part in zip(corpora, parts, strict=True):
        whole.words.update(part.words)
        whole.size += part.size
        if settings.balance:  # corpora of one name are one language
            whole.languages.setdefault(corpus.name, Counter()).update(part.words)
    return whole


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
        return PreTokenCounter(partial(_characters, blank))
    if stages and isinstance(last := stages[-1], ByteLevel) and not last.add_prefix_space:
        # Putting only the distinct words into Ġ form saves a quarter of the counting time.
        split = (Split(Pattern(GPT2)),) if last.use_regex else ()
        plain = replace(blank, pre_tokenizers=(*stages[:-1], *split))
        return PreTokenCounter(partial(_pre_tokens, plain), unsplit, g_form=True)
    return PreTokenCounter(partial(_pre_tokens, blank), unsplit)


def _pre_tokens(tokenizer: Tokenizer, texts: list[str]) -> Segments:
    return tokenizer.stages([well_formed(text) for text in texts]).pre_tokens


def _characters(tokenizer: Tokenizer, texts: list[str]) -> Segments:
    words = _pre_tokens(tokenizer, texts)
    return words.cut(np.ones(len(words), np.bool_))


def train(corpus: Corpus | Sequence[Corpus], settings: Settings) -> Run:
    """Read the corpus and train to the end."""
    run = prepare(corpus, settings)
    run.learn()
    return run
