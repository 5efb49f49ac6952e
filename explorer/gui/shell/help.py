"""The Help menu's dialogs."""

import re
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QBoxLayout,
    QDialog,
    QGridLayout,
    QHBoxLayout,
    QMainWindow,
    QMenu,
    QVBoxLayout,
    QWidget,
)

from explorer import __version__
from explorer.display.glossary import TERMS
from explorer.gui.widgets.actions import key_text
from explorer.gui.widgets.boxes import column_in
from explorer.gui.widgets.card import Card
from explorer.gui.widgets.labels import Label, button
from explorer.gui.widgets.legend import Sample
from explorer.translation import N_, _

Keys = list[tuple[str, str]]  # what it does, and the keys

# The menus list their own. These belong to single views.
_VIEW_KEYS: dict[str, Keys] = {
    N_("Train"): [
        (N_("Start training"), "Ctrl+Return"),
        (N_("Play or pause"), "Space"),
        (N_("Step back, forward"), "Left, Right"),
        (N_("First, last step"), "Home, End"),
    ],
    N_("In a tour or a presentation"): [
        (N_("Step back, forward"), "Left, Right, Space"),
        (N_("Step, also while typing"), "PgUp, PgDown"),
        (N_("Play or pause the merges"), "F8"),
        (N_("One merge back, forward"), "Shift+Left, Shift+Right"),
        (N_("First, last merge or step"), "Home, End"),
        (N_("Type your own text"), "Enter"),
        (N_("Stop typing, leave"), "Esc"),
    ],
    N_("Elsewhere"): [
        (N_("Search languages or tokens"), "Ctrl+F"),
        (N_("Open the chosen row"), "Enter"),
        (N_("Dismiss a message"), "Esc"),
    ],
}
_ROWS_A_COLUMN = 19
_WHERE_TO_LOOK = {
    N_("My prompt gives other ids"): N_(
        "In Explore, paste the text, the chat request or the ids, and open the warnings."
    ),
    N_("My model never stops"): N_(
        "Open its folder, then Vocabulary > Check. Give Check the training set too."
    ),
    N_("Two models should be the same"): N_(
        "Add the second with + at the top, then open Vocabulary > Diff."
    ),
    N_("My training set may be faulty"): N_(
        "Drop it on Data. Findings lists the rows, and each opens with its mask."
    ),
    N_("My language costs too much"): N_(
        "Choose it in Languages to see the cause. Adapt adds tokens for it."
    ),
    N_("My vocabulary is too large"): N_(
        "Choose a language in Languages, then Trim. The menu at its top takes more languages."
    ),
    N_("I need a new vocabulary"): N_("Drop a corpus on Train. Settings has a present-day recipe."),
    N_("I am giving a lecture"): N_(
        "Tours plays it, and saves it as a handout or a worksheet. F5 fills the screen."
    ),
}


def shortcuts(window: QMainWindow) -> dict[str, Keys]:
    menus = (entry.menu() for entry in window.menuBar().actions())
    listed = {_plain(menu.title()): _keys_of(menu) for menu in menus if isinstance(menu, QMenu)}
    own = {
        _(title): [(_(what), key_text(key)) for what, key in keys]
        for title, keys in _VIEW_KEYS.items()
    }
    return {title: keys for title, keys in (listed | own).items() if keys}


def show_shortcuts(window: QMainWindow) -> None:
    row, column, rows = QHBoxLayout(), None, 0
    for title, keys in shortcuts(window).items():
        if column is None or rows + len(keys) > _ROWS_A_COLUMN:
            row.addLayout(column := QVBoxLayout())
            rows = 0
        rows += len(keys) + 2
        card, grid = Card(title), QGridLayout()
        grid.setHorizontalSpacing(24)
        for number, (what, key) in enumerate(keys):
            grid.addWidget(Label(what), number, 0)
            grid.addWidget(Label(key, "muted"), number, 1, Qt.AlignmentFlag.AlignRight)
        card.body.addLayout(grid)
        card.body.addStretch()
        column.addWidget(card)
    _show(window, _("Keyboard shortcuts"), row)


def show_key_to_marks(window: QMainWindow) -> None:
    from explorer.gui.shell.key_to_marks import marks

    entries = [(Sample(paint, 64, 32), meaning) for paint, meaning in marks()]
    _show(window, _("Key to the marks"), _two_columns(entries))


def show_glossary(window: QMainWindow) -> None:
    _show(
        window,
        _("Glossary"),
        _two_columns([(Label(_(term), "strong"), _(TERMS[term])) for term in TERMS]),
    )


def show_where_to_look(window: QMainWindow) -> None:
    entries = [(Label(_(need), "strong"), _(way)) for need, way in _WHERE_TO_LOOK.items()]
    _show(window, _("Where to look"), _two_columns(entries))


def show_about(window: QMainWindow) -> None:
    column = column_in(
        None,
        Label(f"Tokenizer Explorer {__version__}", "figure"),
        Label(_("See how language models cut text into tokens, and why.")),
        Label(_("MIT licence. The sample texts and the translations are model-written."), "muted"),
        Label(_("Your text stays on this computer."), "muted"),
    )
    _show(window, _("About"), column)


def _two_columns(entries: Sequence[tuple[QWidget, str]]) -> QHBoxLayout:
    """Each entry is a term or a sample, and its meaning."""
    row, half = QHBoxLayout(), (len(entries) + 1) // 2
    for part in (entries[:half], entries[half:]):
        card, grid = Card(), QGridLayout()
        card.title.hide()
        card.setMinimumWidth(540)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(8)
        grid.setColumnStretch(1, 1)
        for number, (term, meaning) in enumerate(part):
            grid.addWidget(term, number, 0)
            grid.addWidget(Label(meaning, wrap=True), number, 1)
        card.body.addLayout(grid)
        card.body.addStretch()
        row.addWidget(card)
    return row


def _keys_of(menu: QMenu) -> Keys:
    actions = [action for action in menu.actions() if action.shortcuts()]
    return [(_plain(action.text()), key_text(action.shortcut().toString())) for action in actions]


def _plain(title: str) -> str:
    return re.sub(r"\(&.\)|&|…$", "", title).rstrip("…")


def _show(window: QMainWindow, title: str, content: QBoxLayout) -> None:
    dialog = QDialog(window)
    dialog.setWindowTitle(title)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    column = QVBoxLayout(dialog)
    column.addLayout(content)
    column.addWidget(button(_("Close"), dialog.close, "primary"), 0, Qt.AlignmentFlag.AlignRight)
    dialog.open()
    # Qt's first guess at the height can be too low for labels that wrap.
    dialog.resize(dialog.width(), max(dialog.height(), dialog.heightForWidth(dialog.width())))
