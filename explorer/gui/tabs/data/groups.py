"""The card under the chart: the table of groups, the findings, the notes, and the failed rows."""

from PySide6.QtWidgets import QPlainTextEdit

from explorer.analysis.stats.batches import text_of
from explorer.analysis.stats.findings import row_notes
from explorer.analysis.stats.sentences import place
from explorer.display.text import one_line, shortened
from explorer.gui.tabs.data.findings import FindingsPane
from explorer.gui.tabs.data.group_table import GroupTable
from explorer.gui.tabs.data.listing import Entry, Listing, beginning
from explorer.gui.tabs.data.overview import cautions
from explorer.gui.tabs.data.session import Session
from explorer.gui.widgets.costliest import text_table
from explorer.gui.widgets.labels import Label, literal
from explorer.gui.widgets.panels import Panel, Panels
from explorer.gui.widgets.table import Column, Index
from explorer.translation import _


class Groups(Panels):
    def __init__(self, session: Session) -> None:
        table, notes = GroupTable(session), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        failures = Listing(
            Column(_("Row"), 190), Column(_("Text"), 180), Column(_("Why it failed"))
        )
        failed = text_table(failures, _("Failed rows"))
        found = FindingsPane(session)
        panels = {
            "groups": Panel(_("By group"), lambda: table),
            "findings": Panel(_("Findings"), lambda: found),
            "notes": Panel(_("Notes"), lambda: notes),
            "failed": Panel(_("Failed rows"), lambda: failed),
        }
        super().__init__(_("Figures and notes"), panels)
        self._session, self.table, self.notes, self.failures = session, table, notes, failures
        self.findings = found
        for key in reversed(panels):
            self.show_panel(key)
        notes.setProperty("role", "box")
        notes.setAccessibleName(_("What was read and skipped"))
        self._hint = Label(_("Click a total to see its vocabulary (●) in detail."), "caption")
        self.header.addWidget(self._hint)
        failed.activated.connect(self._open)
        session.changed.connect(self._show)
        session.limit_changed.connect(self._show_findings)

    def _show(self) -> None:
        session, stats = self._session, self._session.stats
        name = one_line(shortened((stats and stats.group_by) or _("script"), 20))
        self.bar.setTabText(
            0, literal(_("By {column}").format(column=name)) if stats else _("By group")
        )
        read = [*stats.notes, *row_notes(stats)] if stats else []
        notes = dict.fromkeys([*read, *cautions(session)])
        if (text := "\n".join(f"• {note}" for note in notes)) != self.notes.toPlainText():
            self.notes.setPlainText(text)
        self.set_count("notes", len(notes))
        self._hint.setVisible(bool(stats and len(stats.tokenizers) > 1))
        self._show_failures()
        self._show_findings()

    def _show_findings(self) -> None:
        self.findings.show_findings()
        self.set_count("findings", len(self.findings.found))
        # It stays while it is on show, since moving the limit may empty it for a moment.
        is_offered = bool(self.findings.found) or self.current == "findings"
        self.bar.setTabVisible(self.bar.keys.index("findings"), is_offered)

    def _show_failures(self) -> None:
        stats, focus = self._session.stats, self._session.focus
        listed = stats.failures[focus] if stats else ()
        entries = [
            Entry((place(row), beginning(row, stats.tokenizers[focus]), one_line(why)), row)
            for row, why in listed
            if stats
        ]
        count = stats.all.figures[focus].failed if stats else 0
        if count > len(entries):
            rest = _(
                "Only the first {count:,} are listed. Export a count for every row to see all."
            )
            entries.append(Entry(("…", "", rest.format(count=len(entries)))))
        self.failures.show_entries(entries)
        self.set_count("failed", count)
        has_failures = bool(stats and any(stats.failures))
        if self.current == "failed" and not has_failures:
            self.show_panel("groups")
        self.bar.setTabVisible(self.bar.keys.index("failed"), has_failures)

    def _open(self, index: Index) -> None:
        session = self._session
        if session.stats and (row := self.failures.entries[index.row()].row):
            tokenizer = session.stats.tokenizers[session.focus]
            session.open_in_explore(tokenizer, text_of(row.content))
