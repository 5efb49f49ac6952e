"""The Compare view. Pasted ids can be held against other ids, as well as other vocabularies."""

from PySide6.QtWidgets import QWidget

from explorer.gui.state import State
from explorer.gui.tabs.explore.compare.ids import OWN, IdsComparison
from explorer.gui.tabs.explore.compare.vocabularies import VocabularyComparison
from explorer.gui.tabs.explore.editor.editor import Editor
from explorer.gui.tabs.explore.session import IDS, TEXT, Session
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.keyed import keyed_combo
from explorer.translation import _

VOCABULARIES = "vocabularies"


class ComparePanel(QWidget):
    def __init__(self, state: State, session: Session, editor: Editor) -> None:
        super().__init__()
        self._session = session
        self.vocabularies = VocabularyComparison(state, session, editor)
        self.ids = IdsComparison(state, session)
        choices = {
            OWN: _("With their own re-encoding"),
            TEXT: _("With the ids of the Text input"),
            VOCABULARIES: _("With other vocabularies"),
        }
        self.against = keyed_combo(_("What the pasted ids are compared with"), choices)
        self.against.setProperty("role", "quiet")
        self.tools = QWidget()
        row_in(self.tools, self.vocabularies.tools, self.against)
        column_in(self, self.vocabularies, self.ids)
        self.against.currentIndexChanged.connect(self._turn)
        session.focused.connect(self._turn)
        state.settings.keep_widgets("ids", against=self.against)
        self._turn()

    def _turn(self) -> None:
        pasted, against = self._session.input == IDS, self.against.currentData()
        by_id = pasted and against != VOCABULARIES
        self.against.setVisible(pasted)
        for each in (self.vocabularies, self.vocabularies.tools):
            each.setVisible(not by_id)
        self.ids.setVisible(by_id)
        self.ids.compare_with(against if by_id else None)
        self.setFocusProxy(self.ids if by_id else self.vocabularies)
