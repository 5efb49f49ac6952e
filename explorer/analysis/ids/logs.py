"""Takes off what terminals and loggers add, and rewrites llama.cpp's and axolotl's lists.

They do not escape the quotes and line ends in their tokens, so no parser could follow them.
"""

import re

_COLOUR = re.compile(r"\x1b\[[0-9;]{0,20}m")
_PROCESS = re.compile(
    r"^(?:\[(?:rank|default)\d+\]:|\([\w .:-]{1,40}pid=\d+[^)\n]{0,40}\)|[\w.-]{1,40}-\d+ +\| )",
    re.MULTILINE,
)
_FENCE = re.compile(r"^[ \t]*+(?:```|~~~)[\w+-]*+[ \t\r]*+$", re.MULTILINE)
_TOKEN_LINE = re.compile(r"(?<![\w.-])(\d+) -> '|\btoken +\d+: +(\d+) '")
_LOADER = re.compile(r"\b(?:llama_model_loader|llm_load_print_meta|print_info): ")
_LABELLED = re.compile(r"\((-100|\d{1,9}), (?:[01], )?(\d{1,9})\)(?=\s|$)")
_LOG_RECORD = re.compile(r"^\[\d{4}-\d\d-\d\d [\d:,.]+\] ", re.MULTILINE)
_PAIR = re.compile(r"': ?(\d+)(?=, '|,? ?\])")


def cleaned(written: str) -> str:
    """Without colours, and without the process's name that precedes each line of a long list."""
    return _PROCESS.sub("", _COLOUR.sub("", written)).strip().removeprefix("\ufeff").strip()


def unfenced(written: str) -> str:
    """What is inside Markdown's code fences or backticks, or all if there are none."""
    parts = _FENCE.split(written)
    if len(parts) > 2:
        return "\n".join(parts[1::2]).strip()
    inner = written.strip("`")
    return (
        inner if inner and written[0] == written[-1] == "`" and inner == inner.strip() else written
    )


def with_plain_lists(written: str) -> str:
    """
    >>> with_plain_lists("eval: [ 'It':1026, ''s':338 ]")
    'eval: [1026, 338]'
    >>> with_plain_lists("1026 -> 'It'\\n 338 -> ''s'")
    'tokens: [1026, 338]'
    """
    if examples := _axolotl_examples(written):
        return examples
    lines: list[str | list[str]] = []
    ids: list[str] | None = None  # those of the table that is being read
    for line in _FENCE.sub("", written).split("\n"):
        if _LOADER.search(line):
            continue  # The loader prints the vocabulary's first tokens and the tensors' shapes.
        if match := _TOKEN_LINE.search(line):
            if ids is None:
                lines.append(ids := [])
            ids.append(match[1] or match[2])
        elif ids is not None and line.strip() in ("...", "…"):
            ids.append("...")
        else:
            if re.search(r"prompt|tokens", line):
                ids = None
            lines.append(_without_pairs(line))
    return "\n".join(
        line if isinstance(line, str) else f"tokens: [{', '.join(line)}]" for line in lines
    )


def _axolotl_examples(written: str) -> str:
    """What axolotl logs as token(label, id), as two batches. Empty if there is no such log.

    >>> _axolotl_examples("Hi(-100, 7)  you(8, 8) .(9, 9)").splitlines()
    ['input_ids: [[7, 8, 9]]', 'labels: [[-100, 8, 9]]']
    """
    found = map(_LABELLED.findall, _LOG_RECORD.split(written))
    examples = [[(int(label), int(id)) for label, id in each] for each in found if len(each) > 2]
    pairs = [pair for example in examples for pair in example]
    if not any(label == -100 for label, _id in pairs) and any(a != b for a, b in pairs):
        return ""  # spans or shapes
    ids = [[id for _label, id in example] for example in examples]
    labels = [[label for label, _id in example] for example in examples]
    return f"input_ids: {ids}\nlabels: {labels}" if examples else ""


def _without_pairs(line: str) -> str:
    start = line.find("[ '") if line.rstrip().endswith("]") else -1
    pairs = list(_PAIR.finditer(line, start)) if start >= 0 else []
    if not pairs:
        return line
    ids = ", ".join(pair[1] for pair in pairs)
    return f"{line[:start]}[{ids}{line[pairs[-1].end() :].lstrip()}"
