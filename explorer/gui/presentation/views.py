"""The views that can fill the screen: which parts of which tab, and how much room they need."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QCoreApplication, QEvent, QSize, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from explorer.gui.tabs.explore.tab import EXPLAIN, IDS, TOKENS

if TYPE_CHECKING:
    from explorer.gui.shell.window import MainWindow
    from explorer.gui.tabs.languages.tab import LanguagesTab
    from explorer.gui.tabs.train.tab import TrainTab
    from explorer.gui.tabs.vocabulary.tab import VocabularyTab


@dataclass(frozen=True)
class View:
    room: QSize  # in the widgets' own pixels: the less, the larger they are shown
    kept: list[QWidget]  # the panes beside these are hidden
    hidden: list[QWidget] = field(default_factory=list)
    box: QPlainTextEdit | QLineEdit | None = None  # where the presenter types
    step: Callable[[int], object] = lambda by: None  # what the arrows do outside a tour
    text_size: int = 0  # of Explore's editor
    text_share: int = 50  # per cent of the room for the editor, where a panel has the rest
    direction: Qt.Orientation = Qt.Orientation.Vertical  # from the editor to the panel


def _explore(
    window: MainWindow, room: QSize, text_size: int, kept: list[QWidget], *hidden: QWidget
) -> View:
    explore = window.explore
    card = explore.text
    trimmings = [card.title, card.file, card.parse_special, card.add_special, card.notes]
    totals = [card.counts, card.rule] if kept else []
    covered = [*trimmings, *totals, explore.panels.bar, *hidden]
    return View(room, [card, *kept], covered, explore.editor, explore.session.step, text_size, 24)


def _sideways(view: View) -> View:
    """For a tall panel that explains only a word or two."""
    return replace(view, direction=Qt.Orientation.Horizontal, text_share=28)


def text(window: MainWindow) -> View:
    window.show_panel(TOKENS)
    return _explore(window, QSize(660, 280), 32, [])


def ribbon(window: MainWindow) -> View:
    window.show_panel(TOKENS)
    return _explore(window, QSize(600, 280), 26, [window.explore.ribbon])


def stages(window: MainWindow) -> View:
    window.show_panel(EXPLAIN)
    panel = window.explore.show_explain()
    return _sideways(_explore(window, QSize(600, 290), 22, [panel.stages], panel.tools))


def model(window: MainWindow) -> View:
    window.show_panel(EXPLAIN)
    return _sideways(_explore(window, QSize(660, 300), 22, [window.explore.show_explain().view]))


def decode(window: MainWindow) -> View:
    window.show_panel(IDS)
    ids = window.explore.show_ids()
    unrelated = ids.verdict, ids.jump, ids.causes, ids.table, ids.form, ids.open
    return _sideways(_explore(window, QSize(560, 250), 26, [ids], *unrelated))


def _ribbon_and_totals(window: MainWindow) -> View:
    view, card = ribbon(window), window.explore.text
    hidden = [each for each in view.hidden if each not in (card.counts, card.rule)]
    return replace(view, room=QSize(720, 380), hidden=hidden)


def _panel(window: MainWindow) -> View:
    panels = window.explore.panels
    return _explore(window, QSize(840, 420), 22, [panels.built[panels.current]])


def _explain(window: MainWindow) -> View:
    return replace(_panel(window), step=window.explore.show_explain().tools.step)


def train(window: MainWindow) -> View:
    tab = cast("TrainTab", window.show_tab("Train"))

    def step(by: int) -> None:
        tab.go_to(tab.session.step + by, animate=True)

    return View(QSize(760, 380), [tab.step_card, tab.bars], [tab.tiles], tab.sentence.edit, step)


def _move_row(listing: QWidget, by: int) -> None:
    key = Qt.Key.Key_Down if by > 0 else Qt.Key.Key_Up
    press = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
    QCoreApplication.sendEvent(listing, press)


def languages(window: MainWindow) -> View:
    overview = cast("LanguagesTab", window.show_tab("Languages")).overview
    hidden: list[QWidget] = [overview.toolbar, overview.views, overview.gini]
    return View(QSize(700, 310), [overview], hidden, step=partial(_move_row, overview.bars))


def vocabulary(window: MainWindow) -> View:
    tab = cast("VocabularyTab", window.show_tab("Vocabulary"))
    return View(
        QSize(760, 420), [tab.panels], [], tab.browser.box, partial(_move_row, tab.browser.table)
    )


def byte_map(window: MainWindow) -> View:
    tab = cast("VocabularyTab", window.show_tab("Vocabulary"))
    tab.show_byte_map(tab.byte_map.grid.byte)

    def step(by: int) -> None:
        tab.show_byte_map((tab.byte_map.grid.byte + by) % 256)

    hidden: list[QWidget] = [tab.panels.bar, tab.byte_map.legend, tab.byte_map.sentence]
    return View(QSize(760, 340), [tab.panels], hidden, step=step)


# By the names in tour files. Each turns the window to its view.
NAMED: dict[str, Callable[[MainWindow], View]] = {
    "text": text,
    "bytes": ribbon,
    "stages": stages,
    "model": model,
    "decode": decode,
    "train": train,
    "byte-map": byte_map,
    "languages": languages,
}


def at_hand(window: MainWindow) -> View:
    if window.current_tab == "Explore":
        return {TOKENS: _ribbon_and_totals, EXPLAIN: _explain}.get(
            window.explore.panels.current, _panel
        )(window)
    if window.current_tab == "Vocabulary":
        tab = cast("VocabularyTab", window.show_tab("Vocabulary"))
        return (byte_map if tab.byte_map.isVisibleTo(tab) else vocabulary)(window)
    return (train if window.current_tab == "Train" else languages)(window)
