"""A real studio on loopback, and a real Chromium to visit it."""

import os
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from housewright.studio.file_cache import FOLDER_VARIABLE

CHROMIUM = shutil.which("chromium")
QUIET = (
    "--disable-quic --disable-background-networking --disable-component-update --disable-sync --no-first-run"
)
LAPTOP = {"width": 1366, "height": 800}


@contextmanager
def studio(folder=None):
    """Yields its address. It keeps its files in `folder`, or else in a temporary one, and never in the user's."""
    command = [sys.executable, "-m", "housewright", "studio", "--port", "0", "--no-browser"]
    plain = {key: value for key, value in os.environ.items() if "PYTEST" not in key}  # NiceGUI looks for it
    with (
        TemporaryDirectory() as temporary,
        subprocess.Popen(
            command,
            stdout=subprocess.PIPE,
            text=True,
            env=plain | {FOLDER_VARIABLE: str(folder or temporary)},
        ) as server,
    ):
        try:
            yield next(word for word in server.stdout.readline().split() if word.startswith("http"))
        finally:
            server.send_signal(signal.SIGTERM)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET.split())


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def choose(page, key, title):
    page.locator(f"[data-key={key}] .q-select").click()
    page.get_by_role("option", name=title, exact=True).click()
