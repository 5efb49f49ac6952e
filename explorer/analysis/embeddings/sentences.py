"""What the window and the commands say of a table."""

from collections.abc import Sequence

from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.display.labels import step_label
from explorer.display.text import quoted
from explorer.translation import N_, _, join_list, join_sentences, ngettext

EVIDENCE = N_("This is evidence, not proof: a model may use a token whose row looks untrained.")
_MOST_NAMED = 5


def named(table: EmbeddingTable, ids: Sequence[int]) -> str:
    """The first few of these tokens, and how many more there are."""
    tokens = join_list(quoted(step_label(table.tokenizer, each)) for each in ids[:_MOST_NAMED])
    if len(ids) <= _MOST_NAMED:
        return tokens
    return _("{tokens} and {count:,} more").format(tokens=tokens, count=len(ids) - _MOST_NAMED)


def untrained_summary(table: EmbeddingTable) -> str:
    if not (count := int(table.untrained.sum())):
        return _("No row stands apart as untrained. That does not prove that all were trained.")
    sentence = ngettext(
        "{count:,} token has a row that lies where untrained rows do.",
        "{count:,} tokens have rows that lie where untrained rows do.",
        count,
    )
    return join_sentences([sentence.format(count=count), _(EVIDENCE)])


def untrained_warning(table: EmbeddingTable, ids: Sequence[int]) -> str:
    """For a text that has these tokens."""
    sentence = ngettext(
        "The model seems never to have been trained on {tokens}, and may misread it.",
        "The model seems never to have been trained on {tokens}, and may misread them.",
        len(ids),
    )
    return join_sentences([sentence.format(tokens=named(table, ids)), _(EVIDENCE)])
