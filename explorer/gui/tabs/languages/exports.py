"""What Languages offers."""

from explorer.analysis.languages import export
from explorer.analysis.languages.metrics import cheapest_first
from explorer.analysis.languages.row import Row
from explorer.gui.export.delivery import save
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.tabs.languages.overview import Overview
from explorer.gui.tabs.languages.session import Session
from explorer.translation import _


def exports(session: Session, overview: Overview) -> list[Exportable]:
    def results() -> list[list[Row]]:
        if session.running or not any(session.results()):
            raise NotReady(_("the languages have not all been measured yet"))
        return list(map(cheapest_first, session.results()))

    def note() -> str:
        done, total = session.progress()
        stopped = _("The measuring was stopped at {done} of {total}.")
        return stopped.format(done=done, total=total) if done < total else ""

    def chart() -> Picture:
        results()
        poster, caption = overview.poster()
        return Picture.of(poster).captioned(caption, note())

    def save_csv() -> None:
        # Without the mark, Excel misreads UTF-8.
        data = export.as_csv(results()).encode("utf-8-sig", "replace")
        save(session.state, overview, "languages.csv", lambda: data, note())

    def save_json() -> None:
        data = export.as_json(results()).encode(errors="replace")
        save(session.state, overview, "languages.json", lambda: data, note())

    more = {_("Save the figures as CS&V…"): save_csv, _("Save the figures as &JSON…"): save_json}
    return [Exportable("", overview, more=more), Exportable(_("Languages chart"), overview, chart)]
