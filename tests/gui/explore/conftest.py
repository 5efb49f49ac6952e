from functools import cache

import pytest

from explorer.vocabularies import sources

load = cache(sources.load)


@pytest.fixture
def explore(window, qtbot, real):
    """explore(text, vocabulary) gives the Explore tab, painted and at rest. Both are optional."""

    def explore(text=None, vocabulary=None):
        tab = window.explore
        if vocabulary or window.state.tokenizer is None:
            window.state.vocabularies.use(load(real(vocabulary or "gpt2/tokenizer.json")))
        if text is not None:
            tab.editor.setPlainText(text)
        qtbot.waitUntil(lambda: tab.session.settled, timeout=60_000)
        tab.editor.viewport().repaint()
        return tab

    return explore
