"""The menu that chooses the forms of Han characters."""

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from explorer.display.han import HAN_FORMS
from explorer.gui.theme import theme
from explorer.gui.widgets.keyed import KeyedActions
from explorer.translation import _


def han_menu(parent: QWidget) -> QAction:
    menu = QMenu(_("Forms of &Han characters"), parent)
    choices = KeyedActions(menu, {forms: _(title) for forms, title in HAN_FORMS.items()})
    menu.addActions(choices.actions())
    choices.turned.connect(theme.set_han_forms)
    menu.aboutToShow.connect(lambda: choices.check(theme.han_forms))
    return menu.menuAction()
