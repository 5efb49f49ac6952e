"""A model's tokenizer files from Hugging Face, through huggingface_hub and into its cache.

Other programs share that cache and move its `main` on. So each download has a record of ours,
which names its commit and files: the vocabulary then stays as it was downloaded.
"""

import hashlib
import json
import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from explorer.errors import ExplorerError
from explorer.storage.atomic import write_atomically
from explorer.storage.folders import data_folder, downloads_folder
from explorer.translation import _
from explorer.vocabularies import network
from explorer.vocabularies.address import MAIN, Address, parse
from explorer.vocabularies.failures import Unreachable

if TYPE_CHECKING:
    from explorer.vocabularies.hub_files import Wanted

FORMAT_VERSION = 1
CHUNK_BYTES = 1 << 16
_CONFIG = "tokenizer_config.json"
_TEMPLATE = "chat_template.jinja"
_SNAPSHOT = re.compile(r"/models--(?P<model>[^/]+)/snapshots/(?P<commit>\w+)(/(?P<path>.+))?$")
_DAMAGED = (OSError, ValueError, LookupError, TypeError, AttributeError)


def local_copy(source: str | Address) -> Path | None:
    """The folder or file of our download, or else of a whole one that another program made."""
    address = _address(source)
    if path := _own_copy(address):
        return path
    shared = _shared_copy(address)
    return shared[0] / shared[1].opened if shared and _is_whole(*shared) else None


def downloaded() -> list[str]:
    """What the user downloaded here and is still on this computer, each as a source to load."""
    sources = {path.name.replace("--", "/") for path in downloads_folder().glob("*--*")}
    for path in _records().glob("*"):
        with suppress(*_DAMAGED):
            sources.add(json.loads(path.read_bytes()).get("address", path.name.replace("--", "/")))
    return sorted(source for source in sources if _own_copy(_address(source)))


def fetch(source: str | Address) -> Path:
    """The folder, or the one file that is named. The network is used only the first time."""
    address = _address(source)
    if path := local_copy(address):
        return path
    try:
        return _download(address)
    except ExplorerError as error:
        # Another program's copy will do offline. With a config it is most likely whole, so it
        # also does for a gated model or a busy server.
        if shared := _shared_copy(address):
            snapshot, files = shared
            has_config = any(name.endswith(_CONFIG) for name in files.companions)
            if has_config or isinstance(error, Unreachable):
                return snapshot / files.opened
        raise


def address_of(folder: Path) -> Address | None:
    """Where a downloaded folder came from. Its revision is the commit, where that is known."""
    if folder.parent == downloads_folder() and "--" in folder.name:
        return Address(folder.name.replace("--", "/"))
    if match := _SNAPSHOT.search(folder.as_posix()):
        return Address(match["model"].replace("--", "/"), match["commit"], match["path"] or "")
    return None


def _address(source: str | Address) -> Address:
    return source if isinstance(source, Address) else parse(source) or Address(source)


def _records() -> Path:
    return data_folder() / f"hub-v{FORMAT_VERSION}"


def _flat(repository: str) -> str:
    return repository.replace("/", "--")


def _cache(repository: str) -> Path:
    from huggingface_hub import constants

    return Path(constants.HF_HUB_CACHE, f"models--{_flat(repository)}").expanduser()


def _record(address: Address) -> Path:
    name = _flat(address.repository)
    if address != Address(address.repository):
        name += f"@{hashlib.sha256(str(address).encode()).hexdigest()[:16]}"
    return _records() / name


def _own_copy(address: Address) -> Path | None:
    """The model's folder in downloads-v1, or else what its record names."""
    if (folder := downloads_folder() / _record(address).name).is_dir():
        return folder
    with suppress(*_DAMAGED):
        record = json.loads(_record(address).read_bytes())
        folder = _cache(address.repository) / "snapshots" / str(record["commit"])
        if all((folder / name).is_file() for name in record["files"]):
            return folder / str(record.get("opened", ""))
    return None


def _shared_copy(address: Address) -> "tuple[Path, Wanted] | None":
    """The cache's snapshot of the revision and its files, if it has the vocabulary."""
    from explorer.vocabularies.hub_files import has_vocabulary, wanted

    with suppress(OSError, ValueError):
        ref = _cache(address.repository) / "refs" / address.revision
        commit = ref.read_text("ascii").strip() if ref.exists() else address.revision
        snapshot = _cache(address.repository) / "snapshots" / commit
        names = [p.relative_to(snapshot).as_posix() for p in snapshot.rglob("*") if p.is_file()]
        if (files := wanted(address, names)) and has_vocabulary(snapshot, files):
            return snapshot, files
    return None


