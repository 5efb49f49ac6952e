import random
import re
from html.parser import HTMLParser

import numpy as np
import pytest
import regex

from explorer.display import page
from explorer.engine.document import Document
from explorer.vocabularies import sources

PARTS = [
    "<script>",
    '"',
    "&amp;",
    "$x",
    " ",
    "\r\n",
    "\t",
    "你",
    "नमस्ते",
    "صباح",
    "👨‍👩‍👧",
    "ﬁ",
    "\u200b",
]


class Page(HTMLParser):
    def __init__(self, tokenizer, text, **switches):
        super().__init__()
        self.pieces, self.titles, self.tags, self.inside = [], [], set(), False
        self.document = Document.of(tokenizer, text.encode(), **switches)
        hues = np.zeros(len(self.document.encoding), np.uint8)
        self.html = page.as_html(self.document, 0, len(text.encode()), hues, {}, {})
        self.feed(self.html)

    def handle_starttag(self, tag, attributes):
        if self.inside:
            self.tags.add(tag)
            self.titles += dict(attributes).get("title", "").splitlines()
        self.inside |= tag == "main"

    def handle_endtag(self, tag):
        self.inside &= tag != "main"

    def handle_data(self, data):
        self.pieces += [data] * self.inside

    @property
    def ids(self):
        return [int(found[1]) for t in self.titles if (found := re.match(r"Token (\d+)", t))]


@pytest.mark.parametrize("name", ["gpt2", "t5-small", "bert-base-uncased"])
def test_the_text_stays_text_and_every_id_is_there(real, name):
    tokenizer, choose = sources.load(real(f"{name}/tokenizer.json")), random.Random(1).choices
    for _ in range(30):
        text = "".join(choose(PARTS, k=8))
        shown = Page(tokenizer, text, add_special=True)
        assert "".join(shown.pieces) == text
        assert shown.tags == {"div", "span"}
        assert set(shown.ids) == set(shown.document.encoding.ids)
        clusters = [each for piece in shown.pieces for each in regex.findall(r"\r|\X", piece)]
        assert clusters == regex.findall(r"\r|\X", text)


def test_a_cut_character_is_striped_by_bytes(real):
    shown = Page(sources.load(real("gpt2/tokenizer.json")), "你")
    assert shown.ids == [19526, 254]
    assert re.search(r'"auto"><span class="cut" style="[^"]* 66.7%', shown.html)


def test_a_long_text_is_cut_short_and_says_so(monkeypatch):
    monkeypatch.setattr(page, "MOST_BYTES", 10)
    shown = Page(sources.load(sources.STARTER), "你" * 9)
    assert shown.pieces == ["你"] * 3
    assert page.LIMIT_NOTE in shown.html
