"""Edits outlast a new seed and a reload, and all the studio uses the edited building."""

import shlex
from pathlib import Path

from browsing import choose, type_in
from playwright.sync_api import expect
from studio.visiting import (
    address_of,
    downloaded,
    expect_edits,
    opened,
    saved,
    say,
    wait_for_address,
)

from housewright.cli import main


def run_command(page):
    """Runs the line under Command in the working folder, and returns the names of its commands."""
    page.get_by_role("button", name="Command").click()
    commands = [shlex.split(line)[1:] for line in page.locator(".command").inner_text().split(" && ")]
    page.get_by_role("button", name="Close", exact=True).click()
    assert [main(words) for words in commands] == [0] * len(commands)
    return [words[0] for words in commands]


def test_a_reload_returns_to_the_storey_and_the_panes_that_were_shown(page):
    opened(page, "brief=cottage&panes=plan&storey=x")
    say(page, "add a cellar", 1)
    wait_for_address(page, storey="-1")
    page.reload()
    expect_edits(page, 1)
    expect(page.locator(".stepper")).to_contain_text("Cellar")
    expect(page.locator(".model")).to_be_hidden()
    page.get_by_role("button", name="Both").click()
    page.wait_for_selector("canvas[data-drawn]")
    wait_for_address(page, panes=None)


def test_the_model_play_and_the_command_use_the_edits_and_a_new_seed_leaves_a_way_back(
    page, tmp_path, monkeypatch
):
    opened(page, "brief=cottage")
    say(page, "rename room 1 to Tom's Den", 1)
    page.wait_for_selector(f"canvas[data-drawn='1/{address_of(page)['edits']}']")
    page.get_by_role("button", name="Plan", exact=True).click()
    page.get_by_role("button", name="Refurnish").click()
    expect_edits(page, 2)

    page.get_by_role("link", name="Play").click()
    expect(page.locator(".night")).to_contain_text("Tom's Den")
    page.get_by_role("link", name="Build").click()
    expect_edits(page, 3)
    choose(page, "heist", "Normal")
    expect_edits(page, 4)
    edited, address = saved(page, tmp_path), address_of(page)
    assert edited.heist.level == "normal"
    monkeypatch.chdir(tmp_path)
    assert run_command(page) == ["build", "edit"]
    assert Path("cottage-1.glb").read_bytes() == downloaded(page, ".glb")

    type_in(page, "Seed", "2")
    expect_edits(page, 0)
    choose(page, "roof", "Flat")
    wait_for_address(page, roof="flat", edits=None)
    expect(page.locator(".report")).to_have_text("")
    expect(page.locator(".aside")).to_contain_text("Cottage, seed 1, with 4 edits")
    page.get_by_role("button", name="Back to your edits").click()
    expect_edits(page, 4)
    expect(page.locator(".aside")).to_be_hidden()
    assert (saved(page, tmp_path), address_of(page)) == (edited, address)
