"""A real studio on loopback, and a real Chromium or Firefox to visit it."""

import os
import shutil
import signal
import socket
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
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
# Marionette's own profile turns off updates and most reports. With no names looked up, nothing else can leave either.
QUIET_FIREFOX = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "toolkit.telemetry.enabled": False,
    "toolkit.telemetry.unified": False,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "datareporting.usage.uploadEnabled": False,
    "app.update.disabledForTesting": True,
    "app.normandy.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.update.enabled": False,
}
# The place in the window of a point of the plan, which is given in cells.
ON_SCREEN = """([x, y]) => {
    const { a, d, e, f } = document.querySelector(".marks .grid").getScreenCTM();
    return [a * x + e, d * y + f];
}"""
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


@contextmanager
def firefox():
    """Yields Mozilla's own driver for the stock browser. Playwright can drive only its own builds of it."""
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with TemporaryDirectory() as folder:
        driver = Marionette(
            "127.0.0.1",
            port,
            bin=FIREFOX,
            headless=True,
            prefs=QUIET_FIREFOX,
            workspace=folder,
            gecko_log=folder,
        )
        try:
            driver.start_session({"strictFileInteractability": False})
            driver.set_window_rect(width=LAPTOP["width"], height=LAPTOP["height"])
            yield driver
        finally:
            driver.quit(in_app=False)
            driver.cleanup()


def on_plan(page, x, y):
    return page.evaluate(ON_SCREEN, [x, y])


def drag(page, start, end, *, lets_go=True):
    """Drags from one point of the plan to another. They are in cells."""
    page.mouse.move(*on_plan(page, *start))
    page.mouse.down()
    page.mouse.move(*on_plan(page, *end), steps=2)
    if lets_go:
        page.mouse.up()


def type_in(page, label, text):
    page.get_by_label(label, exact=True).fill(text)
    page.keyboard.press("Enter")


def choose(page, key, title):
    page.locator(f"[data-key={key}] .q-select").click()
    page.get_by_role("option", name=title, exact=True).click()
