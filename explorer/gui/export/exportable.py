"""Something on show that can be taken away."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from PySide6.QtWidgets import QWidget

from explorer.errors import ExplorerError
from explorer.gui.export.picture import Picture
from explorer.translation import _


class NotReady(ExplorerError):
    def __init__(self, reason: str) -> None:
        super().__init__(_("Nothing was exported: {reason}.").format(reason=reason))


@dataclass(frozen=True)
class Exportable:
    title: str  # of its submenu. Without one, its commands stand in the menu itself.
    widget: QWidget  # It is on offer while this is visible, and in this widget's context menu.
    picture: Callable[[], Picture] | None = None  # may raise NotReady
    more: Mapping[str, Callable[[], object]] = field(default_factory=dict)  # listed first

    @property
    def stem(self) -> str:
        return self.title.lower().replace(" ", "-")
