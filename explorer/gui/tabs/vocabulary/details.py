"""The selected token, its parents and what it is part of."""

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QFormLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from explorer.analysis.vocabulary.index import UNREACHABLE
from explorer.display.glossary import meaning
from explorer.display.text import shortened
from explorer.display.tiles import TileToken
from explorer.display.tokens import look_of
from explorer.gui.nearest import Nearest
from explorer.gui.tabs.vocabulary.listing import FACTS, NO_IDS, Listing
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.theme import mono_font
from explorer.gui.widgets.boxes import column_in
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.labels import Label, button, set_role, tooltip
from explorer.gui.widgets.large_token import LargeToken
from explorer.gui.widgets.table import ROW_HEIGHT, Column
from explorer.translation import N_, _

_COLUMNS = {
    "token": Column(N_("Token"), mono=True),
    "id": Column(N_("Id"), 64, mono=True, right=True),
}
_FACT_NAMES = {
    "id": N_("Id"),
    "spelling": N_("Spelling"),
    "bytes": N_("Bytes"),
    "script": N_("Script"),
    "origin": N_("Made by"),
}
_PARENT_ROWS = 4


class _Relatives(QWidget):
    """A list in which a click or Enter leads to that token."""

    def __init__(self, session: Session, name: str) -> None:
        super().__init__()
        self._session = session
        self.title, self.table = Label(role="title"), Listing(name, _COLUMNS)
        self.table.horizontalHeader().hide()
        self.table.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.table.clicked.connect(self._follow)
        self.table.activated.connect(self._enter)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 2, 0, 0)
        column.addWidget(rule())
        column.addWidget(self.title)
        column.addWidget(self.table, 1)

    def _enter(self, place: QModelIndex) -> None:
        if not QGuiApplication.mouseButtons():  # a double click's first half has already led on
            self._follow(place)

    def _follow(self, place: QModelIndex) -> None:
        self._session.select(self.table.id_at(place))


class Details(Card):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Selected token"))
        self.setMinimumWidth(280)
        self._session = session
        self._trail: list[int] = []
        self.back = button(_("◀ Back"), self._go_back, "quiet", _("The token selected before"))
        self.header.addWidget(self.back)
        self.large_token = LargeToken()
        self.remark = Label(role="strong", wrap=True)
        self.facts = {name: Label() for name in _FACT_NAMES}
        self.titles = {name: Label(_(title), "muted") for name, title in _FACT_NAMES.items()}
        self.titles["bytes"].setToolTip(tooltip(meaning("Byte")))
        form = QFormLayout(horizontalSpacing=18, verticalSpacing=4)
        for name, label in self.facts.items():
            label.setFont(mono_font())
            label.setMinimumWidth(1)
            label.setAlignment(Column(name).alignment)
            label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            form.addRow(self.titles[name], label)
        self.open = button(_("Open in Explore"), session.open_selected, "primary")
        self.parents = _Relatives(session, _("Parents"))
        self.parts_of = _Relatives(session, _("Part of"))
        self.open.setMinimumWidth(1)
        self.parts_of.table.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.parts_of.table.setMinimumHeight(2 * ROW_HEIGHT)
        self.nearest = Nearest(session.state)
        content = QWidget()
        column_in(
            content,
            self.large_token,
            self.remark,
            form,
            self.open,
            self.nearest,
            self.parents,
            self.parts_of,
            grows=self.parts_of,
        )
        self._content = QScrollArea(widgetResizable=True)
        self._content.setAccessibleName(_("Selected token"))
        self._content.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._content.setWidget(content)
        self._hint = Label(
            _("Select a token to see its parents and what it is part of."), "muted", True
        )
        self._hint.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.body.addWidget(self._hint, 1)
        self.body.addWidget(self._content, 1)
        session.indexed.connect(self._trail.clear)
        session.selected.connect(self._show)
        self._show()

    def _go_back(self) -> None:
        if len(self._trail) > 1:
            self._trail.pop()
            self._session.select(self._trail[-1])

    def _show(self) -> None:
        index, family = self._session.index, self._session.family
        self._hint.setVisible(not family)
        self._content.setVisible(bool(family))
        self.parents.table.show_ids(index, np.array(family.parents) if family else NO_IDS)
        self.parts_of.table.show_ids(index, family.children if family else NO_IDS)
        if family and self._trail[-1:] != [family.id]:
            self._trail[:] = [*self._trail[-99:], family.id]
        self.back.setEnabled(bool(family) and len(self._trail) > 1)
        self.nearest.show_token((index.tokenizer, family.id) if index and family else None)
        if not (index and family):
            return
        vocabulary = index.tokenizer.vocabulary
        look = look_of(vocabulary.kind(family.id), empty=False)
        written = vocabulary.bytes_of(family.id), vocabulary.spelling(family.id)
        untrained = bool(index.table and index.table.untrained[family.id])
        self.large_token.show_token(
            TileToken(0, 0, *written, look=look, hue=0, untrained=untrained)
        )
        self.remark.setText(family.remark)
        self.remark.setVisible(bool(family.remark))
        set_role(self.remark, "warning" if index.kinds[UNREACHABLE][family.id] else "strong")
        self.titles["spelling"].setText(_(self._session.spelling_term))
        self.titles["spelling"].setToolTip(tooltip(meaning(self._session.spelling_term)))
        for name, label in self.facts.items():
            fact = FACTS[name](index, family.id)
            label.setText(shortened(fact, 24))
            label.setToolTip(tooltip(fact) if label.text() != fact else "")
        self.open.setEnabled(bool(family.example))
        self.open.setText(
            _("Open in Explore") if family.example else _("No text found that gives it")
        )
        self.parents.setVisible(bool(family.parents))
        self.parents.title.setText(family.parents_title.upper())
        self.parents.table.setFixedHeight(ROW_HEIGHT * min(len(family.parents), _PARENT_ROWS))
        self.parts_of.title.setText(family.children_title.upper())
