"""Sets up whatever is missing, then opens the window or runs the checks.

python3 packaging/bootstrap.py run [ARGUMENTS]    the application, with any of its arguments
python3 packaging/bootstrap.py test [ARGUMENTS]   every check or, with arguments, only pytest

Python packages go into .venv in the checkout. On Linux, system packages are installed if that
needs no password; otherwise the command is printed.
"""

from __future__ import annotations

import os
import runpy
import shlex
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from xml.etree import ElementTree

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))
OLDEST_PYTHON = (3, 11)

CHECKS = (
    [str(BIN / "ruff"), "check"],
    [str(BIN / "ruff"), "format", "--check"],
    [str(BIN / "lint-imports")],
    [str(BIN / "mypy")],
    [PYTHON, "packaging/check_wheel.py"],
    [
        PYTHON,
        "-m",
        "pytest",
        "--quiet",
        "--numprocesses=auto",
        "--maxprocesses=4",
        "--dist=loadgroup",
    ],
)

# Read by path, because the project is not installed yet.
system = runpy.run_path(str(ROOT / "explorer" / "cli" / "system_packages.py"))


def main(arguments: list[str]) -> int:
    if not arguments or arguments[0] not in ("run", "test"):
        print(__doc__, file=sys.stderr)
        return 2
    testing, rest = arguments[0] == "test", arguments[1:]
    if sys.platform == "linux":
        needs = system["missing_libraries"]() + system["missing_fonts"]()
        if testing:
            needs += system["missing_test_programs"]()
        install_system_packages(system["install_command"](needs))
    prepare_environment(testing)
    if not testing:
        command = [PYTHON, "-m", "explorer", *rest]
        return subprocess.call(command) if os.name == "nt" else os.execv(PYTHON, command)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each process would compile every module
    os.environ["PYTHONUTF8"] = "1"  # The tests take it for granted, and Windows does not.
    return run_checks(([PYTHON, "-m", "pytest", *rest],) if rest else CHECKS)


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(command: list[str], quiet: bool = False) -> bool:
    """Runs a step of the set-up, leaving stdin and stdout to the application."""
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output) == 0
    except OSError:
        return False


def install_system_packages(command: list[str] | None) -> None:
    if command is None:
        return
    sudo = [] if os.geteuid() == 0 else ["sudo", "--non-interactive"]
    if succeeds([*sudo, "true"], quiet=True):
        say(f"Installing system packages: {' '.join(command)}")
        if command[0] == "apt-get":
            succeeds([*sudo, "apt-get", "update", "-qq"])
        if succeeds([*sudo, "env", "DEBIAN_FRONTEND=noninteractive", *command]):
            return
    say(f"Some system packages are missing. To install them, run:\n  sudo {' '.join(command)}")


def prepare_environment(testing: bool) -> None:
    """Installs the project and its dependencies, and again whenever pyproject.toml changes."""
    project = f"{ROOT}\n".encode() + (ROOT / "pyproject.toml").read_bytes()
    stamp = VENV / ("installed-for-test" if testing else "installed-for-run")
    if shutil.which(PYTHON) and stamp.exists() and stamp.read_bytes() == project:
        return
    if not succeeds([PYTHON, "-m", "pip", "--version"], quiet=True):
        create_environment()
    say("Installing Python packages into .venv. The first time, this takes a minute or two.")
    target = f"{ROOT}[test]" if testing else str(ROOT)
    options = ["--quiet", *["--no-compile"] * testing]  # the tests import few of the modules
    if not succeeds([PYTHON, "-m", "pip", "install", *options, "--editable", target]):
        sys.exit("The packages could not be installed. Check the connection and try again.")
    stamp.write_bytes(project)


def create_environment() -> None:
    python = find_python()
    has_pip = succeeds([python, "-c", "import ensurepip"], quiet=True)
    if not has_pip and shutil.which("apt-get"):  # Debian and Ubuntu package it separately.
        install_system_packages(["apt-get", "install", "-y", f"{Path(python).resolve().name}-venv"])
    if not succeeds([python, "-m", "venv", "--clear", str(VENV)]):
        sys.exit(f"A Python environment could not be made in {VENV}.")


def find_python() -> str:
    is_new_enough = f"import sys; sys.exit(sys.version_info < {OLDEST_PYTHON})"
    for name in (sys.executable, *(f"python3.{minor}" for minor in range(OLDEST_PYTHON[1], 20))):
        python = shutil.which(name)
        if python and succeeds([python, "-c", is_new_enough], quiet=True):
            return python
    sys.exit("Tokenizer Explorer needs Python 3.11 or newer. Install it and try again.")


def run_checks(checks: tuple[list[str], ...]) -> int:
    """The last check is pytest, which prints as it goes. The others run beside it."""
    *others, last = checks
    quietly = partial(subprocess.run, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    with ThreadPoolExecutor(1) as beside, tempfile.TemporaryDirectory() as folder:
        waiting = beside.map(quietly, others)
        report = Path(folder, "report.xml")
        options = f"{os.environ.get('PYTEST_ADDOPTS', '')} --junitxml={shlex.quote(str(report))}"
        environment = os.environ | {"PYTEST_ADDOPTS": options}
        results = [subprocess.run(last, cwd=ROOT, env=environment, check=False), *waiting]
        skips = skip_reasons(report)
    failed = []
    for result in results:
        name = " ".join([Path(result.args[0]).name, *result.args[1:]])
        if result.stdout is not None:
            say(f"\n== {name}\n{result.stdout.decode(errors='replace')}")
        if result.returncode != 0:
            failed.append(name)
    if failed:
        say("\nFailed: " + "; ".join(failed))
    else:
        say("\nNo check failed, but not all of them ran." if skips else "\nAll checks passed.")
    if skips:
        say(f"Skipped tests: {sum(skips.values())}")
    for reason, count in skips.most_common():
        say(f"{count:>5}  {reason}")
    return 1 if failed else 0


def skip_reasons(report: Path) -> Counter[str]:
    """How many tests were skipped for each reason, by pytest's JUnit report."""
    reasons: Counter[str] = Counter()
    for skip in ElementTree.parse(report).iter("skipped") if report.exists() else ():
        if skip.get("type") == "pytest.skip":
            reasons[skip.get("message", "")] += 1
        elif skip.get("type") is None:
            reasons[f"A whole file of tests: {skip.text}"] += 1
    return reasons


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
