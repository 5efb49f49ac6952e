import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

import explorer
from explorer.display import characters
from explorer.display.text import visible
from explorer.display.token_lists import as_table


@pytest.mark.parametrize(
    ("token", "shown"),
    [
        (b" hi\t\r\n", "␣hi⇥␍↵"),
        (b"\xe4\xbd", "‹E4›‹BD›"),
        (b"\xa0" + "好".encode() + b"\xf0", "‹A0›好‹F0›"),
        ("\x1b[2J\u00a0\u202e", "‹U+001B›[2J‹U+00A0›‹U+202E›"),
        ("ाम", "◌ाम"),
    ],
)
def test_visible(token, shown):
    assert visible(token) == shown


@given(st.binary(min_size=1))
def test_any_bytes_show_as_something_safe(data):
    shown = visible(data)
    assert shown.strip() == shown != ""
    assert not any(characters.category(each) in ("Cc", "Cf", "Cs") for each in shown)
    assert ("\ufffd" in shown) == ("\ufffd".encode() in data)


@pytest.mark.parametrize(
    ("character", "facts"),
    [
        ("a", ("LATIN SMALL LETTER A", "Latin", "Ll")),
        ("े", ("DEVANAGARI VOWEL SIGN E", "Devanagari", "Mn")),
        ("你", ("CJK UNIFIED IDEOGRAPH-4F60", "Han", "Lo")),
        ("\n", ("LINE FEED", "Common", "Cc")),
    ],
)
def test_character_facts(character, facts):
    asked = (characters.name, characters.script, characters.category)
    assert tuple(each(character) for each in asked) == facts


def test_a_copied_table_of_tokens_keeps_text_as_text():
    tokenizer = explorer.load("starter")
    ids = [tokenizer.encode(text).ids[0] for text in '=\t"']
    table = as_table(tokenizer, [*ids, 10**7], {"Uses": [3, 2, 1, 0]})
    assert [row[1:] for row in csv.reader(io.StringIO(table), delimiter="\t")] == [
        ["Text", "Ġ form", "Bytes", "Uses"],
        ["'=", "'=", "3D", "3"],
        ["⇥", "ĉ", "09", "2"],
        ['"', '"', "22", "1"],
        ["", "", "", "0"],
    ]
