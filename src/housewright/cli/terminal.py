"""Prints the command's lines of plain text, and its line of progress."""

import shutil
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

TICK_S = 1.0


def tell(*lines: str, error: bool = False) -> None:
    stream = sys.stderr if error else sys.stdout
    encoding = stream.encoding or "utf-8"
    for line in lines:
        print(_escaped(line).encode(encoding, "replace").decode(encoding), file=stream, flush=True)


@contextmanager
def progress(task: str | Callable[[], str]) -> Iterator[None]:
    """Shows, on a terminal, one line that names the task and counts the seconds, and erases it at the end.

    The line is there from the start, as a compiled library can keep the counting thread from running.
    A task that is a function is asked for its name each second.
    """
    if not sys.stderr.isatty():
        yield
        return
    started, done = time.monotonic(), threading.Event()

    def label() -> str:
        return _escaped(task() if callable(task) else task)[
            : max(shutil.get_terminal_size().columns - 12, 10)
        ]

    def show(line: str) -> None:
        # Spaces erase the last line, as the older Windows console prints an escape code as it stands.
        blank = " " * (shutil.get_terminal_size().columns - 1)
        print(f"\r{blank}\r{line}", end="", file=sys.stderr, flush=True)

    def count() -> None:
        while not done.wait(TICK_S):
            show(f"{label()}... {time.monotonic() - started:.0f} s")

    show(f"{label()}...")
    counter = threading.Thread(target=count, daemon=True)
    counter.start()
    try:
        yield
    finally:
        done.set()
        counter.join()
        show("")


def _escaped(text: str) -> str:
    """The text with any character that would steer a terminal replaced by its escape."""
    return "".join(letter if letter.isprintable() else ascii(letter)[1:-1] for letter in text)
