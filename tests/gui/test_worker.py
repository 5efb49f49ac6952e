import threading
import time

from explorer.errors import ExplorerError
from explorer.gui.worker import Job, publish
from explorer.progress import Cancelled, checkpoint, report


def forever():
    while True:
        checkpoint()
        time.sleep(0.001)


def test_work_runs_off_the_gui_thread_and_calls_back_on_it(state, settle):
    seen = []

    def work():
        report("Counting", 1, 2)
        publish({1: "\ufeffa"})
        return threading.get_ident()

    def note(value):
        seen.append((value, threading.get_ident()))

    Job(state.worker).start(work, note, progress=note, partial=note)
    settle(state)
    (progress, partial, worked_on), threads = zip(*seen, strict=True)
    assert (progress.title, partial) == ("Counting", {1: "\ufeffa"})
    assert set(threads) == {threading.get_ident()} != {worked_on}


def test_a_stale_result_never_arrives(state, settle):
    seen, finished = [], threading.Event()
    job = Job(state.worker)
    job.start(finished.set, seen.append, urgent=True)
    finished.wait()
    job.start(lambda: "new", seen.append, urgent=True)
    settle(state)
    assert seen == ["new"]


def test_no_job_waits_behind_a_long_one(state, qtbot):
    seen = []
    (training := Job(state.worker)).start(forever, seen.append)
    Job(state.worker).start(lambda: "edit", seen.append, urgent=True)
    Job(state.worker).start(lambda: "load", seen.append)
    qtbot.waitUntil(lambda: sorted(seen) == ["edit", "load"])
    assert training.running


def test_cancel(state, settle):
    seen = []
    (job := Job(state.worker)).start(
        forever, seen.append, cancelled=lambda: seen.append("cancelled")
    )
    job.cancel()
    settle(state)
    assert seen == ["cancelled"]


def test_a_cancelled_job_may_keep_what_it_has(state, settle):
    seen, started = [], threading.Event()

    def work():
        try:
            started.set()
            forever()
        except Cancelled:
            checkpoint()
            return "so far"

    (job := Job(state.worker)).start(work, seen.append)
    started.wait()
    job.cancel()
    settle(state)
    assert seen == ["so far"]


def test_an_error_without_a_callback_reaches_the_window(window, settle):
    def work():
        raise ExplorerError("<b>No</b>")

    Job(window.state.worker).start(work, print)
    settle(window.state)
    assert window.messages.isVisible()
    assert window.messages.label.text() == "<b>No</b>"


def test_a_task_shows_progress_and_can_be_cancelled(window, qtbot):
    Job(window.state.worker).start(forever, print, title="Waiting")
    qtbot.waitUntil(window.tasks.isVisible)
    assert window.tasks.label.text() == "Waiting…"
    window.tasks.cancel.click()
    assert window.state.worker.idle
    assert window.tasks.isHidden()


def test_closing_ends_a_running_job(window):
    started, ended = threading.Event(), threading.Event()

    def work():
        try:
            started.set()
            forever()
        finally:
            ended.set()

    Job(window.state.worker).start(work, print)
    started.wait()
    window.close()
    assert ended.is_set()
