"""Explore's part in tours and presentation mode: which slide it shows, and what it gives back."""

from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from explorer.engine.tokenizer import Tokenizer
from explorer.gui.state import State
from explorer.gui.tabs.explore.cards import TILES, InputCard, TokensCard
from explorer.gui.tabs.explore.inspector.card import Inspector
from explorer.gui.tabs.explore.session import TEXT, Session
from explorer.gui.tabs.explore.slide.content import LONGEST
from explorer.gui.tabs.explore.slide.view import SlideView
from explorer.gui.tabs.tab import Restore, Slide
from explorer.gui.widgets.text_edit.history import History
from explorer.tours import figures
from explorer.tours.tour import Step, Tour


class Slides:
    def __init__(
        self,
        state: State,
        session: Session,
        inputs: InputCard,
        views: TokensCard,
        inspector: Inspector,
        page: QWidget,
    ) -> None:
        """`page` holds all of the tab's usual widgets."""
        self._session, self._inputs, self._views = session, inputs, views
        self._inspector, self._page = inspector, page
        self.view = SlideView(state, inputs.text.editor)
        self.view.hide()
        self._step = Step("", "")
        self._other: Tokenizer | None = None

    def of(self, view: str) -> Slide:
        """Without a view, the tiles of a short text get a slide. Anything else is enlarged."""
        if view:
            return self.view.slide(replace(self._step, view=view), self._other, self._page)
        text = self._inputs.text
        plain = text.encoder.parse_special and not text.encoder.add_special  # as slides cut
        short = len(text.editor.toPlainText()) <= LONGEST
        tiled = (self._inputs.current, self._views.current) == (TEXT, TILES)
        if tiled and plain and short and not self._inspector.enlarged.isChecked():
            view = "model" if self._views.tiles.replay.cut else "text"
            return self.view.slide(Step("", "", view=view), None, self._page)
        return self._enlarged()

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
        card, editor, undo = self._inputs.text, self._inputs.text.editor, ExitStack()
        for each in (self._inputs, self._views):
            undo.callback(each.show_panel, each.current)
        self._inputs.show_panel(TEXT)
        file = None if card.file.isHidden() else card.file.toolTip()
        undo.callback(lambda: card.file.setVisible(card.file.toolTip() == file))
        card.file.hide()
        undo.callback(setattr, editor, "history", editor.history)
        editor.history = History()
        undo.callback(editor.place_cursor, editor.selection()[1])
        undo.callback(editor.setPlainText, editor.toPlainText())
        return undo.close

    def _enlarged(self) -> Slide:
        inputs, views, inspector = self._inputs, self._views, self._inspector
        editor, shown = (
            inputs.text.editor,
            (inputs.built[inputs.current], views.built[views.current]),
        )
        tools = [each.tools for each in shown if hasattr(each, "tools")]
        slide = Slide(
            QSize(880, 440),
            kept=[inputs, views],
            hidden=[inputs.bar, views.bar, *tools, *views.findChildren(QWidget, "exportButton")],
            box=editor if inputs.current == TEXT else None,
            step=self._session.step,
            arrange=partial(editor.set_size, 22),
        )
        if not inspector.enlarged.isChecked():
            return slide
        playback = inspector.why.playback
        hidden = [*slide.hidden, *inspector.beside_why]
        kept: list[QWidget] = [inputs, inspector]
        return replace(slide, kept=kept, hidden=hidden, step=playback.step, playback=playback)
