"""Which text, which reference, which vocabularies; and export."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QMenu, QWidget

from explorer.analysis.languages.names import names_of
from explorer.corpus.tables import SUFFIXES
from explorer.corpus.text import CHOICES
from explorer.gui.chooser.picker import ask_to_compare
from explorer.gui.tabs.languages import flores
from explorer.gui.tabs.languages.session import Session
from explorer.gui.widgets import dialogs
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.labels import Label, literal, tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.translation import _, pgettext

_PATTERNS = " ".join(f"*{suffix}" for suffix in (*SUFFIXES, ".gz", ".tgz", ".tar"))


class Toolbar(QWidget):
    exports_asked = Signal(object)  # the QMenu to fill

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.source = menu_button(_("Text"), self._fill_sources)
        self.source.setAccessibleName(_("Text to measure"))
        self.reference = QComboBox(maxVisibleItems=20)
        self.reference.setAccessibleName(_("Reference language"))
        self.reference.setToolTip(tooltip(_("The language that the others are measured against")))
        self.reference.setFixedWidth(130)
        self.reference.view().setMinimumWidth(220)
        self.filter = QLineEdit(placeholderText=_("Filter languages"), clearButtonEnabled=True)
        self.filter.setAccessibleName(_("Filter languages"))
        self.filter.setToolTip(tooltip(_("Names, codes or scripts, with commas: hindi, cyrl")))
        self.compare = menu_button(_("Vocabularies"), self._fill_vocabularies)
        self.export = menu_button(_("Export"), self.exports_asked.emit)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        # Translators: it stands between the menu of texts and the menu of reference languages.
        against = Label(pgettext("before the reference language", "against"), "muted")
        for widget in (self.source, against, self.reference):
            row.addWidget(widget)
        row.addWidget(self.filter, 1)
        row.addWidget(self.compare)
        row.addWidget(self.export)
        session.text_changed.connect(self._show_text)
        self.reference.activated.connect(self._choose_reference)

    def _fill_sources(self, menu: QMenu) -> None:
        session = self._session
        folder = partial(dialogs.ask_folder, self, _("Open a folder of translations"), session.open)
        kinds = _("Tables and archives ({patterns})").format(patterns=_PATTERNS)
        title = _("Open a table or an archive")
        table = partial(dialogs.ask_file, self, title, kinds, session.open)
        offer = partial(flores.offer, self, session.open_flores)
        is_kept = flores.kept_path().is_file()
        menu.addAction(action(menu, _("&Built-in sample"), partial(session.open, None)))
        name = _("FLORES-&200") if is_kept else _("&Download FLORES-200…")
        menu.addAction(action(menu, name, offer))
        menu.addAction(action(menu, _("A &folder with a file per language…"), folder))
        menu.addAction(action(menu, _("A &table with a column per language, or a .tar.gz…"), table))
        menu.addSeparator()
        toggle = partial(session.set_parallel, not session.taken_as_parallel)
        parallel = action(menu, _("The &lines are translations of each other"), toggle)
        parallel.setCheckable(True)
        parallel.setChecked(session.taken_as_parallel)
        menu.addAction(parallel)
        if session.path:
            again = menu.addMenu(_("Read &again as"))
            for name in CHOICES:
                again.addAction(
                    action(
                        again, name, partial(session.open, session.path, name, session.reference)
                    )
                )

    def _fill_vocabularies(self, menu: QMenu) -> None:
        state = self._session.state
        menu.addAction(
            action(menu, _("&Add one to compare…"), partial(ask_to_compare, self, state))
        )
        for each in self._session.others:
            remove = partial(state.vocabularies.remove, each)
            menu.addAction(action(menu, literal(_("Remove {name}").format(name=each.name)), remove))

    def _show_text(self) -> None:
        text = self._session.text
        assert text
        name = self.fontMetrics().elidedText(text.name, Qt.TextElideMode.ElideMiddle, 150)
        self.source.setText(literal(name))
        hint = _("Click to measure another text.")
        self.source.setToolTip(tooltip(f"{text.name}\n{hint}"))
        self.reference.clear()
        for code, name in sorted(names_of(text.languages).items(), key=lambda pair: pair[1]):
            self.reference.addItem(name, code)
        self.reference.setCurrentIndex(self.reference.findData(self._session.reference))

    def _choose_reference(self) -> None:
        if (code := self.reference.currentData()) != self._session.reference:
            self._session.set_reference(code)
