"""Runs a batch on the workers of a Dask cluster, behind the same `Pool` as the local cores."""

import asyncio
import logging
import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Future
from contextlib import contextmanager
from functools import partial
from operator import call
from typing import Any

from housewright.errors import HousewrightError
from housewright.pool import AHEAD_A_WORKER, Item, Lost, Pool, Result
from housewright.release import RELEASE

CONNECT_S = 10
FIRST_WORKER_S = 60
LEAST_AHEAD = 128  # items are queued at a time, so that workers that join later find work


@contextmanager
def on_cluster(function: Callable[[Item], Result], address: str) -> Iterator[Pool[Item, Result]]:
    """Yields a pool that runs `function` on the cluster whose scheduler is at `address`.

    The function is sent once, as bytes, so that the scheduler needs no Housewright and a new worker gets it too.
    """
    try:
        import distributed
    except ImportError:
        raise HousewrightError(
            "--scheduler needs Dask, which is the extra `cluster`. Install it with: pip install 'housewright[cluster]'"
        ) from None
    dask: Any = distributed  # it is only partly typed
    for name in ("distributed", "distributed.client", "tornado.application"):
        logging.getLogger(name).setLevel(logging.CRITICAL)  # our own errors say what went wrong
    try:
        client = dask.Client(address, timeout=CONNECT_S, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise HousewrightError(
            f"No Dask scheduler answers at {address}. "
            "Start one with `dask scheduler`, and give the address that it prints."
        ) from None
    with client:
        shared = _shared(client, function, address)

        async def outcome(item: Item) -> Result:
            """The result for one item. Dask's own executor would wait for ever if the scheduler died meanwhile."""
            try:
                result: Result = pickle.loads(await client.submit(call, shared, item, pure=False))
            except dask.KilledWorker:
                raise Lost from None
            except Exception as error:
                if client.status != "running" or isinstance(error, CancelledError | OSError):
                    raise _gone(address) from None
                way_out = f"Install Housewright {RELEASE} on each, and run this again."
                raise HousewrightError(f"A worker can't do the work: {error}. {way_out}") from None
            return result

        def submit(item: Item) -> Future[Result]:
            if client.status != "running":
                raise _gone(address)
            return asyncio.run_coroutine_threadsafe(outcome(item), client.loop.asyncio_loop)

        yield Pool(submit, max(LEAST_AHEAD, AHEAD_A_WORKER * sum(client.nthreads().values())))


def _shared(client: Any, function: Callable[[Item], Result], address: str) -> Any:
    """Waits for a first worker, and returns a Dask future that holds the function."""
    try:
        client.wait_for_workers(1, timeout=FIRST_WORKER_S)
    except TimeoutError:
        raise HousewrightError(
            f"The scheduler has had no worker for {FIRST_WORKER_S} s. Start one with: dask worker {address}"
        ) from None
    return client.submit(pickle.loads, pickle.dumps(partial(_of_release, RELEASE, function)), pure=False)


def _of_release(release: str, function: Callable[[Item], Result], item: Item) -> bytes:
    """The function's pickled result. Refuses to run on a worker that has another release."""
    if release != RELEASE:
        raise HousewrightError(f"it has Housewright {RELEASE}")
    return pickle.dumps(function(item))


def _gone(address: str) -> HousewrightError:
    return HousewrightError(f"The scheduler at {address} has gone. Run this again to finish the batch.")
