"""What Explore shows in presentation mode."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QSplitter, QWidget

from explorer.gui.tabs.explore.panels import EXPLAIN, TOKENS, ExplorePanels
from explorer.gui.tabs.explore.session import Session
from explorer.gui.tabs.explore.text_card import TextCard
from explorer.gui.tabs.tab import Slide


@dataclass(frozen=True)
class Slides:
    session: Session
    text: TextCard
    ribbon: QWidget
    panels: ExplorePanels
    column: QSplitter

    def of(self, view: str) -> Slide:
        panels = self.panels
        match view:
            case "text":
                panels.show_panel(TOKENS)
                return self._slide(QSize(660, 280), 32, [])
            case "bytes":
                panels.show_panel(TOKENS)
                return self._slide(QSize(600, 280), 26, [self.ribbon])
            case "stages":
                explain = panels.show_explain()
                return self._slide(
                    QSize(600, 290), 22, [explain.stages], explain.tools, beside=True
                )
            case "model":
                return self._slide(QSize(660, 300), 22, [panels.show_explain().view], beside=True)
            case "decode":
                ids = panels.show_ids()
                unrelated = ids.verdict, ids.jump, ids.causes, ids.table, ids.form, ids.open
                return self._slide(QSize(560, 250), 26, [ids], *unrelated, beside=True)
        return self._on_show()

    def _on_show(self) -> Slide:
        panels, totals = self.panels, (self.text.counts, self.text.rule)
        if panels.current == TOKENS:
            slide = self._slide(QSize(720, 380), 26, [self.ribbon])
            return replace(slide, hidden=[each for each in slide.hidden if each not in totals])
        slide = self._slide(QSize(840, 420), 22, [panels.built[panels.current]])
        if panels.current == EXPLAIN:
            return replace(slide, step=panels.show_explain().tools.step)
        return slide

    def _slide(
        self,
        room: QSize,
        text_size: int,
        kept: list[QWidget],
        *hidden: QWidget,
        beside: bool = False,
    ) -> Slide:
        """`beside` is for a tall panel that explains only a word or two."""
        card, share = self.text, 28 if beside else 24

        def arrange() -> None:
            card.editor.set_size(text_size)
            self.column.setOrientation(
                Qt.Orientation.Horizontal if beside else Qt.Orientation.Vertical
            )
            self.column.setSizes([100 * share, 100 * (100 - share), 100 * (100 - share)])

        controls = [card.title, card.file, card.parse_special, card.add_special, card.notes]
        controls += card.controls
        totals = [card.counts, card.rule] if kept else []
        return Slide(
            room,
            [card, *kept],
            [*controls, *totals, self.panels.bar, *hidden],
            card.editor,
            self.session.step,
            arrange,
            hidden_in_window=[self.panels] if self.panels.current == TOKENS else [],
        )
