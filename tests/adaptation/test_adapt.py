import tokenizers

import explorer
from explorer.adaptation.report import adapt_to, recommended_split
from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.languages.seen import Seen
from explorer.corpus.corpus import Corpus
from explorer.corpus.parallel_sources import open_parallel
from explorer.formats.saving import save_as
from explorer.vocabularies import training_text

SAMPLE = open_parallel(None)


def corpus(code):
    return Corpus(code, tuple(SAMPLE.languages[code].read()))


def flags(tokenizer, code):
    meter = LanguageMeter(tokenizer, SAMPLE, "eng_Latn", training_text.recall(tokenizer))
    return meter.measure(code).flags


def test_the_training_text_is_remembered_under_any_name(tmp_path):
    base = explorer.load("starter")
    run = adapt_to(base, corpus("hin_Deva"), 100, "marks").run
    save_as(training_text.result_of(run), path := tmp_path / "any name.json")
    loaded = explorer.load(path)
    assert "training-text" in flags(loaded, "hin_Deva")
    assert not flags(loaded, "tam_Taml") and not flags(base, "hin_Deva")


def test_a_pattern_alone_adds_no_token(tmp_path):
    base = explorer.load("starter")
    report = adapt_to(base, corpus("tam_Taml"), 0, "whitespace")
    assert len(report.tokenizer.vocabulary) == len(base.vocabulary)
    save_as(report.tokenizer, path := tmp_path / "tokenizer.json")
    theirs, (cost,) = tokenizers.Tokenizer.from_file(str(path)), report.held_out.costs
    assert cost.after == sum(len(theirs.encode(line)) for line in cost.lines)


def test_marks_are_recommended_where_the_pattern_is_the_cause(real):
    base = explorer.load(real("gpt2/tokenizer.json"))
    assert recommended_split(base, [corpus("deu_Latn")]) is None
    assert recommended_split(base, [corpus("deu_Latn"), corpus("tam_Taml")]) == "marks"


def test_whole_files_can_be_remembered():
    tokenizer = explorer.load("starter")
    training_text.remember(tokenizer, Seen.of(files=SAMPLE.languages["kor_Hang"].files))
    assert "training-text" in flags(tokenizer, "kor_Hang")
