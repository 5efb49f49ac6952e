import csv
import io
import json
import subprocess
import sys

from explorer.cli.main import main


def run(capsys, *arguments):
    return main(["languages", *map(str, arguments)]), *capsys.readouterr()


def test_json_with_two_vocabularies_and_another_reference(capsys, real):
    vocabularies = ("--vocab", "starter", "--vocab", real("gpt2/tokenizer.json"))
    status, out, err = run(capsys, *vocabularies, "--reference", "hi", "--format", "json")
    hindi = [row for row in json.loads(out) if row["language"] == "hin_Deva"]
    assert status == 0 and "model-written" in err
    assert [(row["vocabulary"], row["premium"]) for row in hindi] == [("Starter", 1), ("gpt2", 1)]


def test_names_stay_text(capsys, tmp_path):
    (path := tmp_path / "t.csv").write_text("en,=1+1,\x1b[2Jx\nGood day,Bon jour,Guten Tag\n")
    rows = csv.DictReader(io.StringIO(run(capsys, path, "--format", "csv")[1]))
    assert {row["language"] for row in rows} == {"en", "'=1+1", "‹U+001B›[2Jx"}
    for form in ("table", "json"):
        assert "\x1b" not in "".join(run(capsys, path, "--format", form)[1:])


def test_text_that_is_not_parallel_gets_no_premium(capsys, tmp_path):
    (tmp_path / "en.txt").write_text("a\nb\n")
    (tmp_path / "fr.txt").write_text("a\nb\nc\n")
    _, out, err = run(capsys, tmp_path, "--format", "json")
    assert {(row["premium"], row["floor"]) for row in json.loads(out)} == {(None, None)}
    assert "fr.txt has 3" in err and "en.txt has 2" in err and "not parallel" in err
    status, _, err = run(capsys, tmp_path, "--reference", "Tamil")
    assert status == 1 and "no language “Tamil”" in err


def test_it_needs_no_qt():
    code = "import sys; from explorer.cli.main import main; main(['languages']); "
    code += "sys.exit('PySide6' in sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert b"Hindi" in done.stdout


def test_a_figure_on_the_train_commands_corpus_is_flagged(capsys, tmp_path):
    (texts := tmp_path / "texts").mkdir()
    (texts / "en.txt").write_text("good day, good day\n")
    (texts / "fr.txt").write_text("bon jour, bon jour\n")
    output = tmp_path / "mine.json"
    main(["train", str(texts / "fr.txt"), "--vocab-size", "260", "-o", str(output)])
    capsys.readouterr()
    rows = json.loads(run(capsys, texts, "--vocab", output, "--format", "json")[1])
    assert [row["language"] for row in rows if "training text" in json.dumps(row)] == ["fr"]
