"""Cellars, attics and the other features in the studio: their controls, their storeys, and the moves in them."""

import shlex
from pathlib import Path

import pytest
from browsing import choose
from deep import deep_house
from msgspec.structs import replace
from playwright.sync_api import expect
from studio.visiting import downloaded, expect_turn, opened, pixels, planned, upload, wait_for_address

import housewright as hw
from housewright.cli import main
from housewright.draw.heist.scene import HeistScene
from housewright.model.geometry import Side
from housewright.model.heist import Guard, Heist, Loot
from housewright.play import Game
from housewright.studio.playthrough import Playthrough


def robbed(start=(0, -2, 2), guards=()):
    return replace(deep_house(), heist=Heist(start, (Loot((0, 3, 6), 10),), guards=guards))


@pytest.mark.parametrize(
    ("moves", "place"),
    [("we", (0, 1, 6)), ("wpe", (0, 1, 6)), ("wd", (-1, 1, 6)), ("uu", (0, 1, 6)), ("wewe", (-1, 1, 6))],
)
def test_on_a_ladder_an_arrow_goes_on_and_up_and_down_do_as_they_say(moves, place):
    played = Playthrough(Game(robbed(start=(-1, 1, 6))), moves)
    assert played.moves == moves and played.state.place == place


def test_there_is_no_stepping_up_from_a_level_floor():
    assert Playthrough(Game(robbed())).play("u") == "there is no way up from here"


def test_a_showing_turns_back_on_a_ladder():
    building = robbed(start=(-1, 1, 6))
    played = Playthrough(
        Game(replace(building, heist=replace(building.heist, loot=(Loot((-1, 3, 7), 1),)))), "w"
    )
    beats = played.showing()
    assert beats[0] == "_D" and played.play("".join(beats)) is None and played.state.won


def test_a_guard_across_a_void_is_drawn_and_one_behind_a_floor_is_not():
    def is_drawn(pose, level):
        game = Game(robbed(guards=(Guard("guard-1", ((*pose, Side.EAST),)),)))
        return "G1" in HeistScene(game, level).moment(game.start()).svg()

    assert is_drawn((1, 7, 3), 0) and is_drawn((0, 9, 3), 1)
    assert not is_drawn((1, 6, 5), 0) and not is_drawn((0, 5, 5), 1)


def test_the_thief_is_played_through_a_window_a_spiral_a_trapdoor_and_a_bookcase(page, tmp_path):
    hw.save(robbed(), tmp_path / "deep.json")
    page.goto("/play?brief=cottage&seed=1")
    expect(page.locator(".night[data-seed='1']")).to_be_focused()
    upload(page, "saved", "deep.json", (tmp_path / "deep.json").read_text("utf-8"))
    expect(page.locator(".night[data-seed='0']")).to_be_focused()
    turn = 0
    for keys, news in (
        ("dd", "in the kitchen, on the ground floor"),
        ("ddwwqqqqqssssas", "in the cellar, below ground"),
        ("ee", "in the library"),
        ("wwdds", "in the secret room, on the ground floor, with 1 of 1"),
    ):
        for key in keys:
            page.keyboard.press(key)
        expect_turn(page, turn := turn + len(keys))
        expect(page.locator(".news")).to_contain_text(news)
        expect(page.locator(".night")).to_contain_text("Cellar" if "cellar" in news else "Ground floor")


def test_features_are_kept_in_the_address_and_in_the_command(page, tmp_path, monkeypatch):
    planned(page, "brief=house&cellars=0&attic=false&spiral=false")
    expect(page.get_by_label("Spiral stair", exact=True)).to_be_visible()
    choose(page, "cellars", "1")
    choose(page, "attic", "Yes")
    choose(page, "spiral", "As usual")
    wait_for_address(page, cellars="1", attic="true", spiral=None)
    stepper = page.get_by_role("group", name="Storey")
    for way, names in (("below", ["Cellar"]), ("above", ["Ground floor", "First floor", "Attic"])):
        for name in names:
            page.get_by_role("button", name=f"Storey {way}").click()
            expect(stepper).to_contain_text(name)
            expect(page.locator(".plan")).to_contain_text(name)
    model = downloaded(page, ".glb")
    page.get_by_role("button", name="Command").click()
    monkeypatch.chdir(tmp_path)
    assert main(shlex.split(page.locator(".command").inner_text())[1:]) == 0
    assert Path("house-1.glb").read_bytes() == model


def test_the_ground_does_not_hide_a_cellar_in_the_model(page):
    def grass():
        seen = pixels(page.locator("canvas"))
        return (seen[..., 1] > seen[..., [0, 2]].max(axis=2) + 15).mean()

    opened(page, "brief=cottage&cellars=1")
    page.wait_for_selector("canvas[data-drawn='1']")
    assert grass() > 0.03
    page.get_by_role("button", name="Storey below").click()
    expect(page.locator(".plan")).to_contain_text("Cellar")
    assert any(grass() < 0.003 for _ in range(20))
