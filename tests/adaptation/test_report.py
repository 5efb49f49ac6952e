from collections import Counter
from pathlib import Path

import pytest
import sentencepiece
import tokenizers

from explorer.adaptation.curve import at_size, size_curve
from explorer.adaptation.report import adapt_to
from explorer.cli.main import main
from explorer.corpus.corpus import Corpus
from explorer.formats.export import tokenizer_json
from explorer.formats.saving import save_as
from explorer.training.settings import Settings
from explorer.training.trainer import train
from tests.adaptation.test_extending import MISTRAL, ids_of, lines, shuffled, small, untouched
from tests.extending import extend
from tests.references import ours

FLORES = Path(__file__).parents[3] / "shared/data/flores200"
needs_flores = pytest.mark.skipif(not FLORES.is_dir(), reason="FLORES-200 is not here")


def uses(tokenizer, texts):
    theirs = tokenizers.Tokenizer.from_str(tokenizer_json(tokenizer))
    return Counter(id for each in theirs.encode_batch(list(texts)) for id in each.ids)


@pytest.mark.parametrize("model", ["byte-bpe", "char-bpe", "sp-bpe"])
def test_the_curve_is_what_each_size_would_cost(model):
    run, texts = train(Corpus("", lines("deu_Latn")), Settings(400, model)), lines("eng_Latn")
    curve = size_curve(run, texts)
    for step in (0, 1, run.steps // 2, run.steps):
        assert curve.up_to(step).tokens[-1] == uses(run.tokenizer(step), texts).total()


def test_held_out_figures_come_from_a_vocabulary_that_never_saw_the_lines():
    base, corpus = small(), lines("tam_Taml") * 2
    report = adapt_to(base, Corpus("Tamil", corpus), 60, "marks")
    assert report.tokenizer.model.ids == extend(base, corpus, 60, "marks").tokenizer().model.ids
    (cost,) = report.held_out.costs
    trial = extend(base, [line for line in corpus if line not in cost.lines], 60, "marks")
    assert cost.before == uses(base, cost.lines).total()
    assert cost.after == uses(trial.tokenizer(), cost.lines).total()
    used = uses(report.tokenizer, corpus)
    counts = [used[id] for id in range(600, 660)]
    new = report.new_tokens
    assert (new.count, new.rare, new.unused) == (60, sum(n < 10 for n in counts), counts.count(0))
    assert not report.run.cut_scripts


def test_changes_to_other_text_are_counted_and_shown():
    base = small()
    report = adapt_to(base, Corpus("short", ("the the und und",)), 3)
    assert report.held_out is None and "too few" in report.why_no_held_out
    german = next(text for text in report.others if text.name == "German")
    before, after = (ids_of(each, lines("deu_Latn")) for each in (base, report.tokenizer))
    assert 0 < german.changed == sum(a != b for a, b in zip(before, after, strict=True))
    example = german.examples[0]
    assert base.decode(example.before) == report.tokenizer.decode(example.after)


def test_the_command_reports_and_recommends_marks(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    save_as(small(), Path("base.json"))
    Path("hindi.txt").write_text("\n".join(shuffled("hin_Deva", 5)), "utf-8")
    command = ["train", "hindi.txt", "--extend", "base.json", "--vocab-size", "650", "-o", "new/"]
    assert main(command) == 0
    said = capsys.readouterr().err
    assert all(part in said for part in ("held-out", "other text", "Rare", "Use --split marks"))
    assert main(command) == 1 and "--replace" in capsys.readouterr().err
    assert main([*command, "--split", "marks", "--replace"]) == 0
    assert "Use --split marks" not in capsys.readouterr().err
    assert Path("new/new_tokens.json").exists()


def flores(part, code):
    return (FLORES / part / f"{code}.{part}").read_text("utf-8").splitlines()


@needs_flores
@pytest.mark.parametrize(
    ("name", "code", "most"),
    [("llama3/tokenizer.model", "hin_Deva", 43_250), (MISTRAL, "tam_Taml", 45_000)],
)
def test_2000_tokens_from_flores(name, code, most):
    base = ours(name)
    result = extend(base, ["\n".join(flores("dev", code))], 2_000, "marks").tokenizer()
    assert sum(map(len, ids_of(result, flores("devtest", code)))) <= most
    others = flores("devtest", "eng_Latn") + untouched()
    assert ids_of(result, others) == ids_of(base, others)


@needs_flores
def test_four_flores_languages_come_level():
    codes = ("eng_Latn", "amh_Ethi", "mya_Mymr", "zho_Hans")
    languages = [Corpus(code, tuple(flores("dev", code))) for code in codes]
    result = train(languages, Settings(3_000, balance=True)).tokenizer()
    costs = [sum(map(len, ids_of(result, flores("devtest", code)))) for code in codes]
    assert max(costs) <= 1.08 * min(costs)


def test_a_smaller_sentencepiece_extension_costs_what_the_curve_says(tmp_path):
    """Its share of single characters depends on the size."""
    base = ours(MISTRAL)
    common = [*lines("tam_Taml"), *lines("jpn_Jpan")[:4]] * 60
    corpus = [*common, "".join(map(chr, range(0x1200, 0x1230)))]
    run, texts = extend(base, corpus, 600), [*lines("tam_Taml"), corpus[-1]]
    curve = size_curve(run, texts)
    for added in (3, 100, 600):
        real = extend(base, corpus, added).tokenizer()
        chosen, step = at_size(run, 32_000 + added)
        assert chosen.tokenizer(step).model.ids == real.model.ids
        save_as(real, path := tmp_path / "new.model")
        theirs = sentencepiece.SentencePieceProcessor(model_file=str(path))
        assert curve.up_to(added).tokens[-1] == sum(map(len, theirs.encode(texts)))
    assert at_size(run, 32_100)[0].size_at(0) < run.size_at(0)
