"""What a change does to the settings, when it is made and when it is refused."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

from housewright.errors import HousewrightError
from housewright.studio import art_jobs, jobs
from housewright.studio.building_page import BuildingPage
from housewright.studio.changes import Change, Outcome, tried
from housewright.studio.file_cache import FileCache
from housewright.studio.order import BuildRequest


async def area(values):
    """A maker that wants rooms of 10 or more, and refuses any colour but red."""
    if values.get("colour", "red") != "red":
        raise HousewrightError("no such colour")
    if (each := int(values["size"]) // int(values["rooms"])) < 10:
        raise HousewrightError(f"rooms of {each}")
    return each


def after(*changes):
    outcome = Outcome({"size": "60", "rooms": "3"}, 20, [])
    with ThreadPoolExecutor(1) as thread:  # the browser's tests keep a loop running in this one
        for change in changes:
            work = tried(outcome, [Change(change)], lambda values, change: values | change.values, area)
            outcome = thread.submit(asyncio.run, work).result()
    return outcome.made, {change.key: change.reason for change in outcome.refused}


def test_a_refused_change_waits_with_a_fresh_reason_until_another_makes_it_possible():
    assert after({"size": "12"}) == (20, {"size": "rooms of 4"})
    assert after({"size": "12"}, {"rooms": "2"}) == (30, {"size": "rooms of 6"})
    assert after({"size": "12"}, {"rooms": "1"}) == (12, {})


def test_one_refusal_holds_up_no_other_change():
    assert after({"colour": "teal"}, {"size": "12"}, {"rooms": "1"}) == (12, {"colour": "no such colour"})


def test_going_back_to_the_value_that_a_control_had_resets_nothing():
    page = object.__new__(BuildingPage)  # its rules, without a tab
    page.backend = SimpleNamespace(uploads=FileCache(0))
    values = {"seed": "5", "size": "30x20", "furniture_seed": "9"}
    for same in ({"brief": "manor"}, {"brief": ""}, {"storeys": "2"}, {"seed": "5"}, {"seed": ""}):
        assert page.amended(values, Change(same)) == values
    assert page.amended(values, Change({"brief": "tavern"})) == {"seed": "5", "brief": "tavern"}


def test_refurnishing_keeps_a_new_heist_and_a_new_heist_keeps_the_furniture():
    def made(heist, furniture):
        values = {
            "brief": "cottage",
            "seed": "4",
            "heist": "easy",
            "heist_seed": heist,
            "furniture_seed": furniture,
        }
        building = jobs.make(BuildRequest.of(values, FileCache(0))).building
        return [(loot.name, loot.value) for loot in building.heist.loot], building.storey(0).furniture

    (loot, pieces), refurnished, replotted = made("1", "7"), made("1", "8"), made("2", "7")
    assert refurnished[0] == loot and refurnished[1] != pieces
    assert replotted[0] != loot and replotted[1] == pieces


def test_a_cell_blocked_by_hand_stays_blocked_among_other_obstacles():
    row = [(x, 2) for x in range(8)]
    values = {"kind": "rectangles", "seed": "1", "size": "8x6", "flipped": art_jobs.flipped([*row, (30, 30)])}
    before = art_jobs.make(values | {"obstacles": "0"}, {})
    crowded = art_jobs.make(values | {"obstacles": "0.4"}, before.by_hand)
    assert not crowded.work.free[2].any() and (30, 30) in crowded.flips < before.flips
    reloaded = art_jobs.make(values | {"obstacles": "0.4", "flipped": art_jobs.flipped(crowded.flips)}, {})
    assert reloaded.svg == crowded.svg
