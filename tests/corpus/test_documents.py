import csv
import subprocess
import sys

import pytest

from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.corpus.files import first_notes
from explorer.corpus.parallel import read_table
from explorer.errors import FileError


def test_a_document_knows_its_file_line_and_row(tmp_path):
    (tmp_path / "a.txt").write_text("one\ntwo", "utf-16")
    (tmp_path / "b.csv").write_text('id,text\n1,"x\ny"\n\n2,z\n', newline="")
    notes = []
    documents = Corpus("test", ("typed",), DataSet((tmp_path,))).documents(notes)
    assert [(d.text.split(), d.path, d.line, d.is_row) for d in documents] == [
        (["typed"], None, 1, False),
        (["one", "two"], tmp_path / "a.txt", 1, False),
        (["x", "y"], tmp_path / "b.csv", 2, True),
        (["z"], tmp_path / "b.csv", 5, True),
    ]
    assert len(notes) == 1 and notes[0].startswith("a.txt: Read as UTF-16")


def test_a_frequency_table_gives_weights(tmp_path):
    (tmp_path / "a.csv").write_text("word,count\nhill,3\nworld,7\n")
    documents = Corpus("test", data=DataSet((tmp_path,)), frequencies=True).documents([])
    assert [(d.text, d.line, d.weight) for d in documents] == [("hill", 2, 3), ("world", 3, 7)]


def test_rows_refuse_a_repeated_column(tmp_path):
    (tmp_path / "a.csv").write_text("en,en\na,b\n")
    with pytest.raises(FileError, match="several columns"):
        read_table(tmp_path / "a.csv")


def test_many_notes_are_counted():
    assert first_notes(list("abcd"), 2) == ["a", "b", "There are 2 more such notes."]


def test_a_script_can_read_a_long_cell(tmp_path):
    csv.field_size_limit(131_072)
    (tmp_path / "a.csv").write_text("id,text\n1," + "a" * 200_000)
    [document] = Corpus("test", data=DataSet((tmp_path,))).documents([])
    assert len(document.text) == 200_000


def test_importing_sets_no_limit_and_loads_no_detector():
    check = "assert csv.field_size_limit() == 131_072 and 'chardet' not in sys.modules"
    script = f"import csv, sys, explorer.corpus.corpus; {check}"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
