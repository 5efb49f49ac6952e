"""Which data, which groups and which limit; the rarer settings; and export."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QHBoxLayout, QMenu, QPushButton, QSpinBox, QWidget

from explorer.corpus.meaning import EACH
from explorer.display.text import one_line, quoted, shortened
from explorer.gui.tabs.data.session import HIGHEST_LIMIT, Session
from explorer.gui.widgets.actions import action
from explorer.gui.widgets.labels import Label, literal, tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.translation import _

_SAMPLES = (1_000, 10_000, 100_000)


class Toolbar(QWidget):
    def __init__(self, session: Session, export: QPushButton) -> None:
        super().__init__()
        self._session = session
        self.group_by = menu_button(_("Group by"), self._fill_groups)
        self.settings = menu_button(_("Settings"), self._fill_settings, "quiet")
        self.limit = QSpinBox(minimum=1, maximum=HIGHEST_LIMIT, value=session.limit)
        self.limit.setLocale(QLocale(QLocale.Language.English))  # as every other figure is written
        self.limit.setGroupSeparatorShown(True)
        self.limit.setKeyboardTracking(False)
        self.limit.setFixedWidth(112)
        self.limit.setAccessibleName(_("Limit in tokens"))
        self.limit.setToolTip(tooltip(_("The most tokens that a row may have")))
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        for widget in (session.chooser, self.group_by):
            widget.setMinimumWidth(90)
            row.addWidget(widget)
        row.addWidget(Label(_("Limit"), "muted"))
        row.addWidget(self.limit)
        row.addWidget(self.settings)
        row.addStretch()
        row.addWidget(export)
        self.limit.valueChanged.connect(session.set_limit)
        session.limit_changed.connect(self._show_limit)
        session.changed.connect(self._show)

    def _show_limit(self) -> None:
        self.limit.setValue(self._session.limit)

    def _show(self) -> None:
        source, look = self._session.source, self._session.chooser.look
        if source and look:
            name = one_line(source.group_by or _("script"))
            name = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideMiddle, 84)
            self.group_by.setText(literal(_("Group by: {name}").format(name=name)))
            self.group_by.setVisible(bool(look.preview.columns))

    def _fill_groups(self, menu: QMenu) -> None:
        source, look = self._session.source, self._session.chooser.look
        assert source and look
        titles: dict[str | None, str] = {None: _("The text's script")}
        for column in (each for each in look.preview.columns if EACH not in each.name):
            example = one_line(shortened(next(filter(None, column.values), ""), 32))
            titles[column.name] = f"{one_line(shortened(column.name, 40))}\t{quoted(example)}"
        menu.setStyleSheet("QMenu { menu-scrollable: 1; }")
        _offer(menu, titles, source.group_by, lambda name: self._session.change(group_by=name))

    def _fill_settings(self, menu: QMenu) -> None:
        session, source = self._session, self._session.source
        assert source
        sizes: dict[int | None, str] = {None: _("All")}
        sizes |= {size: _("A random sample of {count:,}").format(count=size) for size in _SAMPLES}
        _offer(
            menu.addMenu(_("&Rows to count")),
            sizes,
            source.sample,
            lambda size: session.change(sample=size),
        )
        _offer(
            menu.addMenu(_("A row of &plain text")),
            {"auto": _("Automatic"), "lines": _("Each line"), "files": _("Each file")},
            source.data.text_rows,
            lambda unit: session.chooser.use(replace(source.data, text_rows=unit)),
        )
        _offer(
            menu.addMenu(_("&Start and end tokens")),
            {False: _("Count the text alone"), True: _("Add those that the model adds")},
            source.add_special,
            lambda adds: session.change(add_special=adds),
        )
        _offer(
            menu.addMenu(_("&Messages")),
            {False: _("As for training"), True: _("With the generation prompt")},
            source.generation_prompt,
            lambda asks: session.change(generation_prompt=asks),
        )
        menu.addSeparator()
        menu.addAction(action(menu, _("Count &again"), session.count_again))


def _offer(
    menu: QMenu, titles: Mapping[Any, str], chosen: object, choose: Callable[[Any], object]
) -> None:
    """An entry for each value, with a tick beside the chosen one."""
    for value, title in titles.items():
        entry = action(menu, literal(title), partial(choose, value))
        entry.setCheckable(True)
        entry.setChecked(value == chosen)
        menu.addAction(entry)
