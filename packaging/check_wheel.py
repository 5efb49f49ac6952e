"""Builds the wheel, checks that nothing is left out, and runs it away from the checkout."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import smoke

ROOT = Path(__file__).resolve().parent.parent
PACKAGES = {"explorer": "explorer", "resources": "explorer/resources"}
VALIDATORS = {
    "applications": ["desktop-file-validate"],
    "metainfo": ["appstreamcli", "validate", "--no-net"],
}


def clean_copy(folder: Path) -> Path:
    """What a build needs, without the leftovers of an earlier one that could hide a gap."""
    source = folder / "source"
    for name in (*PACKAGES, "packaging"):
        shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    return source


def install(folder: Path) -> Path:
    source, site = clean_copy(folder), folder / "site"
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps"]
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        site = install(Path(folder))
        smoke.check(site / "bin", PYTHONPATH=str(site))
        for kind, validator in VALIDATORS.items() if sys.platform == "linux" else ():
            (file,) = (site / "share" / kind).iterdir()
            subprocess.run([*validator, str(file)], check=True)
    print("The wheel is complete and runs.")
