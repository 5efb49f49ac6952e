import gzip
import json
import random
import tracemalloc
from collections import Counter

import pytest

from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.engine.segments import Segments
from explorer.errors import ExplorerError, FileError
from explorer.training import counting
from explorer.training.counting import PreTokenCounter
from explorer.training.pipeline import untrained
from explorer.training.settings import Settings
from explorer.training.trainer import count, train

FRENCH = "nous avons mangé une crème brûlée après le dîner chez mon frère aîné"


def counted(*paths, field=None, frequencies=False):
    settings, notes = Settings(300, "char-bpe"), []
    counts = count(
        Corpus.of(DataSet(paths, (field,) if field else ()), frequencies),
        untrained(settings),
        settings,
        notes,
    )
    return list(counts.words.items()), notes


@pytest.mark.parametrize(
    "settings",
    [
        *(Settings(300, split=split, special=("<|end|>",)) for split in ("gpt2", "o200k", ".{3}")),
        Settings(300, "word"),
        Settings(300, "sp-bpe"),
    ],
)
def test_reading_in_chunks_changes_no_count(settings, monkeypatch):
    monkeypatch.setattr(counting, "CHUNK", 300)
    monkeypatch.setattr(counting, "OVERLAP", 60)
    blank = untrained(settings)
    pre_tokenize = blank.pre_tokenize
    rng = random.Random(0)
    bits = ["a", "Bc", " ", "  ", "\n", "\r\n", "'ll", "你好", "1", "!", "<|end|>"] * 20
    bits += ["x" * 400, " " * 100, "7" * 200]
    documents = ["".join(rng.choices(bits, k=rng.choice([5, 900]))) for _ in range(12)]
    counter = PreTokenCounter(lambda texts: blank.stages(texts).pre_tokens)
    for text in documents:
        counter.add_document(text[i : i + 77] for i in range(0, len(text), 77))
    assert list(counter.result().words.items()) == list(Counter(pre_tokenize(documents)).items())


def test_memory_follows_the_words_and_not_the_file(monkeypatch):
    monkeypatch.setattr(counting, "CHUNK", 10_000)

    def peak(copies):
        counter = PreTokenCounter(lambda texts: Segments.of(" ".join(texts).split()))
        tracemalloc.start()
        counter.add_document("some words again " * 100 for _ in range(copies))
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        assert counter.result().words["again"] == 100 * copies
        return most

    assert peak(600) < 1.5 * peak(30)


def test_unsplit_text_has_a_stated_limit(monkeypatch):
    monkeypatch.setattr(counting, "MOST_UNSPLIT", 10**6)
    with pytest.raises(ExplorerError, match="up to 1 MB"):
        train(Corpus("test", ("a " * 600_000,)), Settings(300, split="none"))


def test_a_folder_gives_its_text_files_in_order(tmp_path):
    (tmp_path / "b").mkdir()
    (tmp_path / "a.txt").write_text("one two", "utf-16")
    (tmp_path / "b" / "c.txt.gz").write_bytes(gzip.compress(b"three two"))
    (tmp_path / ".hidden").write_text("secret")
    (tmp_path / "d.png").write_bytes(b"\x89PNG\r\n\x1a\n" + random.Random(0).randbytes(200))
    words, notes = counted(tmp_path)
    assert words == [("one", 1), ("two", 2), ("three", 1)]
    assert "Skipped d.png" in notes[-1]


def test_a_column_or_a_field(tmp_path):
    table, lines = tmp_path / "a.csv", tmp_path / "b.jsonl"
    table.write_text('id,body\n1,"one, two"\n2,two\n')
    lines.write_text(json.dumps({"id": 1, "text": "one\ntwo"}))
    assert counted(table, field="body")[0] == [("one,", 1), ("two", 2)]
    assert counted(lines)[0] == [("one", 1), ("two", 1)]
    with pytest.raises(FileError, match="one of: id, body"):
        counted(table)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "word,count\nhill,3\n1984,3\nworld,12000000000\nTotal,12000000006\n"),
        ("a.csv", 'rank;Word;Frequency;year\n1;hill;3;9\n2;1984;3;9\n3;world;"12,000,000,000";9\n'),
        ("a.tsv", "hill\t3\r\n1984\t3\r\nworld\t1.2e10\r\n"),
        ("a.txt", "hill 3\n1984 3\n\nworld 12000000000\n"),
        ("a.txt", "      3 hill\n      3 1984\n12000000000 world\n"),
        ("a.jsonl", '{"w":"hill","n":3}\n{"w":"1984","n":3}\n{"w":"world","n":12000000000}\n'),
    ],
)
def test_frequency_tables(tmp_path, name, content):
    (tmp_path / name).write_bytes(content.encode())
    words, _ = counted(tmp_path / name, frequencies=True)
    assert words == [("hill", 3), ("1984", 3), ("world", 12_000_000_000)]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("a,1\nb,-2\n", "line 2 is not a whole number"),
        ("a,1\nb,0.125\n", "line 2 is not a whole number"),
        ("just\nwords\n", "no column of counts"),
        ("a,1\nb,9e18\n", "Divide"),
    ],
)
def test_bad_frequency_tables_are_refused(tmp_path, content, message):
    (tmp_path / "a.csv").write_text(content)
    with pytest.raises(ExplorerError, match=message):
        counted(tmp_path / "a.csv", frequencies=True)


def test_a_guessed_encoding_is_announced(tmp_path):
    listed = [(word, 3) for word in FRENCH.split()]
    (tmp_path / "a.txt").write_text("".join(f"{word} {n}\n" for word, n in listed), "cp1252")
    words, notes = counted(tmp_path / "a.txt", frequencies=True)
    assert words == listed
    assert notes == ["a.txt: Read as Windows-1252, which is a guess."]


def test_counts_beyond_32_bits_are_trained_on(tmp_path):
    (tmp_path / "a.csv").write_text("ab,5000000000000\ncd,5000000000001\n")
    run = train(
        Corpus("test", data=DataSet((tmp_path / "a.csv",)), frequencies=True), Settings(258)
    )
    assert run.tokenizer().model.merge_list() == [("c", "d"), ("a", "b")]
    assert run.lengths[-1] == 10_000_000_000_001
