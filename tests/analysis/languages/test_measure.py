import random
from pathlib import Path

import pytest
import sentencepiece
import tokenizers

import explorer
from explorer.analysis.languages import names
from explorer.analysis.languages.costliest import costliest
from explorer.analysis.languages.diagnosis import diagnosis
from explorer.analysis.languages.measure import LanguageMeter
from explorer.analysis.languages.metrics import METRICS, fairness, gini
from explorer.analysis.languages.row import Row
from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.corpus.parallel import Language, ParallelText
from explorer.corpus.parallel_sources import open_parallel
from explorer.training.settings import Settings
from explorer.training.trainer import train

FLORES = Path(__file__).parents[4] / "shared/data/flores200"
SAMPLE = open_parallel(None)
ENGLISH, HINDI = (SAMPLE.languages[code].read() for code in ("eng_Latn", "hin_Deva"))


def text_of(**lines):
    return ParallelText("test", {c: Language(c, own.copy, len(own)) for c, own in lines.items()})


@pytest.fixture(scope="module")
def cl100k(real):
    return explorer.load(real("cl100k_base.tiktoken"))


@pytest.mark.skipif(not FLORES.is_dir(), reason="FLORES-200 is not here")
@pytest.mark.parametrize(
    ("name", "published"),
    [
        ("gpt2/tokenizer.json", (52_567, 392_092, 887_930)),
        ("cl100k_base.tiktoken", (52_835, 253_270, 618_268)),
    ],
)
def test_the_counts_of_petrov_et_al(real, name, published):
    tokenizer = explorer.load(real(name))
    meter = LanguageMeter(tokenizer, open_parallel(DataSet((FLORES,))), "eng_Latn")
    for code, count in zip(("eng_Latn", "hin_Deva", "mya_Mymr"), published, strict=True):
        files = [FLORES / part / f"{code}.{part}" for part in ("dev", "devtest")]
        items = [item for file in files for item in file.read_bytes().decode().split("\n")]
        assert len(tokenizer.encode(" ".join(items))) == count
        assert meter.measure(code).premium == pytest.approx(count / published[0], rel=0.02)


def test_the_sample_is_parallel_and_counts_as_the_reference_library_does(real):
    path = real("gpt2/tokenizer.json")
    theirs = tokenizers.Tokenizer.from_file(str(path))
    meter = LanguageMeter(explorer.load(path), SAMPLE, "eng_Latn")
    english = sum(len(theirs.encode(line)) for line in ENGLISH)
    assert len(SAMPLE.languages) >= 24
    for code, language in SAMPLE.languages.items():
        row, lines = meter.measure(code), language.read()
        pre_tokens = sum(len(theirs.pre_tokenizer.pre_tokenize_str(line)) for line in lines)
        assert row.premium == sum(len(theirs.encode(line)) for line in lines) / english
        assert row.floor == pre_tokens / english
        assert row.ceiling == len("".join(lines).encode()) / english
        assert not row.flags and row.name != code


def test_the_diagnosis_tells_the_pattern_from_a_lack_of_merges(cl100k):
    meter = LanguageMeter(cl100k, SAMPLE, "eng_Latn")
    assert "cuts words at vowel signs" in diagnosis(meter.measure("hin_Deva"))
    assert "only lacks merges" in diagnosis(meter.measure("amh_Ethi"))
    thai = meter.measure("tha_Thai")
    assert [metric.text(thai) for metric in METRICS if metric.needs_spaces] == ["n/a", "n/a"]


def test_words_and_characters_that_are_cut(real):
    # GPT-2: Hello | ␣‹E4› ‹BD› ‹A0› in three tokens | , | ␣Hello
    meter = LanguageMeter(
        explorer.load(real("gpt2/tokenizer.json")), text_of(en=["Hello 你, Hello"]), "en"
    )
    row, lists = meter.measure("en"), costliest(meter, "en")
    assert (row.words, row.cut_words, row.cut, row.printed, row.premium) == (3, 1, 1, 12, None)
    assert {(w.text, w.times, w.tokens) for w in lists.words} == {("Hello", 2, 2), ("你", 1, 2)}
    assert (lists.characters[0].text, lists.characters[0].tokens) == ("你", 2)


def test_a_sentencepiece_floor_counts_words_unless_tokens_cross_them(real):
    path = real("mistral/tokenizer.model.v1")
    english = sum(map(len, sentencepiece.SentencePieceProcessor(str(path)).encode(ENGLISH)))
    row = LanguageMeter(explorer.load(path), SAMPLE, "eng_Latn").measure("hin_Deva")
    assert row.floor == len(" ".join(HINDI).split()) / english
    crossing = train(Corpus("c", tuple(ENGLISH)), Settings(400, "sp-bpe", "none")).tokenizer()
    assert LanguageMeter(crossing, SAMPLE, "eng_Latn").measure("hin_Deva").floor is None


def test_unknowns_flatter_and_earn_no_rank(real):
    meter = LanguageMeter(
        explorer.load(real("bert-base-uncased/tokenizer.json")), SAMPLE, "eng_Latn"
    )
    rows = [meter.measure("eng_Latn"), meter.measure("amh_Ethi")]
    assert rows[1].premium < 1 and "flattered" in rows[1].flags
    assert "cannot spell" in diagnosis(rows[1])
    assert fairness([rows])[0].rank is None


def test_missing_and_unrelated_lines_are_flagged(cl100k):
    shuffled = random.Random(1).sample(HINDI, len(HINDI))
    text = text_of(en=ENGLISH, part=["", *ENGLISH[1:]], hi=shuffled, none=[""] * len(ENGLISH))
    meter = LanguageMeter(cl100k, text, "en")
    assert meter.measure("part").premium == 1
    assert list(meter.measure("part").flags) == ["lines-missing"]
    assert list(meter.measure("hi").flags) == ["doubtful"]
    assert "has no line" in diagnosis(meter.measure("none"))


def test_gini():
    def of(*tokens):
        return gini(Row("v", "l", "L", "R", 1, True, tokens=count) for count in tokens)

    assert (of(2, 2), of(1, 3), of(0, 0, 0, 8), of(5)) == (0, 0.25, 0.75, None)


def test_codes_become_distinct_names():
    codes = ["hin_Deva", "zho_Hans", "zho_Hant", "translation.en", "=1+1"]
    assert list(names.names_of(codes).values()) == [
        *("Hindi", "Chinese (Simplified)", "Chinese (Traditional)", "English", "=1+1")
    ]
    assert names.reference_among(codes) == "translation.en"
    assert names.find(codes, "hi") == names.find(codes, "hindi") == "hin_Deva"


def test_the_diagnosis_gives_each_cause_its_share(real):
    theirs = tokenizers.Tokenizer.from_file(str(path := real("gpt2/tokenizer.json")))
    tokens = sum(len(theirs.encode(line)) for line in HINDI)
    pre_tokens = sum(len(theirs.pre_tokenizer.pre_tokenize_str(line)) for line in HINDI)
    said = diagnosis(LanguageMeter(explorer.load(path), SAMPLE, "eng_Latn").measure("hin_Deva"))
    assert f"missing merges for {1 - pre_tokens / tokens:.0%}" in said
