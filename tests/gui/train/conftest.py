import pytest


@pytest.fixture
def tab(window, settle):
    tab = window.show_tab("train")
    settle(window.state)
    return tab


@pytest.fixture
def form(tab):
    return tab.controls.form


@pytest.fixture
def done(window, settle):
    return lambda: settle(window.state)


@pytest.fixture
def train(tab, form, done):
    """train(settings, corpus) trains on a text or on files, or else on the corpus as it is."""

    def train(settings, corpus=None, keep=False):
        if isinstance(corpus, str):
            form.corpus.set_text(corpus)
        elif corpus:
            form.corpus.chooser.open(corpus)
            done()
        form.set_settings(settings)
        tab.controls.train(keep)
        done()

    return train


@pytest.fixture
def go_to(tab, done):
    def go_to(step):
        tab.session.playback.seek(step)
        done()

    return go_to


@pytest.fixture
def pick(done):
    """pick(button, words) chooses the menu entry that has them, or one of several by its place."""

    def pick(button, words, place=0):
        button.menu().aboutToShow.emit()
        entries = [*button.menu().actions()]
        entries += [inner for each in entries if each.menu() for inner in each.menu().actions()]
        [each for each in entries if words in each.text()][place].trigger()
        done()

    return pick
