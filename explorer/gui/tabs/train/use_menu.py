"""The one menu that uses a run's result: in Explore, in the library, in files or for adapting."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QMenu, QWidget

from explorer.corpus.corpus import Corpus
from explorer.display.text import shortened
from explorer.gui.adapt import saving
from explorer.gui.adapt.dialog import Texts, open_adapt
from explorer.gui.state import State
from explorer.gui.widgets.labels import literal
from explorer.gui.worker import Job
from explorer.training.run import Run
from explorer.translation import _
from explorer.vocabularies.training_text import result_of


def add_run(menu: QMenu, tab: QWidget, state: State, run: Run, step: int) -> None:
    """Offers the whole vocabulary, and also that of `step` if it lies within the run."""

    def explore(at: int) -> None:
        title = _("Building the vocabulary")
        state.vocabularies.make(title, lambda: result_of(run, at).prepared(), state.show_explore)

    def keep(at: int) -> None:
        work = partial(saving.keep_in_library, run, at)
        Job(state.worker).start(work, partial(saving.use_kept, state), title=_("Saving…"))

    def save(work: Callable[[], str]) -> None:
        Job(state.worker).start(work, state.show_message, title=_("Saving…"))

    headings = {run.steps: _("The whole run: {size:,} tokens")}
    if 0 < step < run.steps:
        headings[step] = _("Only as far as shown: {size:,} tokens")
    for at, heading in headings.items():
        menu.addAction(heading.format(size=run.size_at(at))).setEnabled(False)
        menu.addAction(_("Try it in Explore"), partial(explore, at))
        menu.addAction(_("Keep and use"), partial(keep, at)).setToolTip(_(saving.ABOUT_KEEPING))
        saving.fill_menu(menu, tab, state, run, at, save)
        menu.addSeparator()


def add_adapt(menu: QMenu, tab: QWidget, state: State, corpus: Corpus) -> None:
    if base := state.tokenizer:
        texts = Texts({corpus.name: corpus.name}, lambda _name, _notes: corpus)
        title = _("Adapt {name} to this corpus…").format(name=literal(shortened(base.name, 30)))
        menu.addAction(title, partial(open_adapt, tab, state, base, texts, corpus.name))
