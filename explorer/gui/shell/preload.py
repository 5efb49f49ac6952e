"""Imports the charts' library in the background, so that a tab's first showing need not."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from explorer.gui.worker import Job, Worker

_DELAY = 1500  # milliseconds, so that the first bands come first


def preload_charts(worker: Worker, owner: QObject) -> None:
    job = Job(worker, owner)
    QTimer.singleShot(_DELAY, job, lambda: job.start(lambda: import_module("pyqtgraph")))
