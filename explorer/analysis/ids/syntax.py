"""Parses a paste into brackets, values and their labels, whichever program printed it.

JSON, the reprs of Python and JavaScript, and log lines share this much syntax. Nothing is
evaluated, brackets may be left open, and one pass reads it all.
"""

import ast
import json
import re
import warnings
from dataclasses import dataclass, field

from explorer.analysis.ids.roles import is_label_word
from explorer.errors import ExplorerError
from explorer.progress import checkpoint
from explorer.translation import _

_DEEPEST = 100
_LEXEME = re.compile(
    r"""(?P<newline>\n)
    |(?P<skipped>\w{0,20}Array\(\d+\)(?=\ ?\[)|(?:u?int|float|[iuf])\d\d?\[[\d,\ ]{0,40}\])
    |(?P<gap>(?:\.{3,}+|…)(?:\ ?\d+\ more\ items?)?)
    |(?P<number>-?[0-9]{1,18}+)[nL]?(?![\w/+%-]|\.(?!\.\.|\s+[A-Z]|\s*\Z)|:\d)
    |(?<![\w\\])(?P<string>[bu]?(?:'(?:[^'\\\n]|\\.)*+'|"(?:[^"\\\n]|\\.)*+"))
    |(?P<open>(?:[A-Za-z_][\w.]{0,60}+)?\(|(?:[A-Z]\w{0,60}+\ ?)?\{|\[|<tf\.\w+:?)
    |(?P<close>[\])}>])
    |(?P<colon>=>|[:=])
    |(?P<word>(?:[^\s,;:=\[\](){}>'"`*]|(?<=\d):(?=\d))++
        (?:\[(?:-?\d+|['"]\w+['"])\][\w.]*+)*+)""",
    re.VERBOSE,
)
_OPENER_OF = {"]": "[", ")": "(", "}": "{", ">": "<"}


@dataclass(slots=True)
class Node:
    kind: str  # number, string, word, gap (an elision), or the bracket that opens a group
    text: str  # as written; for a group, the name before its bracket, such as "tensor"
    label: str = ""
    line: int = 0
    items: list["Node"] = field(default_factory=list)
    closed: bool = False

    @property
    def is_group(self) -> bool:
        return self.kind in "[({<"


def parse(written: str) -> list[Node]:
    """The values and groups at the top level.

    >>> [(node.label, node.text, len(node.items)) for node in parse("n=2 ids: tensor([7, 8])")]
    [('n', '2', 0), ('ids', 'tensor', 1)]
    """
    stack, label, line = [Node("(", "")], "", 0
    for count, match in enumerate(_LEXEME.finditer(written)):
        if count % 4096 == 0:
            checkpoint()
        kind = match.lastgroup or ""
        text, items = match[kind], stack[-1].items
        if kind == "newline":
            line += 1
        elif kind == "colon":
            label = _take_label(items, line) or label
        elif kind == "close":
            _close(stack, _OPENER_OF[text])
            label = ""
        elif kind == "open":
            bracket, name = ("<", text[1:]) if text[0] == "<" else (text[-1], text[:-1].strip())
            items.append(Node(bracket, name, label, line))
            stack.append(items[-1])
            label = ""
            if len(stack) > _DEEPEST:
                message = _("More than {count} brackets are open at once. Paste only the ids.")
                raise ExplorerError(message.format(count=_DEEPEST))
        elif kind != "skipped":
            items.append(Node(kind, text, label, line))
            label = ""
    return stack[0].items


def unquoted(text: str) -> str | bytes:
    """The value of a string as JSON or Python writes it."""
    text = text.removeprefix("u")
    if "\\" not in text:
        return text[2:-1].encode(errors="replace") if text[0] == "b" else text[1:-1]
    try:
        value = json.loads(text)
    except ValueError:
        try:
            with warnings.catch_warnings(action="ignore"):  # about escapes such as \d
                value = ast.literal_eval(text)
        except (SyntaxError, ValueError):
            message = _("A quoted token has a broken escape, such as \\x or \\u.")
            raise ExplorerError(message) from None
    return value if isinstance(value, bytes) else str(value)


def _take_label(items: list[Node], line: int) -> str:
    """Removes what stands before a colon or an equals sign, and returns it as a label."""
    if len(items) > 1 and items[-1].kind == "(" and items[-2].kind == "word":
        if items[-1].text or items[-1].label or not is_label_word(items[-2].text):
            return ""
        items.pop()  # Tokens (4):
    if not items or items[-1].is_group or items[-1].line != line:
        return ""
    last = items.pop()
    if last.kind == "string":
        return last.text.lstrip("bu")[1:-1]
    words = [last.text.strip("\\“”")]
    phrase = last.text.isalpha() and not last.label
    while phrase and len(words) < 4 and items and items[-1].line == line:
        if items[-1].kind != "word" or not is_label_word(items[-1].text):
            break
        words.insert(0, items.pop().text)  # Token type IDs:
    return " ".join(words)


def _close(stack: list[Node], opener: str) -> None:
    """Closes the innermost group of that kind, if there is one."""
    depth = next((n for n in range(len(stack) - 1, 0, -1) if stack[n].kind == opener), 0)
    if not depth:
        return
    group = stack[depth]
    group.closed = True
    del stack[depth:]
    values = [item for item in group.items if item.label in ("", "numpy")]
    wraps = all(item.label in ("", "numpy", "shape", "dtype", "device") for item in group.items)
    if group.text and wraps and len(values) == 1 and values[0].kind in ("number", "string"):
        group.kind, group.text, group.items = values[0].kind, values[0].text, []  # np.int64(7)
