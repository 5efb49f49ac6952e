"""Why the model made these tokens: a sentence, and the tree, lattice or matches."""

import math

from PySide6.QtWidgets import QWidget

from explorer.analysis.explain.figure import Explanation
from explorer.display.glossary import meaning
from explorer.gui.tabs.explore.inspector.picture import Picture, PictureView
from explorer.gui.tabs.explore.inspector.rows import RowsPicture
from explorer.gui.tabs.explore.inspector.tree import TreePicture
from explorer.gui.tabs.explore.sequence import Tokens
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label, tooltip
from explorer.gui.widgets.playback import Glide, Playback, PlayButtons
from explorer.translation import _

_BEAT, _SHORTEST_BEAT, _LONGEST_REPLAY = 1.1, 0.12, 15  # seconds


class Why(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.explanation = Explanation("")
        self.sentence, self.view = Label(wrap=True), PictureView()
        self.sentence.setToolTip(
            tooltip(_("Pre-token: {meaning}").format(meaning=meaning("Pre-token")))
        )
        self.view.setAccessibleName(_("Steps of the model"))
        self.playback = Playback(self, step_seconds=0.4)
        self.buttons = PlayButtons(self.playback, "quiet", _("Replay"))
        self._glide = Glide(self.playback)
        self._glide.moved.connect(self._show_moment)
        column_in(self, self.sentence, self.view, row_in(None, None, self.buttons, None))

    def show_explanation(self, explanation: Explanation, tokens: Tokens, index: int | None) -> None:
        picture: Picture | None = None
        if explanation.tree:
            picture = TreePicture(explanation.tree, tokens, index)
        elif explanation.rows:
            picture = RowsPicture(explanation.rows, tokens, index)
        self._show(explanation, picture)

    def clear(self) -> None:
        self._show(Explanation(""), None)

    def _show(self, explanation: Explanation, picture: Picture | None) -> None:
        self.explanation = explanation
        self.view.show_picture(picture)
        merges = len(explanation.tree.merges) if explanation.tree else 0
        self.playback.speed = 1 / max(_SHORTEST_BEAT, min(_BEAT, _LONGEST_REPLAY / max(1, merges)))
        self.playback.load(merges, merges)
        self.buttons.setVisible(merges > 0)

    def _show_moment(self) -> None:
        picture, sentence = self.view.picture, self.explanation.sentence
        if isinstance(picture, TreePicture):
            picture.time, tree = self._glide.time, picture.tree
            if picture.time < len(tree.merges):
                step = math.ceil(picture.time)
                sentence = tree.narration(step)
                if step:
                    self.view.reveal(picture.tiles[tree.leaf_count + step - 1].center().x())
        self.sentence.setText(sentence)
        self.sentence.setVisible(bool(sentence))
        self.view.viewport().update()
