"""Chooses the window's language, and offers the choice in a menu."""

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtWidgets import QMenu, QWidget

from explorer import translation
from explorer.errors import ExplorerError
from explorer.gui.state import State
from explorer.gui.theme import theme
from explorer.gui.widgets.han_font import han_family
from explorer.gui.widgets.keyed import KeyedActions
from explorer.storage.language import choose_language, chosen_language
from explorer.translation import ENGLISH, _

_HAN_FORMS = {"ja": "ja", "zh_Hans": "zh-Hans", "zh_Hant": "zh-Hant", "ko": "ko"}
_qt_translator = QTranslator()


def wanted_language() -> str:
    """The user's choice, or else the first of the system's languages that we have."""
    known = translation.languages()
    if (chosen := chosen_language()) in known:
        return chosen
    ours = {_written(each): each for each in known}
    system = map(_written, QLocale.system().uiLanguages())
    return next((ours[each] for each in system if each in ours), ENGLISH)


def install_language(language: str) -> None:
    """Call this before a window is built. Qt's own dialogs follow too."""
    translation.use_language(language)
    theme.set_han_family(han_family(_HAN_FORMS.get(language, "")))
    QCoreApplication.removeTranslator(_qt_translator)
    if language != ENGLISH:
        folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        if _qt_translator.load(QLocale(language), "qtbase", "_", folder):
            QCoreApplication.installTranslator(_qt_translator)


class LanguageMenu(QMenu):
    """Stores the choice, which takes effect at the next start."""

    def __init__(self, parent: QWidget, state: State) -> None:
        super().__init__(_("&Language"), parent)
        self._state = state
        self.aboutToShow.connect(self._fill)

    def _fill(self) -> None:
        from babel import Locale

        self.clear()
        titles = {each: Locale.parse(each).display_name or each for each in translation.languages()}
        choices = KeyedActions(self, {"": _("As the system"), **titles})
        choices.check(chosen_language())
        choices.turned.connect(self._choose)
        self.addActions(choices.actions())

    def _choose(self, language: str) -> None:
        try:
            choose_language(language)
        except ExplorerError as error:
            self._state.show_error(error)
            return
        wanted, shown = wanted_language(), translation.current_language()
        with translation.in_language(wanted):  # the user may not read the present one
            later = _("The language will change when you next start Tokenizer Explorer.")
        self._state.show_message("" if wanted == shown else later)


def _written(name: str) -> tuple[QLocale.Language, QLocale.Script]:
    locale = QLocale(name)
    return locale.language(), locale.script()
