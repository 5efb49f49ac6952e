"""The search box, the filters and the table of the tokens that they find."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from explorer.analysis.embeddings.sentences import DISTANCE
from explorer.analysis.vocabulary.index import KIND_NAMES, UNTRAINED
from explorer.analysis.vocabulary.scripts import script_label
from explorer.analysis.vocabulary.search import Mode, Query
from explorer.display.glossary import meaning
from explorer.gui.tabs.vocabulary.listing import NO_IDS, Listing
from explorer.gui.tabs.vocabulary.overview import short_length_label, tokens_label
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.widgets.table import Column
from explorer.translation import N_, _, ngettext, number

_MODE_NAMES = {
    Mode.ANY: N_("Anything"),
    Mode.TEXT: N_("Text"),
    Mode.ID: N_("Id"),
    Mode.SPELLING: N_("Spelling"),
    Mode.HEX: N_("Hex"),
    Mode.PATTERN: N_("Pattern"),
}
_HINTS = {
    Mode.ANY: N_("Search: hello, 262, Ġthe, E4 BD or /ing$/"),
    Mode.TEXT: N_("Text, in upper or lower case"),
    Mode.ID: N_("An id or a range: 262, 100-200"),
    Mode.SPELLING: N_("A Ġ form or the file's own spelling: Ġthe, ▁the, ##ing"),
    Mode.HEX: N_("Bytes: E4 BD"),
    Mode.PATTERN: N_(r"A regular expression: ^\d{3}$"),
}
_COLUMNS = {
    "id": Column(N_("Id"), 64, mono=True),
    "token": Column(N_("Token"), mono=True),
    "spelling": Column(N_("Spelling"), mono=True),
    # Translators: a writing system, such as Latin or Han.
    "script": Column(N_("Script"), 104, help=N_("The script of its first letter")),
    "origin": Column(N_("Made by"), 118),
    "distance": Column(N_("Distance"), 80, mono=True, right=True, help=DISTANCE),
}


class Browser(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.box = QLineEdit(clearButtonEnabled=True, maxLength=500)
        self.box.setAccessibleName(_("Search"))
        self.mode = _choice(_("Search by"))
        for mode in Mode:
            self.mode.addItem(_(_MODE_NAMES[mode]), mode.value)
        self.script, self.kind = _choice(_("Script")), _choice(_("Kind"))
        self.clear = button(_("Show all"), self._show_all, "quiet")
        self.status = Label(role="muted")
        self.status.setMinimumWidth(1)
        self.problem = Label(role="muted", wrap=True)
        self.table = Listing(_("Tokens"), _COLUMNS)
        self._lay_out()
        self.box.textChanged.connect(lambda _new: session.ask(text=self.box.text()))
        self.box.returnPressed.connect(self.table.setFocus)
        self.mode.activated.connect(lambda _new: session.ask(mode=Mode(self.mode.currentData())))
        self.script.activated.connect(lambda _new: session.ask(script=self.script.currentData()))
        self.kind.activated.connect(lambda _new: session.ask(kind=self.kind.currentData()))
        self.table.selectionModel().currentRowChanged.connect(self._choose)
        self.table.activated.connect(session.open_selected)
        session.indexed.connect(self._offer)
        session.asked.connect(self._mirror)
        session.searched.connect(self._list)
        session.selected.connect(self._mark)
        self._marking = False
        self._offer()
        self._list()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and self.box.hasFocus():
            self.table.setFocus()
        else:
            super().keyPressEvent(event)

    def _lay_out(self) -> None:
        searching = row_in(None, self.box, self.mode, grows=self.box)
        filtering = row_in(None, self.script, self.kind, self.status, self.clear, grows=self.status)
        column_in(self, searching, filtering, self.problem, self.table, grows=self.table)
        self.setFocusProxy(self.box)

    def _show_all(self) -> None:
        self._session.ask(text="", script="", kind="", length=0)
        self.box.setFocus()

    def _offer(self) -> None:
        term = self._session.spelling_term
        self.mode.setItemText(self.mode.findData(Mode.SPELLING.value), _(term))
        self.table.rename("spelling", _(term), meaning(term))
        for choice, everything in ((self.script, _("All scripts")), (self.kind, _("All kinds"))):
            choice.clear()
            choice.addItem(everything, "")
        if index := self._session.index:
            used = np.flatnonzero(np.bincount(index.scripts[index.present]))
            for name in sorted((index.script_names[each] for each in used), key=script_label):
                self.script.addItem(script_label(name), name)
            for kind, members in index.kinds.items():
                self.kind.addItem(f"{_(KIND_NAMES[kind])} ({number(members.sum())})", kind)
        self._mirror()

    def _mirror(self) -> None:
        query = self._session.query
        if self.box.text() != query.text:
            self.box.setText(query.text)
        self.box.setPlaceholderText(_(_HINTS[query.mode]))
        chosen = (self.mode, query.mode.value), (self.script, query.script), (self.kind, query.kind)
        for choice, value in chosen:
            if choice.findData(value) < 0:  # a filter kept from another vocabulary
                label = _(KIND_NAMES[value]) if value in KIND_NAMES else script_label(value)
                choice.addItem(label, value)
            choice.setCurrentIndex(choice.findData(value))
        hidden = "origin" if query.kind == UNTRAINED else "distance"
        for place, fact in enumerate(_COLUMNS):
            self.table.setColumnHidden(place, fact == hidden)
        self.clear.setVisible(query != Query(mode=query.mode))

    def _list(self) -> None:
        session = self._session
        found, length = session.found, session.query.length
        self.table.show_ids(session.index, found.ids if found else NO_IDS)
        self.status.setText(_status(len(found.ids), length) if found else "")
        nothing = _("No token matches.") if found else _("Reading the vocabulary…")
        if (
            found
            and session.query.kind == UNTRAINED
            and not (session.index and session.index.table)
        ):
            nothing = _(
                "Untrained tokens are found in the model's embedding table, which is not here."
            )
        error = session.indexing.error or session.searching.error
        self.problem.setText(error or nothing)
        set_role(self.problem, "warning" if error else "muted")
        self.problem.setVisible(not (found and len(found.ids)))

    def _choose(self, place: QModelIndex) -> None:
        if place.isValid() and not self._marking:
            self._session.select(self.table.id_at(place))

    def _mark(self) -> None:
        """Show the selected token's row, if it is among those found."""
        family, table = self._session.family, self.table
        rows = np.flatnonzero(table.tokens.ids == (family.id if family else -1))
        row = int(rows[0]) if len(rows) else -1
        if row != table.currentIndex().row():
            self._marking = True
            table.setCurrentIndex(table.tokens.index(row, 1))
            self._marking = False


def _status(count: int, length: int) -> str:
    if not length:
        return tokens_label(count)
    message = ngettext(
        "{count:,} token of length {length}", "{count:,} tokens of length {length}", count
    )
    return message.format(count=count, length=short_length_label(length))


def _choice(name: str) -> QComboBox:
    choice = QComboBox(maxVisibleItems=20)
    choice.setAccessibleName(name)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    return choice
