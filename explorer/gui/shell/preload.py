"""Imports the other tabs and panels in the background, so that their first showing need not."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from explorer.gui.tabs.tab_set import LATER_MODULES
from explorer.gui.worker import Job, Worker
from explorer.progress import checkpoint

_DELAY = 1500  # milliseconds, so that the first bands come first


def preload_tabs(worker: Worker, owner: QObject) -> None:
    job = Job(worker, owner)
    QTimer.singleShot(_DELAY, job, lambda: job.start(_import_tabs))


def _import_tabs() -> None:
    # numpy imports `ma` when `unique` is first called, which would be in an animation.
    for name in *LATER_MODULES, "numpy.ma":
        checkpoint()
        import_module(name)
