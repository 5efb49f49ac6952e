"""Packs the frozen folder into a Windows installer, with NSIS. freeze.py calls this."""

import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

SCRIPT = Path(__file__).with_suffix(".nsi")


def find_compiler() -> str:
    """NSIS's own installer does not put it on the PATH."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS", "makensis.exe")
    if compiler := shutil.which("makensis") or shutil.which(usual):
        return str(compiler)
    sys.exit("The installer needs NSIS 3. Install it: winget install NSIS.NSIS")


def build(compiler: str, built: Path, version: str) -> Path:
    """Returns the installer, which is beside the folder `built`."""
    output = built.with_name(f"tokenizer-explorer-{version}-setup.exe")
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "deletions.nsh")
        listing.write_text("".join(deletions(built)), encoding="utf-8")
        values = {"BUILT": built, "OUTPUT": output, "VERSION": version, "DELETIONS": listing}
        defines = [f"-D{name}={value}" for name, value in values.items()]
        options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]
        subprocess.run([compiler, *options, *defines, str(SCRIPT)], check=True)
    return output


def deletions(built: Path) -> Iterator[str]:
    """The uninstaller's lines. They name each file, and remove a folder only once it is empty."""
    for path in sorted(built.rglob("*"), reverse=True):
        name = str(PureWindowsPath(path.relative_to(built))).replace("$", "$$")
        command = "RMDir" if path.is_dir() else "Delete"
        yield f'{command} "$INSTDIR\\{name}"\n'
