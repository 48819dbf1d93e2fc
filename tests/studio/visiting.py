"""What a user does in the studio's pages."""

import io
from itertools import pairwise
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

import numpy as np
from browsing import type_in
from PIL import Image
from playwright.sync_api import expect

import housewright as hw

LODGE = Path(__file__).with_name("lodge.json")
KEYS = {(0, -1): "ArrowUp", (1, 0): "ArrowRight", (0, 1): "ArrowDown", (-1, 0): "ArrowLeft", (0, 0): "Space"}


def opened(page, query, seed=1):
    page.goto(f"/?seed={seed}&{query}")
    page.wait_for_selector(f".plan[data-seed='{seed}']")


def downloaded(page, offer):
    page.get_by_role("button", name="Download").click()
    with page.expect_download() as download:
        page.locator(".offers .q-item", has_text=offer).click()
    return Path(download.value.path()).read_bytes()


def saved(page, tmp_path):
    (file := tmp_path / "shown.json").write_bytes(downloaded(page, "Saved building"))
    return hw.load(file)


def pixels(locator):
    return np.asarray(Image.open(io.BytesIO(locator.screenshot())).convert("RGB")).astype(int)


def play(page, places):
    for (_, x0, y0), (_, x1, y1) in pairwise(places):
        page.keyboard.press(KEYS[x1 - x0, y1 - y0])


def planned(page, query, seed=1):
    """Opens the Build view on the plan alone, as the model is slow to draw with no graphics card."""
    opened(page, f"{query}&panes=plan", seed)


def address_of(page):
    return dict(parse_qsl(urlsplit(page.evaluate("location.href")).query))


def wait_for_address(page, **values):
    """Until each key has that text, or any if it is given True, or none if it is given None."""
    page.wait_for_function(
        """values => Object.entries(values).every(([key, text]) => {
            const held = new URLSearchParams(location.search).get(key);
            return text === true ? held !== null : held === text;
        })""",
        arg=values,
    )


def upload(page, key, name, content):
    upload_files(
        page, key, {"name": name, "mimeType": "application/octet-stream", "buffer": content.encode()}
    )


def upload_files(page, key, *files):
    page.locator(f"[data-upload={key}] input[type=file]").set_input_files(list(files))


def refusal(page, key):
    return page.locator(f"[data-key={key}] .refusal")


def paint(page, *blocks):
    """On the open board, drags from one cell to another for each block."""
    for corners in blocks:
        for (x, y), act in zip(corners, (page.mouse.down, page.mouse.up), strict=True):
            page.locator(".painter").hover()
            board = page.locator(".painter .rules").evaluate(
                "rules => rules.getBoundingClientRect().toJSON()"
            )
            page.mouse.move(
                *(board[axis] + (at + 0.5) * board["width"] / 40 for axis, at in (("x", x), ("y", y)))
            )
            act()


def expect_turn(page, turn):
    expect(page.locator(".night")).to_have_attribute("data-turn", str(turn))


def in_the_lodge(page):
    """Opens a small saved building on the plan alone. Its file gives the place of each thing."""
    planned(page, "brief=cottage")
    upload_files(page, "saved", LODGE)
    expect(page.locator(".plan")).to_contain_text("Lodge")


def expect_edits(page, count):
    """Until the plan is that of a building with so many edits, and the page has nothing more to do."""
    expect(page.locator(".stage[aria-busy=false] .plan")).to_have_attribute("data-edits", str(count))


def say(page, phrase, count):
    type_in(page, "Type a change", phrase)
    expect_edits(page, count)
