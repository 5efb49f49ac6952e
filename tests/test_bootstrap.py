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


def test_a_run_with_skips_ends_by_saying_how_many_and_why(bootstrap, tmp_path, capfd):
    (tmp_path / "test_some.py").write_text(
        "import pytest\n"
        "def test_runs(): pass\n"
        "@pytest.mark.xfail\n"
        "def test_is_known_to_fail(): assert False\n"
        "@pytest.mark.parametrize('n', [1, 2])\n"
        "def test_needs_a_model(n): pytest.skip('gpt2 is not here')\n"
    )
    (tmp_path / "test_none.py").write_text(
        "import pytest\npytest.skip('no display', allow_module_level=True)\n"
    )
    command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload"]
    assert bootstrap["run_checks"](([*command, str(tmp_path)],)) == 0
    said = capfd.readouterr().err
    *_, total, model, display = said.splitlines()
    assert (total, model) == ("Skipped tests: 3", "    2  gpt2 is not here")
    assert "no display" in display and "All checks passed" not in said
    assert bootstrap["run_checks"](([*command, f"{tmp_path}/test_some.py::test_runs"],)) == 0
    assert capfd.readouterr().err.endswith("All checks passed.\n")
