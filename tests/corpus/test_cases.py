"""Files that are easy to misread. The expectations in the cases are model-labelled."""

import json
from pathlib import Path

import pytest

from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.corpus.logs import NotParallel
from explorer.corpus.parallel_sources import open_parallel
from explorer.errors import FileError

LINES = (Path(__file__).parents[1] / "cases" / "corpora.jsonl").read_text("utf-8").splitlines()
HINDI = ["नदी पर नाव है", "नाव नदी में है"]
# For each case in order: what is read, and a part of what is said about it.
EXPECTED = [
    ({"the": 5000, "of": 3000, "rare": 20}, "“Freq.”"),
    ({"the": 500, "be": 300}, "“word”"),
    ({"the": 9000, "to": 7000}, "“FREQcount”"),
    ({"the": 500, "of": 300, "and": 200}, ""),
    ({"the": 12000, "of": 5000, "and": 999}, ""),
    ({"the": 500, "of": 300, "and": 20}, ""),
    (HINDI, ""),
    (HINDI, ""),
    (["one"], "2 of 3 rows have no “text” and were skipped (the first is a.jsonl:2, which has: co"),
    (["Where is the ferry?"], "“messages”"),
    (["Hello, world", "Yes, please", "Good morning"], ""),
    (["The second one", "Third"], "“The first sentence”, is taken as the header"),
    (['"Stop it now', 'he said."', "The end"], ""),
    (None, "--field message --group-by language"),
]


@pytest.mark.parametrize(("line", "expected"), list(zip(LINES, EXPECTED, strict=True)))
def test_case(tmp_path, line, expected):
    case, notes = json.loads(line), []
    path = tmp_path / case["name"]
    path.write_bytes(case["content"].encode())
    if case["kind"] == "log-is-not-parallel":
        with pytest.raises(NotParallel) as refusal:
            open_parallel(DataSet((path,)))
        read, notes = None, [str(refusal.value)]
    elif case["kind"] == "quote-across-rows":
        read = open_parallel(DataSet((path,))).languages["English"].read()
    elif case["kind"].startswith("frequencies"):
        documents = Corpus("test", data=DataSet((path,)), frequencies=True).documents(notes)
        read = {document.text: document.weight for document in documents}
    else:
        read = [
            document.text for document in Corpus("test", data=DataSet((path,))).documents(notes)
        ]
    assert read == expected[0] and expected[1] in " ".join(notes)


def test_a_point_that_may_mark_thousands_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text("word;count\nthe;12.000\nof;5.000\n")
    with pytest.raises(FileError, match="thousands or decimals"):
        list(Corpus("test", data=DataSet((tmp_path,)), frequencies=True).documents([]))


@pytest.mark.parametrize(
    ("content", "languages"),
    [
        ("role,content\ncustomer,Where is it?\nagent,On its way.\n", None),
        ("instruction,output\nName a river,The Rhine is one\n", None),
        ("wer,was\nAda,Wo bleibt denn meine Erstattung nun eigentlich?\n", None),
        ("source,target\nGood morning,Guten Morgen\n", ["source", "target"]),
        ("Deutsch,日本語\nGuten Morgen,おはよう\n", ["Deutsch", "日本語"]),
        ("team,en,de\nweb,Yes,Ja\nweb,Good morning,Guten Morgen\n", ["en", "de"]),
    ],
)
def test_a_log_is_told_from_parallel_text(tmp_path, content, languages):
    (tmp_path / "a.csv").write_text(content, "utf-8")
    if languages:
        assert list(open_parallel(DataSet((tmp_path / "a.csv",))).languages) == languages
    else:
        with pytest.raises(NotParallel, match="stats"):
            open_parallel(DataSet((tmp_path / "a.csv",)))
