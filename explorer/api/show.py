"""`Tokenizer.show` for what has a mask: ids with their labels, and messages."""

from collections.abc import Mapping, Sequence
from typing import Any

from explorer.analysis.chat.conversation import template_for
from explorer.analysis.chat.mask import assistant_mask
from explorer.analysis.chat.notes import NO_MASK, notes_on
from explorer.analysis.chat.origins import render_chat
from explorer.analysis.chat.request import conversation_of
from explorer.analysis.ids.decoding import decode_row
from explorer.analysis.ids.document import own_document, spelled_document
from explorer.analysis.ids.mask import summary_of
from explorer.analysis.ids.spellings import Row
from explorer.api import arguments
from explorer.corpus.content import Tokenized
from explorer.corpus.items import plain
from explorer.corpus.shapes import cell_content
from explorer.display.tiles import DocumentTiles, TiledText, TileToken, by_mask
from explorer.display.token_html import Tiles
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.translation import _


class _MaskedTiles(DocumentTiles):
    def __init__(self, document: Document, trained: Sequence[bool]) -> None:
        super().__init__(document)
        self._trained = trained

    def token(self, index: int) -> TileToken:
        return by_mask(super().token(index), self._trained[index])


def show(tokenizer: Tokenizer, given: Any, labels: Any) -> Tiles:
    """`given` is ids, messages, or a row of a data set that holds either."""
    given, labels = plain(given), plain(labels)
    if isinstance(given, Mapping) and "input_ids" in given:
        row = {name: _only_row(value) for name, value in given.items()}
        if isinstance(content := cell_content(row, "input_ids"), Tokenized):
            return _of_ids(tokenizer, content.ids, content.labels if labels is None else labels)
        given = given["input_ids"]
    if not isinstance(given, str | Mapping | list):
        raise arguments.wrong("text", given, "str | list[int] | list[dict]")
    if isinstance(given, list) and not (given and isinstance(given[0], dict)):
        return _of_ids(tokenizer, given, labels)
    if labels is not None:
        raise ExplorerError(_("“labels” go with ids, and not with a text or messages."))
    return _of_messages(tokenizer, given)


def _only_row(value: Any) -> Any:
    """A batch of one is its row."""
    is_batch = isinstance(value, list) and len(value) == 1 and isinstance(value[0], list)
    return value[0] if is_batch else value


def _of_ids(tokenizer: Tokenizer, given: Any, given_labels: Any) -> Tiles:
    ids = arguments.ids("ids", _only_row(given))
    labels = None if given_labels is None else arguments.ids("labels", _only_row(given_labels))
    if labels is not None and len(labels) != len(ids):
        message = _("There are {ids:,} ids, but {labels:,} labels. Each id needs one.")
        raise ExplorerError(message.format(ids=len(ids), labels=len(labels)))
    if huge := [each for each in (*ids, *(labels or ())) if abs(each) >= 2**63]:
        raise ExplorerError(_("{word} is not an id. Ids are whole numbers.").format(word=huge[0]))
    decoded = decode_row(Row(ids, labels=labels), tokenizer)
    document = own_document(ids, decoded.text, tokenizer) or spelled_document(ids, tokenizer)
    notes = [each for each in (decoded.unknown, *decoded.notes) if each]
    if mask := decoded.mask:
        notes[:0] = [mask.summary, *(each.sentence for each in mask.warnings)]
    return _tiles(document, mask.trained if mask else None, notes)


def _of_messages(tokenizer: Tokenizer, given: Any) -> Tiles:
    """As for training if the assistant has the last word, and else with the generation prompt."""
    request = conversation_of(given)
    asks = request["messages"][-1]["role"] != "assistant"
    chat = render_chat(tokenizer, template_for(tokenizer, request), request, asks)
    mask, notes = assistant_mask(chat, chat.document.encoding), notes_on(chat)
    if not mask.tokens.any():
        return _tiles(chat.document, None, notes)
    trained = mask.tokens.tolist()
    estimate = [] if mask.exact else [_(NO_MASK), _("The mask that is drawn is an estimate.")]
    return _tiles(chat.document, trained, [summary_of(trained), *estimate, *notes])


def _tiles(document: Document, trained: Sequence[bool] | None, notes: Sequence[str]) -> Tiles:
    tokens = DocumentTiles(document) if trained is None else _MaskedTiles(document, trained)
    return Tiles(TiledText(document.data, tokens), document.tokenizer.name, notes)
