"""Every message can be translated, and is."""

import ast
import symtable
from pathlib import Path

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
