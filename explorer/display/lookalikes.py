"""Code points for texts that the eye cannot tell apart, such as café in its two forms."""

import unicodedata

from explorer.display.characters import code_point
from explorer.display.text import quoted, shortened, visible

_MOST = 6  # code points


def code_points(text: str) -> str:
    shown = " ".join(map(code_point, text[:_MOST]))
    return f"{shown}…" if len(text) > _MOST else shown


def has_lookalike(text: str) -> bool:
    """Whether Unicode has another way to write it."""
    return not all(unicodedata.is_normalized(form, text) for form in ("NFC", "NFKD"))


def contrasted(first: str, second: str, length: int = 40) -> tuple[str, str]:
    """Both quoted, from near where they part, with the code points there if they look alike."""
    same = _common_start(first, second)
    start = same - length // 3 if same > length * 2 // 3 else 0
    tail = _common_start(first[same:][::-1], second[same:][::-1])
    parts = [text[same : len(text) - tail] for text in (first, second)]
    alike = (
        first != second and len({unicodedata.normalize("NFKC", t) for t in (first, second)}) == 1
    )

    def written(text: str, part: str) -> str:
        shown = quoted(("…" if start else "") + shortened(visible(text[start:]), length))
        return f"{shown} ({code_points(part)})" if alike and part else shown

    return written(first, parts[0]), written(second, parts[1])


def _common_start(first: str, second: str) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((at for at, (x, y) in pairs if x != y), min(len(first), len(second)))
