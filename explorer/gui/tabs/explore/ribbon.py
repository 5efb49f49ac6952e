"""The bytes around the selected token: one line of tiles, with every byte written out."""

from explorer.display.labels import Form
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.tiles.linked import LinkedTiles
from explorer.gui.widgets.tiled_text.style import ID, TileStyle
from explorer.translation import _

BYTES = TileStyle(18, (Form.G_FORM.value, ID), steady=True, by_byte=True)


class Ribbon(LinkedTiles):
    def __init__(self, session: Session) -> None:
        super().__init__(_("Bytes around the cursor"), BYTES, session)
        self.setFixedHeight(BYTES.line_height + 4)
