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


def add_run(
    menu: QMenu, tab: QWidget, state: State, run: Run, shown: saving.ToSave, size: int
) -> None:
    """Offers the whole vocabulary, and also the one of `size` on show if it lies within the run."""

    def explore(subject: saving.ToSave) -> None:
        title = _("Building the vocabulary")
        state.vocabularies.make(title, lambda: subject.make().prepared(), state.show_explore)

    def keep(subject: saving.ToSave) -> None:
        work = partial(saving.keep_in_library, subject)
        Job(state.worker).start(work, partial(saving.use_kept, state), title=_("Saving…"))

    def save(work: Callable[[], str]) -> None:
        Job(state.worker).start(work, state.show_message, title=_("Saving…"))

    whole = run.size_at(run.steps)
    subjects = {
        _("The whole run: {size:,} tokens").format(size=whole): saving.ToSave.of_step(
            run, run.steps
        )
    }
    if size not in (run.size_at(0), whole):
        subjects[_("Only as far as shown: {size:,} tokens").format(size=size)] = shown
    for heading, subject in subjects.items():
        menu.addAction(heading).setEnabled(False)
        menu.addAction(_("Try it in Explore"), partial(explore, subject))
        keeping = menu.addAction(_("Keep and use"), partial(keep, subject))
        keeping.setToolTip(_(saving.ABOUT_KEEPING))
        saving.fill_menu(menu, tab, state, subject, save)
        menu.addSeparator()


def add_adapt(menu: QMenu, tab: QWidget, state: State, corpus: Corpus) -> None:
    if base := state.tokenizer:
        texts = Texts({corpus.name: corpus.name}, lambda _name, _notes: corpus)
        title = _("Adapt {name} to this corpus…").format(name=literal(shortened(base.name, 30)))
        menu.addAction(title, partial(open_adapt, tab, state, base, texts, corpus.name))
