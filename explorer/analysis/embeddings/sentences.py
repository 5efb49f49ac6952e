"""What the window and the commands say of a table."""

from collections.abc import Sequence

from explorer.analysis.embeddings.table import EmbeddingTable
from explorer.analysis.warnings.note import Note
from explorer.display.labels import step_label
from explorer.display.text import quoted
from explorer.engine.arrays import Ints
from explorer.translation import N_, _, join_sentences, listed, ngettext

EVIDENCE = N_("This is evidence, not proof: a model may use a token whose row looks untrained.")
DISTANCE = N_(
    "How far a token's row is from where untrained rows lie. A typical token is at about 1, and "
    "one under 0.1 counts as untrained."
)
_MOST_NAMED = 5


def named(table: EmbeddingTable, ids: Sequence[int]) -> str:
    """The first few of these tokens, and how many more there are."""
    return listed([quoted(step_label(table.tokenizer, each)) for each in ids], _MOST_NAMED)


def untrained_summary(table: EmbeddingTable) -> str:
    if not (count := int(table.untrained.sum())):
        return _("No row stands apart as untrained. That does not prove that all were trained.")
    sentence = ngettext(
        "{count:,} token has a row that lies where untrained rows do.",
        "{count:,} tokens have rows that lie where untrained rows do.",
        count,
    )
    return join_sentences([sentence.format(count=count), _(EVIDENCE)])


def untrained_notes(table: EmbeddingTable, ids: Ints) -> list[Note]:
    """One warning for a sequence that has untrained tokens, or else none."""
    if not (found := list(dict.fromkeys(ids[table.is_untrained(ids)].tolist()))):
        return []
    title = ngettext("{count:,} untrained token", "{count:,} untrained tokens", len(found))
    return [Note(untrained_warning(table, found), title.format(count=len(found)))]


def untrained_warning(table: EmbeddingTable, ids: Sequence[int]) -> str:
    """For a text that has these tokens."""
    sentence = ngettext(
        "The model seems never to have been trained on {tokens}, and may misread it.",
        "The model seems never to have been trained on {tokens}, and may misread them.",
        len(ids),
    )
    return join_sentences([sentence.format(tokens=named(table, ids)), _(EVIDENCE)])
