"""What holds for every model, and the baselines."""

import subprocess
import sys
from pathlib import Path

import pytest
import tokenizers

import explorer
from explorer.corpus import samples
from explorer.corpus.corpus import Corpus
from explorer.formats.export import tokenizer_json
from explorer.training.settings import Settings
from explorer.training.trainer import train
from explorer.training.trainer_table import TRAINERS

TEXT = samples.corpus("english").text[:5000] + samples.corpus("multilingual").text[::2]
UNSEEN = [samples.EXAMPLE.text, "  two  spaces\r\n\ttab <0x41> 𓀀𓀀 a</w>b İ ", "", "a<s>b <unk>"]
VARIANTS = [
    *(Settings(1300, model, special=("<s>",)) for model in TRAINERS),
    Settings(2000, "char-bpe", end_of_word="</w>"),
    *(Settings(1300, m, s) for m in ("char-bpe", "sp-bpe", "unigram") for s in ("gpt4", "none")),
]


@pytest.fixture(
    scope="module", params=VARIANTS, ids=lambda s: f"{s.model}-{s.split}{s.end_of_word}"
)
def run(request):
    return train(Corpus("test", (TEXT,)), request.param)


def test_tokenizers_loads_the_file_with_the_same_ids(run, tmp_path):
    ours = run.tokenizer()
    path = tmp_path / "tokenizer.json"
    path.write_bytes(tokenizer_json(ours).encode())
    theirs, reloaded = tokenizers.Tokenizer.from_file(str(path)), explorer.load(path)
    assert theirs.get_vocab_size() == run.size_at(run.steps) <= run.settings.vocab_size
    for text in (TEXT, *UNSEEN):
        ids = theirs.encode(text).ids
        assert list(ours.encode(text).ids) == list(reloaded.encode(text).ids) == ids
        assert ours.decode(ids) == theirs.decode(ids, skip_special_tokens=False)


def test_the_sentence_and_the_length_at_a_step_are_those_of_its_vocabulary(run):
    for step in {0, run.steps // 2, run.steps}:
        theirs = tokenizers.Tokenizer.from_str(tokenizer_json(run.tokenizer(step)))
        for text in UNSEEN:
            expected = [theirs.id_to_token(id) for id in theirs.encode(text).ids]
            assert [token.spelling for word in run.cut(text, step) for token in word] == expected
        slack = 0.01 if (run.settings.model, run.settings.split) == ("unigram", "none") else 0
        assert run.lengths[step] == pytest.approx(len(theirs.encode(TEXT).ids), rel=slack)


@pytest.mark.parametrize("model", ["byte-bpe", "sp-bpe", "unigram"])
def test_any_text_comes_back_from_bytes(model):
    tokenizer = train(Corpus("test", (TEXT[:2000],)), Settings(400, model)).tokenizer()
    for text in UNSEEN[:3]:
        assert tokenizer.decode(tokenizer.encode(text).ids) == text


@pytest.mark.parametrize("model", TRAINERS)
@pytest.mark.parametrize("text", ["", " ", "a"])
def test_next_to_no_text_stops_cleanly(model, text):
    run = train(Corpus("test", (text,)), Settings(500, model))
    assert run.outcome.startswith("Stopped at")
    assert run.scene(run.steps, lambda token: token.spelling).explanation
    assert run.compression(0)
    assert run.cut("new", 0)
    assert tokenizers.Tokenizer.from_str(tokenizer_json(run.tokenizer())).encode("new").ids


def spellings(model, text, **settings):
    tokenizer = train(Corpus("test", (TEXT[:5000],)), Settings(500, model, **settings)).tokenizer()
    return [tokenizer.vocabulary.spelling(id) for id in tokenizer.encode(text).ids]


def test_the_baselines():
    assert spellings("word", "The gasdfg, and") == ["the", "<unk>", ",", "and"]
    assert spellings("char", "gasdfg") == list("gasdfg")


def test_character_bpe_has_unknowns_and_an_optional_end_mark():
    assert spellings("char-bpe", "the 🚀") == ["the", "<unk>"]
    assert spellings("char-bpe", "the", end_of_word="</w>") == ["the</w>"]


def test_the_script_reproduces_the_starter_vocabulary(tmp_path):
    root = Path(__file__).parents[2]
    made = tmp_path / "starter.json"
    subprocess.run([sys.executable, root / "packaging" / "make_starter.py", made], check=True)
    assert made.read_text("utf-8") == (root / "resources" / "starter.json").read_text("utf-8")
