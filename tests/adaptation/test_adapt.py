import pytest
import tokenizers

import explorer
from explorer.adaptation.adapt import HELD_OUT, adapt
from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.languages.seen import Seen
from explorer.corpus.parallel_sources import open_parallel
from explorer.errors import ExplorerError
from explorer.formats.saving import save_as
from explorer.vocabularies import training_text

SAMPLE = open_parallel(None)


def flags(tokenizer, code):
    return (
        LanguageMeter(tokenizer, SAMPLE, "eng_Latn", training_text.recall(tokenizer))
        .measure(code)
        .flags
    )


def test_a_cure_is_judged_on_other_lines_and_its_training_text_is_remembered(real, tmp_path):
    base = explorer.load(real("cl100k_base.tiktoken"))
    adaptation = adapt(base, SAMPLE, "hin_Deva", 100, "o200k")
    hindi, english, *others = adaptation.changes("eng_Latn")
    assert hindi.share < -0.2 and hindi.after.floor < hindi.before.floor
    assert not hindi.after.flags and english.share == 0
    assert len(others) == len(SAMPLE.languages) - 2

    adaptation.remember()
    save_as(adaptation.tokenizer, path := tmp_path / "any name.json")
    theirs = tokenizers.Tokenizer.from_file(str(path))
    held_out = SAMPLE.languages["hin_Deva"].read()[HELD_OUT]
    assert hindi.after.tokens == sum(len(theirs.encode(line)) for line in held_out)
    loaded = explorer.load(path)
    assert "24 of these 30" in flags(loaded, "hin_Deva")["training-text"]
    assert not flags(loaded, "tam_Taml") and not flags(base, "hin_Deva")


def test_a_pattern_alone_adds_no_token_and_nothing_is_refused():
    base = explorer.load("starter")
    adaptation = adapt(base, SAMPLE, "tam_Taml", 0, "whitespace")
    change = next(adaptation.changes("eng_Latn"))
    assert len(adaptation.tokenizer.vocabulary) == len(base.vocabulary)
    assert change.after.mark_cuts == 0 < change.before.mark_cuts
    with pytest.raises(ExplorerError, match="Nothing would change"):
        adapt(base, SAMPLE, "tam_Taml", 0)


def test_whole_files_can_be_remembered():
    tokenizer = explorer.load("starter")
    training_text.remember(tokenizer, Seen.of(files=SAMPLE.languages["kor_Hang"].files))
    assert "training-text" in flags(tokenizer, "kor_Hang")
