"""Explore's part in a tour: it sets a step up, and gives the user's text back at the end."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import replace
from functools import partial

from explorer.gui.state import State
from explorer.gui.tabs.explore.ids.panel import IdsPanel
from explorer.gui.tabs.explore.panels import ExplorePanels
from explorer.gui.tabs.explore.text_card import TextCard
from explorer.gui.tabs.tab import Restore
from explorer.gui.widgets.text_edit.history import History
from explorer.tours import figures
from explorer.tours.tour import Step

_MOST_DECODED = 2000  # characters


class TourSteps:
    def __init__(
        self, state: State, text: TextCard, panels: ExplorePanels, changed: Callable[[], None]
    ) -> None:
        self._state, self._text, self._panels, self._changed = state, text, panels, changed
        self._undo = ExitStack()
        self._step: Step | None = None
        self._ids: IdsPanel | None = None  # once the tour has used it
        self._pasted = ""
        text.editor.edited.connect(self._paste_ids)
        state.vocabulary_changed.connect(self._paste_ids)

    def begin(self) -> Restore:
        card, editor, undo = self._text, self._text.editor, self._undo
        undo.callback(self._panels.show_panel, self._panels.current)
        undo.callback(card.look.turn_to, card.look.key)
        for switch, checked in ((card.parse_special, True), (card.add_special, False)):
            undo.callback(switch.setChecked, switch.isChecked())
            switch.setChecked(checked)
        file = None if card.file.isHidden() else card.file.toolTip()
        undo.callback(lambda: card.file.setVisible(card.file.toolTip() == file))
        card.file.hide()
        undo.callback(setattr, editor, "history", editor.history)
        editor.history = History()
        undo.callback(editor.place_cursor, editor.selection()[1])
        undo.callback(editor.setPlainText, editor.toPlainText())
        return self._end

    def show(self, step: Step) -> None:
        self._step = step
        if step.view == "stages":
            self._text.editor.selectAll()
        elif step.view == "decode":
            if self._ids is None:
                self._ids = ids = self._panels.show_ids()
                self._undo.callback(ids.form.setCurrentIndex, ids.form.currentIndex())
                self._undo.callback(ids.paste, ids.input.toPlainText())
                ids.input.edited.connect(self._ids_edited)
                self._undo.callback(ids.input.edited.disconnect, self._ids_edited)
            self._paste_ids()

    def read(self, step: Step, reading: figures.Reading) -> figures.Reading:
        if step.view != "decode" or self._ids is None:
            return reading
        pasted = self._ids.input.toPlainText()
        return replace(
            reading,
            figures=partial(figures.of_ids, reading.tokenizer(), pasted),
            as_written=reading.as_written and pasted == self._pasted,
        )

    def _end(self) -> None:
        self._step = self._ids = None
        self._undo.close()

    def _ids_edited(self) -> None:
        self._changed()

    def _paste_ids(self) -> None:
        step, tokenizer = self._step, self._state.tokenizer
        if step and step.view == "decode" and self._ids and tokenizer:
            ids = tokenizer.encode(self._text.editor.toPlainText()[:_MOST_DECODED]).ids[: step.keep]
            self._pasted = str(ids) if ids else ""
            self._ids.paste(self._pasted)
