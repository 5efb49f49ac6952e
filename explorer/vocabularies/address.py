"""A place on Hugging Face, as users type or paste it: an id, or the address of any model page."""

import re
from dataclasses import dataclass
from urllib.parse import quote, unquote

MAIN = "main"
_NAME = r"\w[\w.-]{0,95}"
_REPOSITORY = re.compile(rf"(?!.*(--|\.\.))({_NAME}/)?{_NAME}", re.ASCII)
_HOST = re.compile(r"(?i)(https?://)?(www\.)?(huggingface|hf)\.co/")
_FILE_PAGES = "blob|resolve|raw|blame"
_PAGE = re.compile(
    r"(?P<repository>(?!(?:datasets|spaces|collections|docs)/)[^/]+(?:/[^/]+)??)"
    rf"(?:/(?P<page>tree|commits?|{_FILE_PAGES})/(?P<revision>refs/[^/]+/[^/]+|[^/]+)"
    r"(?:/(?P<path>.+))?|/discussions/(?P<pull>\d+)/files|/(?:discussions|settings|tree)(?:/\d+)?)?"
)
# Only the Hub's oldest models answer to an id without an owner. Other words are mistyped paths.
_WITHOUT_OWNER = re.compile(
    r"(albert|bert|camembert|distilbert|distilroberta|roberta|t5|transfo|xlm|xlnet)-[a-z\d-]+"
    r"|(distil)?gpt2(-[a-z]+)?|openai-gpt|ctrl"
)


@dataclass(frozen=True)
class Address:
    repository: str
    revision: str = MAIN
    path: str = ""  # a subfolder or a file
    is_file: bool = False

    def __str__(self) -> str:
        """The shortest text that `parse` reads as this address."""
        if self == Address(self.repository):
            return self.repository if parse(self.repository) else f"hf.co/{self.repository}"
        page, revision = "blob" if self.is_file else "tree", quote(self.revision, safe="")
        return f"hf.co/{self.repository}/{page}/{revision}/{quote(self.path)}".rstrip("/")

    @property
    def details(self) -> str:
        """What it names within the repository, such as "v2, tokenizer_2"."""
        return ", ".join([self.revision] * (self.revision != MAIN) + [self.path] * bool(self.path))

    @property
    def title(self) -> str:
        return f"{self.repository} ({self.details})" if self.details else self.repository


def parse(text: str) -> Address | None:
    """The address that the text spells. What may be a mistyped path is none."""
    from explorer.formats.table import FILE_ENDINGS

    text = text.strip()
    if host := _HOST.match(text):
        return _of_page(re.split(r"[?#]", text[host.end() :])[0].rstrip("/"))
    is_id = _REPOSITORY.fullmatch(text) and ("/" in text or _WITHOUT_OWNER.fullmatch(text))
    return Address(text) if is_id and not text.endswith(FILE_ENDINGS) else None


def _of_page(page: str) -> Address | None:
    match = _PAGE.fullmatch(page)
    if not match or not _REPOSITORY.fullmatch(
        repository := match["repository"].removesuffix(".git")
    ):
        return None
    revision = f"refs/pr/{match['pull']}" if match["pull"] else unquote(match["revision"] or MAIN)
    path = unquote(match["path"] or "")
    if any(re.search(r"(^|/)\.\.(/|$)|^/|[\\:\0]", each) for each in (revision, path)):
        return None  # both become paths in the cache
    return Address(
        repository, revision, path, bool(path) and match["page"] in _FILE_PAGES.split("|")
    )
