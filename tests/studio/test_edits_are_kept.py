"""Edits outlast a new seed, a reload and a restart, and all the studio uses the edited building."""

import shlex
import shutil
from pathlib import Path

import browsing
from browsing import choose, type_in
from playwright.sync_api import expect
from studio.visiting import (
    address_of,
    downloaded,
    expect_edits,
    in_the_lodge,
    opened,
    refusal,
    saved,
    wait_for_address,
)

from housewright.cli import main


def say(page, phrase, count):
    type_in(page, "Type a change", phrase)
    expect_edits(page, count)


def run_command(page):
    """Runs the line under Command in the working folder, and returns the names of its commands."""
    page.get_by_role("button", name="Command").click()
    commands = [shlex.split(line)[1:] for line in page.locator(".command").inner_text().split(" && ")]
    page.get_by_role("button", name="Close", exact=True).click()
    assert [main(words) for words in commands] == [0] * len(commands)
    return [words[0] for words in commands]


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
    page.get_by_role("button", name="Plan", exact=True).click()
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


def test_edits_outlast_a_restart_a_lost_address_and_the_file_that_they_began_with(
    page, browser, kept, tmp_path
):
    in_the_lodge(page)
    say(page, "rename the building to Gatehouse", 1)
    say(page, "remove the chest", 2)
    edited = saved(page, tmp_path)
    shutil.copytree(kept / "edits", tmp_path / "kept/edits")  # and not the uploads
    with browsing.studio(tmp_path / "kept") as address, browser.new_context(base_url=address) as context:
        context.set_default_timeout(90_000)
        page = context.new_page()
        page.goto(f"/?brief=cottage&edits={'0' * 20}")
        page.get_by_role("button", name="Plan", exact=True).click()
        expect(refusal(page, "edits")).to_contain_text("not held")
        page.get_by_role("button", name="Edited").click()
        page.get_by_role("button", name="Gatehouse, seed 1, with 2 edits").click()
        expect_edits(page, 2)
        assert saved(page, tmp_path) == edited
        page.get_by_role("button", name="Undo").click()
        expect_edits(page, 1)
        page.get_by_role("button", name="Command").click()
        expect(page.locator(".command")).to_contain_text("housewright export")
