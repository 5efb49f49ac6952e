"""Settings of the interpreter and its environment. Merely importing us changes none of them."""

import csv
import gc
import os
import sys
from collections.abc import Callable


def prepare_for_window() -> None:
    """Call this before numpy and Qt are imported."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # starting its threads slows the launch
    gc.disable()


def prepare_for_drawing() -> None:
    """Lets Qt draw without a display. Elsewhere than on Linux it needs none."""
    if sys.platform == "linux":
        os.environ["QT_QPA_PLATFORM"] = "offscreen"


def finish_imports() -> None:
    gc.freeze()  # or every full collection would walk through all the modules


def share_with_threads() -> Callable[[], None]:
    """Lets threads work beside a window. Returns the function that undoes this.

    Until then, the window's thread must call `collect_garbage` now and then.
    """
    interval = sys.getswitchinterval()
    # Each Qt call hands the GIL over, and between checkpoints waits this long to get it back.
    sys.setswitchinterval(0.0001)
    gc.disable()  # a collection that started on a worker could destroy widgets there

    def undo() -> None:
        sys.setswitchinterval(interval)
        gc.enable()

    return undo


def collect_garbage() -> None:
    """Runs the collection that is due, if one is."""
    counts, limits = gc.get_count(), gc.get_threshold()
    if counts[0] > limits[0]:
        gc.collect(max(age for age in range(3) if counts[age] > limits[age]))


def allow_csv_cells(length: int) -> None:
    """Raises csv's limit on a cell, which is 131,072 characters and cannot be set per reader.

    Whatever reads a table calls this first, so a script that reads none keeps its own limit.
    """
    csv.field_size_limit(max(length, csv.field_size_limit()))
