"""What the table of formats decides: folders, the Hub, saving and messages."""

import pytest

import explorer
from explorer.errors import FileError, UnsupportedError
from explorer.formats.folder import hub_vocabulary_files, vocabulary_files
from explorer.formats.recognise import looks_like_vocabulary, read_vocabulary
from explorer.formats.saving import check_savable, save_as
from explorer.formats.table import FORMATS


@pytest.mark.parametrize("first", range(len(FORMATS) - 1))
def test_a_folder_and_the_hub_choose_the_same_format(tmp_path, first):
    names = [glob.replace("*", "x") for format in FORMATS[first:] for glob in format.hub_files]
    for name in [*names, "weights.gguf"]:
        (tmp_path / name).touch()
    fetched = hub_vocabulary_files([*names, "weights.gguf"])
    assert fetched == names[: len(FORMATS[first].hub_files)]
    assert vocabulary_files(tmp_path)[0].name in fetched


@pytest.mark.parametrize("name", ["mine.json", "mine.tiktoken", "vocab.json", "merges.txt"])
def test_what_is_saved_is_recognised(tmp_path, name):
    starter = explorer.load("starter")
    for path in save_as(starter, tmp_path / name).paths:
        assert looks_like_vocabulary(path)
        assert read_vocabulary(path, "gpt2").encode(" the").ids == starter.encode(" the").ids


def test_a_format_that_cannot_hold_a_vocabulary_refuses_before_saving(tmp_path, real):
    bert = read_vocabulary(real("bert-base-uncased/vocab.txt"))
    check_savable(bert, tmp_path / "bert.json")
    with pytest.raises(UnsupportedError):
        check_savable(bert, tmp_path / "bert.tiktoken")


def test_refusals_list_every_format(tmp_path):
    (tmp_path / "git-merges.log").write_text("Nothing to see.")
    for path in (tmp_path, tmp_path / "git-merges.log"):
        with pytest.raises(FileError) as error:
            read_vocabulary(path)
        assert all(format.name in error.value.remedy for format in FORMATS)
