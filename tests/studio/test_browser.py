"""The studio, as a user meets it in Chromium."""

import io
import re
import shlex
import zipfile
from pathlib import Path

from browsing import choose, type_in
from playwright.sync_api import expect
from studio.visiting import downloaded, opened, paint, pixels, play, saved, upload_files

import housewright as hw
from housewright.cli import main
from housewright.play import Game


def test_the_plan_the_model_and_the_address_follow_a_setting_and_back_undoes_it(page):
    opened(page, "brief=cottage")
    page.wait_for_selector("canvas[data-drawn='1']")
    roofed = pixels(page.locator("canvas"))
    assert (roofed[..., 1] > roofed[..., [0, 2]].max(axis=2) + 15).mean() > 0.03  # grass
    assert (roofed.sum(axis=2) < 330).mean() > 0.01  # a roof, or its shadow

    type_in(page, "Seed", "2")
    page.wait_for_selector("canvas[data-drawn='2']")
    expect(page.locator(".plan")).to_contain_text("Seed 2")
    page.wait_for_url("**/?brief=cottage&seed=2")
    assert (pixels(page.locator("canvas")) != roofed).any(axis=2).mean() > 0.03

    page.go_back()
    expect(page.locator(".plan")).to_contain_text("Seed 1")


def test_storeys_and_overlays_are_worked_from_the_keyboard(page):
    opened(page, "brief=house&heist=easy")
    page.get_by_role("button", name="Plan", exact=True).press("Enter")
    page.get_by_role("button", name="Storey above").press("Enter")
    expect(page.locator(".plan .level-1")).to_have_count(1)
    expect(page.get_by_role("switch", name="Lift the roof")).to_be_checked()
    for name in ("Colliders", "Navmesh"):
        page.get_by_role("checkbox", name=name).press("Space")
        expect(page.locator(".plan")).to_contain_text(f"{name} in")


def test_a_bad_setting_is_explained_beside_its_control_and_the_building_stays(page):
    opened(page, "brief=cottage")
    for size, cause in (("2x2", "The outline has 4 m²"), ("900x900", "The studio takes"), ("<b>x", "'<b>x'")):
        type_in(page, "Size", size)
        expect(page.locator("[data-key=size] .refusal")).to_contain_text(cause)
        expect(page.locator(".plan")).to_contain_text("Cottage")
        assert "size" not in page.url
    type_in(page, "Size", "12x8")
    expect(page.locator(".facts")).to_contain_text("12 × 8 m")
    expect(page.locator("[data-key=size] .refusal")).to_have_text("")


def test_a_painted_footprint_is_built_and_survives_a_reload(page, tmp_path):
    opened(page, "brief=cottage")
    page.get_by_role("button", name="Paint").click()
    paint(page, ((3, 3), (16, 12)), ((16, 12), (11, 9)))  # a block, and then a bite out of it
    page.get_by_role("button", name="Build on it").click()
    page.wait_for_url(re.compile("painted="))
    page.reload()
    expect(page.locator(".facts")).to_contain_text("14 × 10 m")
    painted = {(x, y) for x in range(14) for y in range(10) if x < 8 or y < 6}
    assert set(saved(page, tmp_path).storey(0).room_at) == painted


def test_a_download_is_what_the_copied_command_writes(page, tabs, tmp_path, monkeypatch):
    opened(page, "brief=smithy&heist=easy")
    choose(page, "terrain", "Upland")
    page.wait_for_url(re.compile("terrain=upland"))
    page.get_by_role("button", name="Refurnish").click()
    page.wait_for_url(re.compile("furniture_seed="))
    model = downloaded(page, ".glb")
    assert {"smithy-1.tscn", "smithy-1.glb"} <= set(
        zipfile.ZipFile(io.BytesIO(downloaded(page, ".tscn"))).namelist()
    )

    tabs.grant_permissions(["clipboard-read", "clipboard-write"])
    page.get_by_role("button", name="Command").click()
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_text("Copied")).to_be_visible()
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(page.evaluate("navigator.clipboard.readText()"))[1:]) == 0
    assert Path("smithy-1.glb").read_bytes() == model


