"""Every message can be translated, and is."""

import ast
import os
import re
import runpy
import subprocess
import symtable
import sys
from functools import cache
from pathlib import Path
from string import Formatter

import pytest

from explorer import translation
from explorer.display.text import quoted

ROOT = Path(__file__).parent.parent
SOURCES = sorted((ROOT / "explorer").rglob("*.py"))
MARKS = ("_", "ngettext", "pgettext")


def calls(node):
    return [
        each
        for each in ast.walk(node)
        if isinstance(each, ast.Call) and getattr(each.func, "id", "") in (*MARKS, "N_")
    ]


def test_a_message_is_whole_before_it_is_translated():
    spliced = [
        f"{path}:{call.lineno}"
        for path in SOURCES
        for call in calls(ast.parse(path.read_bytes()))
        if any(isinstance(each, ast.JoinedStr | ast.BinOp) for each in call.args[:2])
    ]
    assert not spliced


def test_nothing_is_translated_before_the_language_is_known():
    def at_import(node):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            return [call for each in node.args.defaults for call in calls(each)]
        own = [node] if isinstance(node, ast.Call) else []
        return own + [call for child in ast.iter_child_nodes(node) for call in at_import(child)]

    early = [
        f"{path}:{call.lineno}"
        for path in SOURCES
        for call in at_import(ast.parse(path.read_bytes()))
        if getattr(call.func, "id", "") in MARKS
    ]
    assert not early


def test_no_throwaway_name_hides_the_translating_function():
    def assigning(table):
        if "_" in table.get_identifiers() and table.lookup("_").is_local():
            yield table.get_lineno()
        for child in table.get_children():
            yield from assigning(child)

    hidden = []
    for path in SOURCES:
        source = path.read_text(encoding="utf-8")
        module = symtable.symtable(source, str(path), "exec")
        lines = {line for child in module.get_children() for line in assigning(child)}
        hidden += [
            f"{path}:{node.lineno}"
            for node in ast.walk(ast.parse(source))
            if isinstance(node, ast.FunctionDef) and node.lineno in lines
            if any(call.func.id == "_" for call in calls(node))
        ]
    assert not hidden


catalogues = runpy.run_path(str(ROOT / "packaging" / "make_catalogues.py"))


@cache
def template():
    return catalogues["template"]()


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def placeholders(text):
    try:
        return {part[1:] for part in Formatter().parse(text) if part[1] is not None}
    except ValueError:  # a brace that is only text
        return None


@pytest.mark.xdist_group("catalogues")
@pytest.mark.parametrize("language", ["ja", "zh_Hans"])
def test_every_message_is_translated_with_its_placeholders(language):
    catalog, faults = catalogues["read"](language), []
    for message in filter(lambda each: each.id, template()):
        found, english = catalog.get(message.id, message.context), forms(message.id)[-1]
        if not found or found.fuzzy or forms(found.id) != forms(message.id):
            faults.append(("missing", english))
        elif not all(forms(found.string)):
            faults.append(("empty", english))
        elif any(placeholders(each) != placeholders(english) for each in forms(found.string)):
            faults.append(("placeholders", english))
    assert not faults
    assert len(catalog) == len(template()), "run packaging/make_catalogues.py"
    compiled = catalogues["po_file"](language).with_suffix(".mo").read_bytes()
    assert compiled == catalogues["compiled"](catalog), "run packaging/make_catalogues.py"


@pytest.mark.parametrize("variables", [{"LANG": "ja_JP.UTF-8"}, {"LANGUAGE": "zh_CN"}])
def test_commands_stay_in_english(variables):
    command = [sys.executable, "-m", "explorer", "encode", "--vocab", "no such.json", "--text", "a"]
    result = subprocess.run(command, env=os.environ | variables, capture_output=True, text=True)
    assert "there is no such file" in result.stderr


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", "a, b, c | “a” | 3.54× | It becomes token 7. It becomes token 7."),
        ("ja", "a、b、c | 「a」 | 3.54倍 | "),
        ("zh_Hans", "a、b、c | “a” | 3.54 倍 | "),
    ],
)
def test_what_code_puts_together_follows_the_language(language, expected):
    with translation.in_language(language):
        sentence = translation._("It becomes token {id:,}.").format(id=7)
        paragraph = translation.join_sentences([sentence, "", sentence])
        parts = [translation.join_list("abc"), quoted("a"), translation.times(3.54), paragraph]
    assert " | ".join(parts).startswith(expected) and "。 " not in paragraph


@pytest.mark.parametrize(
    ("language", "unwanted"), [("ja", "。 |“"), ("zh_Hans", "。 |重放|预分词片段|个未登录$")]
)
def test_the_catalogues_keep_to_their_punctuation_and_terms(language, unwanted):
    said = [text for each in catalogues["read"](language) if each.id for text in forms(each.string)]
    assert not [text for text in said if re.search(unwanted, text)]
