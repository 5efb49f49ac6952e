"""Where a vocabulary's embedding table is: beside its files, or on Hugging Face.

Of a Hub model only that tensor is downloaded, from the commit that the vocabulary came from. It is
kept as a safetensors file of its own.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path, PurePosixPath

from explorer.analysis.embeddings.table import EmbeddingTable, check_fit
from explorer.analysis.embeddings.tensor import SINGLE_FILE, StoredRows, find_tensor
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.storage.atomic import writing
from explorer.storage.folders import data_folder
from explorer.translation import _
from explorer.vocabularies import hub, network
from explorer.vocabularies.address import Address

FORMAT_VERSION = 1
_WEIGHTS = (".safetensors", ".safetensors.index.json", ".gguf")


def local_folder(tokenizer: Tokenizer) -> Path | None:
    """The folder of its weights, if they are on this computer. They may yet be refused."""
    if not (beside := _own_folder(tokenizer)):
        return None
    if not (address := origin(tokenizer)):
        return beside if any(path.name.endswith(_WEIGHTS) for path in beside.glob("*")) else None
    for folder in (_kept(address), beside):
        with suppress(ExplorerError):  # what is missing or damaged can be downloaded
            StoredRows(folder, len(tokenizer.vocabulary))
            return folder
    return None


def origin(tokenizer: Tokenizer) -> Address | None:
    """The folder on Hugging Face that its files came from."""
    folder = _own_folder(tokenizer)
    return hub.address_of(folder) if folder else None


def fetch_table(
    tokenizer: Tokenizer, announce: Callable[[str], object], may_be_short: bool = False
) -> EmbeddingTable:
    """Reads the table, after a download if need be. `announce` is told the download's size."""
    if not (folder := local_folder(tokenizer)):
        remote = RemoteTable(tokenizer)
        announce(remote.title)
        folder = remote.download()
    return EmbeddingTable.read(tokenizer, folder, may_be_short)


class RemoteTable:
    """A table on Hugging Face. Making this reads only the list of files and their headers."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        if not (address := origin(tokenizer)):
            message = _(
                "{name} comes without weights. Open a model on Hugging Face, or a folder that has "
                "its safetensors files. Pickled weights, such as pytorch_model.bin, are not read."
            )
            raise ExplorerError(message.format(name=tokenizer.name))
        self._address, self.name = address, address.repository
        self._looking_up = _("Looking up {name}").format(name=self.name)
        self._takes_ranges = True
        listing = partial(hub.list_files, address)
        self._commit, sizes = network.run(self.name, listing, self._looking_up)
        folder = PurePosixPath(address.path)
        names = [path.name for path in map(PurePosixPath, sizes) if path.parent == folder]
        self._tensor = find_tensor(self.name, names, self._read, len(tokenizer.vocabulary))
        check_fit(self.name, self._tensor, tokenizer.vocabulary)

    @property
    def megabytes(self) -> int:
        """What will be received. A server that takes no ranges also sends all that comes before."""
        size = self._tensor.size if self._takes_ranges else self._tensor.start + self._tensor.size
        return max(round(size / 1e6), 1)

    @property
    def title(self) -> str:
        title = _("Downloading the embedding table of {name} ({size:,} MB)")
        return title.format(name=self.name, size=self.megabytes)

    def download(self) -> Path:
        tensor, folder = self._tensor, _kept(self._address)
        with writing(folder / SINGLE_FILE) as write:

            def receive(transfer: network.Transfer) -> None:
                transfer.limited = False  # its size was checked against the vocabulary's, and told
                end = tensor.start + tensor.size
                network.receive_range(self._url(tensor.file), tensor.start, end, write, transfer)

            write(tensor.header())
            network.run(self.name, receive, self.title)
        return folder

    def _url(self, name: str) -> str:
        from huggingface_hub import hf_hub_url

        path = str(PurePosixPath(self._address.path, name))
        return hf_hub_url(self.name, path, revision=self._commit)

    def _read(self, name: str, start: int, stop: int | None) -> bytes:
        body = bytearray()
        receive = partial(network.receive_range, self._url(name), start, stop, body.extend)
        self._takes_ranges = network.run(self.name, receive, self._looking_up)
        return bytes(body)


def _own_folder(tokenizer: Tokenizer) -> Path | None:
    return tokenizer.files[0].parent if tokenizer.files and not tokenizer.renumbered else None


def _kept(address: Address) -> Path:
    tables = data_folder() / f"tables-v{FORMAT_VERSION}"
    return tables / address.repository.replace("/", "--") / address.revision / address.path
