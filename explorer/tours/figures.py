"""The figures that a caption takes from the view on show. They are worked out in the worker."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from explorer.display.characters import code_point
from explorer.display.text import shortened, visible
from explorer.engine.bytemap import BYTE_CHARS
from explorer.engine.tokenizer import Tokenizer
from explorer.tours.captions import MISSING, amount
from explorer.translation import number, times

if TYPE_CHECKING:
    from explorer.analysis.languages.row import Row
    from explorer.training.run import Run
    from explorer.training.scene import Scene, Show


@dataclass(frozen=True)
class Reading:
    """What is on show at one moment."""

    tokenizer: Callable[[], Tokenizer]
    text: str
    figures: Callable[[], dict[str, str]]
    as_written: bool  # the presenter has changed nothing about the step


def of_training(run: Run, scene: Scene, show: Show) -> dict[str, str]:
    highest = scene.bars[0].value if scene.bars else 0
    return {
        "merges": amount(run.unit, scene.step),
        "length": amount("token", run.lengths[scene.step]),
        "first-length": amount("token", run.lengths[0]),
        "saved": number(1 - run.lengths[scene.step] / max(1, run.lengths[0]), ".0%"),
        "count": scene.bars[0].label if scene.bars else "0",
        "winner": " + ".join(map(show, scene.merge[:2])) or MISSING,
        "tied": amount("pair", sum(bar.value == highest for bar in scene.bars)),
    }


def of_ids(tokenizer: Tokenizer, written: str, keep: int | None) -> dict[str, str]:
    ids = tokenizer.encode(written).ids[:keep]
    text = tokenizer.decode(ids)
    return {
        "decoded": shortened(visible(text[:50]), 40),
        "decoded-ids": amount("id", len(ids)),
        "replacements": amount("replacement character", text.count("\ufffd")),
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
        f"{name}:{row.name}": times(value)
        for row in rows
        for name, value in (("premium", row.premium), ("floor", row.floor))
        if value is not None
    }
