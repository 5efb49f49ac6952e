import csv
import gzip
import io
import json
import random
import zipfile
from contextlib import suppress
from xml.sax.saxutils import escape

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from explorer.corpus import text
from explorer.corpus.corpus import Corpus
from explorer.corpus.dataset import DataSet
from explorer.corpus.preview import preview
from explorer.corpus.readers.layout import count_titles
from explorer.corpus.rows import RowStream
from explorer.errors import ExplorerError

ROWS = [
    {"id": 1, "lang": "en", "text": 'Say "yes", please'},
    {"id": 2, "lang": "hi", "text": "नाव कहाँ है 🙂"},
    {"id": 3, "lang": "en", "text": ""},
    {"id": 4, "lang": "en", "text": "Two\nlines ]"},
]
CHAT = [{"role": "user", "content": "Hi"}, {"role": "assistant", "content": "Hello"}]


def separated(rows, separator=","):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([rows[0], *(row.values() for row in rows)])
    return out.getvalue().encode()


def json_lines(rows):
    return "".join(json.dumps(row) + "\n" for row in rows).encode()


def arrow(rows, writer):
    out, table = io.BytesIO(), pa.Table.from_pylist(rows)
    with writer(out, table.schema) as file:
        file.write_table(table, 2)
    return out.getvalue()


def workbook(rows):
    """With a title in B2, and the table below it."""
    grid = [["Tickets"], [], list(rows[0]), *(row.values() for row in rows)]

    def cell(place, value):
        if isinstance(value, int):
            return f'<c r="{place}"><v>{value}</v></c>'
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'

    sheet = "".join(
        f'<row r="{n}">{"".join(map(cell, (f"{c}{n}" for c in "BCD"), row))}</row>'
        for n, row in enumerate(grid, 2)
    )
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    link = f'<Relationships><Relationship Id="r" Type="{kind}/{{}}" Target="{{}}"/></Relationships>'
    parts = {
        "_rels/.rels": link.format("officeDocument", "xl/workbook.xml"),
        "xl/workbook.xml": f'<workbook xmlns:r="{kind}"><sheets>'
        '<sheet name="Log" sheetId="1" r:id="r"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": link.format("worksheet", "worksheets/sheet1.xml"),
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{sheet}</sheetData></worksheet>",
    }
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, content in parts.items():
            archive.writestr(zipfile.ZipInfo(name), content)
    return out.getvalue()


FILES = {
    "a.csv": (separated(ROWS), [2, 3, 5]),
    "a.TSV": (separated(ROWS, "\t"), [2, 3, 5]),
    "a.jsonl": (json_lines(ROWS), [1, 2, 4]),
    "a.jsonl.gz": (gzip.compress(json_lines(ROWS), mtime=0), [1, 2, 4]),
    "array.json": (json.dumps(ROWS, indent=1).encode(), [2, 7, 17]),
    "comment.json": (b"// Exported\n" + json.dumps(ROWS).encode(), [2, 2, 2]),
    "wrapped.json": (json.dumps({"version": 1, "data": ROWS}).encode(), [1, 1, 1]),
    "indented.json": ("\n".join(json.dumps(r, indent=1) for r in ROWS).encode(), [1, 6, 16]),
    "a.parquet": (arrow(ROWS, pq.ParquetWriter), [1, 2, 4]),
    "file.arrow": (arrow(ROWS, pa.ipc.new_file), [1, 2, 4]),
    "stream.arrow": (arrow(ROWS, pa.ipc.new_stream), [1, 2, 4]),
    "a.xlsx": (workbook(ROWS), [5, 6, 8]),
}


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        (tmp_path / name).write_bytes(content)
        return tmp_path / name

    return save


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_rows(saved, name):
    content, lines = FILES[name]
    path = saved(name, content)
    stream, filled = RowStream(DataSet((path,))), [row for row in ROWS if row["text"]]
    rows = list(stream)
    assert [row.cells() for row in rows] == [{**row, "id": str(row["id"])} for row in filled]
    assert [row.line for row in rows] == lines and rows[1].cell("LANG") == "hi"
    assert (stream.used, stream.skipped, stream.done) == (["text"], 1, len(content))
    assert "1 of 4 rows has no text" in " ".join(stream.notes())
    look = preview(DataSet((path,)))
    assert (look.field, look.group_by) == ("text", "lang")
    for source in (path, path.parent):
        documents = Corpus("test", data=DataSet((source,))).documents([])
        assert [document.text for document in documents] == [row["text"] for row in filled]


