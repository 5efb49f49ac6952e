"""Checks of a caller's arguments, so that a wrong one is an ExplorerError that names it."""

import operator
from collections.abc import Iterable
from typing import Any, TypeVar

from explorer.errors import ExplorerError
from explorer.translation import _

T = TypeVar("T")


def wrong(name: str, value: object, wanted: str) -> ExplorerError:
    """`wanted` is written as in a type annotation."""
    given = "None" if value is None else type(value).__name__
    message = _("“{name}” must be {wanted}, not {given}.")
    return ExplorerError(message.format(name=name, wanted=wanted, given=given))


def text(name: str, value: object) -> str:
    if not isinstance(value, str):
        raise wrong(name, value, "str")
    return value


def optional_text(name: str, value: object) -> str | None:
    return None if value is None else text(name, value)


def iterable(name: str, value: Any, wanted: str) -> Iterable[Any]:
    """A string can be iterated too, but never as the caller meant."""
    if isinstance(value, str | bytes | bytearray):
        raise wrong(name, value, wanted)
    try:
        items: Iterable[Any] = iter(value)
    except TypeError:
        raise wrong(name, value, wanted) from None
    return items


def texts(name: str, value: object) -> list[str]:
    items = iterable(name, value, "list[str]")
    return [text(f"{name}[{place}]", item) for place, item in enumerate(items)]


def names(name: str, value: object) -> tuple[str, ...]:
    """One name, several, or None for none."""
    if isinstance(value, str | None):
        return (value,) if value else ()
    return tuple(dict.fromkeys(texts(name, iterable(name, value, "str | list[str]"))))


def ids(name: str, value: object) -> list[int]:
    numbers = []
    for place, item in enumerate(iterable(name, value, "list[int]")):
        try:
            numbers.append(int(item))
        except (TypeError, ValueError, OverflowError):
            raise wrong(f"{name}[{place}]", item, "int") from None
    return numbers


def optional_count(name: str, value: Any, least: int = 1) -> int | None:
    if value is None:
        return None
    try:
        number = operator.index(value)
    except TypeError:
        raise wrong(name, value, "int") from None
    if number < least:
        message = _("“{name}” must be at least {least}, not {number}.")
        raise ExplorerError(message.format(name=name, least=least, number=number))
    return number
