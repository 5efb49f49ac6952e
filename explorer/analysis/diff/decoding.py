"""Looks for tokens that both tokenizers give, and decode to different texts."""

from collections.abc import Iterable, Iterator
from itertools import chain

from explorer.analysis.diff import probes
from explorer.analysis.diff.results import Difference, Example, Topic
from explorer.analysis.diff.search import Search
from explorer.display.lookalikes import contrasted
from explorer.engine.tokenizer import Tokenizer
from explorer.engine.vocabulary import Kind
from explorer.translation import _

_PLAIN = ("The ferry", "unbelievably retokenized", "café", "Привет мир", "नमस्ते", "你好", "😀")


def decoder_differences(search: Search, exact: bool) -> Iterator[Difference]:
    """`exact` says that both formats state a decoder.

    One that does not has its own habits with spaces and unknown text, so only words count then.
    """
    a, b = search.a.tokenizer, search.b.tokenizer
    if (a.decoders, a.respelled) == (b.decoders, b.respelled):
        return
    added = (token.content for token in a.added_tokens if not token.special)
    texts: Iterable[str] = chain(_PLAIN, added)
    if exact:
        texts = chain(texts, probes.general(a, b), probes.tokens((search.a, search.b)))
    for text, ours, theirs in search.cut_alike(texts):
        decoded = a.decode(ours), b.decode(theirs)
        if decoded[0] != decoded[1] and (exact or _differ_in_words(a, ours, *decoded)):
            first, second = contrasted(*decoded, length=70)
            line = _("A gives back {a}, and B gives back {b}.").format(a=first, b=second)
            message = _("The same tokens are decoded to other text.")
            example = Example(text, ours, theirs, decoded=decoded)
            yield Difference(Topic.DECODER, message, (line,), (example,))
            return


def _differ_in_words(tokenizer: Tokenizer, ids: list[int], first: str, second: str) -> bool:
    known = (tokenizer.vocabulary.kinds[ids] != Kind.UNKNOWN).all()
    return bool(known) and first.split() != second.split()
