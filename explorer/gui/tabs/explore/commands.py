"""What the menus offer for Explore."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.actions import Keys, action, editing_actions
from explorer.translation import N_, _

_COPIES = {
    "ids": N_("Copy as ids"),
    "table": N_("Copy as a table"),
    "spellings": N_("Copy as spellings"),
    "hex": N_("Copy as hex"),
    "json": N_("Copy as JSON"),
}
_COPY_KEYS = {"ids": ["Ctrl+Shift+C"], "json": ["Ctrl+Shift+J"]}


class Commands(QObject):
    def __init__(self, tab: QWidget, state: State, session: Session, editor: Editor) -> None:
        super().__init__(tab)
        self._state, self._session, self._editor = state, session, editor
        self.copying = {
            form: action(self, _(title), partial(self.copy, form), *_COPY_KEYS.get(form, ()))
            for form, title in _COPIES.items()
        }
        self.stepping = [
            action(self, _("Previous token"), partial(session.step, -1), "Ctrl+Shift+G", "Ctrl+["),
            action(self, _("Next token"), partial(session.step, 1), "Ctrl+G", "Ctrl+]"),
        ]
        self.zooming = [
            action(self, _("Larger text"), partial(editor.zoom, 1), "Ctrl++", "Ctrl+="),
            action(self, _("Smaller text"), partial(editor.zoom, -1), Keys.ZoomOut),
            action(self, _("Usual text size"), editor.reset_size, "Ctrl+0"),
        ]
        self.menu = QMenu(tab)
        self.menu.addActions(editing_actions(self, lambda method: editor, with_keys=False))
        self.menu.addSeparator()
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self._pop_up)
        state.vocabulary_changed.connect(self._name_spellings)

    @property
    def copies(self) -> dict[str, Callable[[], object]]:
        """By their titles, for Export."""
        return {each.text(): each.trigger for each in self.copying.values()}

    def set_enabled(self, enabled: bool) -> None:
        for each in (*self.copying.values(), *self.stepping, *self.zooming):
            each.setEnabled(enabled)

    def copy(self, form: str) -> None:
        """The selected tokens, or all of them."""
        from explorer.gui.tabs.explore.exports import copy_tokens_as

        if self._session.exact and (tokens := self._session.tokens) is not None:
            copy_tokens_as(self._state, form, tokens, self._session.covered or range(len(tokens)))
        else:
            self._state.show_message(_("Nothing was copied: the tokens are not ready yet."))

    def _name_spellings(self) -> None:
        byte_level = self._state.tokenizer and self._state.tokenizer.vocabulary.byte_level
        title = _("Copy as Ġ forms") if byte_level else _(_COPIES["spellings"])
        self.copying["spellings"].setText(title)

    def _pop_up(self, point: QPoint) -> None:
        self.menu.popup(self._editor.viewport().mapToGlobal(point))
