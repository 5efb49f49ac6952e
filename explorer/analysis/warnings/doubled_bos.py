"""Two BOS tokens in a row, as when a rendered chat prompt gets special tokens added again."""

from collections.abc import Iterator

import numpy as np

from explorer.analysis.warnings.finding import Finding
from explorer.engine.document import Document
from explorer.translation import _


def doubled_bos(document: Document) -> Iterator[Finding]:
    """The fix removes the second one."""
    tokenizer, encoding = document.tokenizer, document.encoding
    bos = tokenizer.prefix_ids[0] if tokenizer.prefix_ids else tokenizer.role_ids.get("bos")
    if bos is None:
        return
    is_bos = encoding.id_array == bos
    if bos == tokenizer.role_ids.get("eos"):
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
