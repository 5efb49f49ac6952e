"""Builds the wheel, checks that nothing is left out, and runs it away from the checkout."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {"explorer": "explorer", "resources": "explorer/resources"}
TEXT = "Hello 你好 🚀"


def install(folder: Path) -> Path:
    """Builds from a copy, so that the leftovers of an earlier build cannot hide a gap."""
    source, site = folder / "source", folder / "site"
    for name in PACKAGES:
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--no-compile"]
    subprocess.run([*pip, "--target", str(site), str(source)], check=True)
    missing = [
        str(path.relative_to(source))
        for name, installed in PACKAGES.items()
        for path in (source / name).rglob("*")
        if not (site / installed / path.relative_to(source / name)).exists()
    ]
    if missing:
        sys.exit(f"The wheel lacks {', '.join(missing)}")
    return site


def run(site: Path, *arguments: str) -> str:
    command = [sys.executable, "-m", "explorer", *arguments]
    environment = os.environ | {"PYTHONPATH": str(site)}
    return subprocess.check_output(command, cwd=site.parent, env=environment, encoding="utf-8")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = install(Path(folder))
        ids = run(site, "encode", "--text", TEXT, "--format", "ids")
        if (decoded := run(site, "decode", ids)) != TEXT + "\n":
            sys.exit(f"The installed wheel turned {TEXT!r} into {decoded!r}")
    print("The wheel is complete and runs.")
