import errno
import os
from dataclasses import replace
from pathlib import Path

import pytest

import explorer
from explorer.engine.stages.normalizers import Lowercase
from explorer.errors import ExplorerError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import state_folder
from explorer.vocabularies import library, recent


@pytest.fixture(scope="module")
def tokenizer():
    return explorer.load("starter")


def names():
    return [saved.name for saved in library.entries()]


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    write_atomically(tmp_path / "file", b"old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(ExplorerError, match="No space left"):
        write_atomically(tmp_path / "file", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such permissions")
def test_writing_keeps_links_and_permissions(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to(tmp_path / "file")
    write_atomically(tmp_path / "link", b"new")
    assert (tmp_path / "file").read_bytes() == b"new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("name", ["हिन्दी 8k", "../up", "<b>50%25</b>", ".", "v1.2", "v1.", "a:b"])
def test_any_name_stays_inside_the_library(tokenizer, name):
    assert library.save(name, tokenizer).path.parent == library.folder()
    assert names() == [name]


# These two tests open no file: on Windows, these names are ports and the console.
@pytest.mark.parametrize("name", ["con", "aux.v2", "NUL .x", "Com1", "lpt²", "prn.", "CONIN$"])
def test_the_name_of_a_device_is_escaped(name):
    file = library.file_name(name)
    assert file.startswith("%") and library.Saved(Path(file)).name == name
    assert library.file_name(f"my {name}") == f"my {name}.json"


def test_a_file_whose_name_was_not_escaped_keeps_that_name(monkeypatch):
    released = library.Saved(library.folder() / "con.json")
    monkeypatch.setattr(library, "entries", lambda: [released])
    assert released.name == "con" and library._path("con") == released.path


def test_saving_and_renaming_never_overwrite(tokenizer):
    other = replace(tokenizer, normalizers=(Lowercase(),))
    first, second = library.save("mine", tokenizer), library.save("mine", other)
    assert [library.save("mine", each) for each in (tokenizer, other)] == [first, second]
    assert names() == ["mine", "mine (2)"]
    for name, message in [("mine", "already have"), (" ", "needs a name"), ("x" * 300, "too long")]:
        with pytest.raises(ExplorerError, match=message):
            library.rename(second, name)
    library.rename(second, "other")
    library.delete(first)
    assert names() == ["other"]


def test_recent_files_are_newest_first_and_still_exist(tmp_path):
    for name in "abca":
        (tmp_path / name).touch()
        recent.remember(tmp_path / name, pattern=name)
    (tmp_path / "c").unlink()
    assert [(file.path.name, file.pattern) for file in recent.entries()] == [("a", "a"), ("b", "b")]


@pytest.mark.parametrize("damaged", [b"", b"[]", b'{"version": 1, "files": [3]}'])
def test_a_damaged_list_of_recent_files_is_empty(damaged):
    write_atomically(state_folder() / "recent.json", damaged)
    assert recent.entries() == []
