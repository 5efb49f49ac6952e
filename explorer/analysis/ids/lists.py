"""Finds the lists in a paste, each with its label, its rows and its role."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from explorer.analysis.ids.listed import Listed, demote_masks, join_streamed, reshape
from explorer.analysis.ids.logs import with_plain_lists
from explorer.analysis.ids.records import ids_of_map, item_of, token_of
from explorer.analysis.ids.roles import Role, is_transparent, role_of, words_of
from explorer.analysis.ids.syntax import Node, parse, unquoted
from explorer.errors import ExplorerError
from explorer.progress import checkpoint

_SHAPES = ("torch.Size", "Size", "TensorShape", "tf.TensorShape")
_ALTERNATIVES = re.compile(r"top_?(?:logprobs|probs|candidates|tokens)", re.IGNORECASE)
_USERS_TEXT = ("prompt", "text", "content", "string", "response")
_LIST_IN_TEXT = re.compile(r"""(?:ids|tokens)\\?['"]?\s?[:=]\s?[\w.("\\]{0,20}\[""")
_ONLY_NUMBERS = re.compile(r"""['"][\[ ]*+-?\d[-\d\s,.\[\]]*+['"]""")


def find_lists(written: str) -> list[Listed]:
    """
    >>> [(found.label, found.rows) for found in find_lists("ids=array([[7], [8]]) mask: 1 1")]
    [('ids', [[7], [8]]), ('mask', [[1, 1]])]
    """
    nodes = parse(with_plain_lists(written))
    if nodes and all(node.kind == "{" and token_of(node) is not None for node in nodes):
        nodes = [Node("[", "", items=nodes, closed=True)]  # records without their list
    in_log = any(node.kind == "word" or node.label for node in nodes)
    lists = list(_search(nodes, "", in_log))
    if sum(node.label == "data" and node.kind == "{" for node in nodes) > 1:
        lists = join_streamed(lists)
    reshape(lists)
    demote_masks(lists)
    for number, listed in enumerate(lists, 1):
        listed.number = number
    return lists


def _search(nodes: list[Node], outer: str, in_log: bool) -> Iterator[Listed]:
    """The lists in `nodes` and below them. Those without a label have the `outer` one."""
    checkpoint()
    for at, node in enumerate(nodes):
        label = node.label
        if node.kind == "number":
            if label and (run := _run(nodes, at)):
                yield run
            continue
        if is_transparent(label):
            label = (outer if label else "") or _word_before(nodes, at) or outer
        if node.text in _SHAPES:
            label = node.text
        if node.kind == "string":
            yield from _in_string(node, label)
        elif node.is_group and not _ALTERNATIVES.fullmatch(label):
            yield from _in_group(node, label, in_log)


def _in_group(group: Node, label: str, in_log: bool) -> Iterator[Listed]:
    listed = Listed(label)
    if _read_records(group, listed):
        listed.role = Role.TOKENS
        yield listed
    elif ids := ids_of_map(group):
        named = role_of(label) is Role.IDS or not label
        yield Listed(label, Role.TOKENS if named else Role.OTHER, [ids], cut_off=not group.closed)
    elif _read_rows(group, listed):
        if listed.rows and (label or any(listed.rows)):
            listed.role = _role(group, listed, in_log)
            yield listed
    else:
        if broken := _broken(group, label):
            yield broken
        yield from _search(group.items, label, in_log and not group.text)


def _word_before(nodes: list[Node], at: int) -> str:
    """A label without a colon, as from `print("mask", mask)` or the line typed at a prompt."""
    if at and nodes[at - 1].text in _SHAPES and nodes[at - 1].line == nodes[at].line:
        at -= 1  # print("mask", mask.shape, mask)
        if label := nodes[at].label:
            return "" if {"shape", "size"} & {*words_of(label)} else label
    word = nodes[at - 1].text if at and nodes[at - 1].kind == "word" else ""
    if {"shape", "size"} & {*words_of(word)} and nodes[at].text in _SHAPES:
        return ""
    return word if role_of(word) not in (Role.UNNAMED_IDS, Role.LIKELY_IDS) else ""


def _run(nodes: list[Node], at: int) -> Listed | None:
    """Numbers after a label with no brackets, as in `input_ids: 101 7592 102`."""
    label, end = nodes[at].label, at + 1
    while end < len(nodes) and nodes[end].kind in ("number", "gap") and not nodes[end].label:
        end += 1
    after = nodes[end] if end < len(nodes) else None
    while after and end > at + 1 and nodes[at].line < nodes[end - 1].line == after.line:
        end -= 1  # the next log line begins with a number
    if end == at + 1 and words_of(label)[-1:] != ["ids"]:
        return None
    listed = Listed(label, role_of(label))
    _read_rows(Node("[", "", items=[Node("number", nodes[at].text), *nodes[at + 1 : end]]), listed)
    listed.cut_off = False
    if after and after.kind == "word" and not after.label and after.line == nodes[end - 1].line:
        listed.stray = after.text
    return listed


def _in_string(node: Node, label: str) -> Iterator[Listed]:
    """Loggers quote a list, or a whole message that holds one."""
    named = role_of(label) is Role.IDS or (not label and "[" in node.text)
    whole = named and _ONLY_NUMBERS.fullmatch(node.text)
    if whole or (label not in _USERS_TEXT and _LIST_IN_TEXT.search(node.text)):
        try:
            text = str(unquoted(node.text))
        except ExplorerError:
            text = node.text[1:-1]
        if whole and "[" not in text:
            text = f"[{text}]" if re.search("[ ,]", text) else ""
        yield from _search(parse(text), label if whole else "", in_log=not whole)


def _read_records(group: Node, listed: Listed) -> bool:
    records = group.items
    missing = bool(records) and records[0].text in ("None", "null")
    if group.kind != "[" or len(records) <= missing:
        return False
    row = []
    for record in records[missing:]:
        if record.kind == "gap":
            continue
        if (item := token_of(record)) is None:
            if group.closed or record is not records[-1]:
                return False
        else:
            row.append(item)
    if row:
        listed.rows, listed.first_missing, listed.cut_off = [row], missing, not group.closed
        listed.elided = any(record.kind == "gap" for record in records)
    return bool(row)


def _read_rows(group: Node, listed: Listed) -> bool:
    """Adds the rows of a list, a batch or a tensor. False if the group is something else."""
    items = group.items
    if group.text or group.kind == "<":  # tensor([...], device='cuda:0')
        items = [item for item in items if item.label in ("", "numpy")]
        others = (item for item in group.items if item.label not in ("", "numpy", "shape"))
        if len(items) != 1 or not items[0].is_group or any(item.is_group for item in others):
            return False
        return _read_rows(items[0], listed)
    if any(item.label or item.kind == "word" for item in items):
        return False
    if group.kind == "(" and len(items) > 1 and any(item.text for item in items if item.is_group):
        return False  # a function's results, such as ids and their mask
    listed.cut_off |= not group.closed
    listed.elided |= any(item.kind == "gap" for item in items)
    values = [item for item in items if item.kind != "gap"]
    if not items and group.kind == "[":
        listed.rows.append([])
    for nested, run in groupby(values, lambda item: item.is_group):
        if not nested:
            listed.rows.append([item_of(item) for item in run])
        elif not all(
            token_of(item) is None and _read_rows(item, listed)  # not a batch of records
            for item in run
        ):
            return False
    return True


def _broken(group: Node, label: str) -> Listed | None:
    """A list of ids with something else in it. It is refused, so that no other takes its place."""
    items = group.items
    if group.kind != "[" or not items or items[0].label:
        return None
    count = next((n for n, i in enumerate(items) if i.kind not in ("number", "gap")), len(items))
    ends_line = 0 < count < len(items) and items[count].line > items[count - 1].line
    if not group.closed and ends_line:  # the logger cut the line short
        listed = Listed(label, role_of(label))
        return listed if _read_rows(Node("[", "", items=items[:count]), listed) else None
    numbers = sum(item.kind == "number" for item in items)
    stray = next((item for item in items if item.kind == "word" or item.label), None)
    if stray is None or stray.is_group:
        return None
    role = role_of(label)
    if 2 * numbers <= len(items) and not (role is Role.IDS and re.match(r"-?\d", items[0].text)):
        if not re.fullmatch(r"-?\d+\.[\de+-]*", stray.text) or not label:
            return None
        role = Role.OTHER  # fractions, such as logprobs
    return Listed(label, role, stray=stray.label or stray.text)


def _role(group: Node, listed: Listed, in_log: bool) -> Role:
    rows, label = listed.rows, listed.label
    items = [item for row in rows for item in row]
    if "ids" in words_of(label) and all(re.fullmatch("-?[0-9]{1,18}", str(i)) for i in items):
        listed.rows = [[int(item) for item in row] for row in rows]  # 64-bit ids in JSON
    if not items:
        return Role.ASIDE if role_of(label) is Role.IDS else Role.OTHER
    role = role_of(label, not listed.numeric)
    if role is not Role.UNNAMED_IDS:
        return role
    pairs = len(rows) > 1 and all(len(row) == 2 for row in rows)
    if pairs and items[0] == 0 and all(int(a) <= int(b) for a, b in pairwise(items[:-2])):
        return Role.OTHER if group.items[0].kind == "(" else role  # offsets
    bare = not group.text and not any(item.is_group for item in group.items)
    return Role.ASIDE if bare and (group.kind == "(" or (in_log and len(items) == 1)) else role
