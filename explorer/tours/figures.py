"""The figures that a caption takes from the view on show. They are worked out in the worker."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from explorer.analysis.ids.decoding import decode
from explorer.analysis.ids.pasted import read_pasted
from explorer.display.characters import code_point
from explorer.display.text import counted, shortened, visible
from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError

if TYPE_CHECKING:
    from explorer.analysis.languages.row import Row
    from explorer.training.run import Run
    from explorer.training.scene import Scene


@dataclass(frozen=True)
class Reading:
    """What is on show at one moment."""

    tokenizer: Callable[[], Tokenizer]
    text: str
    figures: Callable[[], dict[str, str]]
    as_written: bool  # the presenter has changed nothing about the step


def of_training(run: Run, scene: Scene) -> dict[str, str]:
    highest = scene.bars[0].value if scene.bars else 0
    return {
        "merges": counted(scene.step, run.unit),
        "length": counted(run.lengths[scene.step], "token"),
        "first-length": counted(run.lengths[0], "token"),
        "count": scene.bars[0].label if scene.bars else "0",
        "tied": counted(sum(bar.value == highest for bar in scene.bars), "pair"),
    }


def of_ids(tokenizer: Tokenizer, written: str) -> dict[str, str]:
    text, ids = "", 0
    if written.strip():
        try:
            pasted = read_pasted(written, tokenizer.vocabulary, None)
        except ExplorerError:
            return {}  # the panel says why
        text, ids = decode(pasted, tokenizer).text, len(pasted.ids or ())
    return {
        "decoded": shortened(visible(text[:50]), 40),
        "decoded-ids": counted(ids, "id"),
        "replacements": counted(text.count("\ufffd"), "replacement character"),
    }


def of_byte(byte: int) -> dict[str, str]:
    kept = sum(ord(character) == each for each, character in enumerate(BYTE_CHARS))
    return {
        "byte": f"{byte:02X}",
        "stand-in": BYTE_CHARS[byte],
        "stand-in-code": code_point(BYTE_CHARS[byte]),
        "kept": str(kept),
        "moved": str(len(BYTE_CHARS) - kept),
    }


def of_languages(rows: list[Row]) -> dict[str, str]:
    return {
        f"{name}:{row.name}": f"{value:.2f}×"
        for row in rows
        for name, value in (("premium", row.premium), ("floor", row.floor))
        if value is not None
    }
