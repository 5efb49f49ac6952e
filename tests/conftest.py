import gc
import os
import time
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.real_files import real_path

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
if os.name == "nt":  # There, the offscreen platform finds no fonts by itself.
    os.environ.setdefault("QT_QPA_FONTDIR", os.environ["WINDIR"] + "\\Fonts")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # the tests use every core already
os.environ["LANGUAGE"] = "en"  # whatever the system's is

# A longer, unseeded search: pytest --hypothesis-profile thorough
settings.register_profile(
    "quick",
    max_examples=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.register_profile(
    "thorough", settings.get_profile("quick"), max_examples=2000, derandomize=False
)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # or every full collection would walk through all the modules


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


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Every download goes to this loopback server, and other programs' caches are empty."""
    from huggingface_hub import HfApi, constants, file_download, hf_hub_url
    from huggingface_hub.utils import _http

    from explorer.vocabularies import openai
    from tests.server import Server

    server = Server()
    template = constants.HUGGINGFACE_CO_URL_TEMPLATE.replace(constants.ENDPOINT, server.url)
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
    monkeypatch.setattr(constants, "ENDPOINT", server.url)
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    no_waits = SimpleNamespace(**vars(time) | {"sleep": lambda seconds: None})
    for retrying in (file_download, _http):
        monkeypatch.setattr(retrying, "time", no_waits)
    monkeypatch.setattr(openai, "ADDRESS", server.url)
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path / "tiktoken"))
    assert HfApi().endpoint == server.url and hf_hub_url("a/b", "c").startswith(server.url)
    yield server
    server.stop()
