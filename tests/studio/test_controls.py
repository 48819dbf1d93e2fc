"""Each control does what it shows, and each message is at its own control."""

import re

from browsing import choose, type_in
from playwright.sync_api import expect
from studio.visiting import planned, refusal, saved, upload, wait_for_address

import housewright as hw


def test_a_reason_stays_under_its_own_control_while_other_changes_are_made(page):
    planned(page, "brief=smithy")
    type_in(page, "Size", "4x3")
    expect(refusal(page, "size")).to_contain_text("12 m²")
    choose(page, "heist", "Easy")
    expect(page.locator(".facts")).to_contain_text("Heist (easy)")
    expect(page.locator(".facts")).to_contain_text(
        re.compile("The prize: .* (on the (ground|first) floor|in the (cellar|attic))")
    )
    expect(refusal(page, "size")).to_contain_text("12 m²")
    expect(refusal(page, "heist")).to_have_text("")
    expect(page.get_by_label("Size", exact=True)).to_have_value("4x3")

    page.goto("/?brief=smithy&seed=1&size=4x3")  # likewise with nothing yet to show
    expect(refusal(page, "size")).to_contain_text("12 m²")
    choose(page, "heist", "Easy")
    expect(page.get_by_label("Heist", exact=True)).to_have_value("Easy")
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")
    expect(refusal(page, "size")).to_contain_text("12 m²")


def test_what_is_typed_counts_without_enter_and_a_size_is_in_the_unit_of_its_box(page, tmp_path):
    planned(page, "brief=cottage")
    seed, unit = page.get_by_label("Seed", exact=True), page.locator("[data-key=size] .q-field__suffix")
    seed.fill("41")
    page.get_by_role("button", name="Command").click()
    expect(page.locator(".command")).to_contain_text("--seed 41")
    page.get_by_role("button", name="Close", exact=True).click()
    seed.fill("42")
    assert saved(page, tmp_path).brief.seed == 42

    expect(unit).to_have_text("m")
    choose(page, "cell", "5 ft")
    expect(unit).to_have_text("ft")
    type_in(page, "Size", "45x30")
    expect(page.locator(".facts")).to_contain_text("45 × 30 ft")
    type_in(page, "Size", "15.24x9.144m")
    expect(page.locator(".facts")).to_contain_text("50 × 30 ft")
    expect(unit).to_have_text("m")

    seed.fill("43")
    page.get_by_role("link", name="Play").click()
    page.wait_for_url("**/play?*seed=43*")


def test_a_control_that_could_do_nothing_is_not_offered(page, tmp_path):
    planned(page, "brief=cottage")
    choose(page, "furnished", "Bare")
    expect(page.get_by_role("button", name="Refurnish")).to_be_disabled()

    hw.save(mine := hw.build("cottage", seed=6, heist="easy"), tmp_path / "mine.json")
    upload(page, "saved", "mine.json", (tmp_path / "mine.json").read_text("utf-8"))
    expect(page.get_by_label("Heist", exact=True)).to_have_value("As saved")
    page.get_by_role("button", name="New heist").click()
    expect(page.get_by_label("Heist", exact=True)).to_have_value("Easy")
    assert saved(page, tmp_path).heist != mine.heist
    choose(page, "heist", "As saved")
    wait_for_address(page, heist=None, heist_seed=None)
    assert saved(page, tmp_path) == mine


def test_a_drag_of_a_slider_is_one_step_for_back_and_the_art_view_explains_itself(page):
    page.goto("/art?seed=3&wall=0.1")
    expect(page.locator(".news")).to_contain_text("rooms")
    for key, words in (("cutoff", "not divided"), ("quit", "left whole")):
        expect(page.locator(f"[data-key={key}] .hint")).to_contain_text(words)
    expect(page.locator(".palettes button")).to_have_text(["Primaries", "Carnival", "Earth", "Sea", "Random"])

    box = page.locator("[data-key=wall] input").bounding_box()
    ends = []
    for shares in ((0.3, 0.45, 0.6), (0.8, 1)):
        for share in shares:
            page.mouse.move(box["x"] + share * (box["width"] - 1), box["y"] + box["height"] / 2)
            if share == shares[0]:
                page.mouse.down()
            wait_for_address(page, wall=(value := page.locator("[data-key=wall] input").input_value()))
        page.mouse.up()
        ends.append(value)
    for value in (ends[0], "0.1"):
        page.go_back()
        expect(page.locator("[data-key=wall] .reading")).to_have_text(value)
        expect(page.locator(".news")).to_contain_text("rooms")


def test_a_plan_is_zoomed_until_it_can_be_read_and_dragged_about(page):
    planned(page, "brief=manor")
    label = page.locator(".plan text", has_text="Kitchen").first
    small = label.bounding_box()
    page.mouse.move(small["x"], small["y"])
    page.mouse.wheel(0, -600)
    expect(page.locator(".plan")).to_contain_class("zoomed")
    large = label.bounding_box()
    assert large["height"] > max(12, 2.5 * small["height"]) and abs(large["x"] - small["x"]) < 3
    page.mouse.down()
    page.mouse.move(small["x"] + 30, small["y"])
    page.mouse.up()
    assert abs(label.bounding_box()["x"] - large["x"] - 30) < 2
    page.get_by_role("button", name="Show it all").click()
    assert label.bounding_box() == small
