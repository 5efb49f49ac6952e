"""The middle of the Train tab: one moment of a step."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from explorer.gui.tabs.train.example_words import ExampleWords
from explorer.gui.tabs.train.growth import GrowingVocabulary
from explorer.gui.tabs.train.moments import Moment, Phase
from explorer.gui.theme import ui_font
from explorer.gui.widgets.card import Card, rule
from explorer.gui.widgets.han_font import han_font
from explorer.gui.widgets.labels import Label, set_role
from explorer.training.scene import formula
from explorer.translation import N_, _

_PHASES = {
    Phase.COUNT: N_("count"),
    Phase.WINNER: N_("winner"),
    Phase.FUSE: N_("fuse"),
    Phase.RECOUNT: N_("recount"),
}


class Phases(QWidget):
    """count › winner › fuse › recount, with the present one marked."""

    def __init__(self) -> None:
        super().__init__()
        self.labels = {phase: Label(_(name)) for phase, name in _PHASES.items()}
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 0, 0, 0)
        row.setSpacing(4)
        for phase, label in self.labels.items():
            if phase is not Phase.COUNT:
                row.addWidget(Label("›", "caption"))
            label.setContentsMargins(6, 0, 6, 0)
            row.addWidget(label)

    def show_moment(self, moment: Moment) -> None:
        self.setVisible(moment.phase is not None)
        for phase, label in self.labels.items():
            set_role(label, "present-phase" if phase is moment.phase else "caption")


class StepCard(Card):
    def __init__(self) -> None:
        super().__init__(_("Start"))
        self.phases, self.headline = Phases(), Label()
        self.headline.setFixedHeight(44)  # whichever font a script falls back on
        self.headline.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.explanation = Label(role="muted", wrap=True)
        self.explanation.setFont(ui_font(14))
        self.explanation.setAlignment(Qt.AlignmentFlag.AlignTop)
        # Sentences of one line and of two must not make the tiles below them jump.
        self.explanation.setMinimumHeight(2 * self.explanation.fontMetrics().lineSpacing() + 4)
        self.words, self.vocabulary = ExampleWords(), GrowingVocabulary()
        self.title.setMinimumHeight(24)  # as high as the phases, which come and go
        self.header.insertWidget(1, self.phases)
        for widget in (self.headline, self.explanation, self.words, rule(), self.vocabulary):
            self.body.addWidget(widget, widget is self.words)
        self.body.setSpacing(4)
        self._shown: Moment | None = None

    def show_moment(self, moment: Moment) -> None:
        self.words.show_moment(moment)
        old, self._shown, view = self._shown, moment, moment.view
        if old and old.view is view and old.phase is moment.phase:
            return
        self.title.setText(view.run.title(view.scene.step).upper())
        for part in (self.phases, self.vocabulary):
            part.show_moment(moment)
        self.headline.setFont(han_font(ui_font(28, bold=True), view.han))
        self.headline.setText(_headline(moment))
        set_role(self.explanation, "warning" if view.run.warning else "muted")
        self.explanation.setFont(han_font(ui_font(14), view.han))
        self.explanation.setText(view.run.warning or _explanation(moment))


def _headline(moment: Moment) -> str:
    if moment.phase is Phase.COUNT:
        return _("Which pair is most frequent?")
    scene = moment.view.scene
    return formula(scene.merge[:2], moment.view.show) if moment.undecided else scene.headline


def _explanation(moment: Moment) -> str:
    if moment.phase is Phase.COUNT:
        return _("Every two tokens that stand side by side in the corpus are counted.")
    scene = moment.view.scene
    return scene.reason if moment.phase is Phase.WINNER else scene.explanation
