"""A function mapped over several cores."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import closing
from functools import partial
from itertools import count, islice
from operator import call

import psutil
import pytest

from housewright.pool import AHEAD_A_WORKER, Lost, Workers, on_cores

PATIENCE_S = 120
PAST_A_PIPE_BYTES = 5_000_000


def test_an_item_that_kills_its_workers_or_raises_is_the_only_one_that_is_not_done():
    items = [partial(pow, 2, 3), partial(os._exit, 1), partial(int, "x"), partial(print, "noise"), os.getpid]
    with on_cores(call, 2) as pool:
        futures = dict(pool.map(items))
    eight, lost, raised, printed, pid = map(futures.get, items)
    assert (eight.result(), printed.result()) == (8, None)
    assert isinstance(lost.exception(), Lost) and isinstance(raised.exception(), ValueError)
    with pytest.raises(ProcessLookupError):
        os.kill(pid.result(), 0)


def test_only_a_few_items_are_taken_ahead():
    items = count()
    with on_cores(abs, 1) as pool:
        assert all(future.result() == item for item, future in islice(pool.map(items), 50))
    assert next(items) <= 50 + AHEAD_A_WORKER


def script(folder, text):
    """Runs a program that has no guard round its main part, in a process group of its own."""
    (file := folder / "program.py").write_text(text, "utf-8")
    return subprocess.Popen(
        [sys.executable, file],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def test_a_script_needs_no_guard_and_runs_once(tmp_path):
    text = """from housewright.pool import on_cores
print("once")
with on_cores(abs, 2) as pool:
    print(sorted(future.result() for _, future in pool.map([-1, -2, -3])))
"""
    with script(tmp_path, text) as program:
        assert program.communicate(timeout=PATIENCE_S) == ("once\n[1, 2, 3]\n", "")


def test_a_busy_worker_ends_when_its_caller_alone_is_killed(tmp_path):
    text = """import os, time
from housewright.pool import on_cores
def work(_):
    print(os.getpid(), flush=True)
    time.sleep(600)
with on_cores(work, 1) as pool:
    list(pool.map([0]))
"""
    with script(tmp_path, text) as program:
        assert int(program.stdout.readline()) != program.pid
        program.kill()
        program.communicate(timeout=PATIENCE_S)  # returns once no process holds its output open


def test_ctrl_c_does_not_reach_a_worker_that_is_starting(tmp_path):
    text = """import os, signal, time
from housewright.pool import Workers
signal.signal(signal.SIGINT, lambda *_: None)
workers = Workers(1, int)
future = workers.submit(abs, -4)
while not future.done():
    os.killpg(0, signal.SIGINT)
    time.sleep(0.02)
print(future.result())
workers.close()
"""
    with script(tmp_path, text) as program:
        assert program.communicate(timeout=PATIENCE_S) == ("4\n", "")


def test_a_worker_that_dies_halfway_through_a_long_result_is_lost():
    def die_while_answering():
        from multiprocessing.connection import Connection

        def send_half(pipe, content):
            os.write(pipe.fileno(), bytes(content[: len(content) // 2]))
            os._exit(1)

        Connection._send = send_half

    with closing(Workers(1, int)) as workers:
        assert isinstance(workers.submit(die_while_answering).exception(PATIENCE_S), Lost)
        assert workers.submit(abs, -1).result(PATIENCE_S) == 1


def test_a_worker_that_dies_halfway_through_a_long_order_is_replaced():
    with closing(Workers(1, int)) as workers:
        first = psutil.Process(workers.submit(os.getpid).result(PATIENCE_S))
        first.suspend()
        future = workers.submit(len, bytes(PAST_A_PIPE_BYTES))
        threading.Timer(0.2, first.kill).start()
        assert future.result(PATIENCE_S) == PAST_A_PIPE_BYTES


def test_a_worker_that_cannot_be_prepared_is_ended_and_says_why():
    before = set(multiprocessing.active_children())
    with closing(Workers(1, partial(int, "x"))) as workers:
        assert isinstance(workers.submit(int).exception(PATIENCE_S), ValueError)
        assert set(multiprocessing.active_children()) <= before


def test_closing_ends_the_work_in_hand_and_cancels_what_waits():
    workers = Workers(1, int)
    pid = workers.submit(os.getpid).result(PATIENCE_S)
    futures = [workers.submit(time.sleep, 600) for _ in range(3)]
    workers.close()
    assert all(future.done() for future in futures) and not psutil.pid_exists(pid)


def test_a_worker_of_the_callers_own_pool_does_the_work_itself(monkeypatch):
    monkeypatch.setattr(multiprocessing.current_process(), "daemon", True)
    with on_cores(call, 2) as pool:
        assert [future.result() for _, future in pool.map([os.getpid])] == [os.getpid()]
