"""The studio's dialog that shows the plans of a dozen seeds to choose from."""

import asyncio
from collections.abc import Iterator
from functools import partial

from nicegui import ui

from housewright.errors import HousewrightError
from housewright.studio import jobs
from housewright.studio.building_page import BuildingPage
from housewright.studio.controls import as_image, button, div
from housewright.studio.latest_task import LatestTask
from housewright.studio.wording import for_the_page

SEEDS = 12
AT_ONCE = 2


async def browse_seeds(page: BuildingPage) -> None:
    if (made := await page.latest()) is None:
        return
    order, building = made.order, made.building
    first = building.brief.seed + 1

    def choose(seed: int) -> None:
        dialog.close()
        page.change({"seed": str(seed)})

    async def draw(waiting: Iterator[tuple[int, ui.element]]) -> None:
        for seed, card in waiting:
            if fill.wanted or not dialog.value:
                return
            request = order._replace(settings=order.settings | {"seed": str(seed)}, seeds={}, snapshot=b"")
            with card:
                try:
                    svg = await page.backend.run(jobs.thumbnail, request)
                    ui.element("img").props.update(alt="", src=as_image(svg))
                except HousewrightError as refusal:
                    ui.label(for_the_page(str(refusal))).classes("about")

    async def lay_out() -> None:
        cards = {}
        with sheet.clear():
            for seed in range(first, first + SEEDS):
                with ui.element("button").on("click", partial(choose, seed)) as cards[seed]:
                    ui.label(f"Seed {seed}")
        waiting = iter(cards.items())
        await asyncio.gather(*(draw(waiting) for _ in range(AT_ONCE)))

    def turn(by: int) -> None:
        nonlocal first
        first = max(0, first + by * SEEDS)
        fill.ask()

    with page.dialog("Choose a seed", "wide") as dialog:
        sheet = div("seeds")
        with div("buttons"):
            button("Earlier", "west", partial(turn, -1))
            button("Later", "east", partial(turn, 1))
            button("Close", None, dialog.close)
    fill = LatestTask(lay_out, sheet)
    fill.ask()
