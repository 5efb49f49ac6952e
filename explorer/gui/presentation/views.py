"""The views that can fill the screen: which parts of which tab, and how much room they need."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from explorer.gui.explore.tab import EXPLAIN, IDS, TOKENS

if TYPE_CHECKING:
    from explorer.gui.languages.tab import LanguagesTab
    from explorer.gui.train.tab import TrainTab
    from explorer.gui.vocabulary.tab import VocabularyTab
    from explorer.gui.window import MainWindow


@dataclass(frozen=True)
class View:
    room: QSize  # in the widgets' own pixels: the less, the larger they are shown
    kept: list[QWidget]  # the panes beside these are hidden
    hidden: list[QWidget] = field(default_factory=list)
    box: QPlainTextEdit | QLineEdit | None = None  # where the presenter types
    step: Callable[[int], object] = lambda by: None  # what the arrows do outside a tour
    text_size: int = 0  # of Explore's editor
    text_height: int = 0  # of its card, where a panel needs the rest


def _explore(
    window: MainWindow, room: QSize, kept: list[QWidget], text_size: int, hidden: list[QWidget]
) -> View:
    explore = window.explore
    card, panels = explore.text, explore.panels
    hidden = [card.title, card.file, card.parse_special, card.add_special, card.notes, *hidden]
    height = 0 if panels.current == TOKENS else 2 * text_size + 36
    if height:
        hidden.append(panels.bar)
    if kept:
        hidden += [card.counts, card.rule]
    return View(
        room, [card, *kept], hidden, explore.editor, explore.session.step, text_size, height
    )


def text(window: MainWindow) -> View:
    window.show_panel(TOKENS)
    return _explore(window, QSize(660, 270), [], 32, [])


def ribbon(window: MainWindow) -> View:
    window.show_panel(TOKENS)
    return _explore(window, QSize(600, 260), [window.explore.ribbon], 32, [])


def stages(window: MainWindow) -> View:
    window.show_panel(EXPLAIN)
    return _explore(window, QSize(620, 290), [window.explore.show_explain().stages], 22, [])


def model(window: MainWindow) -> View:
    window.show_panel(EXPLAIN)
    return _explore(window, QSize(760, 360), [window.explore.show_explain().view], 22, [])


def decode(window: MainWindow) -> View:
    window.show_panel(IDS)
    ids = window.explore.show_ids()
    unrelated: list[QWidget] = [ids.verdict, ids.jump, ids.causes, ids.table, ids.form, ids.open]
    return _explore(window, QSize(600, 280), [ids], 22, unrelated)


def _panel(window: MainWindow) -> View:
    panels = window.explore.panels
    return _explore(window, QSize(880, 440), [panels.built[panels.current]], 22, [])


def _explain(window: MainWindow) -> View:
    return replace(_panel(window), step=window.explore.show_explain().tools.step)


def train(window: MainWindow) -> View:
    tab = cast("TrainTab", window.show_tab("Train"))

    def step(by: int) -> None:
        tab.go_to(tab.session.step + by, animate=True)

    return View(QSize(780, 380), [tab.story, tab.bars], [tab.tiles], tab.sentence.edit, step)


def languages(window: MainWindow) -> View:
    overview = cast("LanguagesTab", window.show_tab("Languages")).overview
    return View(QSize(700, 300), [overview], [overview.toolbar, overview.views, overview.gini])


def vocabulary(window: MainWindow) -> View:
    tab = cast("VocabularyTab", window.show_tab("Vocabulary"))
    return View(QSize(760, 420), [tab.panels], box=tab.browser.box)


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
        return {TOKENS: ribbon, EXPLAIN: _explain}.get(window.explore.panels.current, _panel)(
            window
        )
    if window.current_tab == "Vocabulary":
        tab = cast("VocabularyTab", window.show_tab("Vocabulary"))
        return (byte_map if tab.byte_map.isVisibleTo(tab) else vocabulary)(window)
    return (train if window.current_tab == "Train" else languages)(window)
