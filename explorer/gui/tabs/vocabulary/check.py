"""The Check view: the current vocabulary's verdicts, alone or on data that the user gives."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from explorer.analysis.check.finding import RowPlace, Status
from explorer.analysis.check.run import CHECKS, Report, Result, run_checks
from explorer.analysis.vocabulary.index import RARE, UNUSED
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.data_chooser.chooser import DataChooser
from explorer.gui.data_chooser.drops import DataDrops
from explorer.gui.data_chooser.row_opener import RowOpener
from explorer.gui.lazy_job import LazyJob
from explorer.gui.tabs.vocabulary.findings import CommandMenu, Example, Finding, FindingList
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.boxes import column_in, row_in
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.translation import N_, _, join_sentences

_VERDICTS = {
    Status.FAILURE: (N_("{check}\n✕ Failure"), "warning"),
    Status.WARNING: (N_("{check}\n△ Warning"), "strong"),
    Status.OK: (N_("{check}\n✓ OK"), "muted"),
}
_LISTS = {UNUSED: N_("List unused ({count:,})"), RARE: N_("List rare ({count:,})")}
_OFFERED_ROWS = 20
_INVITATION = N_("Choose or drop data to find faulty training rows and unused tokens.")


class CheckView(QWidget):
    def __init__(self, session: Session, list_kind: Callable[[str], object]) -> None:
        """`list_kind` turns to the token list, filtered by a kind."""
        super().__init__()
        self._session = session
        self._opener = RowOpener(session.state, self)
        self._job = LazyJob[Report](session.state.worker, self)
        self.summary, self.notes = Label(wrap=True), Label(role="muted", wrap=True)
        self.notes.setMinimumWidth(1)
        self.again = button(_("Check again"), self._job.restart, "primary")
        self.lists = {kind: button("", partial(list_kind, kind)) for kind in _LISTS}
        self.chooser = DataChooser(session.state, _("Try a data set"))
        self.findings = FindingList(session.state, _("Checks"))
        self._lay_out()
        DataDrops(self, self.chooser.open)
        self._job.changed.connect(self._show)
        self.chooser.changed.connect(self._job.clear)
        self.chooser.changed.connect(self._check)
        session.indexing.changed.connect(self._check)
        session.state.embeddings.changed.connect(self._check)
        self._check()
        self._show()

    def open_row(self, row: RowPlace) -> None:
        tokenizer, data = self._session.state.tokenizer, self.chooser.data
        if tokenizer and data and row.file:
            self._opener.open_at(tokenizer, data, row.file, row.line)

    def _lay_out(self) -> None:
        top = row_in(
            None, self.summary, self.again, *self.lists.values(), self.chooser, grows=self.summary
        )
        column_in(self, top, self.notes, self.findings, grows=self.findings)
        self.setFocusProxy(self.chooser)

    def _check(self) -> None:
        index, data = self._session.indexing.result, self.chooser.data
        if index:
            table = self._session.state.embeddings.of(index.tokenizer)
            work = partial(run_checks, index, data, weights=table)
            self._job.want((index, data, table), work, title=_("Checking"))
        else:
            self._job.clear()

    def _show(self) -> None:
        report = self._job.result
        usage = report.usage if report else {}
        self._session.set_usage(usage)
        stopped = _("The check was cancelled.") if self._job.cancelled else self._job.error
        self.summary.setText(report.summary() if report else stopped or _("Checking…"))
        set_role(self.summary, "warning" if stopped else "figure")
        self.again.setVisible(bool(stopped))
        invitation = "" if self.chooser.data else _(_INVITATION)
        self.notes.setText(invitation or join_sentences(report.notes if report else ()))
        for kind, each in self.lists.items():
            count = int(usage[kind].sum()) if usage else 0
            each.setText(_(_LISTS[kind]).format(count=count))
            each.setVisible(bool(count))
        results = sorted(
            report.results if report else [], key=lambda each: (-each.status.severity, not each.ran)
        )
        self.findings.show_findings([self._finding(result) for result in results])

    def _finding(self, result: Result) -> Finding:
        tokenizer = self._session.state.tokenizer
        assert tokenizer
        verdict, role = _VERDICTS[result.status]
        if not result.ran:
            verdict = N_("{check}\n– Not run")
        first, *others = (finding.sentence for finding in result.findings)
        examples = [
            Example(text, [tokenizer]) for text in result.examples if _takes(tokenizer, text)
        ]
        title = _(CHECKS[result.check].title)
        menus = {
            each.sentence: _row_menu(each.rows, self.open_row)
            for each in result.findings
            if each.rows
        }
        return Finding(_(verdict).format(check=title), first, others, examples, role, menus)


def _row_menu(rows: Sequence[RowPlace], open_row: Callable[[RowPlace], object]) -> CommandMenu:
    commands = {row.label: partial(open_row, row) for row in rows[:_OFFERED_ROWS]}
    return CommandMenu(_("Open a row"), commands)


def _takes(tokenizer: Tokenizer, text: str) -> bool:
    try:
        tokenizer.encode(text)
    except ExplorerError:
        return False
    return True
