"""Builds dist/tokenizer-explorer/, which runs without Python, and checks it.

python3 packaging/freeze.py
python packaging/freeze.py --installer    on Windows, also dist/tokenizer-explorer-VERSION-setup.exe
"""

import argparse
import os
import subprocess
import tempfile
import venv
from pathlib import Path

import installer
import smoke
from check_wheel import ROOT, clean_copy

BUILT = ROOT / "dist" / "tokenizer-explorer"


def freeze() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        python = str(folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python")
        install = ["pip", "install", "--quiet", "pyinstaller", str(clean_copy(folder))]
        build = ["PyInstaller", "--noconfirm", "--log-level=WARN", f"--distpath={BUILT.parent}"]
        for step in (install, [*build, str(ROOT / "packaging" / "tokenizer-explorer.spec")]):
            subprocess.run([python, "-I", "-m", *step], cwd=folder, check=True)


def version() -> str:
    printed = subprocess.check_output([BUILT / "tokenizer-explorer", "--version"], text=True)
    return printed.split()[-1]


def main() -> None:
    parser = argparse.ArgumentParser(description="Build the folder that runs without Python.")
    parser.add_argument("--installer", action="store_true", help="also build a Windows installer")
    wants_installer = parser.parse_args().installer
    if wants_installer and os.name != "nt":
        parser.error("the installer can only be built on Windows")
    compiler = installer.find_compiler() if wants_installer else None
    freeze()
    smoke.check(BUILT)
    print(f"Built and checked {BUILT}")
    if compiler:
        print(f"Built {installer.build(compiler, BUILT, version())}")


if __name__ == "__main__":
    main()
