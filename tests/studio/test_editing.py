"""A building is edited on its plan in Chromium, by the pointer and by the keys."""

from browsing import drag, on_plan, type_in
from playwright.sync_api import expect
from studio.visiting import LODGE, expect_edits, in_the_lodge, refusal, saved, upload

import housewright as hw
from housewright.model.things import things_in

MARKUP = '<img src=x onerror="throw 1"> & Co'
# Presses keys before the server can answer the first.
ALL_AT_ONCE = (
    "(plan, keys) => keys.forEach((key) => plan.dispatchEvent(new KeyboardEvent('keydown', { key })))"
)


def press(page, *keys):
    for key in keys:
        page.keyboard.press(key)


def click(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_things_are_selected_renamed_dragged_and_added_and_each_step_is_undone(page, tmp_path):
    in_the_lodge(page)
    page.mouse.dblclick(*on_plan(page, 5.5, 2.5))
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    type_in(page, "Name", MARKUP)
    expect_edits(page, 1)
    expect(page.locator(".subject")).to_contain_text(MARKUP)
    expect(page.locator(".pin[data-id=parlour-1]")).to_be_visible()
    expect(page.get_by_title("Undo: Parlour is now called")).to_be_visible()

    drag(page, (5.5, 4), (5.7, 5.2), lets_go=False)
    expect(page.locator(".ghost")).to_have_attribute("d", "M3 4.84h5v0.32h-5z")
    page.mouse.up()
    expect_edits(page, 2)
    expect(page.locator(".report .followed").first).to_contain_text("Kitchen")
    for count, (start, end) in enumerate([((10.5, 0.5), (11.4, 0.6)), ((12, 3.5), (10.4, 7.8))], 3):
        drag(page, start, end)
        expect_edits(page, count)

    page.get_by_role("tab", name="Add").click()
    page.get_by_label("Find a piece or a room").fill("barre")
    click(page, "Barrel")
    expect(page.locator(".prompt")).to_contain_text("Barrel: click a place")
    page.mouse.click(*on_plan(page, 0.5, 0.5))
    expect_edits(page, 5)
    expect(page.locator(".selected")).to_have_attribute("data-id", "barrel-1")

    things = {name: at.thing for name, at in things_in(saved(page, tmp_path)).items()}
    assert (things["parlour-1"].name, things["parlour-1"].rects) == (MARKUP, ((3, 0, 5, 5),))
    assert (things["chest-1"].rect, things["barrel-1"].rect) == ((11, 0, 1, 1), (0, 0, 1, 1))
    assert things["window-3"].span == (10, 8, 11, 8)

    press(page, *["Control+z"] * 5)
    expect_edits(page, 0)
    assert saved(page, tmp_path) == hw.load(LODGE)
    press(page, "Control+Shift+z")
    click(page, "Redo")
    expect_edits(page, 2)

    page.mouse.click(*on_plan(page, 5.5, 2.5))
    expect(page.locator(".subject")).to_contain_text(MARKUP)
    page.get_by_label("Note", exact=True).fill("Dusty")
    page.mouse.click(*on_plan(page, 10.5, 0.5))  # which sends the note, and selects something else
    expect_edits(page, 3)
    expect(page.locator(".subject")).to_contain_text("Chest")
    expect(page.locator(".selected")).to_have_attribute("data-id", "chest-1")


def test_a_refused_drag_springs_back_says_why_and_offers_the_nearest(page, tmp_path):
    in_the_lodge(page)
    drag(page, (10.5, 0.5), (8.5, 1.5))  # into a doorway
    expect(page.locator(".report .refusal")).to_contain_text("door")
    expect(page.locator(".ghost")).to_have_count(0)
    expect(page.locator(".selected")).to_have_attribute("d", "M10 0h1v1h-1z")
    expect_edits(page, 0)
    page.locator(".nearest").click()
    expect_edits(page, 1)
    x, y = things_in(saved(page, tmp_path))["chest-1"].cell
    assert 0 < abs(x - 8) + abs(y - 1) <= 2

    type_in(page, "Type a change", "paint the moon")
    expect(page.locator(".report .refusal")).to_be_visible()
    expect(page.get_by_label("Type a change")).to_have_value("paint the moon")
    type_in(page, "Type a change", "pin it and remove it")
    expect_edits(page, 2)
    expect(page.get_by_label("Type a change")).to_have_value("")
    expect(page.locator(".subject")).to_contain_text("The whole building")


def test_the_keys_alone_reach_and_change_things_and_still_move_the_plan(page, tmp_path):
    in_the_lodge(page)
    plan, picture = page.locator(".plan"), page.locator(".plan .picture")
    spoken = plan.get_by_role("status")
    page.get_by_role("button", name="Download").focus()
    press(page, "Tab", "Enter")  # which skips the settings
    expect(plan).to_be_focused()
    expect(page.locator(".prompt")).to_contain_text("N selects a room")
    press(page, "+", "+")
    before = picture.bounding_box()["x"]
    press(page, "ArrowRight")
    page.wait_for_function(
        "x => document.querySelector('.plan .picture').getBoundingClientRect().x < x", arg=before
    )
    press(page, "0", "n", "ArrowRight")
    expect(spoken).to_have_text("Parlour")
    plan.evaluate(ALL_AT_ONCE, ["F2", "S", "h", "Backspace", "n"])  # on the plan, the last three are commands
    expect(page.get_by_label("Name", exact=True)).to_be_focused()
    page.keyboard.type("ug\n")
    expect_edits(page, 1)
    expect(plan).to_be_focused()

    press(page, "t", "p")
    expect(page.locator(".report .refusal")).to_contain_text("P does nothing")
    press(page, "ArrowUp")
    expect(page.locator(".prompt")).to_have_text("A wall moves only across itself")
    press(page, "Enter")
    expect(page.get_by_role("button", name="Move west")).to_be_focused()
    press(page, "Escape")
    expect(plan).to_be_focused()

    press(page, "n", "Shift+T")
    expect(spoken).to_have_text("Chest")
    press(page, "ArrowLeft")
    expect_edits(page, 2)
    press(page, "m", "ArrowRight", "ArrowRight", "ArrowDown", "Enter")
    expect_edits(page, 3)
    press(page, "r", "p")
    expect_edits(page, 5)

    press(page, "a")
    expect(page.get_by_role("button", name="Door", exact=True)).to_be_focused()
    press(page, "Tab", "Enter")
    expect(spoken).to_contain_text("Window: click a place")
    press(page, "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowDown", "Enter")
    expect_edits(page, 6)

    building = saved(page, tmp_path)
    chest = things_in(building)["chest-1"].thing
    assert (building.room("parlour-1").name, chest.rect, chest.pinned) == ("Snug", (11, 1, 1, 1), False)
    assert (12, 6, 12, 7) in [way.span for way in building.contents("bedroom-1").windows]


def test_the_list_of_rooms_edits_them_and_selects_on_the_plan(page, tmp_path):
    in_the_lodge(page)
    page.get_by_role("tab", name="Rooms").click()
    page.locator(".rooms [data-id=parlour-1] .name").click()
    expect(page.locator(".selected")).to_have_attribute("data-id", "parlour-1")
    for count, (label, text) in enumerate([("Purpose", "Library"), ("Note", "Dusty"), ("Note", MARKUP)], 1):
        type_in(page, label, text)
        expect_edits(page, count)
    click(page, "Pin Bedroom")
    expect_edits(page, 4)
    expect(page.locator(".rooms .chosen")).to_have_attribute("data-id", "parlour-1")
    click(page, "Remove Kitchen")
    expect_edits(page, 5)
    expect(page.locator(".rooms .name:focus")).to_have_count(1)
    type_in(page, "Add a room to the ground floor", "pantry")
    expect_edits(page, 6)
    expect(page.locator(".rooms .chosen")).to_contain_text("Pantry")
    rooms = {room.kind: room for room in saved(page, tmp_path).rooms}
    assert rooms.keys() == {"hall", "library", "bedroom", "pantry"}
    assert (rooms["library"].notes, rooms["bedroom"].contents_pinned) == (MARKUP, True)

    upload(page, "saved", "shopping.json", '{"eggs": 6}')  # its refusal is in a tab that is shut
    expect(refusal(page, "saved")).to_be_in_viewport()
    expect_edits(page, 6)
