import pytest

from explorer.errors import ExplorerError
from explorer.vocabularies import network


@pytest.mark.parametrize("status", [401, 403, 404])
def test_a_refusal_from_outside_the_hub_does_not_advise_signing_in(server, status):
    server.serve("/file", status=status)
    with pytest.raises(ExplorerError, match=f"HTTP {status}.*another way") as raised:
        network.download(f"{server.url}/file", "The file")
    assert "hf auth" not in str(raised.value)
