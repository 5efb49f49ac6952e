"""Downloads as they fail on a company's network. Each message names its own cause."""

import ssl

import pytest
import trustme
from huggingface_hub import close_session, constants

from explorer.errors import ExplorerError
from explorer.vocabularies import hub, network
from tests.server import Server

MODEL = "owner/model"


@pytest.fixture(autouse=True)
def new_session():
    """The HTTP client reads its variables once."""
    close_session()
    yield
    close_session()


def test_an_untrusted_certificate_is_named_and_the_remedy_works(server, monkeypatch, tmp_path):
    company, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    company.issue_cert("127.0.0.1").configure_cert(tls)
    signed = Server(tls)
    signed.serve("/file", b"body")
    monkeypatch.setattr(constants, "ENDPOINT", signed.url)
    try:
        for fetch in (
            lambda: hub.fetch(MODEL),
            lambda: network.download(f"{signed.url}/file", "f"),
        ):
            with pytest.raises(ExplorerError, match=r"certificate is not trusted.*SSL_CERT_FILE"):
                fetch()
        company.cert_pem.write_to_path(tmp_path / "company.pem")
        monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "company.pem"))
        close_session()
        assert network.download(f"{signed.url}/file", "f") == b"body"
    finally:
        signed.stop()


@pytest.mark.parametrize(
    ("token", "status", "code", "message"),
    [
        (True, 401, None, "rejected your access token"),
        (True, 401, "GatedRepo", "rejected your access token"),
        (True, 403, "GatedRepo", "is gated"),
        (True, 404, None, "Check the spelling"),
        (False, 401, None, "Check the spelling"),
        (False, 407, None, "wants a user name"),
    ],
)
def test_a_rejected_token_is_told_from_a_missing_model(
    server, monkeypatch, token, status, code, message
):
    monkeypatch.setenv("HF_TOKEN", "hf_made_up")
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", not token)
    server.serve(f"/api/models/{MODEL}", status=status, code=code)
    with pytest.raises(ExplorerError, match=message):
        hub.fetch(MODEL)


def test_a_sign_in_page_is_not_called_offline(server):
    server.serve(f"/api/models/{MODEL}", b"<html>Please sign in</html>")
    with pytest.raises(ExplorerError, match="A web page came in place"):
        hub.fetch(MODEL)


def test_a_proxy_that_wants_a_password_says_so(server, monkeypatch):
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.setenv(name, "")
    monkeypatch.setenv("https_proxy", server.url)
    close_session()
    with pytest.raises(ExplorerError, match="wants a user name"):
        network.download(f"https://127.0.0.1:{server.server_port}/file", "f")