def test_uploads_are_opened_and_a_saved_building_keeps_its_walls(page, tmp_path):
    inn = hw.build("cottage", seed=8, name='<b>&"x"')
    hw.save(inn, tmp_path / "inn.json")
    (tmp_path / "plot.wkt").write_text("POLYGON((0 0, 13 0, 13 7, 0 7, 0 0))")
    opened(page, "brief=cottage")
    upload_files(page, "footprint", tmp_path / "plot.wkt")
    expect(page.locator(".facts")).to_contain_text("13 × 7 m")
    upload_files(page, "saved", tmp_path / "inn.json")
    expect(page.locator(".plan")).to_contain_text('<b>&"x"')
    page.get_by_role("button", name="Refurnish").click()
    page.wait_for_url(re.compile("furniture_seed="))
    redone = saved(page, tmp_path).storey(0)
    assert redone.rooms == inn.storey(0).rooms and redone.furniture != inn.storey(0).furniture


def test_a_seed_is_chosen_from_a_sheet(page):
    opened(page, "brief=cottage")
    page.get_by_role("button", name="Browse a sheet of seeds").click()
    expect(page.locator(".seeds img")).to_have_count(12)
    page.get_by_role("button", name="Seed 6").click()
    expect(page.locator(".plan")).to_contain_text("Seed 6")


def test_a_slow_build_in_one_tab_does_not_hold_up_another(tabs):
    quick, slow = tabs.new_page(), tabs.new_page()
    quick.goto("/art?seed=1")
    expect(quick.get_by_role("status").first).to_contain_text("rooms")
    slow.goto("/play?seed=1&brief=house&size=100x100&storeys=3&heist=hard")
    slow.wait_for_selector(".stage[aria-busy=true]")
    type_in(quick, "Seed", "2")
    quick.wait_for_url(re.compile("seed=2"))
    assert slow.locator(".stage").get_attribute("aria-busy") == "true"


def way_to_be_caught(game):
    ways = {game.start(): [game.heist.start]}
    while not any(state.lost for state in ways):
        ways = {game.step(state, to): [*way, to] for state, way in ways.items() for to in game.moves(state)}
    return next(way for state, way in ways.items() if state.lost)


def test_a_heist_is_lost_taken_back_shown_and_won_by_typing_its_solution(page):
    game = Game(hw.build("house", seed=3, heist="easy"))
    assert len({level for level, _, _ in game.heist.solution}) > 1
    page.goto("/play?brief=house&seed=3&heist=easy")
    expect(page.locator(".night[data-seed='3']")).to_be_focused()
    news = page.locator(".news")

    play(page, way_to_be_caught(game))
    expect(news).to_contain_text("Caught")
    page.keyboard.press("z")
    expect(news).to_contain_text("You are")

    page.keyboard.press("r")
    expect(page.locator(".night")).to_have_attribute("data-turn", "0")
    page.keyboard.press("h")
    page.wait_for_function("document.querySelector('.night').dataset.turn > 2")

    page.keyboard.press("r")
    play(page, game.heist.solution)
    expect(news).to_contain_text(f"You win, in {len(game.heist.solution) - 1} turns")
    expect(page.locator(".takings .taken")).to_have_count(len(game.heist.loot))


def test_art_is_animated_and_a_click_changes_the_cover(page):
    page.goto("/art?seed=1")
    expect(page.locator(".news")).to_contain_text("rooms")
    looks = set()
    for _ in range(100):
        looks.add(page.locator(".canvas img").screenshot())
        if len(looks) > 3:
            break
    assert len(looks) > 3
    assert downloaded(page, ".pdf").startswith(b"%PDF")
    page.goto("/art?kind=rectangles&seed=1&size=9x9&obstacles=0")
    expect(page.locator(".news")).to_contain_text("1 rectangle")
    page.locator(".cells .board").click()
    expect(page.locator(".news")).to_contain_text("4 rectangles")
    page.wait_for_url(re.compile(r"flipped=4\.4$"))
    page.locator(".cells").press("Space")
    expect(page.locator(".news")).to_contain_text("1 rectangle")
