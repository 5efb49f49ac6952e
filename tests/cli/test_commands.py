import base64
import json
import os
import signal
import subprocess
import sys

import pytest
import tokenizers

from explorer import __version__
from explorer.cli import console
from explorer.cli.main import main
from explorer.progress import report

PROGRAM = [sys.executable, "-m", "explorer"]
TEXT = "Hello 你好\r\n🚀<|endoftext|>"


@pytest.fixture
def run(capsys):
    def run(*arguments):
        return main(list(map(str, arguments))), *capsys.readouterr()

    return run


@pytest.fixture
def gpt2(real):
    return real("gpt2/tokenizer.json")


def reference(path, text, parse_special=True, add_special=False):
    tokenizer = tokenizers.Tokenizer.from_file(str(path))
    tokenizer.encode_special_tokens = not parse_special
    return " ".join(map(str, tokenizer.encode(text, add_special_tokens=add_special).ids)) + "\n"


def test_ids_of_a_file_in_a_guessed_encoding(run, gpt2, tmp_path):
    (tmp_path / "text").write_bytes(TEXT.encode("utf-16-le"))
    status, out, err = run("encode", tmp_path / "text", "--vocab", gpt2, "--format", "ids")
    assert (status, out) == (0, reference(gpt2, TEXT))
    assert "UTF-16LE, which is a guess" in err


def test_the_switches_for_special_tokens(run, real):
    bert = real("bert-base-uncased/tokenizer.json")
    switches = ("--add-special", "--no-parse-special", "--format", "ids")
    _, out, _ = run("encode", "--text", "a [MASK]", "--vocab", bert, *switches)
    assert out == reference(bert, "a [MASK]", parse_special=False, add_special=True)


def test_json(run, gpt2):
    result = json.loads(run("encode", "--text", "你", "--vocab", gpt2, "--format", "json")[1])
    assert (result["ids"], result["tokens"]) == ([19526, 254], ["ä½", "ł"])
    assert (result["bytes"], result["spans"]) == (["E4 BD", "A0"], [[0, 2], [2, 3]])


def test_the_table_shows_partial_characters_and_controls_as_text(run, gpt2):
    lines = run("encode", "--text", "你\x1b", "--vocab", gpt2)[1].splitlines()
    assert lines[1].split() == ["0", "19526", "‹E4›‹BD›", "ä½", "E4", "BD"]
    assert "‹U+001B›" in lines[3]
    assert lines[-1].startswith("3 tokens, 2 characters, 4 bytes")


def test_decode_names_unknown_ids_and_shows_the_rest(run, gpt2):
    status, out, err = run("decode", "64", "60000", "-100", "65", "--vocab", gpt2)
    assert (status, out) == (1, "ab\n")
    assert "60000, -100" in err


def test_decode_reads_ids_from_logs(run, gpt2):
    logged = "tensor([[162, 120, 95,\n 27764, 245]], device='cuda:0')"
    assert run("decode", logged, "--vocab", gpt2)[:2] == (0, "漢字\n")
    assert "“1.5” is not an id" in run("decode", "1.5")[2]


def test_decode_is_exact_in_a_pipe_and_safe_on_a_terminal(run, monkeypatch):
    ids = run("encode", "--text", "\x1b[2J", "--format", "ids")[1]
    assert run("decode", ids)[1] == "\x1b[2J\n"
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert run("decode", ids)[1] == "‹U+001B›[2J\n"


def test_an_unknown_rank_file_needs_a_pattern(run, tmp_path):
    tokens = [bytes([byte]) for byte in range(256)] + [b"a "]
    ranks = tmp_path / "ranks"
    ranks.write_bytes(b"".join(b"%s %d\n" % (base64.b64encode(t), n) for n, t in enumerate(tokens)))
    command = ("encode", "--text", "a b", "--vocab", ranks, "--format", "ids")
    status, _, err = run(*command)
    assert status == 1 and "--pattern" in err
    assert run(*command, "--pattern", "gpt2")[1] == "97 32 98\n"
    assert run(*command, "--pattern", ".+")[1] == "256 98\n"


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["--version"], 0, __version__),
        (["--help"], 0, "cut text into tokens"),
        (["encode", "file", "--text", "both"], 2, "not allowed with"),
        (["encdoe"], 2, "the command encode"),
    ],
)
def test_usage(capsys, arguments, status, message):
    with pytest.raises(SystemExit) as exit:
        main(arguments)
    assert exit.value.code == status
    assert message in "".join(capsys.readouterr())


def test_progress_shows_only_on_a_terminal(capsys, monkeypatch):
    monkeypatch.setattr(console, "_QUIET_SECONDS", 0)
    for is_terminal in (False, True):
        monkeypatch.setattr(sys.stderr, "isatty", lambda answer=is_terminal: answer)
        with console.progress_bar():
            report("Counting", 1, 2)
        assert ("Counting:  50%" in capsys.readouterr().err) == is_terminal


def test_pipes_are_exact_under_an_ascii_locale():
    ascii = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    ids = subprocess.check_output([*PROGRAM, "encode", "--format=ids", "--text", TEXT], env=ascii)
    decoded = subprocess.check_output([*PROGRAM, "decode"], input=ids, env=ascii)
    assert decoded == TEXT.encode() + b"\n"


def encoding_stdin():
    pipe = subprocess.PIPE
    before = signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    process = subprocess.Popen([*PROGRAM, "encode"], stdin=pipe, stdout=pipe, stderr=pipe)
    signal.signal(signal.SIGINT, before)
    return process


def test_a_closed_pipe_is_quiet():
    with encoding_stdin() as process:
        process.stdout.close()
        process.stdin.write(b"word " * 5000)
        process.stdin.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_is_quiet():
    with encoding_stdin() as process:
        process.stdin.write(b"word " * 50_000)  # More than a pipe holds, so it is being read.
        process.stdin.flush()
        process.send_signal(signal.SIGINT)
        assert (process.communicate()[1], process.returncode) == (b"", 130)


@pytest.mark.parametrize("form", ["ids", "json", "table"])
def test_output_in_blocks_is_the_same(form, capsys, monkeypatch):
    arguments = ["encode", "--format", form, "--text", "Hello 你好, one more\x1b line"]
    assert main(arguments) == 0
    whole = capsys.readouterr().out
    monkeypatch.setattr("explorer.cli.encode._BLOCK", 3)
    assert main(arguments) == 0
    assert capsys.readouterr().out == whole


def test_running_out_of_memory_is_one_sentence(capsys, monkeypatch):
    monkeypatch.setattr("explorer.cli.options.text", lambda args: bytes(2**60))
    assert main(["encode"]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert "not enough memory" in line
