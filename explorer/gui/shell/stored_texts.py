"""The File menu's earlier texts, the choice not to store any, and the questions that they raise."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QWidget

from explorer.display.text import shortened, visible
from explorer.errors import ExplorerError
from explorer.gui.shell.autosave import Autosave
from explorer.gui.state import State
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.dialogs import confirm
from explorer.gui.widgets.labels import literal
from explorer.gui.widgets.text_edit.exact import LARGEST_TEXT
from explorer.gui.worker import Job
from explorer.storage.workspace import EarlierText
from explorer.translation import _, current_language, ngettext

_LISTED = 15


def add_stored_texts(file: QMenu, state: State, autosave: Autosave) -> None:
    workspace, earlier = autosave.workspace, file.addMenu(_("&Earlier texts"))
    storing = file.addAction(_("&Keep my text between runs"))
    storing.setCheckable(True)
    reading = Job(state.worker, file)

    def reopen(text: EarlierText) -> None:
        reading.start(
            partial(workspace.read_earlier, text, LARGEST_TEXT),
            state.open_text,
            title=_("Reading an earlier text"),
        )

    def fill() -> None:
        earlier.clear()
        texts = workspace.earlier()
        for text in texts[:_LISTED]:
            words = " ".join(map(visible, text.beginning.split()))
            when = _when(text.saved)
            earlier.addAction(
                action(earlier, f"{literal(shortened(words, 48))}\t{when}", partial(reopen, text))
            )
        if not texts:
            earlier.addAction(_("A text of yours is kept here when you open another")).setEnabled(
                False
            )
            return
        earlier.addSeparator()
        folder = QUrl.fromLocalFile(texts[0].path.parent)
        earlier.addAction(
            action(earlier, _("Show their folder"), partial(QDesktopServices.openUrl, folder))
        )
        earlier.addAction(action(earlier, _("Delete them…"), forget))

    def forget() -> None:
        if _may_delete(file.window(), len(workspace.earlier())):
            autosave.forget_earlier()

    def choose(stores: bool) -> None:
        texts, settings = len(workspace.earlier()), len(workspace.settings_set_aside())
        if stores or _may_delete(file.window(), texts, settings):
            autosave.set_stores_text(stores)

    earlier.aboutToShow.connect(fill)
    file.aboutToShow.connect(lambda: storing.setChecked(autosave.stores_text))
    storing.setChecked(autosave.stores_text)
    storing.triggered.connect(choose)


def _when(seconds: float) -> str:
    from babel.dates import format_skeleton

    moment, language = datetime.fromtimestamp(seconds), current_language()
    return " ".join(format_skeleton(each, moment, locale=language) for each in ("MMMd", "Hm"))


def may_quit_unstored(window: QWidget, error: ExplorerError) -> bool:
    question = _(
        "Your text could not be stored. {error}\n\nTo keep it, use File > Save text as."
    ).format(error=error)
    return confirm(window, question, _("Quit and lose it"))


def _may_delete(window: QWidget, texts: int, settings_files: int = 0) -> bool:
    about_texts = ngettext(
        "Delete {count:,} earlier text?", "Delete {count:,} earlier texts?", texts
    )
    about_settings = ngettext(
        "Delete {count:,} settings file that was set aside? It may hold text of yours.",
        "Delete {count:,} settings files that were set aside? They may hold text of yours.",
        settings_files,
    )
    counts = {about_texts: texts, about_settings: settings_files}
    questions = [question.format(count=count) for question, count in counts.items() if count]
    warning = " ".join([*questions, _("This cannot be undone.")])
    return not questions or confirm(window, warning, _("Delete"))
