"""Remakes the pictures of the studio in the manual. It needs Chromium."""

import io
import sys
from pathlib import Path

from PIL import Image

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT / "tests"))
import browsing  # noqa: E402

SEED = 3
EDITS = ("rename the library to Map Room", "move the south wall of the Map Room 1 south")
TURNS = 45


def keep(page, name):
    Image.open(io.BytesIO(page.screenshot())).convert("RGB").save(ROOT / "docs/pictures" / name, quality=82)


with browsing.studio() as address, browsing.chromium() as browser:
    page = browser.new_page(viewport=browsing.LAPTOP)
    page.set_default_timeout(120_000)
    page.goto(f"{address}?seed={SEED}")
    page.wait_for_selector(f"canvas[data-drawn='{SEED}']")
    for count, phrase in enumerate(EDITS, 1):
        browsing.type_in(page, "Type a change", phrase)
        page.wait_for_selector(f".plan[data-edits='{count}']")
    page.get_by_role("tab", name="Edit").click()
    page.wait_for_selector(f"canvas[data-drawn$='{page.evaluate('location.search').rpartition('=')[2]}']")
    page.wait_for_timeout(2000)
    keep(page, "studio.jpg")
    page.goto(f"{address}play?seed={SEED}&heist=normal")
    page.wait_for_selector(f".night[data-seed='{SEED}']:focus")
    page.keyboard.press("h")
    page.wait_for_function(f"document.querySelector('.night').dataset.turn >= {TURNS}")
    page.keyboard.press("h")
    page.get_by_role("button", name="Show me how").wait_for()
    keep(page, "studio-play.jpg")
