"""Lays out the Train tab."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QHideEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QGridLayout, QMenu, QStackedWidget, QVBoxLayout, QWidget

from explorer.corpus import samples
from explorer.display.glossary import meaning, spelling_term
from explorer.display.labels import FORM_NAMES, Form
from explorer.gui.adapt.gains import Gains
from explorer.gui.adapt.saving import ToSave
from explorer.gui.adapt.side_effects import SideEffects
from explorer.gui.data_chooser.drops import DataDrops
from explorer.gui.export.exportable import Exportable
from explorer.gui.state import State
from explorer.gui.tabs.export_button import export_button
from explorer.gui.tabs.tab import Restore, Slide, Tab
from explorer.gui.tabs.train import result, use_menu
from explorer.gui.tabs.train.bars import Bars
from explorer.gui.tabs.train.controls import Controls
from explorer.gui.tabs.train.exports import exports
from explorer.gui.tabs.train.history_list import HistoryList
from explorer.gui.tabs.train.moments import StepAnimation
from explorer.gui.tabs.train.sentence import Sentence
from explorer.gui.tabs.train.session import Session
from explorer.gui.tabs.train.step_card import StepCard
from explorer.gui.tabs.train.tour_steps import TourSteps
from explorer.gui.tabs.train.track import Track
from explorer.gui.tabs.train.veil import Veil
from explorer.gui.widgets.boxes import column_in
from explorer.gui.widgets.card import GAP, splitter
from explorer.gui.widgets.keyed import keyed_combo
from explorer.gui.widgets.labels import set_role, tooltip
from explorer.gui.widgets.menu_button import menu_button
from explorer.gui.widgets.panels import Panel, Panels
from explorer.tours import figures
from explorer.tours.tour import Step, Tour
from explorer.training.run import Run
from explorer.translation import _

_MOST_PLAYED = 1_000  # steps; after a longer run its result is shown


class TrainTab(Tab):
    def __init__(self, state: State) -> None:
        super().__init__()
        self._state = state
        self.session = session = Session(state)
        session.setParent(self)
        self.controls, self.track, self.veil = Controls(state, session), Track(session), Veil()
        self.export = export_button(state, self, self.exports)
        self.use = menu_button(_("Use the vocabulary"), self._fill_use_menu)
        self.step_card, self.sentence = StepCard(), Sentence()
        self.tiles = keyed_combo(_("Tiles show"), {f.value: _(n) for f, n in FORM_NAMES.items()})
        self.tiles.setProperty("role", "quiet")
        self.bars, self.history_list = Bars(), HistoryList(session)
        self.gains = Gains(state, {}, recommends=False)
        self.findings = SideEffects(state, self.gains, result.findings)
        self._lay_out()
        self._add_keys()

        self.animation = StepAnimation(self)
        for part in (self.step_card, self.sentence, self.bars):
            self.animation.ticked.connect(part.show_moment)
        session.viewed.connect(self.animation.show_view)
        session.started.connect(self._started)
        session.ended.connect(self._ended)
        session.viewed.connect(self.figures_changed)
        session.ended.connect(self.figures_changed)
        self.tiles.currentIndexChanged.connect(self._choose_tiles)
        self.sentence.edit.textChanged.connect(session.set_sentence)
        self.panels.turned.connect(self._turn)
        self.controls.changed.connect(self._update)
        self.controls.form.corpus.chosen.connect(self._suit_corpus)
        DataDrops(self, self.controls.form.corpus.chooser.open)
        self._tour_steps = TourSteps(
            state, session, self.controls, self.sentence.edit, self.animation
        )
        self.sentence.edit.setText(samples.CORPORA[0].sentence)
        state.settings.keep_widgets("train", sentence=self.sentence.edit, tiles=self.tiles)
        self.controls.train()

    def exports(self) -> list[Exportable]:
        return exports(
            self._state,
            self.session,
            step_card=self.step_card,
            bars=self.bars,
            history=self.history_list,
            curve=self.track.curve,
            gains=self.gains,
        )

    def slide(self, view: str = "") -> Slide:
        self.panels.show_panel("pairs")
        spare: list[QWidget] = [self.track]  # the presenter's bar has Play
        if view:  # a tour's caption explains the step
            spare.append(self.step_card.explanation)
            if self._tour_steps.byte_level:
                spare.append(self.step_card.vocabulary)
            self.step_card.words.setMinimumHeight(110)  # on the tour's own copy
        playback = self.session.playback
        return Slide(
            room=QSize(960, 380) if view else QSize(900, 460),
            kept=[self._stage, self.panels],
            hidden=[*spare, self.controls, self.tiles, self.panels.bar],
            hidden_in_window=spare,
            box=self.sentence.edit,
            step=playback.step,
            arrange=partial(self._columns.setSizes, [62_000, 38_000]),
            playback=playback,
            key_frames=self._tour_steps.key_frames,
        )

    def show_step(self, step: Step, tour: Tour, afresh: bool) -> None:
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

    def _lay_out(self) -> None:
        self.controls.header.addWidget(self.export)
        self.controls.header.addWidget(self.use)
        self.step_card.header.addWidget(self.tiles)
        self.step_card.body.addWidget(self.sentence, 1000)
        self._stage = QStackedWidget()
        self._stage.addWidget(self.step_card)
        self._stage.addWidget(self.gains)
        panels = {
            "pairs": Panel(_("Pairs"), lambda: self.bars),
            "merges": Panel(_("Merges"), lambda: self.history_list),
            "result": Panel(_("Result"), lambda: self.findings),
        }
        self.panels = Panels(_("Views of the run"), panels)
        for key in reversed(panels):  # they follow the run from the start, so all are built now
            self.panels.show_panel(key)
        self._columns = splitter(Qt.Orientation.Horizontal, (self._stage, 72), (self.panels, 28))
        covered, column = QGridLayout(), QVBoxLayout(self)
        run = column_in(None, self._columns, self.track, grows=self._columns)
        covered.addLayout(run, 0, 0)
        covered.addWidget(self.veil, 0, 0)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(GAP)
        column.addWidget(self.controls)
        column.addLayout(covered, 1)
        self.veil.raise_()
        self.setFocusProxy(self.track.curve)

    def _add_keys(self) -> None:
        playback = self.session.playback
        for key, action in (
            (Qt.Key.Key_Left, partial(self._arrow, -1)),
            (Qt.Key.Key_Right, partial(self._arrow, 1)),
            ("Ctrl+Return", partial(self.controls.train, keep=True)),
        ):
            shortcut = QShortcut(key, self, action)
            shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
        # Not shortcuts of the whole tab, which would take them from its buttons and open lists.
        self._keys: dict[int, Callable[[], None]] = {
            Qt.Key.Key_Space: playback.play_or_pause,
            Qt.Key.Key_Home: partial(playback.seek, 0),
            Qt.Key.Key_End: lambda: playback.seek(playback.length),
        }
        for code, command in self._keys.items():
            shortcut = QShortcut(QKeySequence(code), self.history_list.table, command)
            shortcut.setContext(Qt.ShortcutContext.WidgetShortcut)

    def _arrow(self, by: int) -> None:
        if self.panels.bar.hasFocus():
            self.panels.bar.setCurrentIndex(self.panels.bar.currentIndex() + by)
        elif not self._shows_result:
            self.session.playback.step(by)

    @property
    def _shows_result(self) -> bool:
        return self.panels.current == "result"

    def _fill_use_menu(self, menu: QMenu) -> None:
        if run := self.session.run:
            if self._shows_result and self.gains.report:
                size = self.gains.vocab_size
                shown = ToSave.of_size(run, size)
            else:
                step = 0 if self._shows_result else self.session.step
                size, shown = run.size_at(step), ToSave.of_step(run, step)
            use_menu.add_run(menu, self, self._state, run, shown, size)
        use_menu.add_adapt(menu, self, self._state, self.controls.form.corpus.corpus())

    def _suit_corpus(self) -> None:
        """A sample is shown as soon as it is chosen. Undo brings back the sentence."""
        self.controls.form.suit_corpus()
        if sample := self.controls.form.corpus.sample:
            self.sentence.edit.selectAll()
            self.sentence.edit.insert(sample.sentence)
            self.controls.train()

    def _choose_tiles(self) -> None:
        self.session.set_form(Form(self.tiles.currentData()))

    def _started(self) -> None:
        """Names the views and the spelling after the kind of run."""
        run = self.session.run
        assert run
        merges = run.unit == "merge"
        self.panels.bar.setTabText(0, _("Pairs") if merges else _("Chart"))
        self.panels.bar.setTabText(1, _("Merges") if merges else _("Tokens"))
        term = spelling_term(run.settings.trainer.byte_level)
        place = self.tiles.findData(Form.G_FORM.value)
        self.tiles.setItemText(place, _(term))
        self.tiles.setItemData(place, tooltip(meaning(term)), Qt.ItemDataRole.ToolTipRole)
        result.measure(self.gains, None)

    def _ended(self, run: Run | None) -> None:
        """After Train, plays the run or shows its result, unless the user has begun to step."""
        session = self.session
        result.measure(self.gains, session.run)
        if not (run and session.shown and self.controls.pressed) or session.step:
            return
        if run.steps > _MOST_PLAYED or not session.shown.is_small:
            self.panels.show_panel("result")
        elif self.track.isVisible():
            session.playback.play()

    def _turn(self) -> None:
        self._stage.setCurrentWidget(self.gains if self._shows_result else self.step_card)
        self.setFocusProxy(self.use if self._shows_result else self.track.curve)
        by_key = self.panels.bar.hasFocus()
        if self._shows_result:
            self.session.playback.pause()
        self.track.setVisible(not self._shows_result)
        if self.isVisible() and not by_key:
            self.setFocus()
        if self.gains.job.cancelled:
            self.gains.job.restart()
        self._update()

    def _update(self) -> None:
        """Marks a stale run, and chooses the one primary button: Train, Play or else Use."""
        controls, session = self.controls, self.session
        self.veil.setVisible(controls.stale)
        earlier = _("This is the earlier run. Press Train to use the new settings.")
        self.veil.notice.setText(controls.problem or earlier)
        self.veil.notice.setVisible(controls.needs_training)
        playable = not self._shows_result and (session.playback.length > 0 or session.training)
        primary = self.track.buttons.toggle if playable else self.use
        for each in (self.track.buttons.toggle, self.use):
            set_role(each, "primary" if each is primary and not controls.needs_training else "")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._shows_result and (action := self._keys.get(event.key())):
            action()
        else:
            super().keyPressEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self.session.playback.pause()
