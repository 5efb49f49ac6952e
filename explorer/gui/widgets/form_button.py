"""A button that drops down a form, for settings that are rarely changed."""

from PySide6.QtCore import QLocale, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QMenu,
    QPushButton,
    QSpinBox,
    QWidget,
    QWidgetAction,
)

from explorer.gui.widgets.labels import Label, tooltip

Control = QCheckBox | QComboBox | QLineEdit | QSpinBox


class _FormMenu(QMenu):
    def showEvent(self, event: QShowEvent) -> None:
        self.setFocus()
        self.focusNextChild()

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes through the form's controls. A menu's own would look for other entries."""
        return QWidget.focusNextPrevChild(self, forwards)


class FormButton(QPushButton):
    changed = Signal()  # the value of any of its controls

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setProperty("role", "quiet")
        self.setProperty("hasMenu", True)
        menu, page = _FormMenu(self), QWidget()
        self.rows = QFormLayout(page)
        self.rows.setHorizontalSpacing(16)
        entry = QWidgetAction(menu)
        entry.setDefaultWidget(page)
        menu.addAction(entry)
        self.setMenu(menu)

    def add(self, title: str, control: Control, about: str = "") -> None:
        """`about` is the row's tooltip. A check box has its own title."""
        label = Label(title, "muted")
        for each in (label, control):
            each.setToolTip(tooltip(about))
        control.setAccessibleName(title)
        self.rows.addRow(label, control)
        match control:
            case QCheckBox():
                control.toggled.connect(self.changed)
            case QComboBox():
                control.setMinimumWidth(260)
                control.currentIndexChanged.connect(self.changed)
            case QSpinBox():
                control.valueChanged.connect(self.changed)
            case QLineEdit():
                control.textChanged.connect(self.changed)


def number_box(least: int, most: int, value: int) -> QSpinBox:
    """It groups digits as all our numbers do, whatever the system's locale."""
    box = QSpinBox(minimum=least, maximum=most, value=value)
    box.setLocale(QLocale(QLocale.Language.English))
    box.setGroupSeparatorShown(True)
    return box
