"""Runs every command and opens every tab of an installed copy, away from the checkout.

python packaging/smoke.py FOLDER    the folder that holds the tokenizer-explorer program
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

DATA = Path(__file__).resolve().parent.parent / "tests" / "cases" / "data"
ZSTANDARD_HELLO = bytes.fromhex("28b52ffd200529000048656c6c6f")
TEXT = "Hello 你好 🚀"
VIEWS = (
    ("explore", "warnings"),
    ("train", "explain"),
    ("languages", "ids"),
    ("data", "warnings"),
    ("vocabulary", "chat"),
)


def check(programs: Path, **variables: str) -> None:
    # On Windows, a window that is still ending keeps its folder from being deleted.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        environment = os.environ | variables | {"XDG_STATE_HOME": name, "XDG_DATA_HOME": name}
        if sys.platform == "linux" and "DISPLAY" not in environment:
            environment["QT_QPA_PLATFORM"] = "offscreen"
        check_commands(programs / "tokenizer-explorer", folder, environment)
        for tab, panel in VIEWS:
            check_window(programs / "tokenizer-explorer-window", folder, environment, tab, panel)


def check_commands(program: Path, folder: Path, environment: dict[str, str]) -> None:
    def run(*arguments: str, expect: str = "") -> str:
        command = [str(program), *arguments]
        output = subprocess.check_output(command, cwd=folder, env=environment, encoding="utf-8")
        if expect not in output:
            sys.exit(f"{' '.join(arguments)} did not print {expect!r}, but:\n{output}")
        return output

    run("--version", expect="tokenizer-explorer")
    run("decode", run("encode", "--text", TEXT, "--format", "ids"), expect=TEXT)
    run("explain", "--text", TEXT, expect="E4")
    run("languages", expect="Hindi")
    (folder / "rows.txt").write_text(("low " * 99 + "\n") * 10_000)  # enough to start processes
    run("stats", "rows.txt", "--jobs", "2", expect="10,000")
    # Each of these needs a library that is imported on first use, which a frozen build can miss.
    run("stats", str(DATA / "timestamps.parquet"), expect="Tokens")
    run("stats", str(DATA / "two-sheets.xlsx"), expect="Tokens")
    run("stats", str(DATA / "strings.po"), "--field", "msgstr", expect="Tokens")
    (folder / "text.zst").write_bytes(ZSTANDARD_HELLO)
    run("stats", "*.zst", expect="Tokens")
    (folder / "old.txt").write_text("こんにちは、世界。今日はいい天気ですね。", encoding="cp932")
    run("encode", "old.txt", expect="20 characters")
    run("tokens", "E4", expect="E4")
    run("check", expect="round-trip")
    (folder / "tour.toml").write_text(
        'format = 3\ntitle = "T"\n[[step]]\ntitle = "S"\ncaption = "C"'
    )
    run("tour", "tour.toml", "-o", "tour.pdf")
    assert (folder / "tour.pdf").read_bytes().startswith(b"%PDF")
    (folder / "corpus.txt").write_text("low " * 100)
    run("train", "corpus.txt", "--vocab-size", "258", "-o", "tokenizer.json")
    run("trim", "--vocab", "tokenizer.json", "--script", "Greek", "-o", "trimmed/")
    run("diff", "tokenizer.json", "tokenizer.json", "corpus.txt", expect="No difference")
    (folder / "chat_template.jinja").write_text("{{ messages[0].content }}")
    messages = '[{"role": "user", "content": "low"}]'
    run("encode", "--vocab", ".", "--chat", "--text", messages, "--format", "ids", expect="257")


def check_window(
    program: Path, folder: Path, environment: dict[str, str], tab: str, panel: str
) -> None:
    """The stored workspace chooses the view, and later shows that a vocabulary has loaded."""
    state = folder / "tokenizer-explorer"
    stored = state / "workspace" / "workspace.json"
    stored.parent.mkdir(parents=True, exist_ok=True)
    settings = {"window/tab": tab, "explore/panel": panel}
    stored.write_text(json.dumps({"version": 2, "settings": settings}))
    with subprocess.Popen([str(program)], cwd=folder, env=environment) as process:
        deadline, opened = time.monotonic() + 60, False
        while not opened and process.poll() is None and time.monotonic() < deadline:
            time.sleep(0.3)
            with suppress(PermissionError):  # on Windows, while the file is being replaced
                opened = "starter" in stored.read_text()
        time.sleep(0.5)
        process.terminate()
    if (log := state / "errors.log").exists():
        sys.exit(log.read_text(encoding="utf-8"))
    if not opened or json.loads(stored.read_text())["settings"]["window/tab"] != tab:
        sys.exit(f"The window did not open on the {tab} tab.")


if __name__ == "__main__":
    check(Path(sys.argv[1]).absolute())
    print("Every command and tab works.")
