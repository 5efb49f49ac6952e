"""Lays out the Train tab."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDropEvent,
    QHideEvent,
    QKeyEvent,
    QKeySequence,
    QShortcut,
)
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from explorer.corpus import samples
from explorer.display.labels import FORM_NAMES, Form
from explorer.gui.export.exportable import Exportable
from explorer.gui.state import State
from explorer.gui.tabs.export_button import export_button
from explorer.gui.tabs.tab import Playback, Restore, Slide, Tab
from explorer.gui.tabs.train.bars import Bars
from explorer.gui.tabs.train.controls import Controls
from explorer.gui.tabs.train.curve import Curve
from explorer.gui.tabs.train.exports import exports
from explorer.gui.tabs.train.history_list import HistoryList
from explorer.gui.tabs.train.language_bars import LanguageBars
from explorer.gui.tabs.train.moments import Clock
from explorer.gui.tabs.train.player import Player
from explorer.gui.tabs.train.sentence import Sentence
from explorer.gui.tabs.train.session import STEP_SECONDS, Session, View
from explorer.gui.tabs.train.step_card import StepCard
from explorer.gui.tabs.train.tour_steps import TourSteps
from explorer.gui.widgets.card import GAP, Card, splitter
from explorer.gui.widgets.keyed import keyed_combo
from explorer.gui.widgets.labels import Label, button
from explorer.tours import figures
from explorer.tours.tour import Step, Tour
from explorer.training.settings import Settings
from explorer.translation import _


class TrainTab(Tab):
    def __init__(self, state: State) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self._state = state
        self.session = Session(state)
        self.session.setParent(self)
        self._play_when_started = False
        self.controls = Controls(state, self.session)
        step_card, timeline = self._build_step_card(), self._build_timeline()
        self.bars, self.history_list = Bars(), HistoryList(self.session)
        self.language_bars = LanguageBars()
        self._charts = QWidget()
        charts = QVBoxLayout(self._charts)
        charts.setContentsMargins(0, 0, 0, 0)
        charts.setSpacing(GAP)
        charts.addWidget(self.language_bars, 27)
        charts.addWidget(self.bars, 48)
        self.export = export_button(state, self.step_card, self.exports)
        self.step_card.header.addWidget(self.export)
        self.controls.setMinimumWidth(236)
        self.history_list.setMinimumWidth(240)
        vertical, layout = Qt.Orientation.Vertical, QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        self._columns = splitter(
            Qt.Orientation.Horizontal,
            (self.controls, 19),
            (splitter(vertical, (step_card, 76), (timeline, 24)), 54),
            (splitter(vertical, (self._charts, 48), (self.history_list, 52)), 27),
        )
        layout.addWidget(self._columns)
        player = self.player
        for key, action in (
            (Qt.Key.Key_Left, player.step_back),
            (Qt.Key.Key_Right, player.step_forward),
            ("Ctrl+Return", self._train_and_play),
        ):
            shortcut = QShortcut(key, self, action)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        # Not shortcuts of the whole tab, which would take them from its buttons and open lists.
        self._keys: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Space: player.play_or_pause,
            Qt.Key.Key_Home: player.to_start,
            Qt.Key.Key_End: player.to_end,
        }
        for code, action in self._keys.items():
            shortcut = QShortcut(QKeySequence(code), self.history_list.table, action)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)
        self.controls.train_asked.connect(self._train_and_play)
        self.session.started.connect(self._started)
        self.session.viewed.connect(self._show)
        self.clock = Clock(self)
        for part in (self.step_card, self.sentence, self.bars, self.language_bars):
            self.clock.ticked.connect(part.show_moment)
        self.controls.form.corpus.source.activated.connect(self._suit_corpus)
        self._tour_steps = TourSteps(state, self.session, self.controls, self.sentence.edit)
        self.session.viewed.connect(self.figures_changed)
        self.session.ended.connect(self.figures_changed)
        self.setFocusProxy(self.curve)
        self.set_sentence(samples.CORPORA[0].sentence)
        state.settings.keep_widgets("train", sentence=self.sentence.edit, tiles=self.tiles)
        self.train()

    def exports(self) -> list[Exportable]:
        return exports(self._state, self.session, self.step_card, self.bars, self.curve)

    def slide(self, view: str = "") -> Slide:
        def step(by: int) -> None:
            self.go_to(self.session.step + by, animate=True)

        hidden: list[QWidget] = [self.tiles, self.export]
        if view:  # a tour's caption explains the step
            hidden += [self.explanation, *[self.step_card.vocabulary] * self._tour_steps.byte_level]
            self.words.setMinimumHeight(110)  # on the tour's own copy, whatever the sentence

        def arrange() -> None:
            self._columns.setSizes([0, 69_000, 31_000])

        session, player = self.session, self.player
        playback = Playback(
            lambda: session.step,
            lambda: session.steps,
            session.seek,
            lambda: player.playing,
            player.play_or_pause,
        )
        room = QSize(960, 380) if view else QSize(900, 460)
        kept: list[QWidget] = [self.step_card, self._charts]
        return Slide(room, kept, hidden, self.sentence.edit, step, arrange, playback=playback)

    def show_step(self, step: Step, tour: Tour, afresh: bool) -> None:
        self._play_when_started = False
        self._tour_steps.show(step, tour, afresh)

    def read_step(self, step: Step, reading: figures.Reading) -> figures.Reading | None:
        return self._tour_steps.read(step)

    def snapshot(self) -> Restore:
        """The form forgets "Extend" under a tour's vocabulary that cannot be extended."""
        start = self.controls.form.start
        return partial(start.setCurrentIndex, start.currentIndex())

    @property
    def busy(self) -> bool:
        return self.session.training

    def stop_jobs(self) -> None:
        self._tour_steps.keep_typed_corpus()
        super().stop_jobs()

    def set_corpus_text(self, text: str) -> None:
        self.controls.form.corpus.set_text(text)

    def set_sample(self, name: str) -> None:
        self.controls.form.corpus.set_sample(name)
        self._suit_corpus()

    def set_settings(self, settings: Settings) -> None:
        self.controls.form.set_settings(settings)

    def set_sentence(self, text: str) -> None:
        self.sentence.edit.setText(text)

    def set_tiles(self, form: str) -> None:
        """By the value of a `Form`: text, g-form or hex."""
        self.tiles.setCurrentIndex(self.tiles.findData(form))

    def train(self, keep: bool = False, play: bool = False) -> None:
        """Start a run at step 0. `keep` puts its result in the library; `session.ended` follows."""
        self._play_when_started = play
        self.controls.train(keep)

    def go_to(self, step: int, animate: bool = False) -> None:
        self.session.seek(step, STEP_SECONDS * animate)

    def play(self, steps_a_second: float | None = None) -> None:
        if steps_a_second:
            self.player.set_speed(steps_a_second)
        self.player.play()

    def pause(self) -> None:
        self.player.pause()

    def _build_step_card(self) -> Card:
        card = self.step_card = StepCard()
        self.headline, self.explanation, self.words = card.headline, card.explanation, card.words
        self.tiles = keyed_combo(_("Tiles show"), {f.value: _(n) for f, n in FORM_NAMES.items()})
        self.tiles.currentIndexChanged.connect(self._choose_tiles)
        card.header.addWidget(self.tiles)
        self.sentence = Sentence()
        self.sentence.edit.textChanged.connect(self.session.set_sentence)
        card.body.addWidget(self.sentence, 1000)
        return card

    def _build_timeline(self) -> Card:
        card = Card(_("Corpus length"))
        self.curve, self.player = Curve(self.session), Player(self.session)
        self.compression = Label(role="caption")
        self.compression.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.forget = button(
            _("Clear runs"), self._forget, "quiet", _("Take earlier runs off the plot")
        )
        card.header.insertWidget(1, self.compression, 100)
        card.header.addWidget(self.forget)
        card.header.addWidget(self.controls.choose_size)
        card.body.addWidget(self.curve, 1)
        card.body.addWidget(self.player)
        self.forget.hide()
        return card

    def _train_and_play(self) -> None:
        self.train(keep=True, play=True)

    def _suit_corpus(self) -> None:
        """A sample is shown as soon as it is chosen. Undo brings back the sentence."""
        self.controls.form.suit_corpus()
        if sample := self.controls.form.corpus.sample:
            self.sentence.edit.selectAll()
            self.sentence.edit.insert(sample.sentence)
            self.train()

    def _choose_tiles(self) -> None:
        self.session.set_form(Form(self.tiles.currentData()))

    def _forget(self) -> None:
        self.curve.forget_earlier()
        self.forget.hide()

    def _started(self) -> None:
        self.forget.setVisible(bool(self.curve.earlier))
        if self._play_when_started and self.isVisible():
            self.player.play()
        else:
            self.player.pause()

    def _show(self, view: View) -> None:
        self.compression.setText(view.run.compression(view.scene.step))
        self.clock.show_view(view)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if action := self._keys.get(event.key()):
            action()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.player.pause()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        urls = event.mimeData().urls()
        self.controls.form.corpus.set_paths(
            [Path(u.toLocalFile()) for u in urls if u.isLocalFile()]
        )
        self._suit_corpus()
