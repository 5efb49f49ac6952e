import json
import sys

import pytest
import tiktoken
import tiktoken.load
import tokenizers

from explorer.cli import console
from explorer.cli.main import main
from explorer.corpus import samples
from explorer.engine.stages.patterns import GPT2
from explorer.progress import watching
from explorer.vocabularies import library

TEXT = samples.corpus("english").text


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corpus.txt").write_bytes(TEXT.encode())


def train(options):
    return main(["train", *options.split()])


def test_the_three_formats_give_the_same_ids_in_their_own_libraries(capsys, monkeypatch):
    assert train("corpus.txt --vocab-size 600 -o a.json -o b/vocab.json -o c.tiktoken --keep") == 0
    assert "Reached 600 tokens" in capsys.readouterr().err
    text = TEXT + samples.EXAMPLE.text
    ids = tokenizers.Tokenizer.from_file("a.json").encode(text).ids
    assert tokenizers.ByteLevelBPETokenizer("b/vocab.json", "b/merges.txt").encode(text).ids == ids
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", "")
    ranks = tiktoken.load.load_tiktoken_bpe("c.tiktoken")
    encoding = tiktoken.Encoding("c", pat_str=GPT2, mergeable_ranks=ranks, special_tokens={})
    assert encoding.encode(text) == ids
    assert [saved.name for saved in library.entries()] == ["corpus byte-bpe 600"]


def test_extending_equals_training_further(tmp_path):
    train("corpus.txt --vocab-size 400 -o a.json --special <s> --split gpt4")
    train("corpus.txt --vocab-size 500 -o b.json --extend a.json")
    train("corpus.txt --vocab-size 500 -o c.json --special <s> --split gpt4")
    extended, whole = (json.loads((tmp_path / name).read_bytes()) for name in ("b.json", "c.json"))
    assert extended == whole


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("missing.txt --vocab-size 300 -o a.json", "no such file"),
        ("corpus.txt --vocab-size 30 -o a.json", "above 256"),
        ("corpus.txt --vocab-size 300 -o corpus.txt", "part of the corpus"),
        ("corpus.txt --vocab-size 300 -o corpus.txt/a.json", "cannot be written"),
        ("corpus.txt --vocab-size 400 -o a.json -o a.tiktoken --model unigram", "byte-level"),
    ],
)
def test_refusals_write_nothing(options, message, capsys, tmp_path):
    assert train(options) == 1
    assert message in capsys.readouterr().err
    assert [path.name for path in tmp_path.iterdir()] == ["corpus.txt"]


def test_ctrl_c_keeps_what_was_learned_and_the_earlier_file(tmp_path):
    def interrupt(progress):
        if progress and progress.title == "Merging" and progress.done > 50:
            raise KeyboardInterrupt

    (tmp_path / "a.json").write_text("earlier")
    with watching(interrupt):
        assert train("corpus.txt --vocab-size 900 -o a.json") == 130
    assert (tmp_path / "a.json").read_text() == "earlier"
    assert 306 < tokenizers.Tokenizer.from_file("a.partial.json").get_vocab_size() < 400


def test_a_terminal_gets_a_progress_bar(monkeypatch, capsys):
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    train("corpus.txt --vocab-size 900 -o a.json")
    assert "Merging:" in capsys.readouterr().err
