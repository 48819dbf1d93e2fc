"""Runs functions in other processes, and survives the death of a worker.

The processes are loky's, so a caller's script needs no guard round its main part. When one of an executor's processes
dies, loky fails all the executor's work. So each worker is an executor of one process: the item that it died on is
known, and the others carry on.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ThreadPoolExecutor, wait
from contextlib import closing, contextmanager
from functools import partial
from itertools import islice
from multiprocessing import connection, resource_tracker
from typing import Any, Generic, TypeVar

ATTEMPTS = 3  # at an item whose worker dies
AHEAD_A_WORKER = 4
LONGEST_WAIT_S = 0.5  # Windows heeds Ctrl-C only between waits

_WORKER_ENVIRONMENT = {
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",  # a file in the user's folder must not pass for a module
    "LOKY_MAX_MEMORY_LEAK_SIZE": "1e15",  # or loky takes a large building for a leak, and restarts the worker
}

Item = TypeVar("Item")
Result = TypeVar("Result")


class Lost(Exception):
    """Every worker that took the item died."""

    def __str__(self) -> str:
        return "Each worker that took it died, perhaps for want of memory."


class Pool(Generic[Item, Result]):
    """Workers, here or elsewhere, that all run one function."""

    def __init__(self, submit: Callable[[Item], Future[Result]], ahead: int) -> None:
        self._submit, self._ahead = submit, ahead

    def map(self, items: Iterable[Item]) -> Iterator[tuple[Item, Future[Result]]]:
        """Yields each item with its future, as they finish. Only a few are taken ahead, so memory stays flat."""
        waiting, running = iter(items), dict[Future[Result], Item]()
        while True:
            running |= {self._submit(item): item for item in islice(waiting, self._ahead - len(running))}
            if not running:
                return
            for future in wait(running, LONGEST_WAIT_S, FIRST_COMPLETED).done:
                yield running.pop(future), future


def cores() -> int:
    """How many cores this process may use, within any limit that a container sets."""
    import loky

    return int(loky.cpu_count())


@contextmanager
def on_cores(function: Callable[[Item], Result], jobs: int) -> Iterator[Pool[Item, Result]]:
    """Yields a pool of `jobs` processes. The function is sent to each once. A future raises what it did, or `Lost`."""
    if multiprocessing.current_process().daemon:  # a worker of the caller's own pool may start no process
        with ThreadPoolExecutor(1) as thread:
            yield Pool(lambda item: thread.submit(function, item), 1)
    else:
        with closing(Workers(jobs, partial(_keep, function))) as workers:
            yield Pool(partial(workers.submit, _call_kept), AHEAD_A_WORKER * jobs)


class Workers:
    """Up to `most` processes. Each starts when it is first needed, runs `prepare`, and ends when the caller does."""

    def __init__(self, most: int, prepare: Callable[[], object]) -> None:
        self._prepare, self._threads = prepare, ThreadPoolExecutor(most)
        self._lock, self._closed = threading.Lock(), False
        self._started: set[Any] = set()
        self._idle: list[Any] = []
        # Nothing is sent down this pipe. The system closes our end however this process ends.
        self._lifeline, self._our_end = multiprocessing.Pipe(duplex=False)

    def submit(self, function: Callable[..., Result], *arguments: object) -> Future[Result]:
        """Queues a call, and returns a future that raises what it did, or `Lost`.

        It can be cancelled until it starts.
        """
        return self._threads.submit(self._call, partial(function, *arguments))

    def close(self) -> None:
        """Ends all the workers at once, with any work that they have in hand."""
        with self._lock:
            self._closed = True
            for worker in self._started:
                worker.shutdown(kill_workers=True)
        self._threads.shutdown(cancel_futures=True)
        self._lifeline.close()
        self._our_end.close()

    def _call(self, work: Callable[[], Result]) -> Result:
        for _ in range(ATTEMPTS):
            with self._lock:
                if self._closed:
                    break
                is_new = not self._idle
                worker = _start(self._lifeline) if is_new else self._idle.pop()
                self._started.add(worker)
            try:
                if is_new:
                    worker.submit(self._prepare).result()
                done: Future[Result] = worker.submit(work)
                if isinstance(error := done.exception(), BrokenExecutor):
                    raise error
            except Exception as failure:  # the worker has died, or could not be prepared
                with self._lock:
                    self._started.remove(worker)
                    worker.shutdown(kill_workers=True)
                if not isinstance(failure, BrokenExecutor):
                    raise
            else:
                self._idle.append(worker)
                return done.result()
        raise Lost


def _start(lifeline: Any) -> Any:
    """A loky executor whose one process has been started."""
    import loky

    if sys.platform != "win32":
        # The process inherits this thread's mask, so Ctrl-C can't reach it even while it starts.
        resource_tracker.ensure_running()  # which would lift the mask, were it started later
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    environment = _WORKER_ENVIRONMENT | {"PYTHONPATH": os.pathsep.join(sys.path)}
    worker = loky.ProcessPoolExecutor(1, initializer=_follow_caller, initargs=(lifeline,), env=environment)
    worker.submit(int)
    # While our copy of this end is open, loky waits for ever on a worker that dies halfway through a long result.
    worker._result_queue._writer.close()
    return worker


def _follow_caller(lifeline: Any) -> None:
    """Leaves Ctrl-C to the caller, and ends this worker when the caller ends."""

    def end_with_caller() -> None:
        connection.wait([lifeline])
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_caller, daemon=True).start()


_kept: Callable[[Any], Any]  # in a worker of `on_cores`, its function


def _keep(function: Callable[[Any], Any]) -> None:
    global _kept
    _kept = function


def _call_kept(item: object) -> Any:
    return _kept(item)
