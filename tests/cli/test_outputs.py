"""No command loses an input, and each can be run again over its own output."""

import json
import os
from pathlib import Path

import pytest
import tokenizers

import explorer
from explorer.analysis.stats import batches
from explorer.cli.main import main
from explorer.corpus import samples
from explorer.progress import watching
from tests.links import symlink

TEXT = samples.corpus("english").text
TRAIN = "train --vocab-size 300"


def command(line):
    return main(line.split())


def held():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("d/deep").mkdir(parents=True)
    Path("d/a.txt").write_text(TEXT, "utf-8")
    Path("d/b.csv").write_text("text\nHello\nworld\n")
    Path("d/skipped.csv").write_text("id,price\n1,2\n")
    Path("d/.hidden").write_text("secret")
    Path("c").mkdir()
    Path("c/a.txt").write_text(TEXT, "utf-8")
    Path("c/data.json").write_text('[{"text": "Hello", "model": {}}]')
    Path("c/merges.txt").write_text("good morning\ngood night\nsee you\n")
    os.link("d/b.csv", "hard.csv")
    assert command("train d/a.txt --vocab-size 280 -o m/ -o pair/vocab.json") == 0
    Path("m/model.safetensors").write_text("weights")
    capsys.readouterr()


@pytest.mark.parametrize(
    "line",
    [
        "stats d --rows d/b.csv",
        "stats d --rows d/skipped.csv",
        "stats d --rows d/.hidden",
        "stats d --rows ./d/deep/../b.csv",
        "stats d --rows d/new/../b.csv",
        "stats d --rows soft.csv",
        "stats d --rows hard.csv",
        "stats d --rows linked/b.csv",
        "stats linked --rows d/b.csv",
        "stats soft.csv --rows d/b.csv",
        "stats d/a.txt d/b.csv --sample 1 --rows d/b.csv",
        "stats d --vocab m --rows m/tokenizer.json",
        "stats d --vocab m --rows m/model.safetensors",
        "stats d --vocab m/tokenizer.json --rows m/tokenizer_config.json",
        "stats d --vocab m --vocab pair/vocab.json --rows pair/merges.txt",
        f"{TRAIN} c -o c/data.json",
        f"{TRAIN} c -o fine.json -o c/vocab.json",
        f"{TRAIN} c -o c/ --replace",
        f"{TRAIN} d/b.csv -o hard.csv",
        f"{TRAIN} m/tokenizer.json -o m/tokenizer.json",
        f"{TRAIN} m/tokenizer.json -o m/ --replace",
        f"{TRAIN} c --extend m -o m/tokenizer_config.json",
    ],
)
def test_an_output_that_is_an_input_is_refused_before_the_work(line, capsys):
    if "soft.csv" in line or "linked" in line:
        symlink(Path("soft.csv"), "d/b.csv")
        symlink(Path("linked"), "d")
    before, titles = held(), set()
    with watching(lambda progress: progress and titles.add(progress.title)):
        assert command(line) == 1
    output, errors = capsys.readouterr()
    assert not output and "part of the corpus, data or vocabulary" in errors
    assert held() == before
    assert not titles & {"Counting tokens", "Choosing a sample", "Reading a.txt", "Merging"}


def test_python_has_the_same_guard():
    model, before = explorer.load("m"), held()
    for data, rows in (("d", "hard.csv"), (["Hello"], "m/tokenizer.json")):
        with pytest.raises(explorer.ExplorerError, match="part of the corpus"):
            explorer.stats(data, model, rows=rows)
    assert held() == before
    Path("d/skipped.csv").unlink()
    assert explorer.stats("d", model, rows="d/rows.csv") == explorer.stats(
        "d", model, rows="d/rows.csv"
    )


@pytest.mark.parametrize("rows", ["rows.csv", "d/rows.csv", "m/rows.csv"])
def test_stats_runs_again_over_its_own_rows(rows, capsys):
    Path("d/skipped.csv").write_text("group\nHello\n")  # a column that the output has too
    results = []
    for _ in range(2):
        assert command(f"stats d --field group --vocab m --format json --rows {rows}") == 0
        output, errors = capsys.readouterr()
        results.append((output, held()))
    assert results[0] == results[1]
    assert (f"Left out as earlier output: {Path(rows)}" in errors) == (rows == "d/rows.csv")
    assert command(f"stats {rows} --field group --rows {rows}") == 1


def test_rows_that_someone_has_added_to_are_data():
    Path("d/rows.csv").write_text("file,line,group,Starter,error,text\nb.csv,2,Latin,1,,Hello\n")
    assert command("stats d --rows d/rows.csv") == 1


@pytest.mark.parametrize(
    "output", ["c/t.json", "c/t.tiktoken", "c/out/vocab.json", "c/out/ --replace", "t.json"]
)
def test_train_runs_again_over_its_own_output(output):
    def saved(size):
        assert command(f"train c --vocab-size {size} -o {output}") == 0
        return {path: data for path, data in held().items() if "replaced" not in str(path)}

    first = saved(300)
    assert saved(300) == first != saved(290)
    assert saved(300) == first  # so no earlier output was read as the corpus


@pytest.mark.parametrize(
    ("base", "output"),
    [
        ("m/", "m/tokenizer.json"),
        ("m/tokenizer.json", "m/tokenizer.json"),
        ("m/", "m/ --replace"),
        ("pair/", "pair/vocab.json"),
    ],
)
def test_extending_in_place_keeps_the_old_files_and_says_where(base, output, capsys):
    before, folder = held(), Path(base.split("/")[0])
    assert command(f"{TRAIN} d/a.txt --extend {base} -o {output}") == 0
    assert f"are in {folder / 'replaced-1'}." in capsys.readouterr().err
    changed = [path for path, data in before.items() if path.read_bytes() != data]
    assert changed
    for path in changed:
        assert (folder / "replaced-1" / path.name).read_bytes() == before[path]
    assert len(explorer.load(folder).vocabulary) == 300


def test_ctrl_c_saves_beside_a_corpus_file_of_the_spare_name():
    def interrupt(progress):
        if progress and progress.title == "Merging" and progress.done > 50:
            raise KeyboardInterrupt

    Path("c/t.partial.json").write_text(rows := json.dumps([{"text": "Hello"}]))
    with watching(interrupt):
        assert command("train c --vocab-size 900 -o c/t.json") == 130
    assert Path("c/t.partial.json").read_text() == rows
    assert tokenizers.Tokenizer.from_file("c/t.partial-2.json").get_vocab_size() > 300


@pytest.mark.parametrize("options", ["", "--model unigram", "--model sp-bpe", "--extend m"])
@pytest.mark.parametrize(
    ("name", "text"), [("e.txt", ""), ("e.txt", " \n\n"), ("e.jsonl", '{"text": ""}\n')]
)
def test_train_with_no_text_saves_nothing_and_fails(name, text, options, capsys):
    Path(name).write_text(text)
    before = held()
    assert command(f"{TRAIN} {name} -o m/tokenizer.json -o new/ {options}") == 1
    assert "no text" in capsys.readouterr().err and held() == before


def test_a_count_that_is_cut_short_leaves_the_earlier_rows(monkeypatch):
    def interrupt(progress):
        if progress and progress.title == "Counting tokens":
            raise KeyboardInterrupt

    monkeypatch.setattr(batches, "_FIRST_BATCH", 100)
    assert command("stats d/b.csv --rows rows.csv") == 0
    before = held()
    with watching(interrupt):
        assert command("stats d/a.txt --rows rows.csv") == 130
    assert held() == before
