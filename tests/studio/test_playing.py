"""A game in the Play view, and the letters that keep it."""

import pytest
from browsing import type_in
from playwright.sync_api import expect
from studio.visiting import address_of, expect_turn, play, refusal, wait_for_address

import housewright as hw
from housewright.draw.wording import storey_title
from housewright.play import Game
from housewright.studio.limits import MAX_MOVES
from housewright.studio.playthrough import Playthrough


@pytest.fixture(scope="module")
def game():
    return Game(hw.build("house", seed=12, heist="easy"))


def begun(page, query="brief=house&seed=12"):
    page.goto(f"/play?{query}")
    expect(page.locator(".night[data-seed]")).to_be_focused()


def strayed(game, turns):
    """The stored way for some turns, and then one safe move off it."""
    *way, onward = game.heist.solution[: turns + 2]
    *_, state = game.replay(way)
    return [*way, next(to for to in game.moves(state) if to != onward and not game.step(state, to).over)]


def wait_past(page, turn):
    page.wait_for_function(f"document.querySelector('.night').dataset.turn > {turn}")


def test_a_game_outlasts_a_reload_each_link_a_refusal_and_a_new_start(page, game):
    begun(page)
    play(page, game.heist.solution[:61])  # more moves at once than a browser lets the address follow
    expect_turn(page, 60)
    page.reload()
    expect_turn(page, 60)
    for view, shown in (("Art", ".canvas img[src]"), ("Build", ".plan[data-seed='12']")):
        page.get_by_role("link", name=view).click()
        page.wait_for_selector(shown)
        page.get_by_role("link", name="Play").click()
        expect_turn(page, 60)

    page.keyboard.press("r")
    expect_turn(page, 0)
    page.reload()
    expect_turn(page, 0)
    page.keyboard.press("z")
    expect_turn(page, 60)

    type_in(page, "Seed", "twelve")
    expect(refusal(page, "seed")).to_contain_text("whole number")
    expect_turn(page, 60)
    type_in(page, "Seed", "13")
    expect_turn(page, 0)
    wait_for_address(page, seed="13", moves=None)
    page.go_back()
    expect_turn(page, 60)


def test_help_goes_on_from_here_stops_at_any_key_and_is_undone_whole(page, game):
    begun(page)
    play(page, strayed(game, 6))
    expect_turn(page, 7)
    mine = address_of(page)["moves"]
    for key in ("Escape", "Enter", "q", "Space"):
        page.keyboard.press("h")
        wait_past(page, 8)
        page.keyboard.press(key)
        expect(page.get_by_role("button", name="Show me how")).to_be_visible()
        own, shown = address_of(page)["moves"].split("_")
        assert own == mine and shown.isupper() and "B" not in shown
        page.keyboard.press("z")
        expect_turn(page, 7)
        wait_for_address(page, moves=mine)

    page.keyboard.press("z")
    page.get_by_role("checkbox", name="All storeys").click()
    expect(page.locator(".night .storey")).to_have_count(len(game.board.storeys))
    play(page, game.heist.solution[6:9])
    expect_turn(page, 8)
    page.get_by_role("link", name="Art").focus()  # the keys are heard wherever the focus is
    page.keyboard.press("z")
    expect_turn(page, 7)

    expect(page.locator(".legend")).to_contain_text("A guard’s sight")
    storey = storey_title(game.board.storeys[game.heist.loot[0].at[0]])
    expect(page.locator(".takings li").first).to_contain_text(storey.lower())
    expect(page.locator(".night")).to_contain_text(storey)
    expect(page.locator(".takings")).not_to_contain_text("storey")


def test_on_a_phone_a_large_house_opens_zoomed_on_the_thief_with_every_button_in_sight(page):
    page.set_viewport_size({"width": 390, "height": 720})
    begun(page, "brief=domus&seed=2")
    for name in ("Undo", "Show me how", "Step north", "Step south", "Wait", "Zoom in"):
        expect(page.get_by_role("button", name=name)).to_be_in_viewport(ratio=1)
    expect(page.locator(".night")).to_be_in_viewport(ratio=1)
    expect(page.locator(".night")).to_contain_class("zoomed")
    assert page.locator(".night text", has_text="Atrium").first.bounding_box()["height"] > 9
    expect(page.locator(".night path[fill='#ffffff59'], .night circle[fill='#ffffff59']")).to_be_in_viewport()
    page.get_by_role("button", name="Wait").click()
    expect_turn(page, 1)


def test_a_showing_wins_from_here_and_from_the_start_once_the_game_is_won(game):
    played = Playthrough(game, "pp")
    for _ in range(2):
        before = played.moves
        assert played.play("".join(played.showing())) is None and played.state.won
        assert Playthrough(game, played.moves).state == played.state
    played.undo()
    assert played.moves == before and played.state.won
    played.undo()
    assert played.moves == "pp" and played.state.turn == 2


def test_a_showing_that_takes_turns_back_is_undone_with_them(game):
    played = Playthrough(game, "ppp_BBP")
    assert played.state.turn == 2
    played.undo()
    assert played.state.turn == 3


def test_damaged_or_endless_moves_are_played_as_far_as_they_can_be(game):
    assert Playthrough(game, "pp?p").moves == "pp"
    assert len(Playthrough(game, "n" * 99).moves) < 99
    endless = Playthrough(game, "pr" * MAX_MOVES)
    assert len(endless.moves) == MAX_MOVES and "at most" in endless.play("p")
    endless.restart()
    assert endless.play("p") is None
