"""What Windows does to a program. On other systems, these tests imitate it."""

import errno
import io
import json
import os
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

import explorer
from explorer.cli.main import main
from explorer.errors import FileError
from explorer.storage.atomic import write_atomically
from explorer.storage.outputs import check_output


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("d [1]/deep").mkdir(parents=True)
    for name in ("a.jsonl", "B.jsonl", "~$a.jsonl", "d [1]/c.jsonl", "d [1]/deep/e.jsonl"):
        Path(name).write_text(json.dumps({"text": "word " * len(name)}))
    Path("one.txt").write_text("Hello")


@pytest.mark.parametrize(
    ("command", "pattern", "names"),
    [
        ("stats", "*.jsonl", ["B.jsonl", "a.jsonl"]),
        ("stats", "d [1]/?.jsonl", ["d [1]/c.jsonl"]),
        ("stats", "d*/**/*.jsonl", ["d [1]/c.jsonl", "d [1]/deep/e.jsonl"]),
        ("stats", "d*/**", ["d [1]"]),
        ("diff starter starter", "*.jsonl", ["B.jsonl", "a.jsonl"]),
        ("encode", "*.txt", ["one.txt"]),
    ],
)
def test_a_pattern_stands_for_its_files(capsys, command, pattern, names):
    assert main([*command.split(), *names]) == 0
    expected = capsys.readouterr()
    assert main([*command.split(), pattern]) == 0
    assert capsys.readouterr() == expected


@pytest.mark.parametrize(
    "command",
    [
        "stats",
        "check",
        "explain",
        "languages",
        "train --vocab-size 300 -o a.json",
        "trim --vocab starter -o out/",
        "tour -o a.pdf",
    ],
)
def test_a_pattern_that_matches_nothing_is_named(capsys, command):
    assert main([*command.split(), "*.csv"]) == 1
    assert "*.csv: no file matches it" in capsys.readouterr().err


def test_one_file_is_not_picked_from_several_and_text_is_no_pattern(capsys):
    assert main(["encode", "*.jsonl"]) == 1
    assert "matches several files" in capsys.readouterr().err
    assert main(["encode", "--text", "*.txt"]) == 0
    assert "5 characters" in capsys.readouterr().out


@pytest.mark.skipif(os.name == "nt", reason="No name on Windows holds a *")
def test_a_file_of_that_very_name_wins(capsys):
    Path("*.txt").write_text("abc")
    assert main(["encode", "*.txt"]) == 0
    assert "3 characters" in capsys.readouterr().out


@pytest.mark.parametrize("to_pipe", [True, False])
def test_an_invalid_argument_is_a_closed_pipe_only_in_a_pipe(capsys, monkeypatch, to_pipe):
    class Refusing(io.TextIOWrapper):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    reading, writing = os.pipe()
    os.close(reading)
    with (
        os.fdopen(writing, "wb") as pipe,
        Path("out").open("wb") as file,
        Refusing(pipe if to_pipe else file) as stdout,
    ):
        monkeypatch.setattr(sys, "stdout", stdout)
        assert main(["encode", "--text", "a"]) == (141 if to_pipe else 1)
    assert ("Invalid argument" in capsys.readouterr().err) != to_pipe


def test_commands_run_without_a_console():
    script = (
        "import sys; sys.stdin = sys.stdout = sys.stderr = None\n"
        "from explorer.cli.main import main\n"
        "lines = ['encode one.txt', 'decode 72', 'stats a.jsonl --rows rows.csv', 'encode']\n"
        "print([main(line.split()) for line in lines], file=sys.__stdout__)"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[0, 0, 0, 1]"
    assert Path("rows.csv").exists()


def test_a_file_that_another_program_has_open_is_not_blamed_on_the_disk(monkeypatch):
    def refuse(source, target):
        raise PermissionError(errno.EACCES, "Access is denied", source, None, target)

    if os.name != "nt":
        monkeypatch.setattr(os, "replace", refuse)
    with Path("one.txt").open("rb"), pytest.raises(FileError, match="another program has it open"):
        write_atomically(Path("one.txt"), b"new")
    assert Path("one.txt").read_text() == "Hello" and not list(Path().glob(".*"))


@pytest.mark.skipif(os.name != "nt", reason="Only Windows locks a file that is open")
def test_a_file_that_excel_has_open_is_refused_before_the_work():
    import _winapi

    share_reading = 1
    options = (_winapi.GENERIC_WRITE, share_reading, 0, _winapi.OPEN_EXISTING, 0, 0)
    handle = _winapi.CreateFile("one.txt", *options)
    with pytest.raises(FileError, match="another program has it open"):
        check_output(Path("one.txt"), [])
    _winapi.CloseHandle(handle)
    check_output(Path("one.txt"), [])


def test_view_returns_while_a_launcher_holds_its_pipe(monkeypatch):
    """A venv's python.exe starts the real one and waits for it."""
    launcher = "import subprocess, sys; subprocess.call(sys.argv[1:], close_fds=False, timeout=60)"
    popen, started = subprocess.Popen, []

    def launch(command, **options):
        started.append(popen([sys.executable, "-c", launcher, *command], **options))
        return started[-1]

    monkeypatch.setattr(subprocess, "Popen", launch)
    explorer.view(explorer.load("starter"))
    windows = psutil.Process(started[0].pid).children(recursive=True)
    assert windows
    windows[-1].kill()
    started[0].wait()
