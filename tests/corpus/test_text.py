import gzip
import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from explorer.corpus import text as text_module
from explorer.corpus.text import CHOICES, TextStream, read_text
from explorer.errors import ExplorerError

MIXED = "Hello 你好 🚀\r\nनमस्ते\u2028दुनिया\r5\u00a0kg\n"
RUSSIAN = "Каждое утро я хожу на рынок с сестрой. Мы покупаем хлеб, молоко и свежие фрукты. " * 3
KOREAN = "오늘은 날씨가 좋아서 동생과 함께 시장에 갔습니다."
JAPANESE = "今日は天気がいいので、妹と市場へ行きました。"
POLISH = "Każdego ranka chodzę z siostrą na targ. Kupujemy chleb, masło i świeże owoce."


@pytest.fixture
def saved(tmp_path):
    def save(data):
        (tmp_path / "text").write_bytes(data)
        return tmp_path / "text"

    return save


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE"])
def test_a_mark_is_reported_and_left_out(saved, encoding):
    file = read_text(saved(("\ufeff\ufeff" + MIXED).encode(encoding)))
    assert (file.text, file.encoding) == ("\ufeff" + MIXED, encoding)
    assert file.bom and not file.guessed


@pytest.mark.parametrize("text", [MIXED, "", "a\0b", "\x1b[2J", "1\t2\t3\t", "a+AGE-b +ZeVnLIqe-"])
def test_utf8_is_read_exactly_and_is_no_guess(saved, text):
    file = read_text(saved(text.encode()))
    assert (file.text, file.note) == (text, None)


@pytest.mark.parametrize(
    ("text", "codec", "name"),
    [
        (MIXED, "utf-16-le", "UTF-16LE"),
        ("plain words", "utf-16-be", "UTF-16BE"),
        (RUSSIAN, "utf-16-le", "UTF-16LE"),
        ("今天天气很好，我们都很高兴。\nOK, 2 days\n", "utf-16-le", "UTF-16LE"),
        ("価格は①100円です", "cp932", "Shift-JIS"),
        ("テスト", "cp932", "Shift-JIS"),
        ("你好，世界 🚀", "gb18030", "GB18030"),
        ("café", "cp1252", "Windows-1252"),
        ("Le café coûte “5 €” – c’est très cher pour un élève.", "cp1252", "Windows-1252"),
        (RUSSIAN, "cp1251", "Windows-1251"),
        (RUSSIAN, "koi8-r", "KOI8-R"),
        (KOREAN, "euc-kr", "EUC-KR"),
        (JAPANESE, "euc-jp", "EUC-JP"),
        (POLISH, "cp1250", "Windows-1250"),
        (POLISH, "iso8859-2", "ISO-8859-2"),
    ],
)
def test_a_guess_is_announced(saved, text, codec, name):
    file = read_text(saved(text.encode(codec)))
    assert (file.text, file.note) == (text, f"Read as {name}, which is a guess.")


def test_a_chosen_encoding_is_honoured(saved):
    file = read_text(saved("é".encode()), "Windows-1252")
    assert (file.text, file.guessed) == ("Ã©", False)
    assert read_text(saved("\ufeffhi".encode("utf-16-be")), "utf-16").text == "hi"
    assert read_text(saved("hi".encode("utf-16-le")), "utf-16").text == "hi"


def test_the_first_accent_may_come_late(saved):
    text = "plain\n" * 400_000 + "café"
    file = read_text(saved(text.encode("cp1252")))
    assert file.guessed and file.text == text


@pytest.mark.parametrize("encoding", CHOICES)
def test_every_offered_encoding_can_be_chosen(saved, encoding):
    data = "plain".encode(encoding.replace("Windows-", "cp"))
    assert read_text(saved(data), encoding).text == "plain"


def test_a_stream_names_a_late_byte_that_does_not_fit(saved):
    start = b"plain\n" * 400_000
    assert "".join(TextStream(saved(start + "é".encode())).chunks()).endswith("é")
    with pytest.raises(ExplorerError, match=r"text: .* UTF-8 at byte 2,400,003\. Choose another"):
        list(TextStream(saved(start + b"caf\xe9 noir")).chunks())


def test_the_limit_is_on_the_text_and_not_the_file(saved):
    assert len(read_text(saved(("a" * 1000).encode("utf-16")), limit=1000).text) == 1000


@given(st.text("a\r\n\u2028你🚀"))
def test_lines_do_not_depend_on_where_blocks_end(saved, monkeypatch, text):
    monkeypatch.setattr(text_module, "_BLOCK_BYTES", 5)
    lines = TextStream(saved(gzip.compress(text.encode())), "UTF-8", sample=5).lines()
    assert [line.encode() for line in lines] == text.encode().splitlines(keepends=True)


@pytest.mark.parametrize(
    ("data", "options", "cause"),
    [
        (random.Random(0).randbytes(5000), {}, "plain text"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", {}, "plain text"),
        (JAPANESE.encode("cp932") * 20_000, {"limit": 1_000_000}, "as UTF-8, .* limit of 1 MB"),
        ("你好你好你好".encode() + b"\xff.", {"encoding": "UTF-8"}, "not valid UTF-8 at byte 18"),
        (b"caf\xe9", {"encoding": "utf-8"}, "not valid utf-8 at byte 3"),
        (b"text", {"encoding": "rot13"}, "not an encoding"),
        (gzip.compress(b"text" * 100)[:-9], {}, "cut off"),
        (gzip.compress(b"a" * (3 << 20)), {"limit": 1_000_000}, "limit of 1 MB"),
    ],
    ids=range(8),
)
def test_a_refusal_names_the_cause(saved, data, options, cause):
    with pytest.raises(ExplorerError, match=cause):
        read_text(saved(data), **options)


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(ExplorerError, match="no such file"):
        read_text(tmp_path / "absent")
    with pytest.raises(ExplorerError, match="is a folder"):
        read_text(tmp_path)
