import threading

import pytest
from PySide6.QtWidgets import QWidget

from explorer.errors import ExplorerError
from explorer.gui.lazy_job import LazyJob
from explorer.gui.worker import publish
from explorer.progress import checkpoint


@pytest.fixture
def view(qtbot):
    qtbot.addWidget(view := QWidget())
    return view


def test_it_runs_only_for_a_visible_view_and_a_new_key(state, settle, view):
    job, ran = LazyJob(state.worker, view), []

    def want(key):
        job.want(key, lambda: ran.append(key) or key)
        settle(state)

    want("a")
    want("b")
    assert (ran, job.settled) == ([], False)
    view.show()
    want("b")
    view.hide()
    view.show()
    settle(state)
    assert (ran, job.result, job.settled) == (["b"], "b", True)
    view.hide()
    want("c")
    assert (ran, job.result) == (["b"], None)


def test_a_failure_and_a_cancelled_run_wait_to_be_restarted(qtbot, state, settle, view):
    job, let_end = LazyJob(state.worker, view), threading.Event()

    def work():
        publish("some")
        while not let_end.wait(0.001):
            checkpoint()
        raise ExplorerError("no more")

    view.show()
    job.want(1, work, title="Working")
    qtbot.waitUntil(lambda: job.result == "some")
    state.worker.shown[0][0].abandon()
    job.want(1, work)
    assert (job.cancelled, job.running, job.result) == (True, False, "some")
    let_end.set()
    job.restart()
    settle(state)
    assert (job.cancelled, job.error) == (False, "no more")
    job.clear()
    assert (job.result, job.error, job.settled) == (None, "", True)
