"""The benchmark corpus: the text of Debian's package debian-handbook, in 26 languages.

It is built once, into the user's cache. `python -m tests.benchmarks.corpus` prints its path.
"""

import random
from html.parser import HTMLParser
from pathlib import Path

import appdirs

from explorer.storage.atomic import write_atomically

HANDBOOK = Path("/usr/share/doc/debian-handbook/html")
BLOCKS = {"div", "p", "li", "dt", "dd", "td", "th", "pre", "title", "br", "h1", "h2", "h3", "h4"}


class PageText(HTMLParser):
    def __init__(self):
        super().__init__()
        self.parts = []

    def handle_starttag(self, tag, attrs):
        self.handle_endtag(tag)

    def handle_endtag(self, tag):
        if tag in BLOCKS:
            self.parts.append("\n")

    def handle_data(self, data):
        self.parts.append(data)


def page_lines(page):
    parser = PageText()
    parser.feed(page.read_text(encoding="utf-8"))
    return filter(None, (" ".join(line.split()) for line in "".join(parser.parts).split("\n")))


def corpus_path():
    """About 15 MB: every distinct line of the handbook, language by language."""
    path = Path(appdirs.user_cache_dir("tokenizer-explorer-tests")) / "handbook.txt"
    if not path.exists():
        pages = sorted(HANDBOOK.glob("*/*.html"))
        if not pages:
            raise SystemExit("The benchmarks need: sudo apt-get install debian-handbook")
        lines = dict.fromkeys(line for page in pages for line in page_lines(page))
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, "".join(f"{line}\n" for line in lines).encode())
    return path


def samples(*sizes):
    """Texts of about these many bytes that mix all the languages and share no line."""
    lines = corpus_path().read_bytes().splitlines(keepends=True)
    random.Random(0).shuffle(lines)
    texts = []
    for size in sizes:
        text = bytearray()
        while lines and len(text) < size:
            text += lines.pop()
        texts.append(text.decode())
    return texts


if __name__ == "__main__":
    print(corpus_path())
