"""The commands that copy a whole list of tokens."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QGuiApplication

from explorer.display.token_lists import Columns, as_ids, as_table
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.state import State
from explorer.gui.worker import Job
from explorer.translation import _, ngettext


def copy_commands(
    state: State, tokenizer: Tokenizer, ids: Sequence[int], more: Columns | None = None
) -> dict[str, Callable[[], object]]:
    """By their titles, for `Exportable.more` or a menu."""
    table = partial(as_table, tokenizer, ids, more or {})
    return {
        _("Copy as ids"): partial(copy_tokens, state, len(ids), partial(as_ids, ids)),
        _("Copy as a table"): partial(copy_tokens, state, len(ids), table),
    }


def copy_tokens(state: State, count: int, write: Callable[[], str]) -> None:
    def done(text: str) -> None:
        QGuiApplication.clipboard().setText(text)
        copied = ngettext("Copied {count:,} token.", "Copied {count:,} tokens.", count)
        state.show_message(copied.format(count=count))

    Job(state.worker).start(write, done, title=_("Copying"))
