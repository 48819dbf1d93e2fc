import browsing
import pytest
from engines.conftest import give_up
from playwright.sync_api import expect

PATIENCE_MS = 90_000


@pytest.fixture(scope="package")
def kept(tmp_path_factory):
    """The folder in which the studio keeps its uploads and edits."""
    return tmp_path_factory.mktemp("kept")


@pytest.fixture(scope="package")
def address(kept):
    with browsing.studio(kept) as address:
        yield address


@pytest.fixture(scope="package")
def browser():
    if not browsing.CHROMIUM:
        give_up("HOUSEWRIGHT_REQUIRE_ENGINES", "The studio cannot be visited: Chromium is not installed.")
    expect.set_options(timeout=PATIENCE_MS)
    with browsing.chromium() as browser:
        yield browser


@pytest.fixture(scope="package")
def window(browser, address):
    """One for all the tests, so that the page's scripts are fetched once. A tab keeps nothing for the next."""
    with browser.new_context(viewport={"width": 1280, "height": 800}, base_url=address) as context:
        context.set_default_timeout(PATIENCE_MS)
        yield context


@pytest.fixture
def tabs(window, address):
    """Every test also asserts that its tabs had no error, and asked nothing of another host."""
    errors, asked = [], []
    listeners = {
        "console": lambda message: message.type == "error" and errors.append(message.text),
        "weberror": lambda error: errors.append(error.error),
        "request": lambda request: asked.append(request.url),
    }
    for event, listener in listeners.items():
        window.on(event, listener)
    yield window
    for event, listener in listeners.items():
        window.remove_listener(event, listener)
    for page in window.pages:
        page.close()
    assert errors == []
    assert (
        asked and [url for url in asked if not url.removeprefix("blob:").startswith((address, "data:"))] == []
    )


@pytest.fixture
def page(tabs):
    return tabs.new_page()
