"""One warning: its place, its fix and what the fix saves."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.display.text import shortened, visible
from explorer.engine.document import Document, Edit
from explorer.translation import _


@dataclass(frozen=True, slots=True)
class Finding:
    kind: str
    detail: str
    start: int  # in bytes
    found: str
    replacement: str

    @property
    def end(self) -> int:
        return self.start + len(self.found.encode())

    @property
    def remedy(self) -> str:
        written = shortened(visible(self.replacement), 16)
        return _("Write {text}").format(text=written) if written else _("Remove")

    def place(self, data: bytes) -> str:
        """Line and column, counted from 1."""
        line = data.count(b"\n", 0, self.start) + 1
        column = len(data[data.rfind(b"\n", 0, self.start) + 1 : self.start].decode()) + 1
        return f"{line}:{column}"

    def fix(self, data: bytes) -> Edit:
        return Edit(self.start, self.end - self.start, self.replacement.encode())


class LineEndings(Finding):
    """Stands at the first CRLF and fixes all, so that they do not bury the other warnings."""

    def fix(self, data: bytes) -> Edit:
        return Edit.between(data, _with_newlines(data))


@dataclass(frozen=True)
class Loss(Finding):
    """Stands at the first of the places where normalization loses a character, and fixes all."""

    swaps: Mapping[str, str]
    kept: tuple[str, ...]  # special tokens, which are not normalized

    @property
    def remedy(self) -> str:
        return _("Write lower case") if self.replacement == self.found.lower() else super().remedy

    def fix(self, data: bytes) -> Edit:
        pattern = "|".join(map(re.escape, [*self.kept, *self.swaps]))
        fixed = re.sub(pattern, lambda match: self.swaps.get(match[0], match[0]), data.decode())
        return Edit.between(data, fixed.encode())


def fix_all(findings: Sequence[Finding], data: bytes) -> Edit:
    """One edit, and so one step to undo. Losses are left alone: the model sees no difference."""
    parts, done = [], 0
    for finding in findings:
        if not isinstance(finding, Loss | LineEndings) and finding.start >= done:
            parts += [data[done : finding.start], finding.replacement.encode()]
            done = finding.end
    fixed = b"".join([*parts, data[done:]])
    if any(isinstance(finding, LineEndings) for finding in findings):
        fixed = _with_newlines(fixed)
    return Edit.between(data, fixed)


def _with_newlines(data: bytes) -> bytes:
    return data.replace(b"\r\n", b"\n")


def saving(document: Document, edit: Edit) -> int:
    """How many tokens fewer the text has after the edit. It may be negative."""
    return len(document.encoding) - len(document.edited(edit).settled().encoding)
