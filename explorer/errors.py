"""The errors that a user can cause. Each message is fit to show as it is."""

from pathlib import Path

from explorer.translation import _


class ExplorerError(Exception):
    """Base of every error that a user can cause."""


class UnsupportedError(ExplorerError):
    """Something that we cannot reproduce exactly, refused by name."""


class FileError(ExplorerError):
    """A file that cannot be used: which one, why, and what to do about it."""

    def __init__(self, path: Path | str, cause: str, remedy: str) -> None:
        super().__init__(path, cause, remedy)
        self.path, self.cause, self.remedy = path, cause, remedy

    def __str__(self) -> str:
        # Translators: the cause is a sentence without its full stop; the remedy has its own.
        message = _("{path}: {cause}. {remedy}")
        return message.format(path=self.path, cause=self.cause.rstrip(".。।"), remedy=self.remedy)


class PatternNeeded(FileError):
    """A rank file that we do not know. Such files do not store their split pattern."""