def _is_whole(snapshot: Path, files: "Wanted") -> bool:
    """Whether it has a config, and a chat template or the cache's mark that there is none.

    A subfolder that was not asked for may only be all that another program needed.
    """
    folder = Path(files.vocabulary[0]).parent if files.vocabulary else Path(files.opened)
    missing = snapshot.parents[1] / ".no_exist" / snapshot.name / folder / _TEMPLATE
    with suppress(OSError):
        config = (snapshot / folder / _CONFIG).read_bytes()
        has_template = b'"chat_template"' in config or (snapshot / folder / _TEMPLATE).exists()
        return not files.moved and (has_template or missing.exists())
    return False


def _download(address: Address) -> Path:
    from explorer.vocabularies.hub_files import has_vocabulary, mark_if_absent, wanted

    repository, shown = address.repository, address.title
    title = _("Looking up {name}").format(name=shown)
    commit, sizes = network.run(shown, partial(list_files, address), title)
    if not (files := wanted(address, sizes)):
        raise _no_vocabulary(address)
    # What `local_copy` looks for comes last, so that half a download never counts as whole.
    names = [*sorted(files.companions, key=lambda name: name.endswith(_CONFIG)), *files.vocabulary]
    network.check_size(shown, max(sizes[name] for name in names))
    for name in names:
        network.run(shown, partial(_download_file, repository, commit, name))
    snapshot = _cache(repository) / "snapshots" / commit
    if not has_vocabulary(snapshot, files):
        raise _no_vocabulary(address)
    mark_if_absent((snapshot / names[-1]).with_name("generation_config.json"))
    # Asking for the revision marks the snapshot as in use, so that `hf cache prune` keeps it. A
    # mark that is there is left alone: it may lead another program to an older commit's weights.
    if not (_cache(repository) / "refs" / address.revision).exists():
        network.run(shown, partial(_download_file, repository, address.revision, names[-1]))
    record = {"commit": commit, "files": names, "address": str(address), "opened": files.opened}
    write_atomically(_record(address), json.dumps(record).encode())
    return snapshot / files.opened


def _no_vocabulary(address: Address) -> ExplorerError:
    if address.path:
        message = _("{name} has no tokenizer files at “{path}”. Check the address.")
    else:
        message = _(
            "{name} has no tokenizer files. Choose the model that it was made from or, "
            "if it is a GGUF model, download a .gguf file and open that."
        )
    model = Address(address.repository, address.revision)
    return ExplorerError(message.format(name=model.title, path=address.path))


def list_files(address: Address, transfer: network.Transfer) -> tuple[str, dict[str, int]]:
    """The revision's newest commit, and the size of each file (0 where it is not given)."""
    from huggingface_hub import HfApi

    info = HfApi().model_info(
        address.repository,
        revision=None if address.revision == MAIN else address.revision,
        timeout=network.TIMEOUT_SECONDS,
        files_metadata=True,
    )
    return str(info.sha), {file.rfilename: file.size or 0 for file in info.siblings or ()}


def _download_file(repository: str, revision: str, name: str, transfer: network.Transfer) -> None:
    from huggingface_hub import constants, hf_hub_download
    from tqdm import tqdm

    class Bar(tqdm):  # type: ignore[misc]
        """Passes the library's progress to `transfer`, and draws nothing."""

        def __init__(self, total: int | None = None, **options: Any) -> None:
            super().__init__(total=total, disable=True)
            transfer.start(total or 0)

        def update(self, n: int = 1) -> None:
            transfer.advance(n)

        def update_transfer(self, n: int = 1) -> None:
            """With this method and the next, a Xet download makes one bar instead of two."""

        def set_transfer_postfix_str(self, text: str, refresh: bool = True) -> None:
            pass

    # The library reports, and can be stopped, once a chunk. Its 10 MB exceed most vocabularies.
    usual, constants.DOWNLOAD_CHUNK_SIZE = constants.DOWNLOAD_CHUNK_SIZE, CHUNK_BYTES
    try:
        hf_hub_download(repository, name, revision=revision, tqdm_class=Bar)
    finally:
        if usual != CHUNK_BYTES:  # otherwise a download beside this one restores it
            constants.DOWNLOAD_CHUNK_SIZE = usual
