"""A card that shows one of several views, chosen by tabs in its header."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from explorer.gui.widgets.card import Card
from explorer.gui.widgets.keyed import KeyedTabBar

_AFTER_THE_GAP = 3  # in the header: the bar, the hidden title and the stretch come first


class Panel(NamedTuple):
    title: str
    build: Callable[[], QWidget]


class Panels(Card):
    """Each panel is built when it is first shown.

    A panel's `tools` widget, if it has one, stands at the right of the header while it is shown.
    """

    turned = Signal(object)  # the key now shown

    def __init__(self, name: str, panels: Mapping[str, Panel]) -> None:
        super().__init__()
        self.titles = {key: panel.title for key, panel in panels.items()}
        self.built: dict[str, QWidget] = {}
        self._panels = panels
        self.bar = KeyedTabBar(name, self.titles)
        self.bar.setUsesScrollButtons(False)
        self.bar.setObjectName("panels")
        self._pages = QStackedWidget()
        self.title.hide()
        self.header.insertWidget(0, self.bar)
        self.body.setContentsMargins(14, 3, 14, 9)
        self.body.setSpacing(4)
        self.body.addWidget(self._pages, 1)
        self.bar.turned.connect(self._turn_to)
        self._turn_to(self.bar.key)

    @property
    def current(self) -> str:
        return self.bar.key

    def show_panel(self, key: str) -> QWidget:
        self.bar.turn_to(key)
        return self.built[key]

    def set_count(self, key: str, count: int) -> None:
        """Shows a number after the title, unless it is zero."""
        title = self.titles[key]
        self.bar.setTabText(self.bar.keys.index(key), f"{title} ({count:,})" if count else title)

    def _turn_to(self, key: str) -> None:
        if key not in self.built:
            self.built[key] = panel = self._panels[key].build()
            self._pages.addWidget(panel)
            if tools := getattr(panel, "tools", None):
                self.header.insertWidget(_AFTER_THE_GAP, tools)
        for each, panel in self.built.items():
            # A stack claims the room that its largest page needs, shown or not.
            room = QSizePolicy.Policy.Preferred if each == key else QSizePolicy.Policy.Ignored
            panel.setSizePolicy(room, room)
            if tools := getattr(panel, "tools", None):
                tools.setVisible(each == key)
        self._pages.setCurrentWidget(self.built[key])
        self.setFocusProxy(self.built[key])
        self.turned.emit(key)
