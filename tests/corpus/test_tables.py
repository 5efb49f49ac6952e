import csv
import io
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.corpus.dataset import DataSet
from explorer.corpus.tables import Table
from explorer.errors import ExplorerError

ROWS = [("Hello, world.", "नमस्ते, दुनिया"), ('Say "yes"; go', "हाँ"), ("Two\r\nlines", "दो")]


def column(table, name):
    place = table.index(name)
    return [row.cells[place] for row in table.rows()]


@pytest.fixture
def table(tmp_path):
    def read(text, name="table.csv", encoding="utf-8", **options):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return Table(tmp_path / name, DataSet((), **options))

    return read


def written(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows(rows)
    return out.getvalue()


def cells(table):
    return [row.cells for row in table.rows()]


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize(
    "above", [[], [["Survey"]], [["Survey", ""], ["", ""]], [["Survey"], ["March"], []]]
)
def test_separators_titles_and_empty_rows_change_nothing(table, separator, above):
    rows = [*above, ("en", "hi"), ROWS[0], [], ["", ""], *ROWS[1:], []]
    read = table(written(rows, separator), encoding="utf-16")
    assert (read.columns, cells(read)) == (("en", "hi"), ROWS)


@pytest.mark.parametrize(
    "text",
    [
        "sep=;\nen;fr\nyes;oui\n",
        "en,fr,,\nyes,oui,,\n",
        'en, fr\nyes, "oui"\n',
        '"en","fr"\nyes, oui\n',
        "```csv\nen,fr\nyes,oui\n```\n",
        '\n{"en": "yes", "fr": "oui"}\r\n\r\n',
    ],
)
def test_other_spellings_of_one_table(table, text):
    read = table(text)
    assert (read.columns, cells(read)) == (("en", "fr"), [("yes", "oui")])


def test_quotation_marks_in_plain_tsv_are_text(table):
    read = table('en\tfr\n"Go," she said.\t"Va\nNow\tVite"\n')
    assert cells(read) == [('"Go," she said.', '"Va'), ("Now", 'Vite"')]


def test_one_column(table):
    assert column(table('text\n"a, b"\nc; d\ne\n'), "Text") == ["a, b", "c; d", "e"]


def test_a_table_without_a_header(table):
    read = table("low\t5\nlower\t2\n", header=False)
    assert (read.columns, cells(read)) == (("1", "2"), [("low", "5"), ("lower", "2")])


def test_json_fields_may_be_nested_or_missing(table):
    read = table('{"id": 1, "t": {"en": "a\\ud800"}}\n{"t": {"en": null, "hi": "क"}}\n')
    assert read.columns == ("id", "t.en", "t.hi")
    assert cells(read) == [("1", "a\ufffd", ""), ("", "", "क")]
    assert "surrogate" in read.notes[0]


def test_rows_know_their_line(table):
    assert [row.line for row in table('Title\na,b\n"1\n2",3\n\n4,5\n').rows()] == [3, 6]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        ("a,b\n1,2\n3,4\n5,6,7\n", "line 4 has 3 cells"),
        ('a,b\n1,2\n"3,4\n5,6\n', "line 3 has a quotation mark"),
        ('{"a": 1}\n{"a": \n', "line 2 is not a JSON object"),
        ('[{"a": 1},\n{"a"', "cut off in the row at line 2"),
        ("x,y\n1,2\n", "Choose one of: x, y"),
        ("a,a\n1,2\n", "several columns"),
    ],
)
def test_a_refusal_names_the_cause(table, text, cause):
    with pytest.raises(ExplorerError, match=cause):
        column(table(text), "a")


@given(st.text('a,;\t"\r\n {}`\0'))
def test_any_text_gives_even_rows_or_a_refusal(table, text):
    with suppress(ExplorerError):
        read = table(text)
        assert all(len(row) == len(read.columns) for row in cells(read))
