"""Every file is whole or absent, after an error, a full disk or a signal."""

import os
import signal
import subprocess
import sys
import threading

import pytest

from explorer.errors import FileError
from explorer.storage.atomic import write_folder, writing

posix = pytest.mark.skipif(os.name == "nt", reason="Windows has no such signals, limits or pipes")
OLD = {"tokenizer.json": b"old", "added_tokens.json": b"old", "templates/a.jinja": b"old"}
NEW = {"tokenizer.json": b"new", "tokenizer_config.json": b"new", "templates/b.jinja": b"new"}
KEPT = {f"replaced-1/{name}": data for name, data in OLD.items()}
START = """
import os, resource, signal, sys
from pathlib import Path
from explorer.storage.atomic import write_folder, writing
signal.signal(signal.SIGINT, signal.default_int_handler)
signal.signal(signal.SIGHUP, signal.SIG_DFL)
"""
# Sends itself a signal after so many renames.
REPLACING = f"""
number, left = map(int, sys.argv[1:])
def count(rename):
    def counted(*paths):
        global left
        rename(*paths)
        if (left := left - 1) == 0:
            os.kill(os.getpid(), number)
    return counted
os.rename, os.replace = count(os.rename), count(os.replace)
write_folder(Path(), {NEW}, sorted(Path().iterdir()))
"""


def fill(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)
    return folder


def held(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def run(script, folder, *arguments):
    command = [sys.executable, "-c", START + script, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def test_a_stream_appears_only_at_its_end(tmp_path):
    path = fill(tmp_path, {"rows": b"old"}) / "rows"
    with pytest.raises(OSError, match="not about writing"), writing(path) as write:
        write(b"half")
        raise OSError("not about writing")
    assert held(tmp_path) == {"rows": b"old"}
    with writing(path) as write:
        write(b"one ")
        write(b"two")
        assert path.read_bytes() == b"old"
    assert held(tmp_path) == {"rows": b"one two"}


@posix
@pytest.mark.parametrize("parts", [2, 5_000], ids=["at the end", "on the way"])
def test_a_stream_without_room_leaves_the_old_file(tmp_path, parts):
    script = (
        "resource.setrlimit(resource.RLIMIT_FSIZE, (150, 150))\n"
        "with writing(Path('rows')) as write:\n"
        f"    for _ in range({parts}): write(bytes(100))"
    )
    errors = run(script, fill(tmp_path, {"rows": b"old"})).stderr
    assert "FileError: rows: it cannot be written (File too large)" in errors.splitlines()[-1]
    assert held(tmp_path) == {"rows": b"old"}


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_during_a_stream_leaves_no_draft(tmp_path, name):
    script = (
        f"with writing(Path('rows')) as write: write(b'half'); signal.raise_signal(signal.{name})"
    )
    assert run(script, fill(tmp_path, {"rows": b"old"})).returncode == -getattr(signal, name)
    assert held(tmp_path) == {"rows": b"old"}


@posix
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    read = []
    reader = threading.Thread(target=lambda: read.append(pipe.read_bytes()))
    reader.start()
    with writing(pipe) as write:
        write(b"rows")
    reader.join()
    assert read == [b"rows"] and pipe.is_fifo()


@posix
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_signal_at_any_step_leaves_a_folder_its_tokenizer(tmp_path, name):
    number, outcomes = getattr(signal, name), []
    for step in range(1, 100):
        folder = fill(tmp_path / str(step), OLD)
        if (status := run(REPLACING, folder, int(number), step).returncode) == 0:
            break
        assert status == -number
        outcomes.append(held(folder))
    assert len(outcomes) > 5 and held(folder) == NEW | KEPT
    for files in outcomes:
        if name == "SIGKILL":  # nothing can clean up
            assert "tokenizer.json" in files
            assert all(b"old" in (files.get(each), files.get(f"replaced-1/{each}")) for each in OLD)
        else:
            assert files in (OLD, NEW | KEPT)


@pytest.mark.parametrize("keep", [True, False])
def test_a_failure_at_any_step_leaves_a_folder_as_it_was(tmp_path, monkeypatch, keep):
    rename, calls = os.replace, []

    def failing(*paths):
        calls.append(paths)
        if len(calls) == step:
            raise OSError(28, "No space left on device")
        rename(*paths)

    monkeypatch.setattr(os, "replace", failing)
    for step in range(1, 100):
        folder = fill(tmp_path / str(step), OLD)
        before = set(folder.rglob("*"))
        calls.clear()
        try:
            write_folder(folder, NEW, sorted(folder.iterdir()) if keep else ())
        except FileError:
            assert held(folder) == OLD and set(folder.rglob("*")) == before
        else:
            break
    assert step > 5
    assert held(folder) == NEW | (KEPT if keep else {"added_tokens.json": b"old"})


@posix
def test_a_replaced_link_is_kept_as_its_content_and_its_target_stays(tmp_path):
    fill(tmp_path, {"blobs/1": b"old", "model/weights": b""})
    (link := tmp_path / "model/tokenizer.json").symlink_to("../blobs/1")
    kept = write_folder(link.parent, {link.name: b"new"}, [link])
    assert (kept / link.name).read_bytes() == (tmp_path / "blobs/1").read_bytes() == b"old"
    assert link.read_bytes() == b"new"
