"""Explore's slide: the text as it is written, and below it what the view makes of it."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtGui import QFontMetrics, QHideEvent, QResizeEvent, QShowEvent, QTextOption
from PySide6.QtWidgets import QFrame, QVBoxLayout, QWidget

from explorer.engine.tokenizer import Tokenizer
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.explore.slide.content import LONGEST, Content, content_of
from explorer.gui.tabs.explore.slide.facts import Facts
from explorer.gui.tabs.explore.slide.specimen import Specimen
from explorer.gui.tabs.explore.slide.table_rows import table_content
from explorer.gui.tabs.tab import Slide
from explorer.gui.theme import ui_font
from explorer.gui.widgets.han_font import han_font, han_forms
from explorer.gui.widgets.playback import Glide, Playback
from explorer.gui.widgets.text_edit.exact import ExactTextEdit
from explorer.gui.widgets.text_edit.history import Change
from explorer.tours.tour import TABLE_VIEWS, Step
from explorer.translation import _

_BOX_HEIGHT = 120  # pixels, at most


class SlideView(QFrame):
    """Its box repeats the editor, whose coloured bands and selection do not belong on a slide."""

    def __init__(self, state: State, editor: ExactTextEdit) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self._state, self._editor = state, editor
        self._job = LazyJob[Content](state.worker, self)
        self._step = Step("", "")
        self._other: Tokenizer | None = None
        self._typing = False
        self._asked: tuple[object, ...] = ()
        self._merge: int | None = None  # the one asked for; None leaves it to the step
        self.box, self.specimen, self.facts = ExactTextEdit(), Specimen(), Facts()
        self.box.setAccessibleName(_("Your own text"))
        self.box.setFrameShape(QFrame.Shape.NoFrame)
        self.box.setTabChangesFocus(True)
        self.box.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        centred = QTextOption(Qt.AlignmentFlag.AlignHCenter)
        centred.setTextDirection(Qt.LayoutDirection.LayoutDirectionAuto)
        self.box.document().setDefaultTextOption(centred)
        self.box.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        self.playback = Playback(self, speed=0.9, step_seconds=0)
        self._glide = Glide(self.playback)
        column = QVBoxLayout(self)
        column.setContentsMargins(28, 12, 28, 6)
        for each in (self.box, self.specimen, self.facts):
            column.addWidget(each, 0 if each is self.box else 1)
        self.box.installEventFilter(self)
        self.box.edited.connect(self._pass_on)
        self.box.refused.connect(state.show_error)
        self._glide.moved.connect(self._show_moment)
        self._job.changed.connect(self._arrive)
        editor.edited.connect(self._refresh)
        state.vocabulary_changed.connect(self._refresh)
        state.embeddings.changed.connect(self._request)

    def slide(self, step: Step, other: Tokenizer | None, covered: QWidget) -> Slide:
        """Shows a step in place of `covered`. `other` is the vocabulary that it compares with."""
        self._step, self._other = step, other
        self.facts.show_step(step)
        self.facts.setVisible(step.view == "facts")
        for each in (self.box, self.specimen):
            each.setVisible(step.view != "facts")
        self._refresh()
        return Slide(
            QSize(1200, 480),
            kept=[self],
            hidden=[covered],
            box=self.box,
            step=self.playback.step,
            hidden_in_window=[covered],
            shown=[self],
            playback=self.playback,
            key_frames=self._key_frames,
        )

    def _key_frames(self) -> list[Callable[[], object]]:
        last = self.playback.length
        if self._step.view != "model" or not last:
            return []
        return [partial(self.playback.seek, each) for each in sorted({0, last // 2, last})]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self._typing = event.type() == QEvent.Type.FocusIn
            self._fit_box()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self.playback.pause()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_box()

    def _pass_on(self, change: Change) -> None:
        if self.box.map.data != self._editor.map.data:
            end = change.at + len(change.removed)
            self._editor.replace(change.at, end, change.inserted.decode())

    def _refresh(self) -> None:
        if self.isHidden():
            return
        text = self._editor.toPlainText()
        if self.box.map.data != self._editor.map.data:
            self.box.setPlainText(text)
        self._fit_box()
        asked = (self._step, text[: LONGEST + 1], id(self._state.tokenizer), id(self._other))
        if asked != self._asked:
            self._asked, self._merge = asked, None
            self.playback.load(0)
            self._request()

    def _request(self) -> None:
        tokenizer, text = self._state.tokenizer, self._editor.toPlainText()
        if tokenizer is None or self._step.view == "facts":
            self._job.clear()
            return
        if self._step.view in TABLE_VIEWS:
            table = self._state.embeddings.of(tokenizer)
            work = partial(table_content, self._step.view, text[:LONGEST], tokenizer, table)
        else:
            work = partial(
                content_of, self._step, text[: LONGEST + 1], tokenizer, self._other, self._merge
            )
        self._job.want(work.args, work, urgent=True)
        self._job.hurry(0.03)

    def _arrive(self) -> None:
        if self._job.error:
            self._state.show_error(self._job.error)
        elif content := self._job.result:
            self.specimen.show_content(content, keep_size=self._merge is not None)
            if self._merge is None and content.merges:
                self.playback.load(content.merges, content.merge)
                self._merge = content.merge

    def _show_moment(self) -> None:
        if self._merge is None:
            return
        part, whole = math.modf(self._glide.time)
        if whole != self._merge:
            self._merge = int(whole)
            self._request()
        if not self._job.running:
            self.specimen.show_fusion(part)

    def _fit_box(self) -> None:
        """A long text is set smaller, to leave the room to its tiles.

        Where the tiles repeat the text, or it has too many lines, the box opens only for typing.
        """
        text = self._editor.toPlainText()[: 2 * LONGEST]
        room, height = self.rect().adjusted(0, 0, -80, 0), 0
        for size in (30, 24, 20, 16):
            font = han_font(ui_font(size), han_forms(text))
            metrics = QFontMetrics(font)
            height = metrics.boundingRect(room, Qt.TextFlag.TextWordWrap, f"{text} ").height()
            if height < 2.2 * size or (size <= 20 and height < _BOX_HEIGHT * 2 // 3):
                break
        self.box.setFont(font)
        height = max(62, height * 5 // 4 + 12)
        helps = self._step.view in ("text", "stages") and height <= _BOX_HEIGHT
        self.box.setFixedHeight(min(_BOX_HEIGHT, height) * (helps or self._typing or not text))
