"""Undo and redo on the exact text. Qt's own would bring back stand-ins in place of characters."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    at: int
    removed: bytes
    inserted: bytes

    def reversed(self) -> "Change":
        return Change(self.at, self.inserted, self.removed)


class History:
    def __init__(self) -> None:
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._typing = False

    @property
    def depth(self) -> int:
        return len(self._done)

    def clear(self) -> None:
        self._done, self._undone, self._typing = [], [], False

    def record(self, change: Change, typed: bool) -> None:
        joined = _join(self._done[-1], change) if typed and self._typing else None
        if joined:
            self._done[-1] = joined
        else:
            self._done.append(change)
        self._undone.clear()
        self._typing = typed

    def undo(self) -> Change | None:
        """The change to apply, if there is one."""
        return self._move(self._done, self._undone)

    def redo(self) -> Change | None:
        return self._move(self._undone, self._done)

    def _move(self, source: list[Change], target: list[Change]) -> Change | None:
        self._typing = False
        if not source:
            return None
        target.append(source.pop().reversed())
        return target[-1]


def _join(old: Change, new: Change) -> Change | None:
    """A typed word, or a run of deletions, is one step."""
    if old.inserted and not new.removed and new.at == old.at + len(old.inserted):
        if old.inserted[-1:].isspace() and not new.inserted.isspace():
            return None
        return Change(old.at, old.removed, old.inserted + new.inserted)
    if not old.inserted and not new.inserted:
        if new.at + len(new.removed) == old.at:
            return Change(new.at, new.removed + old.removed, b"")
        if new.at == old.at:
            return Change(old.at, old.removed + new.removed, b"")
    return None
