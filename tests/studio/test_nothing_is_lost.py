"""No outline, board or building is lost to a refusal, a reload or a link."""

import json

from browsing import choose, type_in
from playwright.sync_api import expect
from studio.visiting import (
    address_of,
    expect_turn,
    paint,
    planned,
    refusal,
    saved,
    upload,
    wait_for_address,
)

import housewright as hw
from housewright.studio.file_cache import File, FileCache


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_a_file_that_is_no_building_changes_nothing_and_nor_does_a_visit_to_art(page, tmp_path):
    planned(page, "brief=cottage&heist=easy")
    press(page, "Refurnish")
    wait_for_address(page, furniture_seed=True)
    address, building = address_of(page), saved(page, tmp_path)
    upload(page, "saved", "shopping.json", '{"eggs": 6}')
    expect(refusal(page, "saved")).to_contain_text("shopping.json is not a building")
    expect(refusal(page, "saved")).not_to_contain_text("housewright build")
    expect(page.get_by_label("Heist", exact=True)).to_have_value("Easy")
    assert (address_of(page), saved(page, tmp_path)) == (address, building)

    choose(page, "roof", "Flat")  # the next change starts from the building too
    wait_for_address(page, roof="flat", **address)
    page.locator("[data-key=saved]").get_by_role("button", name="Take it back").click()
    expect(refusal(page, "saved")).to_have_text("")

    type_in(page, "Seed", "one")
    expect(refusal(page, "seed")).to_contain_text("whole number")
    type_in(page, "Seed", "")
    expect(page.get_by_label("Seed", exact=True)).to_have_value("1")

    page.get_by_role("link", name="Art").click()
    expect(page.locator(".news")).to_contain_text("rooms")
    page.get_by_role("link", name="Build").click()
    wait_for_address(page, roof="flat", **address)


def test_an_outline_outlasts_a_broken_upload_an_empty_board_and_its_own_refusal(page):
    facts = page.locator(".facts")
    planned(page, "brief=cottage")
    press(page, "Paint")
    paint(page, ((2, 2), (3, 3)))
    press(page, "Build on it")
    expect(refusal(page, "footprint")).to_contain_text("4 m²")
    page.reload()
    press(page, "Plan")
    press(page, "Paint")
    assert page.locator(".painter .ground").get_attribute("d").count("M") == 4
    paint(page, ((14, 10), (2, 2)))
    page.keyboard.press("Escape")
    expect(page.locator(".painter")).to_be_hidden()
    press(page, "Paint")
    press(page, "Build on it")
    expect(facts).to_contain_text("13 × 9 m")
    wait_for_address(page, painted=True, sketch=None)
    painted = address_of(page)["painted"]

    upload(page, "footprint", "torn.wkt", "POLYGON ((0 0, 9")
    expect(refusal(page, "footprint")).to_contain_text("torn.wkt")
    type_in(page, "Seed", "2")
    wait_for_address(page, seed="2", painted=painted, footprint=None)

    upload(page, "footprint", "plot.wkt", "POLYGON ((0 0, 11 0, 11 8, 0 8, 0 0))")
    expect(facts).to_contain_text("11 × 8 m")
    press(page, "Paint")
    press(page, "Build on it")
    expect(page.get_by_text("The board was empty")).to_be_visible()
    type_in(page, "Seed", "3")
    wait_for_address(page, seed="3", painted=None, footprint=True)
    expect(facts).to_contain_text("11 × 8 m")


def test_a_map_in_metres_has_a_control_for_its_units_and_a_note_is_in_sight(page):
    ring = [[500, 200], [514, 200], [514, 209], [500, 209], [500, 200]]
    planned(page, "brief=cottage&heist=easy")
    upload(page, "footprint", "plot.geojson", json.dumps({"type": "Polygon", "coordinates": [ring]}))
    expect(refusal(page, "footprint")).to_contain_text("use metres under “Units or projection”")
    type_in(page, "Units or projection", "furlongs")
    expect(refusal(page, "footprint")).to_contain_text("'furlongs' is not a known projection")
    type_in(page, "Units or projection", "metres")
    expect(page.locator(".facts")).to_contain_text("14 × 9 m")
    expect(refusal(page, "footprint")).to_have_text("")

    type_in(page, "Size", "15x10")
    expect(page.get_by_text("Size has no effect with a footprint")).to_be_in_viewport(ratio=1)
    assert page.locator(".facts").evaluate("box => box.scrollHeight <= box.clientHeight")
    press(page, "Remove the footprint")
    expect(page.locator(".facts")).to_contain_text("15 × 10 m")


def test_cells_changed_by_hand_stay_through_paper_a_bad_size_and_a_link(page):
    news = page.locator(".news")
    page.goto("/art?kind=rectangles&seed=4&obstacles=0")
    page.locator(".cells").press("ArrowRight")
    for key in ("ArrowDown", "Space", "ArrowRight", "ArrowRight", "Space"):
        page.keyboard.press(key)
    expect(news).to_contain_text("2 obstacles")
    board = {"flipped": "1.1-3.1", "size": "24x16"}
    choose(page, "paper", "Tabloid")
    wait_for_address(page, paper="tabloid", **board)
    type_in(page, "Size", "24y16")
    expect(refusal(page, "size")).to_contain_text("24y16")
    type_in(page, "Size", "")
    expect(refusal(page, "size")).to_have_text("")
    press(page, "Sea")
    wait_for_address(page, palette="sea", **board)
    page.get_by_role("link", name="Play").click()
    page.get_by_role("link", name="Art").click()
    expect(news).to_contain_text("2 obstacles")
    wait_for_address(page, palette="sea", paper="tabloid", seed="4", **board)


def test_an_upload_that_is_no_longer_held_is_chosen_again_with_its_game(page, tmp_path):
    """A studio that has been started again holds no file, as this one does not hold a file never sent to it."""
    hw.save(hw.build("cottage", seed=21, heist="easy"), tmp_path / "mine.json")
    content = (tmp_path / "mine.json").read_text("utf-8")
    token = FileCache(0).put(File("mine.json", content.encode()))
    page.goto(f"/play?seed=1&saved={token}&moves=ppp")
    expect(refusal(page, "saved")).to_contain_text("Choose it again")
    upload(page, "saved", "mine.json", content)
    expect_turn(page, 3)
    expect(page.locator(".filename")).to_have_text("mine.json")
