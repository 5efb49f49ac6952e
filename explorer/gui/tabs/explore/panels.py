"""The views under the editor. All but the token table are imported when they are first shown."""

from __future__ import annotations

from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_card import TextCard
from explorer.gui.tabs.explore.warnings.scanner import WarningScanner
from explorer.gui.widgets.panels import Panel, Panels
from explorer.translation import _

if TYPE_CHECKING:
    from explorer.gui.tabs.explore.compare.panel import ComparePanel
    from explorer.gui.tabs.explore.explain.panel import ExplainPanel
    from explorer.gui.tabs.explore.ids.panel import IdsPanel

TOKENS, EXPLAIN, COMPARE = "tokens", "explain", "compare"
IDS, CHAT, WARNINGS = "ids", "chat", "warnings"
LATER_PANELS = (EXPLAIN, COMPARE, IDS, CHAT, WARNINGS)  # each is also the name of its folder


class ExplorePanels(Panels):
    def __init__(self, state: State, session: Session, text: TextCard, table: QWidget) -> None:
        super().__init__(
            _("Views of the text"),
            {
                TOKENS: Panel(_("Tokens"), lambda: table),
                EXPLAIN: Panel(_("Explain"), self._explain),
                COMPARE: Panel(_("Compare"), self._compare),
                IDS: Panel(_("Ids"), self._ids),
                CHAT: Panel(_("Chat"), self._chat),
                WARNINGS: Panel(_("Warnings"), self._warnings),
            },
        )
        self._state, self._session, self._text = state, session, text
        self.scanner = WarningScanner(state.worker, session)
        self.scanner.scanned.connect(lambda count: self.set_count(WARNINGS, count))

    def show_explain(self) -> ExplainPanel:
        return cast("ExplainPanel", self.show_panel(EXPLAIN))

    def show_compare(self) -> ComparePanel:
        return cast("ComparePanel", self.show_panel(COMPARE))

    def show_ids(self) -> IdsPanel:
        return cast("IdsPanel", self.show_panel(IDS))

    def _explain(self) -> QWidget:
        from explorer.gui.tabs.explore.explain.panel import ExplainPanel

        return ExplainPanel(self._state, self._session)

    def _compare(self) -> QWidget:
        from explorer.gui.tabs.explore.compare.panel import ComparePanel

        return ComparePanel(self._state, self._session, self._text.editor)

    def _ids(self) -> QWidget:
        from explorer.gui.tabs.explore.ids.panel import IdsPanel

        return IdsPanel(self._state, self._session)

    def _chat(self) -> QWidget:
        from explorer.gui.tabs.explore.chat.panel import ChatPanel

        return ChatPanel(self._state, self._text)

    def _warnings(self) -> QWidget:
        from explorer.gui.tabs.explore.warnings.panel import WarningsPanel

        return WarningsPanel(self._state.worker, self.scanner, self._text.editor)
