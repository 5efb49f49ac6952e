"""The errors that a user can cause. Each message is fit to show as it is."""

from pathlib import Path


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
        return f"{self.path}: {self.cause.rstrip('.')}. {self.remedy}"


class PatternNeeded(FileError):
    """A rank file that we do not know. Such files do not store their split pattern."""
