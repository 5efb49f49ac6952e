import os

import pytest
from hypothesis import HealthCheck, settings

from tests.vocabularies import real_path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

# A longer, unseeded search: pytest --hypothesis-profile thorough
settings.register_profile(
    "quick",
    max_examples=50,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), max_examples=2000, derandomize=False
)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def real():
    """real("gpt2/tokenizer.json") is the path of that real vocabulary."""
    return real_path


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """Each test has empty user folders of its own, which its subprocesses inherit."""
    home = tmp_path_factory.mktemp("home")
    for kind in ("DATA", "CONFIG", "STATE"):
        monkeypatch.setenv(f"XDG_{kind}_HOME", str(home / kind.lower()))
    return home
