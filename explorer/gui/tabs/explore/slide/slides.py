"""Explore's part in tours and presentation mode: which slide it shows, and what it gives back."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QSplitter, QWidget

from explorer.engine.tokenizer import Tokenizer
from explorer.gui.state import State
from explorer.gui.tabs.explore.panels import EXPLAIN, TOKENS, ExplorePanels
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.slide.content import LONGEST
from explorer.gui.tabs.explore.slide.view import SlideView
from explorer.gui.tabs.explore.text_card import TILES, TextCard
from explorer.gui.tabs.tab import Playback, Restore, Slide
from explorer.gui.widgets.text_edit.history import History
from explorer.tours import figures
from explorer.tours.tour import Step, Tour


class Slides:
    def __init__(
        self, state: State, session: Session, text: TextCard, panels: ExplorePanels, page: QWidget
    ) -> None:
        """`page` holds all of the tab's usual widgets."""
        self._session, self._text, self._panels, self._page = session, text, panels, page
        self.view = SlideView(state, text.editor)
        self.view.hide()
        self._step = Step("", "")
        self._other: Tokenizer | None = None

    def of(self, view: str, column: QSplitter) -> Slide:
        """Without a view, a short text gets a slide. A long one, or a panel, is enlarged."""
        if view:
            return self.view.slide(replace(self._step, view=view), self._other, self._page)
        plain = self._session.parse_special and not self._session.add_special  # as slides cut
        short = len(self._text.editor.toPlainText()) <= LONGEST
        if self._panels.current == TOKENS and plain and short:
            view = "model" if self._text.look.key == TILES else "text"
            return self.view.slide(Step("", "", view=view), None, self._page)
        return self._enlarged(column)

    def show_step(self, step: Step, tour: Tour) -> None:
        self._step, self._other = step, tour.loaded.get(step.compare)

    def read_step(self, step: Step, reading: figures.Reading) -> figures.Reading:
        if step.view == "facts":
            return replace(reading, as_written=True)
        if step.view != "decode":
            return reading
        decoded = partial(figures.of_ids, reading.tokenizer(), reading.text[:LONGEST], step.keep)
        return replace(reading, figures=decoded)

    def snapshot(self) -> Restore:
        card, editor, undo = self._text, self._text.editor, ExitStack()
        undo.callback(self._panels.show_panel, self._panels.current)
        file = None if card.file.isHidden() else card.file.toolTip()
        undo.callback(lambda: card.file.setVisible(card.file.toolTip() == file))
        card.file.hide()
        undo.callback(setattr, editor, "history", editor.history)
        editor.history = History()
        undo.callback(editor.place_cursor, editor.selection()[1])
        undo.callback(editor.setPlainText, editor.toPlainText())
        return undo.close

    def _enlarged(self, column: QSplitter) -> Slide:
        card, panels = self._text, self._panels

        def arrange() -> None:
            card.editor.set_size(22)
            column.setSizes([2400, 0, 7600])

        hidden = [card.title, card.file, card.parse_special, card.add_special, card.notes]
        hidden += [*card.controls, panels.bar]
        slide = Slide(QSize(840, 420), [card], hidden, card.editor, self._session.step, arrange)
        if panels.current == TOKENS:
            return slide
        kept = [card, panels.built[panels.current]]
        slide = replace(slide, kept=kept, hidden=[*hidden, card.counts, card.rule])
        if panels.current != EXPLAIN:
            return slide
        tools = panels.show_explain().tools
        playback = Playback(
            lambda: int(tools.time),
            lambda: tools.length,
            tools.seek,
            lambda: tools.playing,
            tools.toggle.click,
        )
        return replace(slide, hidden=[*slide.hidden, tools], step=tools.step, playback=playback)
