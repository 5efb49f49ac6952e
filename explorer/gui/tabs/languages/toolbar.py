"""Which text, which reference and which languages; and export."""

from functools import partial

from PySide6.QtWidgets import QComboBox, QLineEdit, QMenu, QPushButton, QWidget

from explorer.analysis.languages.names import names_of
from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.tabs.languages import flores
from explorer.gui.tabs.languages.session import Session
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import Label, tooltip
from explorer.gui.worker import Job
from explorer.translation import _, pgettext


class Toolbar(QWidget):
    def __init__(self, session: Session, export: QPushButton) -> None:
        super().__init__()
        self._session = session
        self._download = Job(session.state.worker, self)
        self.chooser = DataChooser(
            session.state, _("Built-in sample"), self._add_texts, parallel=True
        )
        self.chooser.setAccessibleName(_("Text to measure"))
        self.reference = QComboBox(maxVisibleItems=20)
        self.reference.setAccessibleName(_("Reference language"))
        self.reference.setToolTip(tooltip(_("The language that the others are measured against")))
        self.reference.setFixedWidth(130)
        self.reference.view().setMinimumWidth(220)
        self.filter = QLineEdit(placeholderText=_("Filter languages"), clearButtonEnabled=True)
        self.filter.setAccessibleName(_("Filter languages"))
        self.filter.setToolTip(tooltip(_("Names, codes or scripts, with commas: hindi, cyrl")))
        # Translators: it stands between the menu of texts and the menu of reference languages.
        against = Label(pgettext("before the reference language", "against"), "muted")
        row_in(self, self.chooser, against, self.reference, self.filter, export, grows=self.filter)
        self.chooser.changed.connect(self._open)
        session.text_changed.connect(self._show_text)
        self.reference.activated.connect(self._choose_reference)

    def download_flores(self) -> None:
        title = _("Downloading {name}").format(name="FLORES-200")
        self._download.start(flores.fetch, lambda path: self.chooser.open([path]), title=title)

    def _add_texts(self, menu: QMenu) -> None:
        session = self._session
        toggle = partial(session.set_parallel, not session.taken_as_parallel)
        parallel = action(menu, _("The &lines are translations of each other"), toggle)
        parallel.setCheckable(True)
        parallel.setChecked(session.taken_as_parallel)
        menu.addAction(parallel)
        menu.addSeparator()
        menu.addAction(action(menu, _("&Built-in sample"), partial(self.chooser.use, None)))
        name = _("FLORES-&200") if flores.kept_path().is_file() else _("&Download FLORES-200…")
        menu.addAction(action(menu, name, partial(flores.offer, self, self.download_flores)))

    def _open(self) -> None:
        """The button names the text on show, which stays until the new one has been read."""
        self._session.open(self.chooser.data)
        if text := self._session.text:
            self.chooser.show_title(text.name)

    def _show_text(self) -> None:
        text = self._session.text
        assert text
        self.chooser.show_title(text.name)
        self.reference.clear()
        for code, name in sorted(names_of(text.languages).items(), key=lambda pair: pair[1]):
            self.reference.addItem(name, code)
        self.reference.setCurrentIndex(self.reference.findData(self._session.reference))

    def _choose_reference(self) -> None:
        if (code := self.reference.currentData()) != self._session.reference:
            self._session.set_reference(code)
