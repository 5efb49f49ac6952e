import os
import signal
import subprocess
import sys
import time
from concurrent.futures import BrokenExecutor

import psutil
import pytest

from explorer.analysis.stats.process_pool import ProcessPool


def test_results_and_errors_come_back_from_other_processes():
    with ProcessPool(2) as pool:
        ids = {each.result() for each in [pool.submit(os.getpid) for _ in range(6)]}
        assert len(ids) == 2 and os.getpid() not in ids
        with pytest.raises(ValueError, match="invalid literal"):
            pool.submit(int, "x").result()
        assert pool.submit(bytes, 5_000_000).result() == bytes(5_000_000)
    assert not any(map(psutil.pid_exists, ids))


def test_a_process_that_ends_breaks_its_call():
    with ProcessPool(1) as pool, pytest.raises(BrokenExecutor):
        pool.submit(os._exit, 1).result()


def test_shutting_down_waits_for_no_call():
    with ProcessPool(1) as pool:
        child = pool.submit(os.getpid).result()
        endless = pool.submit(time.sleep, 3_600)
    assert endless.done() and not psutil.pid_exists(child)


def test_a_module_in_the_current_folder_is_not_imported(tmp_path, monkeypatch):
    (tmp_path / "argparse.py").write_text("raise SystemExit")
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend("")
    with ProcessPool(1) as pool:
        assert pool.submit(abs, -1).result() == 1


def first_children(parent):
    while parent.poll() is None:
        if children := psutil.Process(parent.pid).children():
            return children
        time.sleep(0.002)
    pytest.fail("The command ended before it started a process")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no process groups to signal")
@pytest.mark.parametrize("delay", [0, 0.05, 0.2])
def test_ctrl_c_while_the_processes_start_prints_no_traceback(tmp_path, delay):
    (tmp_path / "rows.txt").write_text("Where is my refund? I paid twice.\n" * 1_500_000)
    command = [sys.executable, "-m", "explorer", "stats", str(tmp_path / "rows.txt"), "--jobs", "2"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, **pipes, text=True, start_new_session=True) as parent:
        children = first_children(parent)
        time.sleep(delay)
        os.killpg(parent.pid, signal.SIGINT)  # as a terminal does
        output, errors = parent.communicate(timeout=30)
    assert parent.returncode == 130 and "partial" in output
    assert "Traceback" not in errors and errors.endswith("rows were counted.\n")
    assert not psutil.wait_procs(children, timeout=10)[1]
