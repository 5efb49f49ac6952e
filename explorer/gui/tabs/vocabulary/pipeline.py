"""The steps that this vocabulary takes from text to ids."""

from explorer.analysis.vocabulary.summary import id_range, pipeline, size_sum
from explorer.display.text import shortened
from explorer.gui.tabs.vocabulary.findings import Finding, FindingList
from explorer.gui.tabs.vocabulary.session import Session
from explorer.translation import _


class Pipeline(FindingList):
    def __init__(self, session: Session) -> None:
        super().__init__(session.state, _("Pipeline"))
        self._session = session
        session.indexed.connect(self._describe)
        self._describe()

    def _describe(self) -> None:
        steps = []
        if index := self._session.index:
            steps = [(f"{n}  {name}", lines) for n, (name, lines) in enumerate(pipeline(index), 1)]
            steps.append((_("Size"), [size_sum(index), id_range(index)]))
            if index.tokenizer.notes:
                steps.append((_("Notes"), list(index.tokenizer.notes)))
        self.show_findings([Finding(title, _written(lines)) for title, lines in steps])


def _written(lines: list[str]) -> str:
    escaped = (shortened(line, 2_000).replace("\r", r"\r").replace("\n", r"\n") for line in lines)
    return "\n".join(escaped) or _("nothing")
