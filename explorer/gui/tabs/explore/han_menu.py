"""The menu that chooses the forms of Han characters."""

from functools import partial

from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QWidget

from explorer.display.han import HAN_FORMS
from explorer.gui.theme import theme
from explorer.gui.widgets.actions import action
from explorer.translation import _


def han_menu(parent: QWidget) -> QAction:
    menu = QMenu(_("Forms of &Han characters"), parent)
    group = QActionGroup(menu)
    for forms, title in HAN_FORMS.items():
        choice = action(group, _(title), partial(theme.set_han_forms, forms))
        choice.setCheckable(True)
        choice.setData(forms)
        menu.addAction(choice)

    def tick() -> None:
        for each in group.actions():
            each.setChecked(each.data() == theme.han_forms)

    menu.aboutToShow.connect(tick)
    return menu.menuAction()
