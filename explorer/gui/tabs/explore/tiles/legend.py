"""What the tiles' colours mean, where they mean more than "another token"."""

from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.display.tiles import TileToken, by_mask
from explorer.gui.tabs.explore.sequence import MASK, ORIGIN
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import OneLine
from explorer.gui.widgets.legend import LegendEntry, paint_sample
from explorer.translation import _

_TOKEN = TileToken(0, 0, b"", hue=0)


class ColourLegend(QWidget):
    def __init__(self) -> None:
        super().__init__()
        samples = {
            MASK: {_("trained on"): by_mask(_TOKEN, True), _("masked"): by_mask(_TOKEN, False)},
            ORIGIN: {
                _("from a message"): _TOKEN,
                _("from the template"): _TOKEN._replace(outlined=True),
            },
        }
        self._entries = {
            LegendEntry(partial(paint_sample, token), words): colouring
            for colouring, tokens in samples.items()
            for words, token in tokens.items()
        }
        self.caution = OneLine(role="caption")
        row_in(self, *self._entries, self.caution, grows=self.caution)

    def show_colouring(self, colouring: str, estimated: bool) -> None:
        for entry, own in self._entries.items():
            entry.setVisible(own == colouring)
        estimate = _("An estimate: the template has no {% generation %}.")
        self.caution.set_text(estimate if estimated and colouring == MASK else "")
        self.setVisible(colouring in self._entries.values())
