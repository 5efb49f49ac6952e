"""Builds dist/tokenizer-explorer/, which runs without Python, and checks it.

python3 packaging/freeze.py
"""

import os
import subprocess
import tempfile
import venv
from pathlib import Path

import smoke
from check_wheel import ROOT, clean_copy

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "venv", with_pip=True)
        python = str(folder / "venv" / ("Scripts" if os.name == "nt" else "bin") / "python")
        install = ["pip", "install", "--quiet", "pyinstaller", str(clean_copy(folder))]
        freeze = ["PyInstaller", "--noconfirm", "--log-level=WARN", f"--distpath={ROOT / 'dist'}"]
        for step in (install, [*freeze, str(ROOT / "packaging" / "tokenizer-explorer.spec")]):
            subprocess.run([python, "-I", "-m", *step], cwd=folder, check=True)
    smoke.check(built := ROOT / "dist" / "tokenizer-explorer")
    print(f"Built and checked {built}")
