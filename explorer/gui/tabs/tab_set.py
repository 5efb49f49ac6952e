"""The table of tabs, and the widget that builds each when it is first shown."""

from collections.abc import Callable
from dataclasses import dataclass

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QStackedWidget

from explorer.gui.state import DATA, EXPLORE, State
from explorer.gui.tabs.explore.cards import LATER_MODULES as LATER_IN_EXPLORE
from explorer.gui.tabs.explore.tab import ExploreTab
from explorer.gui.tabs.tab import Tab
from explorer.gui.widgets.keyed import KeyedTabBar
from explorer.translation import N_, _


@dataclass(frozen=True)
class TabKind:
    title: str
    build: Callable[[State], Tab]
    views: tuple[str, ...] = ()  # the names by which tour files ask for it


def _train(state: State) -> Tab:
    from explorer.gui.tabs.train.tab import TrainTab

    return TrainTab(state)


def _languages(state: State) -> Tab:
    from explorer.gui.tabs.languages.tab import LanguagesTab

    return LanguagesTab(state)


def _data(state: State) -> Tab:
    from explorer.gui.tabs.data.tab import DataTab

    return DataTab(state)


def _vocabulary(state: State) -> Tab:
    from explorer.gui.tabs.vocabulary.tab import VocabularyTab

    return VocabularyTab(state)


TABS = {
    EXPLORE: TabKind(N_("Explore"), ExploreTab),
    "train": TabKind(N_("Train"), _train, ("train",)),
    "languages": TabKind(N_("Languages"), _languages, ("languages",)),
    DATA: TabKind(N_("Data"), _data),
    "vocabulary": TabKind(N_("Vocabulary"), _vocabulary, ("byte-map",)),
}
LATER_MODULES = (
    *(f"explorer.gui.tabs.explore.{name}" for name in LATER_IN_EXPLORE),
    *(f"explorer.gui.tabs.{key}.tab" for key in TABS),
    "explorer.training.bpe.run",  # Train opens on a sample
)


def key_of_view(view: str) -> str:
    """Explore shows every view that no other tab names."""
    return next((key for key, kind in TABS.items() if view in kind.views), EXPLORE)


class TabSet(QStackedWidget):
    """The pages. Their `bar` is laid out by the window."""

    view_changed = Signal()  # to another tab, or to another view in one

    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.built: dict[str, Tab] = {}
        self._waiting: dict[str, Tab | None] = {}  # the user's own, while a tour has copies
        self.bar = KeyedTabBar(_("Tabs"), {key: _(kind.title) for key, kind in TABS.items()})
        self.bar.turned.connect(self._turn_to)
        self.currentChanged.connect(self.view_changed)
        state.tab_asked.connect(self.show_tab)
        self._turn_to(EXPLORE)

    @property
    def current(self) -> Tab:
        return self.built[self.bar.key]

    def show_tab(self, key: str) -> Tab:
        self.bar.turn_to(key)
        self.current.setFocus()
        return self.current

    def borrow(self, key: str) -> Tab:
        """Shows a fresh copy of a tab, which stores no settings, until `give_back`."""
        own = self.built.get(key)
        if key in self._waiting or (own and own.editor):
            return self.show_tab(key)
        self._leave(key)
        self._waiting[key] = self.built.pop(key, None)
        with self._state.settings.ignoring():
            return self.show_tab(key)

    def give_back(self) -> None:
        while self._waiting:
            key, own = self._waiting.popitem()
            self._leave(key)
            copy = self.built.pop(key)
            copy.stop_jobs()
            copy.deleteLater()
            if own:
                self.built[key] = own

    def _leave(self, key: str) -> None:
        if self.bar.key == key:
            self.show_tab(EXPLORE)

    def _turn_to(self, key: str) -> None:
        if key not in self.built:
            self.built[key] = tab = TABS[key].build(self._state)
            tab.view_changed.connect(self.view_changed)
            self.addWidget(tab)  # first, since the least sizes depend on the window's style sheet
            self._state.settings.keep_splitters(key, tab)
        self.setCurrentWidget(self.built[key])
        if not self.bar.hasFocus():
            self.built[key].setFocus()
