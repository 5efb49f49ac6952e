"""The line under the input: how many tokens it has, what else is worth knowing, and the badge."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from explorer.analysis.explain.selection import selection_of, selection_sentence
from explorer.analysis.totals.counts import count
from explorer.engine.document import Document
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.lazy_job import LazyJob
from explorer.gui.state import State
from explorer.gui.tabs.explore.session import TEXT, Session
from explorer.gui.widgets.boxes import row_in
from explorer.gui.widgets.labels import Label, OneLine, tooltip
from explorer.translation import _, ngettext, number

PENDING = "…"
_LONGEST_RECOUNTED = 100_000  # bytes that are encoded again for this line alone

Line = tuple[str, bool]  # a text, and whether it warns


class Footer(QWidget):
    def __init__(self, state: State, session: Session, badge: QWidget) -> None:
        super().__init__()
        self._state, self._session = state, session
        self._job = LazyJob[Line](state.worker, self)
        self.count, self.unit = Label(PENDING, "figure"), Label()
        self.count.setObjectName("tokenCount")
        self.count.setAccessibleDescription(_("tokens"))
        self.count.setToolTip(tooltip(_("What the model reads, and what is paid for.")))
        self.summary = OneLine(role="muted")
        self.caution = Label(role="caution", wrap=True)  # two small lines, in the summary's place
        self.caution.setSizePolicy(self.summary.sizePolicy())
        self.caution.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.caution.hide()
        row = row_in(self, self.count, self.unit, self.summary, self.caution, badge)
        row.insertSpacing(2, 8)
        for line in (self.summary, self.caution):
            row.setStretchFactor(line, 1)
        self.setFixedHeight(34)
        self._job.changed.connect(self._show_line)
        session.changed.connect(self._show_count)
        session.focused.connect(self._describe)
        state.vocabularies.compared_changed.connect(self._describe)

    def _show_count(self) -> None:
        session, total = self._session, len(self._session.tokens or ())
        if session.exact:
            self.count.setText(number(total))
        else:
            self.count.setText("–" if session.shown.problem else PENDING)
            self.summary.set_text("")
        self.unit.setText(ngettext("token", "tokens", total))

    def _describe(self) -> None:
        session, tokens = self._session, self._session.tokens
        (start, end), covered = session.span, session.covered
        if tokens is None or not session.exact:
            self._job.clear()
        elif covered and end - start <= _LONGEST_RECOUNTED:
            key = tokens.document, start, end, covered
            self._job.want(key, partial(_selection, *key))
        elif session.input == TEXT:
            asked = tokens.document, self._state.vocabularies.tokenizers[1:]
            self._job.want(asked, partial(_totals, *asked))
        else:
            self._job.clear()
        self._show_line()

    def _show_line(self) -> None:
        """The last line stays until the next has come, or it would blink at each key."""
        if self._job.settled:
            own = self._job.error or self._session.shown.summary
            text, warns = self._job.result or (own, False)
            self.summary.set_text(text)
            self.summary.setVisible(not warns)
            self.caution.setText(text)
            self.caution.setToolTip(tooltip(text))
            self.caution.setVisible(warns)


def _selection(document: Document, start: int, end: int, covered: range) -> Line:
    selection = selection_of(document, start, end, covered)
    sentence = selection_sentence(selection, document.tokenizer)
    return sentence, not selection.matches


def _totals(document: Document, others: list[Tokenizer]) -> Line:
    counts = count(document)
    parts = [
        ngettext("{count:,} character", "{count:,} characters", counts.characters).format(
            count=counts.characters
        ),
        ngettext("{count:,} byte", "{count:,} bytes", counts.bytes).format(count=counts.bytes),
    ]
    if not document.parse_special:
        parts.insert(0, _("special tokens are read as text"))
    if len(document.body) < counts.tokens:
        parts.insert(0, _("with BOS/EOS"))
    if counts.bytes <= _LONGEST_RECOUNTED:
        parts += [_in_other(document, each) for each in others]
    if counts.tokens and counts.bytes:
        parts.append(_("{ratio:.2f} bytes per token").format(ratio=counts.bytes / counts.tokens))
    if counts.cut:
        cut = ngettext(
            "{count:,} character is cut apart", "{count:,} characters are cut apart", counts.cut
        )
        parts.append(cut.format(count=counts.cut))
    return " · ".join(parts), False


def _in_other(document: Document, other: Tokenizer) -> str:
    try:
        counts = count(
            Document.of(other, document.data, document.parse_special, document.add_special)
        )
    except ExplorerError:
        return _("{name} cannot encode this text").format(name=other.name)
    if counts.unknown or counts.dropped:
        message = _("{count:,} with {name}, which loses some text")
    else:
        message = ngettext(
            "{count:,} token with {name}", "{count:,} tokens with {name}", counts.tokens
        )
    return message.format(count=counts.tokens, name=other.name)
