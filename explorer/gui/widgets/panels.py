"""A card that shows one of several views, chosen by tabs in its header."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QTabBar, QWidget

from explorer.gui.widgets.card import Card


class Panels(Card):
    """Each panel is built when it is first shown.

    A panel's `tools` widget, if it has one, stands at the right of the header while it is shown.
    """

    turned = Signal(object)  # the title now shown

    def __init__(self, builders: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__()
        self.titles = list(builders)
        self.built: dict[str, QWidget] = {}
        self._builders = builders
        self.bar = QTabBar(drawBase=False, expanding=False, usesScrollButtons=False)
        self.bar.setObjectName("panels")
        self.bar.setAccessibleName("Views of the text")
        for title in self.titles:
            self.bar.addTab(title)
        self._pages = QStackedWidget()
        self.title.hide()
        self.header.insertWidget(0, self.bar)
        self.body.setContentsMargins(14, 3, 14, 9)
        self.body.setSpacing(4)
        self.body.addWidget(self._pages, 1)
        self.bar.currentChanged.connect(self._turn_to)
        self._turn_to(0)

    @property
    def current(self) -> str:
        return self.titles[self.bar.currentIndex()]

    def show_panel(self, title: str) -> QWidget:
        self.bar.setCurrentIndex(self.titles.index(title))
        return self.built[title]

    def set_count(self, title: str, count: int) -> None:
        """Show a number after the title, unless it is zero."""
        self.bar.setTabText(self.titles.index(title), f"{title} ({count:,})" if count else title)

    def _turn_to(self, index: int) -> None:
        title = self.titles[index]
        if title not in self.built:
            self.built[title] = panel = self._builders[title]()
            self._pages.addWidget(panel)
            if tools := getattr(panel, "tools", None):
                self.header.addWidget(tools)
        for name, panel in self.built.items():
            # A stack claims the room that its largest page needs, shown or not.
            room = QSizePolicy.Policy.Preferred if name == title else QSizePolicy.Policy.Ignored
            panel.setSizePolicy(room, room)
            if tools := getattr(panel, "tools", None):
                tools.setVisible(name == title)
        self._pages.setCurrentWidget(self.built[title])
        self.setFocusProxy(self.built[title])
        self.turned.emit(title)
