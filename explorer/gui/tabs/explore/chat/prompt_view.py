"""A rendered prompt as tiles: the messages' tokens filled, the template's in outline."""

from PySide6.QtGui import QFocusEvent

from explorer.analysis.chat.origins import Chat
from explorer.display.tiles import DocumentTiles, TiledText, TileToken
from explorer.display.tokens import Look
from explorer.engine.arrays import Mask
from explorer.gui.widgets.tiled_text.style import TileStyle
from explorer.gui.widgets.tiled_text.view import TileView
from explorer.translation import _


class _PromptTiles(DocumentTiles):
    def __init__(self, chat: Chat, trained: Mask | None) -> None:
        super().__init__(chat.document)
        self._from_template, self._trained = chat.from_template, trained

    def token(self, index: int) -> TileToken:
        """A special token is filled like any other, as its own look is close to an outline."""
        token, masked = super().token(index), self._trained is not None
        outlined = self._from_template[index] if self._trained is None else not self._trained[index]
        look = Look.PLAIN if token.look is Look.SPECIAL else token.look
        return token._replace(look=look, outlined=bool(outlined), faded=bool(masked and outlined))


class PromptView(TileView):
    def __init__(self) -> None:
        super().__init__(_("The rendered prompt"), TileStyle(13))
        self.chat: Chat | None = None
        self.picked.connect(self.select)

    def show_chat(self, chat: Chat | None, trained: Mask | None = None) -> None:
        """With a mask, the tokens in it are the filled ones."""
        if chat is not self.chat:
            self.mark(None, None)
        self.chat = chat
        self.setAccessibleDescription(chat.text[:2000] if chat else "")
        text = TiledText(chat.document.data, _PromptTiles(chat, trained)) if chat else TiledText()
        self.show_text(text, keep_place=bool(text.tokens))

    def select(self, number: int) -> None:
        self.mark(number, None)
        self.reveal(number)

    def describe(self, number: int | None) -> str:
        if number is None or self.chat is None:
            return ""
        if self.chat.from_template[number]:
            message = _("#{number}: id {id}, from the template")
        else:
            message = _("#{number}: id {id}, from a message")
        return message.format(number=number, id=self.chat.document.encoding.id_array[number])

    def focusInEvent(self, event: QFocusEvent) -> None:
        """The arrow keys need a token to start from."""
        if self.selected is None and self.lines:
            self.picked.emit(self.lines[0].tokens.start)
        super().focusInEvent(event)
