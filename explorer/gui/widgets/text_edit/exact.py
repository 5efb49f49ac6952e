"""A QPlainTextEdit whose text survives every way in and out unchanged."""

from PySide6.QtCore import QEvent, QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import (
    QDragLeaveEvent,
    QDropEvent,
    QKeyEvent,
    QKeySequence,
    QTextCursor,
    QTextDocument,
)
from PySide6.QtWidgets import QPlainTextEdit

from explorer.engine.document import Edit
from explorer.gui.widgets.text_edit.history import Change, History
from explorer.gui.widgets.text_edit.spacing import SpacedLayout
from explorer.gui.widgets.text_edit.textmap import TextMap, units, utf8
from explorer.translation import _

LARGEST_TEXT = 32_000_000  # bytes
_LARGE_PASTE = 1_000_000  # characters; one that replaces the whole text is shown from its beginning
_NEED_ALL = (QEvent.Type.KeyPress, QEvent.Type.InputMethod, QEvent.Type.ContextMenu)
Keys = QKeySequence.StandardKey
Move = QTextCursor.MoveOperation


class ExactTextEdit(QPlainTextEdit):
    """A long text is whole in `map.data` at once, and reaches Qt's document a part at a time."""

    edited = Signal(object)  # Change
    moved = Signal()  # the cursor or the selection, other than by an edit
    replacing = Signal(object)  # the bytes that are about to take the whole text's place
    refused = Signal(object)  # a sentence

    def __init__(self) -> None:
        super().__init__()
        document = QTextDocument(self)
        document.setDocumentLayout(SpacedLayout(document))
        self.setDocument(document)
        self.map = TextMap()
        self.history = History()
        self._writing = False
        self._typed: tuple[Change, int, int] | None = None
        self._reported = (0, 0)
        self._filling = QTimer(self, interval=1)
        self._filling.timeout.connect(self._fill)
        self.setUndoRedoEnabled(False)
        self.document().contentsChange.connect(self._follow_qt)
        self.textChanged.connect(self._finish_typing)
        self.cursorPositionChanged.connect(self._report_move)
        self.selectionChanged.connect(self._report_move)

    # Qt's methods, made exact

    def toPlainText(self) -> str:
        return self.map.data.decode()

    def setPlainText(self, text: str) -> None:
        """Unlike Qt's, this can be undone."""
        self.replace_all(text)

    def insertPlainText(self, text: str) -> None:
        self.replace(*self.selection(), text)

    def clear(self) -> None:
        self.setPlainText("")

    def undo(self) -> None:
        self._revisit(self.history.undo())

    def redo(self) -> None:
        self._revisit(self.history.redo())

    def selectAll(self) -> None:
        self.finish_filling()
        super().selectAll()

    def createMimeDataFromSelection(self) -> QMimeData:
        start, end = self.selection()
        mime = QMimeData()
        mime.setData("text/plain", self.map.data[start:end])
        return mime

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText()

    def insertFromMimeData(self, source: QMimeData) -> None:
        if source.hasText():
            self.insertPlainText(exact_text(source))

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        at = self.map.offset(self.cursorForPosition(event.position().toPoint()).position())
        text, (start, end) = exact_text(event.mimeData()), self.selection()
        own = event.source() in (self, self.viewport())
        if not own or event.dropAction() != Qt.DropAction.MoveAction:
            if not self.replace(at, at, text):
                event.ignore()  # or the source of a move would delete its text
                return
        elif at < start:
            self.replace(at, end, text + self.map.data[at:start].decode())
        elif at > end:
            self.replace(start, at, self.map.data[end:at].decode() + text)
        event.accept()

    def event(self, event: QEvent) -> bool:
        if event.type() in _NEED_ALL:
            self.finish_filling()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(Keys.Undo):
            self.undo()
        elif event.matches(Keys.Redo):
            self.redo()
        elif event.matches(Keys.InsertLineSeparator):  # Qt would insert U+2028
            self.insertPlainText("\n")
        else:
            self._step_over_screen_break(event)
            super().keyPressEvent(event)

    # In offsets

    def selection(self) -> tuple[int, int]:
        cursor = self.textCursor()
        return self.map.offset(cursor.selectionStart()), self.map.offset(cursor.selectionEnd())

    def place_cursor(self, offset: int) -> None:
        """Move the cursor without emitting `moved`."""
        self._fill_to(offset)
        position = self.map.position(offset)
        self._reported = (position, position)
        self.setTextCursor(self._cursor(position, position))

    def select(self, anchor: int, offset: int) -> None:
        self._fill_to(max(anchor, offset))
        self.setTextCursor(self._cursor(self.map.position(anchor), self.map.position(offset)))

    def replace_all(self, text: str) -> bool:
        """Returns False, with nothing changed, if the text is too large."""
        data = utf8(text)
        if not self._admit(len(data)):
            return False
        self.replacing.emit(data)
        return self._change(Change(0, self.map.data, data), 0)

    def replace(self, start: int, end: int, text: str, cursor: int | None = None) -> bool:
        """Returns False, with nothing changed, if the text would grow too large."""
        change = Change(start, self.map.data[start:end], utf8(text))
        if cursor is None and end - start == len(self.map.data) and len(text) > _LARGE_PASTE:
            cursor = 0
        return self._change(change, cursor)

    def finish_filling(self) -> None:
        self._fill_to(len(self.map.data))

    def _fill_to(self, offset: int) -> None:
        while self.map.waiting and offset > len(self.map.data) - self.map.waiting:
            self._fill()

    def _fill(self) -> None:
        was_writing, self._writing = self._writing, True
        if self.map.waiting:
            end = self._cursor(self.map.length, self.map.length)
            end.insertText(self.map.take_part())
        self._writing = was_writing
        if not self.map.waiting:
            self._filling.stop()

    def _change(self, change: Change, cursor: int | None) -> bool:
        if not self._admit(len(self.map.data) - len(change.removed) + len(change.inserted)):
            return False
        if change.removed != change.inserted:
            self.history.record(change, typed=False)
            self._apply(change, cursor)
            self.edited.emit(change)
        else:
            self.place_cursor(change.at + len(change.removed) if cursor is None else cursor)
            self.moved.emit()
        return True

    def _admit(self, size: int) -> bool:
        """Every edit passes here, so undo and redo only return to texts within the limit."""
        if size > LARGEST_TEXT:
            message = _(
                "The editor holds up to {size:g} MB of text. "
                "Use a part of it, or the encode command."
            )
            self.refused.emit(message.format(size=LARGEST_TEXT / 1e6))
        return size <= LARGEST_TEXT

    def _revisit(self, change: Change | None) -> None:
        if change:
            self._apply(change, 0 if len(change.removed) == len(self.map.data) else None)
            self.edited.emit(change)

    def _apply(self, change: Change, cursor: int | None) -> None:
        self._writing = True
        if len(change.removed) == len(self.map.data):
            self.map.reset(change.inserted)
            self.document().clear()
            self._filling.start()
            self._fill()
        else:
            self.finish_filling()
            start, end = map(self.map.position, (change.at, change.at + len(change.removed)))
            end = self._write(start, end, change.inserted.decode())
            for seam in (end, start):
                self._tidy(seam, seam)
        self.place_cursor(change.at + len(change.inserted) if cursor is None else cursor)
        self._writing = False

    def _write(self, start: int, end: int, text: str) -> int:
        held = self.map.replace(start, end, text)
        self._cursor(start, end).insertText(held)
        return start + units(held)

    def _tidy(self, start: int, end: int) -> bool:
        if rows := self.map.untidy(start, end):
            first, last = map(self.map.offset, rows)
            self._write(*rows, self.map.data[first:last].decode())
        return rows is not None

    def _cursor(self, anchor: int, position: int) -> QTextCursor:
        cursor = QTextCursor(self.document())
        cursor.setPosition(anchor)
        cursor.setPosition(position, QTextCursor.MoveMode.KeepAnchor)
        return cursor

    # What Qt does by itself: keys and input methods

    def _follow_qt(self, start: int, _removed: int, added: int) -> None:
        if self._writing:
            return
        # Qt's counts can run past the end, and an input method reports its whole paragraph.
        length = self.document().characterCount() - 1
        new_end = min(start + added, length)
        end = new_end + self.map.length - length
        new = self._cursor(start, new_end).selectedText().replace("\u2029", "\n")
        new = "\ufeff" * (new_end - start - units(new)) + new  # PySide drops a leading one
        old = self.map.held(start, end).encode()
        edit = Edit.between(old, utf8(new))
        start += units(old[: edit.at].decode())
        end -= units(old[edit.at + edit.removed :].decode())
        new = edit.inserted.decode()
        if new or start < end:
            at = self.map.offset(start)
            change = Change(at, self.map.data[at : self.map.offset(end)], new.encode())
            self.map.replace(start, end, new, as_is=True)
            self._typed = (change, start, start + units(new))

    def _finish_typing(self) -> None:
        if not self._typed:
            return
        (change, start, end), self._typed = self._typed, None
        cursor = self.textCursor()
        self._reported = (cursor.anchor(), cursor.position())
        offset = self.map.offset(cursor.position())
        self._writing = True
        if self._tidy(start, end):
            self.place_cursor(offset)
        self._writing = False
        if not self._admit(len(self.map.data)):  # Qt tells of typing only once it is done
            self._apply(change.reversed(), None)
            self.moved.emit()
        elif change.removed or change.inserted:
            self.history.record(change, typed=True)
            self.edited.emit(change)

    def _report_move(self) -> None:
        cursor = self.textCursor()
        now = (cursor.anchor(), cursor.position())
        in_step = self.map.length == self.document().characterCount() - 1
        if now != self._reported and in_step and not self._writing and not self._typed:
            self._reported = now
            self.moved.emit()

    def _step_over_screen_break(self, event: QKeyEvent) -> None:
        cursor = self.textCursor()
        if cursor.hasSelection():
            return
        if event.key() == Qt.Key.Key_Backspace and self.map.breaks_on_screen(cursor.position() - 1):
            self.moveCursor(Move.PreviousCharacter)
        elif event.key() == Qt.Key.Key_Delete and self.map.breaks_on_screen(cursor.position()):
            self.moveCursor(Move.NextCharacter)


def exact_text(source: QMimeData) -> str:
    """Read as bytes, because `text()` drops a leading U+FEFF."""
    for name in ("text/plain;charset=utf-8", "text/plain"):
        if source.hasFormat(name):
            try:
                return bytes(source.data(name).data()).decode()
            except UnicodeDecodeError:
                break
    return source.text()
