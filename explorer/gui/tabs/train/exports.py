"""What Train offers."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from explorer.display.token_lists import Columns, as_ids, as_table
from explorer.engine.tokenizer import Tokenizer
from explorer.gui.adapt.gains import Gains
from explorer.gui.export.exportable import Exportable, NotReady
from explorer.gui.export.picture import Picture
from explorer.gui.export.token_lists import copy_tokens
from explorer.gui.state import State
from explorer.gui.tabs.train.animation import MOST_STEPS, GifExport, StepPicture
from explorer.gui.tabs.train.bars import Bars
from explorer.gui.tabs.train.curve import Curve
from explorer.gui.tabs.train.history_list import HistoryList
from explorer.gui.tabs.train.session import Session, View
from explorer.gui.widgets.dialogs import ask_where_to_save
from explorer.gui.widgets.labels import Label
from explorer.translation import _

_HEIGHT = 484  # with the picture's width, that of a 16:9 slide


def exports(
    state: State,
    session: Session,
    *,
    step_card: QWidget,
    bars: Bars,
    history: HistoryList,
    curve: Curve,
    gains: Gains,
) -> list[Exportable]:
    def shown() -> View:
        view = session.view
        if view is None or view.run is not session.run:
            raise NotReady(_("nothing has been trained yet"))
        return view

    def place() -> str:
        run, step = shown().run, shown().scene.step
        return f"{run.name} · {run.title(step)}"

    def pairs() -> Picture:
        if not shown().scene.bars:
            raise NotReady(_("this step has no bars"))
        return Picture.of(bars.chart).captioned(f"{shown().scene.bars_title} · {place()}")

    def curve_picture() -> Picture:
        about = " · ".join(
            (_("Corpus length"), place(), shown().run.compression(shown().scene.step))
        )
        return Picture(curve.size().toSizeF(), curve.paint_still).captioned(about)

    def save_gif() -> None:
        view = shown()
        if not view.run.steps:
            raise NotReady(_("this run has no steps to play"))
        dialog = RangeDialog(step_card, view)

        def ask() -> None:
            steps, name = dialog.steps, f"{view.run.unit}s.gif"
            window = step_card.window()
            ask_where_to_save(
                window, name, lambda path: GifExport(window, state, view, steps, path)
            )

        dialog.accepted.connect(ask)
        dialog.open()

    def size_picture() -> Picture:
        if not gains.chart.isVisible():
            raise NotReady(_("this run has no size curve"))
        picture = Picture(gains.chart.size().toSizeF(), gains.chart.paint_still)
        return picture.captioned(f"{gains.headline.text()} · {gains.summary.text()}")

    def copy_list(write: Callable[[Tokenizer, list[int], Columns], str]) -> None:
        view, number = shown(), history.chosen
        size = view.scene.listings[number].size
        copy_tokens(state, size, lambda: write(*_listed(view, number)))

    copying = {
        _("Copy as ids"): partial(copy_list, lambda _tokenizer, ids, _more: as_ids(ids)),
        _("Copy as a table"): partial(copy_list, as_table),
    }
    more = {_("Save steps as an animated &GIF…"): save_gif}
    return [
        Exportable(
            _("Training step"), step_card, lambda: StepPicture(_HEIGHT).picture(shown()), more
        ),
        Exportable(_("Bar chart"), bars, pairs),
        Exportable(_("List of tokens"), history, partial(Picture.of, history.table), copying),
        Exportable(_("Corpus curve"), curve, curve_picture),
        Exportable(_("Size curve"), gains, size_picture),
    ]


def _listed(view: View, number: int) -> tuple[Tokenizer, list[int], Columns]:
    """The ids in one of the scene's listings, and the vocabulary that has them."""
    run, listing = view.run, view.scene.listings[number]
    entries = [listing.entry(row) for row in range(listing.size)]
    more: dict[str, Sequence[object]] = {}
    if run.unit == "merge":
        tokenizer = run.tokenizer()
        more["Left"] = [entry.tokens[0].spelling for entry in entries]
        more["Right"] = [entry.tokens[1].spelling for entry in entries]
    else:  # a second listing has the pruned pieces, which only the round before knows
        tokenizer = run.tokenizer(view.scene.step - number)
    more["Probability" if run.settings.model == "unigram" else "Count"] = [e.value for e in entries]
    ids = [tokenizer.vocabulary.id_of(entry.tokens[-1].spelling) for entry in entries]
    return tokenizer, cast(list[int], ids), more


class RangeDialog(QDialog):
    def __init__(self, parent: QWidget, view: View) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Animated GIF"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._total = view.run.steps
        self.first = QSpinBox(minimum=1, maximum=self._total, value=view.scene.step)
        self.last = QSpinBox()
        self._follow_first()
        self.first.valueChanged.connect(self._follow_first)
        kinds = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        form = QFormLayout(self)
        form.addRow(_("&From step"), self.first)
        form.addRow(_("&To step"), self.last)
        limit = _("A GIF holds up to {most} steps, of about 3 seconds each.").format(
            most=MOST_STEPS
        )
        form.addRow(Label(limit, "caption"))
        form.addRow(buttons)

    @property
    def steps(self) -> range:
        return range(self.first.value(), self.last.value() + 1)

    def _follow_first(self) -> None:
        first = self.first.value()
        self.last.setRange(first, min(self._total, first + MOST_STEPS - 1))
        self.last.setValue(first + 4)