@pytest.mark.parametrize("name", ["array.json", "indented.json", "a.csv", "a.jsonl"])
def test_a_block_may_end_anywhere(saved, monkeypatch, name):
    path = saved(name, FILES[name][0])
    whole = list(RowStream(DataSet((path,))))
    monkeypatch.setitem(text.TextStream.__init__.__kwdefaults__, "sample", 3)
    for size in range(1, 9):
        monkeypatch.setattr(text, "_BLOCK_BYTES", size)
        assert list(RowStream(DataSet((path,), encoding="utf-8"))) == whole


@pytest.mark.parametrize(
    "cell",
    [
        CHAT,
        json.dumps(CHAT),
        repr(CHAT),
        [{"from": "human", "value": "Hi"}, {"from": "gpt", "value": "Hello"}],
    ],
)
def test_messages_in_any_shape(saved, cell):
    path = saved("a.parquet", arrow([{"chat": {"turns": cell}}], pq.ParquetWriter))
    assert [(row.text, row.messages) for row in RowStream(DataSet((path,), ("chat.turns",)))] == [
        (None, CHAT)
    ]
    assert [row.messages for row in RowStream.of([{"conversations": cell}, CHAT])] == [CHAT] * 2


@pytest.mark.parametrize(
    "above",
    [
        {},
        {1: ["", "", "Title"]},
        {1: ["Title", "", ""], 2: ["Author", "Ada", ""], 3: ["Month", "May", ""]},
    ],
)
def test_a_sheet_starts_at_its_header(above):
    table = {5: ["id", "lang", "text"], 6: ["1", "", "a"], 8: ["2", "en", "b"]}
    assert count_titles(list((above | table).items())) == len(above)


def test_skipped_rows_are_counted_by_reason(saved):
    lines = b'{"text": "a"}\n{"text": \n{"body": "b"}\n{"text": null}\n{"text": [1]}\n{"text": ""}'
    stream = RowStream(DataSet((saved("a.jsonl", lines),)))
    assert [row.text for row in stream] == ["a"]
    counts = {reason: (skip.count, skip.line) for reason, skip in stream.skips.items()}
    assert counts == {"broken": (1, 2), "missing": (1, 3), "empty": (2, 4), "not-text": (1, 5)}


def test_a_row_of_plain_text_is_a_line_or_a_document(saved):
    path = saved("a.txt", b"one\r\n\r\ntwo\n")
    assert [(row.line, row.text) for row in RowStream(DataSet((path,)))] == [(1, "one"), (3, "two")]
    assert [row.text for row in RowStream(DataSet((path.parent,)))] == ["one\r\n\r\ntwo\n"]
    assert len(list(RowStream(DataSet((path.parent,), text_rows="lines")))) == 2


def test_a_saved_data_set_is_read_without_its_description(saved):
    saved("state.json", b'{"_split": null}')
    saved("cache-1.arrow", FILES["stream.arrow"][0])
    path = saved("data-00000-of-00001.arrow", FILES["stream.arrow"][0])
    assert [row.path for row in RowStream(DataSet((path.parent,)))] == [path] * 3


def test_a_table_without_text_suggests_a_column(saved):
    path = saved("a.csv", b"id,message\n1,Where is my refund?\n")
    with pytest.raises(ExplorerError, match=r"one of: id, message\. It may be “message”"):
        list(RowStream(DataSet((path,))))


def test_training_reads_other_json_as_text(saved):
    content = '{\n "name": "ferry",\n "files": [{"a": 1}]\n}\n'
    corpus = Corpus("test", data=DataSet((saved("package.json", content.encode()),)))
    assert [document.text for document in corpus.documents([])] == [content]


@pytest.mark.parametrize("name", FILES)
def test_a_damaged_file_gives_rows_or_a_refusal(saved, name):
    chance = random.Random(name)
    for _ in range(40):
        content = bytearray(FILES[name][0])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(content) + 1)
            new = chance.choice([b"", b'"', b"\n", b"[", b"\\ud800", chance.randbytes(1)])
            content[at : at + chance.choice([len(new), len(new), 0, 9, 9999])] = new
        path = saved(name, content)
        with suppress(ExplorerError):
            preview(DataSet((path,), encoding="utf-8"))
            for row in RowStream(DataSet((path,), encoding="utf-8")):
                assert (row.text is None) != (row.messages is None)
                assert "".join(row.cells().values()).encode()


def test_the_limit_admits_64_mib_of_the_script_that_grows_most_in_utf_8():
    assert len(b"\xa1".decode("cp874").encode()) * (64 << 20) <= text.MAX_TEXT_BYTES
