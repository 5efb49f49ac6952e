from functools import cache

import pytest
import tokenizers
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.analysis.warnings.finding import fix_all, saving
from explorer.analysis.warnings.scan import scan
from explorer.engine.document import Document
from tests.real_files import real_path

GPT2, BERT = "gpt2/tokenizer.json", "bert-base-uncased/tokenizer.json"
T5 = "t5-small/tokenizer.json"


@cache
def load(name):
    return explorer.load(real_path(name))


@cache
def reference(name):
    return tokenizers.Tokenizer.from_file(str(real_path(name)))


def count(name, text):
    return len(reference(name).encode(text, add_special_tokens=False).ids)


def applied(edit, data):
    return (data[: edit.at] + edit.inserted + data[edit.at + edit.removed :]).decode()


@pytest.mark.parametrize(
    ("name", "text", "kind", "place", "fixed"),
    [
        (GPT2, "é\nto\u200bken", "Zero-width", "2:3", "é\ntoken"),
        (GPT2, "\ufeffHello", "Zero-width", "1:1", "Hello"),
        (GPT2, "to\u200dken", "Zero-width", "1:3", "token"),
        (GPT2, "при\u200cвет", "Zero-width", "1:4", "привет"),
        (GPT2, "hi\U000e0068\U000e0069", "Zero-width", "1:3", "hi"),
        (GPT2, "😀\ufe0f\U000e0101\U000e0102", "Zero-width", "1:3", "😀\ufe0f"),
        (GPT2, "a \u202eb", "Bidi", "1:3", "a b"),
        (GPT2, "one\u00a0two", "Unusual space", "1:4", "one two"),
        (GPT2, "a cafe\u0301", "Decomposed", "1:6", "a café"),
        (GPT2, "\u1112\u1161\u11ab", "Decomposed", "1:1", "한"),
        (GPT2, "use p\u0430yp\u0430l", "Look-alike", "1:5", "use paypal"),
        (GPT2, "Hell\u03bf", "Look-alike", "1:1", "Hello"),
        (GPT2, "это \x63лово", "Look-alike", "1:5", "это слово"),
        (GPT2, "this is \u0430 test", "Look-alike", "1:9", "this is a test"),
        (GPT2, "a ﻣﺮﺣﺒﺎ ﺑﺎﻟﻌﺎﻟﻢ", "Compatibility", "1:3", "a مرحبا بالعالم"),
        (GPT2, "ﾃﾞｰﾀ、（はい）！", "Compatibility", "1:1", "データ、（はい）！"),
        (GPT2, "a ﬁle", "Compatibility", "1:3", "a file"),
        (T5, "a ﬁle", "Compatibility", "1:3", "a file"),
        (GPT2, "中\u2f42，x²？", "Compatibility", "1:2", "中文，x²？"),
        (GPT2, "ＧＰＴ４：", "Compatibility", "1:1", "GPT4："),
        (GPT2, "The answer is ", "Trailing space", "1:14", "The answer is"),
        (GPT2, "é\r\n\r\nb\rc\r\n", "Windows", "1:2", "é\n\nb\rc\n"),
        (BERT, "a café, a thé", "Lost", "1:6", "a cafe, a the"),
        (BERT, "[MASK] And More", "Lost", "1:8", "[MASK] and more"),
        (BERT, "a\x07b", "Lost", "1:2", "ab"),
        (T5, "x²", "Lost", "1:2", "x2"),
        (T5, "a\nb", "Lost", "1:2", "a b"),
    ],
)
def test_a_warning_its_place_its_fix_and_the_saving(name, text, kind, place, fixed):
    document = Document.of(load(name), text)
    (finding,) = scan(document)
    edit = finding.fix(document.data)
    assert finding.kind.startswith(kind) and finding.place(document.data) == place
    assert applied(edit, document.data) == fixed
    assert saving(document, edit) == count(name, text) - count(name, fixed)


@pytest.mark.parametrize(
    "text",
    [
        "👨\u200d👩\u200d👧 🏳\ufe0f\u200d🌈 👩🏽\u200d💻 ❤\ufe0f\u200d🔥 1\ufe0f\u20e3",
        "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
        "می\u200cخواهم کتاب\u200cها",
        "क्\u200dष क्\u200cष ශ්\u200dරී അവന്\u200d",
        "यह ज\u093cरूरी है, \u095bरूर। हिन्दी में लिखिए",
        "น้ำที่นี่ดี ภาษา\u200bไทย",
        "Привет, а это Python с Django и SMS-сообщение. Ёж, чай.",
        'print("\\nпривет %sа")',
        "Ο κόσμος, 5 μm, 10 kΩ, TNFα, Δx, hν, ΕπόμενοA.5",
        "Tiếng Việt, café, 한국어, 日本語\u3000です, 葛\U000e0100",
        "two  spaces \nand a line end\n",
        "",
    ],
)
def test_ordinary_text_raises_no_warning(text):
    assert scan(Document.of(load(GPT2), text)) == []


@pytest.mark.parametrize(("name", "text"), [(BERT, "plain 你好 한국 [MASK]"), (T5, "Café น้ำ </s>")])
def test_harmless_normalization_is_no_loss(name, text):
    assert scan(Document.of(load(name), text)) == []


def test_nothing_is_missed_or_doubled_between_blocks(monkeypatch):
    monkeypatch.setattr("explorer.analysis.warnings.scan._PART", 20_000)
    unit = "p\u0430y e\u0301\u200b 👩\u200d💻 ok\r\n"
    document = Document.of(load(GPT2), unit * 2001)
    findings = scan(document)
    assert len(findings) == 3 * 2001 + 1
    fixed = applied(fix_all(findings, document.data), document.data)
    assert fixed == "pay é 👩\u200d💻 ok\n" * 2001


@given(
    st.text("ae \u0430п\u200b\u200d\u00a0\u0301\u202e👩कA\r\n", max_size=15),
    st.sampled_from([GPT2, BERT]),
)
def test_every_warning_stands_on_its_text_and_its_saving_is_true(text, name):
    document = Document.of(load(name), text)
    for finding in scan(document):
        assert document.data[finding.start : finding.end].decode() == finding.found
        edit = finding.fix(document.data)
        fixed = applied(edit, document.data)
        assert fixed != text and saving(document, edit) == count(name, text) - count(name, fixed)


@pytest.mark.parametrize(
    ("name", "text", "add_special", "fixed"),
    [
        ("mistral/tokenizer.model.v3", "<s>[INST] Hi", True, "[INST] Hi"),
        ("mistral/tokenizer.model.v3", "<s>[INST] Hi", False, None),
        ("llama3/tokenizer.model", "<|begin_of_text|>" * 2 + "Hi", False, "<|begin_of_text|>Hi"),
        (BERT, "[CLS] hi", True, " hi"),
        ("gpt2", "a<|endoftext|><|endoftext|>b", False, None),
    ],
)
def test_a_doubled_bos(name, text, add_special, fixed):
    document = Document.of(load(name), text, add_special=add_special)
    fixes = [each.fix(document.data) for each in scan(document) if each.kind == "Doubled BOS"]
    assert [applied(fix, document.data) for fix in fixes] == [fixed] * (fixed is not None)
