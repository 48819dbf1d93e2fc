"""What all the studio's tabs share: worker processes, so that no tab waits for another, and the files that it holds."""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from housewright.errors import HousewrightError
from housewright.pool import Lost, Workers
from housewright.studio import jobs
from housewright.studio.editor.drafts import Drafts
from housewright.studio.file_cache import FileCache, FileStore, own_folder
from housewright.studio.limits import MAX_WORKERS, MODELS_BYTES, STORED_UPLOADS_BYTES, UPLOADS_BYTES

READY_WORKERS = 3  # started before they are needed

T = TypeVar("T")


class Backend:
    def __init__(self) -> None:
        self.uploads = FileStore(own_folder("uploads"), STORED_UPLOADS_BYTES, UPLOADS_BYTES)
        self.drafts = Drafts(own_folder("edits"))
        self.models = FileCache(MODELS_BYTES)
        self._workers = Workers(MAX_WORKERS, jobs.warm_up)
        self._starting: list[asyncio.Future[int]] = []

    def open(self) -> None:
        self._starting = [asyncio.wrap_future(self._workers.submit(int)) for _ in range(READY_WORKERS)]

    def close(self) -> None:
        self._workers.close()

    async def run(self, job: Callable[..., T], *arguments: Any) -> T:
        if self._starting and not any(each.done() for each in self._starting):
            # A job that found no worker free would start one more, which would only slow these.
            await asyncio.wait(self._starting, return_when=asyncio.FIRST_COMPLETED)
        try:
            return await asyncio.wrap_future(self._workers.submit(job, *arguments))
        except Lost:
            raise HousewrightError("The work was stopped, perhaps for lack of memory. Try again.") from None
