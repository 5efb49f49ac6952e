import pytest

from explorer.corpus.dataset import DataSet
from explorer.corpus.parallel_sources import open_parallel
from explorer.errors import FileError

EN, FR = ["One, two.", "A\u2028b c.", "Three."], ["Un, deux.", "Le café est très chaud.", "Trois."]


def folder(root, files):
    for name, content in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return open_parallel(DataSet((root,)))


def lines(text):
    return {code: language.read() for code, language in text.languages.items()}


@pytest.mark.parametrize(
    "french",
    [
        "\n".join(FR),
        "\r\n".join(FR) + "\r\n\r\n",
        "\n".join(FR).encode("utf-8-sig"),
        "\n".join(FR).encode("utf-16"),
        "\n".join(FR).encode("cp1252"),
        "\n\n".join(FR),
    ],
)
def test_files_as_people_save_them(tmp_path, french):
    text = folder(tmp_path, {"en.txt": "\n".join(EN) + "\n", "fr.txt": french, "README": "Hi"})
    assert lines(text) == {"en": EN, "fr": FR}
    assert text.aligned("fr", "en")


def test_flores_as_downloaded_and_in_parts(tmp_path):
    parts = {f"x/{p}/{c}.{p}": f"{c} {p}\n" for p in ("dev", "devtest") for c in ("eng", "hin")}
    text = folder(tmp_path, {**parts, "x/metadata_dev.tsv": "URL\n"})
    assert lines(text)["hin"] == ["hin dev", "hin devtest"]
    assert lines(open_parallel(DataSet((tmp_path / "x/dev",)))) == {
        "eng": ["eng dev"],
        "hin": ["hin dev"],
    }


def test_the_language_may_be_the_ending(tmp_path):
    assert lines(folder(tmp_path, {"news.en": "a", "news.hi": "b"})) == {"en": ["a"], "hi": ["b"]}


def test_unequal_counts_are_named_and_only_that_language_is_not_parallel(tmp_path):
    text = folder(tmp_path, {"en.txt": "a\nb\nc", "de.txt": "a\nb\nc", "fr.txt": "a\nb"})
    assert "fr.txt has 2" in text.notes[0] and "en.txt has 3" in text.notes[0]
    assert text.aligned("de", "en") and not text.aligned("fr", "en")


def test_a_missing_translation_shifts_nothing(tmp_path):
    assert lines(folder(tmp_path, {"en.txt": "a\nb\nc", "fr.txt": "a\n\nc"}))["fr"] == [
        "a",
        "",
        "c",
    ]


def test_a_file_that_changed_and_an_empty_folder_are_refused(tmp_path):
    with pytest.raises(FileError, match="no text files"):
        open_parallel(DataSet((tmp_path,)))
    text = folder(tmp_path, {"en.txt": "a\nb"})
    (tmp_path / "en.txt").write_text("b")
    with pytest.raises(FileError, match="now has 1"):
        lines(text)


@pytest.mark.parametrize(
    "content",
    [
        "no,en,id\n1,Good day,Selamat siang\n2,Thank you,Terima kasih\n",
        "\ufeffMy;;\r\n\r\nen;id;URL\r\nGood day;Selamat siang;x\r\n;;\r\nThank you;Terima kasih;y",
        '{"en":"Good day","id":"Selamat siang"}\n{"en":"Thank you","id":"Terima kasih"}',
    ],
)
def test_tables_keep_only_their_columns_of_sentences(tmp_path, content):
    (tmp_path / "t.csv").write_bytes(content.encode())
    assert lines(open_parallel(DataSet((tmp_path / "t.csv",)))) == {
        "en": ["Good day", "Thank you"],
        "id": ["Selamat siang", "Terima kasih"],
    }
