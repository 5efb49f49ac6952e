import random
import re
from html.parser import HTMLParser

import pytest
import regex

from explorer.display import token_html
from explorer.display.tiles import TiledText
from explorer.engine.document import Document
from explorer.translation import in_language
from explorer.vocabularies import sources
from tests.references import reference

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
    def __init__(self, tokenizer, text, part=None, **switches):
        super().__init__()
        self.pieces, self.titles, self.tags, self.inside = [], [], set(), False
        self.document = Document.of(tokenizer, text.encode(), **switches)
        tiled = TiledText.of(self.document)
        self.html = token_html.as_page(tiled, tokenizer.name, *(part or (0, len(tiled.data))))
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
    monkeypatch.setattr(token_html, "MOST_BYTES", 10)
    shown = Page(sources.load(sources.STARTER), "你" * 9)
    assert shown.pieces == ["你"] * 3
    assert token_html.LIMIT_NOTE in shown.html


def test_a_part_has_only_its_own_tokens(real):
    tokenizer = sources.load(real("bert-base-uncased/tokenizer.json"))
    cls, one, two, three, sep = reference("bert-base-uncased/tokenizer.json").encode(
        "[CLS] one two three [SEP]"
    )
    for part, ids in (((0, 3), {cls, one}), ((4, 7), {two}), ((8, 13), {three, sep})):
        shown = Page(tokenizer, "one two three", part, add_special=True)
        assert set(shown.ids) == ids and f"<h1>{len(ids)} of 5 tokens" in shown.html


def test_tiles_and_the_page_draw_a_token_alike(real):
    tokenizer = sources.load(real("bert-base-uncased/tokenizer.json"))
    shown = Page(tokenizer, "one Two 🙂\x07[MASK]", add_special=True)
    tiles = token_html.Tiles(TiledText.of(shown.document), tokenizer.name)._repr_html_()
    drawn = re.findall(r'<span style="([^"]*)" title="([^"]*)"', shown.html)
    assert len(drawn) >= len(shown.document.encoding) == 6
    for style, title in drawn:
        assert f'title="{title}" style="{style};' in tiles


@pytest.mark.parametrize("language", ["ja", "zh_Hans"])
def test_a_page_is_the_same_in_every_language(real, language):
    tokenizer, text = sources.load(real("bert-base-uncased/tokenizer.json")), "\x07 Two 🙂 " * 600
    english = Page(tokenizer, text, add_special=True).html
    with in_language(language):
        assert Page(tokenizer, text, add_special=True).html == english
