"""Two BOS tokens in a row, as when a rendered chat prompt gets special tokens added again."""

from collections.abc import Iterator

import numpy as np

from explorer.analysis.warnings.finding import Finding
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.translation import _


def doubled_bos(document: Document) -> Iterator[Finding]:
    """The fix removes the second one."""
    tokenizer, encoding = document.tokenizer, document.encoding
    if (bos := _role(tokenizer, "bos_token", tokenizer.prefix_ids)) is None:
        return
    is_bos = encoding.id_array == bos
    if bos == _role(tokenizer, "eos_token", tokenizer.suffix_ids):
        is_bos = is_bos[:2]  # Further on, the pair may be one text's end and the next one's start.
    for index in (np.flatnonzero(is_bos[:-1] & is_bos[1:]) + 1).tolist():
        start, end = int(encoding.starts[index]), int(encoding.ends[index])
        if index - 1 in document.body:
            detail = _("The text has {token} twice in a row")
        else:
            detail = _("The text starts with {token}, and Add BOS/EOS puts another before it")
        if typed := document.data[start:end].decode():
            detail = detail.format(token=tokenizer.vocabulary.spelling(bos))
            yield Finding(_("Doubled BOS"), detail, start, typed, "")


def _role(tokenizer: Tokenizer, name: str, added: tuple[int, ...]) -> int | None:
    return added[0] if added else tokenizer.vocabulary.id_of(tokenizer.chat.variables.get(name, ""))
