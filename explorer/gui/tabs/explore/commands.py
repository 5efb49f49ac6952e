"""What the menus offer for Explore."""

from functools import partial

from PySide6.QtCore import QObject, QPoint, Qt
from PySide6.QtGui import QGuiApplication, QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from explorer.display.tokens import COPY_NAMES, copy_as
from explorer.gui.state import State
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.actions import action, editing_actions
from explorer.gui.worker import Job
from explorer.translation import _, ngettext

Keys = QKeySequence.StandardKey
_COPY_KEYS = {"ids": ["Ctrl+Shift+C"], "json": ["Ctrl+Shift+J"]}


class Commands(QObject):
    def __init__(self, tab: QWidget, state: State, session: Session, editor: Editor) -> None:
        super().__init__(tab)
        self._state, self._session, self._editor = state, session, editor
        self._job = Job(state.worker, self)
        self.copying = [
            action(
                self,
                _("Copy as {form}").format(form=_(name)),
                partial(self.copy, form),
                *_COPY_KEYS.get(form, ()),
            )
            for form, name in COPY_NAMES.items()
        ]
        self.stepping = [
            action(self, _("Previous token"), partial(session.step, -1), "Alt+Left", "Ctrl+["),
            action(self, _("Next token"), partial(session.step, 1), "Alt+Right", "Ctrl+]"),
        ]
        self.zooming = [
            action(self, _("Larger text"), partial(editor.zoom, 1), "Ctrl++", "Ctrl+="),
            action(self, _("Smaller text"), partial(editor.zoom, -1), Keys.ZoomOut),
            action(self, _("Usual text size"), editor.reset_size, "Ctrl+0"),
        ]
        self.menu = QMenu(tab)
        self.menu.addActions(editing_actions(self, lambda method: editor, with_keys=False))
        self.menu.addSeparator()
        self.menu.addActions(self.copying)
        editor.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        editor.customContextMenuRequested.connect(self._pop_up)

    def set_enabled(self, enabled: bool) -> None:
        for each in (*self.copying, *self.stepping, *self.zooming):
            each.setEnabled(enabled)

    def copy(self, form: str) -> None:
        """The tokens of the selected text, or all of them."""
        tokens = self._session.tokens
        if tokens is None or not self._session.exact:
            self._state.show_message(_("Nothing was copied: the tokens are not ready yet."))
            return
        indices = self._session.covered or range(len(tokens))

        def done(text: str) -> None:
            QGuiApplication.clipboard().setText(text)
            count = len(indices)
            copied = ngettext(
                "Copied {count:,} token as {form}.", "Copied {count:,} tokens as {form}.", count
            )
            self._state.show_message(copied.format(count=count, form=_(COPY_NAMES[form])))

        self._job.start(lambda: copy_as(form, tokens.document, indices), done, title=_("Copying"))

    def _pop_up(self, point: QPoint) -> None:
        self.menu.popup(self._editor.viewport().mapToGlobal(point))
