"""Runs a piece of the studio's work again and again without overlap, so that it always ends on the latest settings."""

import asyncio
from collections.abc import Awaitable, Callable

from nicegui import background_tasks, ui


class LatestTask:
    """A task that never overlaps itself. However often it is asked for while it runs, it then runs once more."""

    def __init__(self, work: Callable[[], Awaitable[None]], shown_on: ui.element) -> None:
        self._work, self._shown_on = work, shown_on
        self._task: asyncio.Task[None] | None = None
        self.wanted = False

    def ask(self) -> None:
        self.wanted = True
        if self._task is None:
            self._shown_on.props('aria-busy="true"')
            self._task = background_tasks.create(self._run())

    async def finished(self) -> None:
        """Returns once all that has been asked for is done."""
        if self._task:
            await asyncio.wait([self._task])

    async def _run(self) -> None:
        try:
            while self.wanted:
                self.wanted = False
                await self._work()
        finally:
            self._task = None
            self._shown_on.props('aria-busy="false"')
