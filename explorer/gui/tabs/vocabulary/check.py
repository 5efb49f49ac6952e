"""The Check view: the current vocabulary's verdicts, alone or on data that the user gives."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from explorer.analysis.check.finding import Status
from explorer.analysis.check.run import CHECKS, Report, Result, run_checks
from explorer.analysis.vocabulary.index import RARE, UNUSED
from explorer.corpus.dataset import DataSet
from explorer.corpus.preview import Preview, preview
from explorer.display.text import shortened
from explorer.engine.tokenizer import Tokenizer
from explorer.errors import ExplorerError
from explorer.gui.tabs.vocabulary.findings import Example, Finding, FindingList
from explorer.gui.tabs.vocabulary.session import Session
from explorer.gui.widgets.dialogs import ask_file, ask_folder
from explorer.gui.widgets.labels import Label, button, set_role
from explorer.gui.worker import Job
from explorer.translation import N_, _

_VERDICTS = {
    Status.FAILURE: (N_("{check}\n✕ Failure"), "warning"),
    Status.WARNING: (N_("{check}\n△ Warning"), "strong"),
    Status.OK: (N_("{check}\n✓ OK"), "muted"),
}
_LISTS = {UNUSED: N_("List unused ({count:,})"), RARE: N_("List rare ({count:,})")}


class CheckView(QWidget):
    def __init__(self, session: Session, list_kind: Callable[[str], object]) -> None:
        """`list_kind` turns to the token list, filtered by a kind."""
        super().__init__()
        self._session = session
        self._job = Job(session.state.worker, self)
        self._checked: Tokenizer | None = None  # the one that is shown, or being checked
        self._paths: Sequence[Path] = ()
        self.report: Report | None = None
        self.summary, self.notes = Label(role="strong", wrap=True), Label(role="muted", wrap=True)
        self.notes.setMinimumWidth(1)
        self.again = button(_("Check again"), self._start)
        self.lists = {kind: button("", partial(list_kind, kind)) for kind in _LISTS}
        self.field = QComboBox()
        self.field.setAccessibleName(_("Column"))
        self.field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.field.setMaximumWidth(200)
        self.field.activated.connect(self._start)
        self.remove = button(_("Remove data"), partial(self.use_data, ()), "quiet")
        self.findings = FindingList(session.state, _("Checks"))
        self._lay_out()
        self.setAcceptDrops(True)
        session.indexed.connect(self._catch_up)
        self.use_data(())

    def use_data(self, paths: Sequence[Path]) -> None:
        self._paths = paths
        self.field.clear()
        self.field.hide()
        self.remove.setVisible(bool(paths))
        self._start()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(any(url.isLocalFile() for url in event.mimeData().urls()))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        urls = event.mimeData().urls()
        self.use_data([Path(url.toLocalFile()) for url in urls if url.isLocalFile()])

    def _lay_out(self) -> None:
        def use(path: Path) -> None:
            self.use_data([path])

        title, kinds = _("Check on data"), _("Data (*.txt *.jsonl *.json *.csv *.tsv *.parquet)")
        file = button(_("Data file…"), lambda: ask_file(self, title, kinds, use))
        folder = button(_("Folder…"), lambda: ask_folder(self, title, use))
        top, below = QHBoxLayout(), QHBoxLayout()
        for row, label, parts in (
            (top, self.summary, (self.again, self.field, file, folder, self.remove)),
            (below, self.notes, self.lists.values()),
        ):
            row.addWidget(label, 1)
            for part in parts:
                row.addWidget(part)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 6, 0, 0)
        column.addLayout(top)
        column.addLayout(below)
        column.addWidget(self.findings, 1)
        self.setFocusProxy(file)

    def _catch_up(self) -> None:
        index = self._session.index
        if index is None or index.tokenizer is not self._checked:
            self._start()

    def _start(self) -> None:
        self._job.discard()
        self._show(None, _("Checking…"))
        index = self._session.index
        self._checked = index.tokenizer if index and self.isVisible() else None
        if index is None or self._checked is None:
            return
        self._session.set_usage({})
        data = DataSet(tuple(self._paths), self.field.currentData()) if self._paths else None
        if data and not self.field.count():
            self._run(partial(preview, data), self._previewed)
        else:
            self._run(partial(run_checks, index, data), self._done)

    def _run(self, work: Callable[[], object], done: Callable[..., None]) -> None:
        cancelled = partial(self._stopped, _("The check was cancelled."))
        self._job.start(work, done, title=_("Checking"), failed=self._stopped, cancelled=cancelled)

    def _previewed(self, found: Preview) -> None:
        self.field.addItem(_("Automatic column"), None)
        for column in found.columns:
            self.field.addItem(column.name, column.name)
        if found.field and not {"text", "messages"} & {column.name for column in found.columns}:
            self.field.setCurrentIndex(self.field.findData(found.field))
        self.field.setVisible(bool(found.columns))
        self._start()

    def _done(self, report: Report) -> None:
        self._session.set_usage(report.usage)
        self._show(report, report.summary())

    def _stopped(self, why: ExplorerError | str) -> None:
        self._show(None, str(why))
        set_role(self.summary, "warning")
        self.again.show()

    def _show(self, report: Report | None, summary: str) -> None:
        self.report = report
        self.summary.setText(summary)
        set_role(self.summary, "strong")
        self.again.hide()
        names = shortened(", ".join(path.name for path in self._paths), 80)
        about = _("Data: {names}.") if names else _("Choose or drop data to find unused tokens.")
        self.notes.setText(" ".join([about.format(names=names), *(report.notes if report else [])]))
        for kind, each in self.lists.items():
            count = int(report.usage[kind].sum()) if report and report.usage else 0
            each.setText(_(_LISTS[kind]).format(count=count))
            each.setVisible(bool(count))
        results = sorted(report.results, key=lambda each: -each.status.severity) if report else []
        self.findings.show_findings([self._finding(result) for result in results])

    def _finding(self, result: Result) -> Finding:
        tokenizer = self._checked
        assert tokenizer
        verdict, role = _VERDICTS[result.status]
        if result.check == "unused" and not self._paths:
            verdict = N_("{check}\n– Not run")
        first, *others = (finding.sentence for finding in result.findings)
        examples = [
            Example(text, [tokenizer]) for text in result.examples if _takes(tokenizer, text)
        ]
        title = _(CHECKS[result.check].title)
        return Finding(_(verdict).format(check=title), first, others, examples, role)


def _takes(tokenizer: Tokenizer, text: str) -> bool:
    try:
        tokenizer.encode(text)
    except ExplorerError:
        return False
    return True
