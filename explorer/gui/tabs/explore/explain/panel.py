"""Explain: why the selection, or the word at the cursor, has these tokens."""

import math
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QVBoxLayout, QWidget

from explorer.analysis.explain.explanation import explain
from explorer.analysis.explain.figure import Explanation
from explorer.analysis.explain.stages import Row, excerpt, rows_of, traces_of
from explorer.engine.trace import trace_pre_token
from explorer.gui.state import State
from explorer.gui.tabs.explore.explain.picture import Picture, PictureView
from explorer.gui.tabs.explore.explain.replay import Replay
from explorer.gui.tabs.explore.explain.rows import RowsPicture
from explorer.gui.tabs.explore.explain.stages import StagesView
from explorer.gui.tabs.explore.explain.tree import TreePicture
from explorer.gui.tabs.explore.marks import Tokens
from explorer.gui.tabs.explore.session import Session
from explorer.gui.widgets.card import splitter
from explorer.gui.widgets.labels import Label
from explorer.gui.worker import Job
from explorer.translation import N_, _, ngettext

HINT = N_("Type some text, then put the cursor in a word or select a few.")


@dataclass(frozen=True)
class _Answer:
    rows: tuple[Row, ...]
    explanation: Explanation
    note: str = ""


def _answer(tokens: Tokens, covered: range, index: int | None) -> _Answer:
    document = tokens.document
    if index is None:
        dropped = Explanation(_("This vocabulary drops all of the text, so there are no tokens."))
        return _Answer(rows_of(document, range(0), ()), dropped)
    shown, cut_short = excerpt(document, covered if index in covered else range(0), index)
    traces = list(traces_of(document, shown))
    trace = next((t for t in traces if index in t.tokens), None) or trace_pre_token(document, index)
    count = len(shown)
    note = (
        ngettext(
            "Only {count:,} token of it is shown.", "Only {count:,} tokens of it are shown.", count
        ).format(count=count)
        if cut_short
        else ""
    )
    return _Answer(rows_of(document, shown, traces), explain(document, trace, index), note)


class ExplainPanel(QWidget):
    """Explains the editor's selection. Drive it with `replay`, `show_step` and `picture`."""

    def __init__(self, state: State, session: Session) -> None:
        super().__init__()
        self._session = session
        self._job = Job(state.worker, self)
        self._asked: tuple[object, ...] = ()
        self._held: Tokens | None = None
        self._explanation = Explanation(_(HINT))
        self._wanted: int | None = None  # the step to show once the answer is in; -1 to play
        self.tools = Replay()
        self.stages, self.view = StagesView(), PictureView()
        self.view.setAccessibleName(_("Steps of the model"))
        self.sentence, self.note = Label(_(HINT), wrap=True), Label(role="caption", wrap=True)
        self._lay_out()
        self.setFocusProxy(self.view)
        self.tools.moved.connect(self._show_moment)
        self.tools.load(0)
        self.stages.picked.connect(self._pick)
        self.view.picked.connect(self._pick)
        session.focused.connect(self._follow)
        state.vocabulary_changed.connect(self._let_go)

    @property
    def picture(self) -> Picture | None:
        """The merge tree, lattice or longest matches now on show."""
        return self.view.picture

    @property
    def picture_title(self) -> str:
        return self._explanation.title

    @property
    def settled(self) -> bool:
        """Whether `picture` is of the editor's present tokens."""
        return self._held is self._session.tokens and not self._job.running

    def replay(self) -> None:
        """Play the merges of the selected token's pre-token from the start."""
        self.show_step(-1)

    def show_step(self, merges: int) -> None:
        """Hold the tree still after that many merges."""
        self._wanted = merges
        self._follow()
        if self._session.exact and not self._job.running:
            self._go_to_wanted()

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        self._wanted = None
        if self.tools.time < self.tools.length:
            self.tools.pause()
        if self._job.running:
            self._job.discard()
            self._asked = ()

    def _lay_out(self) -> None:
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName(_("Stages"))
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        scroll.setWidget(self.stages)
        self.sentence.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.sentence.setMinimumHeight(2 * self.sentence.fontMetrics().lineSpacing() + 2)
        self._left = _column((scroll, 1), (self.note, 0))
        right = _column((self.sentence, 0), (self.view, 1))
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 0)
        layout.addWidget(splitter(Qt.Orientation.Horizontal, (self._left, 37), (right, 63)))

    def _let_go(self) -> None:
        """Drop the tokens while hidden, so that a closed vocabulary can be freed."""
        if not self.isVisible():
            self._asked, self._held = (), None
            self._show(None, None, _Answer((), Explanation(_(HINT))))

    def _pick(self, index: int) -> None:
        self._session.select(index, move_cursor=index not in self._session.covered)

    def _follow(self) -> None:
        session = self._session
        tokens, covered, index = session.tokens, session.covered, session.selected
        if not self.isVisible() or session.pending_edit():
            return
        if self._asked == (asked := (id(tokens), covered, index)):
            return
        self._asked, self._held = asked, tokens  # held, so that its id stays its own
        if tokens is None or not (len(tokens) or tokens.document.data):
            self._job.discard()
            self._show(None, None, _Answer((), Explanation(_(HINT))))
        else:
            work = partial(_answer, tokens, covered, index)
            self._job.start(work, partial(self._show, tokens, index))

    def _show(self, tokens: Tokens | None, index: int | None, answer: _Answer) -> None:
        self._explanation = explanation = answer.explanation
        self._left.setVisible(tokens is not None)
        self.note.setText(answer.note)
        self.note.setVisible(bool(answer.note))
        picture: Picture | None = None
        self.stages.show_rows(answer.rows, tokens, index or 0)
        if tokens is not None:
            if explanation.tree:
                picture = TreePicture(explanation.tree, tokens, index)
            elif explanation.rows:
                picture = RowsPicture(explanation.rows, tokens, index)
        self.view.show_picture(picture)
        self.tools.load(len(explanation.tree.merges) if explanation.tree else 0)
        if self._session.exact:
            self._go_to_wanted()

    def _go_to_wanted(self) -> None:
        wanted, self._wanted = self._wanted, None
        if wanted == -1:
            self.tools.play()
        elif wanted is not None:
            self.tools.seek(wanted)

    def _show_moment(self) -> None:
        picture, sentence = self.view.picture, self._explanation.sentence
        if isinstance(picture, TreePicture):
            picture.time, tree = self.tools.time, picture.tree
            if picture.time < len(tree.merges):
                step = math.ceil(picture.time)
                sentence = tree.narration(step)
                if step:
                    self.view.reveal(picture.tiles[tree.leaf_count + step - 1].center().x())
        self.sentence.setText(sentence)
        self.view.viewport().update()


def _column(*parts: tuple[QWidget, int]) -> QWidget:
    widget = QWidget()
    column = QVBoxLayout(widget)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(2)
    for part, stretch in parts:
        column.addWidget(part, stretch)
    return widget
