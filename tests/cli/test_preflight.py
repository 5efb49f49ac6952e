import ctypes
import os
import subprocess
import sys

import pytest

from explorer.cli import preflight, system_packages
from explorer.errors import ExplorerError

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Elsewhere Qt needs no checks")

DESKTOP = ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET")


@pytest.mark.parametrize("variable", [None, "DISPLAY", "WAYLAND_DISPLAY"])
def test_no_display_gives_a_sentence(variable, tmp_path):
    environment = {name: value for name, value in os.environ.items() if name not in DESKTOP}
    if variable:
        environment[variable] = str(tmp_path / "dead")
    command = [sys.executable, "-m", "explorer"]
    result = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    assert result.stderr.startswith("tokenizer-explorer: There is no display")


def test_a_missing_library_gives_the_command(monkeypatch):
    def load(name):
        if "libqxcb" in name or "xcb-cursor" in name:
            raise OSError("libxcb-cursor.so.0: cannot open shared object file")

    monkeypatch.setattr(ctypes, "CDLL", load)
    monkeypatch.setattr(system_packages.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(preflight, "_has_application", lambda: False)
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setenv("DISPLAY", "unused")
    with pytest.raises(ExplorerError, match=r"sudo apt-get install .* libxcb-cursor0$"):
        preflight.check()
