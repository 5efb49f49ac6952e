"""The tokenizer that `explorer.load` returns."""

import os
import pickle
from collections.abc import Iterable, Sequence
from typing import Any

from explorer.api import arguments, live
from explorer.display.tiles import TiledText
from explorer.display.token_html import Tiles
from explorer.engine import tokenizer as engine
from explorer.engine.document import Document
from explorer.engine.encoding import Encoding
from explorer.engine.pickling import without_caches
from explorer.vocabularies import sources


class Tokenizer(engine.Tokenizer):
    """The engine's tokenizer, which also checks its arguments, shows itself and can be pickled."""

    def encode(self, text: str, parse_special: bool = True, add_special: bool = False) -> Encoding:
        """The text's tokens, as `ids` and `spans`."""
        return super().encode(arguments.text("text", text), parse_special, add_special)

    def encode_batch(
        self, texts: Sequence[str], parse_special: bool = True, add_special: bool = False
    ) -> list[Encoding]:
        return super().encode_batch(arguments.texts("texts", texts), parse_special, add_special)

    def decode(self, ids: Iterable[int]) -> str:
        return super().decode(arguments.ids("ids", ids))

    def pre_tokenize(self, texts: Sequence[str]) -> list[str]:
        return super().pre_tokenize(arguments.texts("texts", texts))

    def show(
        self,
        text: Any = None,
        parse_special: Any = True,
        add_special: bool = False,
        *,
        ids: Any = None,
        labels: Any = None,
    ) -> Tiles:
        """Tokens, which a notebook draws as coloured tiles.

        It is called as `show(text)`, `show(messages)`, `show(ids)` or `show(ids, labels)`.
        """
        if isinstance(text, str) and labels is None:
            document = Document.of(self, text, parse_special, add_special)
            return Tiles(TiledText.of(document), self.name)
        from explorer.api.show import show

        if not isinstance(parse_special, bool):
            labels = parse_special
        return show(self, text if ids is None else ids, labels)

    def __reduce__(self) -> tuple[Any, ...]:
        return pickle.loads, (without_caches(self),)


def load(source: object, pattern: str | None = None) -> Tokenizer:
    pattern = arguments.optional_text("pattern", pattern)
    if isinstance(source, Tokenizer):
        return source
    if isinstance(source, engine.Tokenizer):
        loaded = source
    elif isinstance(source, str | os.PathLike):
        arguments.text("source", os.fspath(source))
        loaded = sources.load(source, pattern)
    else:
        loaded = live.read(source)
    tokenizer = Tokenizer.__new__(Tokenizer)
    vars(tokenizer).update(vars(loaded))  # with the lookup tables that are built already
    return tokenizer
