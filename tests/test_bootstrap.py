import runpy
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="System packages are Linux's")

INSTALL = ["apt-get", "install", "libegl1"]


@pytest.fixture
def bootstrap():
    return runpy.run_path(str(Path(__file__).parents[1] / "packaging" / "bootstrap.py"))


@pytest.mark.parametrize("permitted", [True, False])
def test_packages_are_installed_or_their_command_printed(bootstrap, monkeypatch, capsys, permitted):
    calls = []
    monkeypatch.setattr("os.geteuid", lambda: 1000)
    monkeypatch.setattr("subprocess.call", lambda call, **_: calls.append(call) or not permitted)
    bootstrap["install_system_packages"](INSTALL)
    assert all(call[:2] == ["sudo", "--non-interactive"] for call in calls)
    assert (calls[-1][-3:] == INSTALL) == permitted
    assert ("sudo apt-get install libegl1" in capsys.readouterr().err) != permitted


def test_one_failing_check_fails_the_run_but_not_the_others(bootstrap, tmp_path):
    checks = (["false"], ["touch", str(tmp_path / "ran")])
    assert bootstrap["run_checks"](checks) == 1
    assert (tmp_path / "ran").exists()
    assert bootstrap["run_checks"](checks[1:]) == 0
