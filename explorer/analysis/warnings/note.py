"""A warning that has no fix."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Note:
    sentence: str
    title: str = ""  # a few words, where the sentence is too long for a badge
    token: int | None = None  # the place of the token that it is about
