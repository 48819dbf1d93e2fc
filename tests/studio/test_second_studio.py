"""A second studio, started with other packages installed, offers what they add, and finds the edits of the first.

Starting one is slow, so these tests share it.
"""

import os
import shutil
from contextlib import ExitStack

import browsing
import pytest
from installing import add_package, install_example
from playwright.sync_api import expect
from studio.conftest import PATIENCE_MS
from studio.visiting import (
    downloaded,
    expect_edits,
    in_the_lodge,
    planned,
    refusal,
    saved,
    say,
    wait_for_address,
)

FAILING = "from housewright.extending import Stage\nfails = Stage(lambda building, rng: 1 / 0)"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("second")


@pytest.fixture(scope="module")
def second(browser, folder):
    """A tab for the second studio."""
    install_example(packages := folder / "packages")
    add_package(packages, "shoddy", FAILING, {"stages": "fails=fails", "layouts": "lost=nothing"})
    with ExitStack() as running:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("PYTHONPATH", str(packages), prepend=os.pathsep)
            address = running.enter_context(browsing.studio(folder))
        tab = running.enter_context(browser.new_page(base_url=address))
        tab.set_default_timeout(PATIENCE_MS)
        yield tab


def test_a_layout_a_stage_and_a_format_are_offered_and_a_broken_one_is_named(second, tmp_path):
    planned(second, "brief=house")
    expect(second.locator(".side")).to_contain_text("The layout 'lost' of shoddy is broken")
    browsing.choose(second, "layout", "Almshouse")
    second.get_by_role("checkbox", name="Rumours").click()
    wait_for_address(second, layout="almshouse", extensions="rumours")
    second.get_by_role("checkbox", name="Fails").click()
    expect(refusal(second, "extensions")).to_contain_text("stage 'fails' of shoddy failed")
    assert downloaded(second, "Graphviz").startswith(b"graph rooms")
    house = saved(second, tmp_path)
    assert house.brief.layout == "almshouse" and any(room.notes for room in house.rooms)
    second.get_by_role("button", name="Command").click()
    expect(second.locator(".command")).to_contain_text("--layout almshouse")
    expect(second.locator(".command")).to_contain_text("--extensions rumours")


def test_edits_outlast_their_studio_a_lost_address_and_the_file_that_they_began_with(
    page, kept, second, folder, tmp_path
):
    in_the_lodge(page)
    say(page, "rename the building to Gatehouse", 1)
    say(page, "remove the chest", 2)
    edited = saved(page, tmp_path)
    shutil.copytree(kept / "edits", folder / "edits")  # and not the uploads
    second.goto(f"/?brief=cottage&panes=plan&edits={'0' * 20}")
    expect(refusal(second, "edits")).to_contain_text("not held")
    second.get_by_role("button", name="Edited").click()
    second.get_by_role("button", name="Gatehouse, seed 1, with 2 edits").click()
    expect_edits(second, 2)
    assert saved(second, tmp_path) == edited
    second.get_by_role("button", name="Undo").click()
    expect_edits(second, 1)
    second.get_by_role("button", name="Command").click()
    expect(second.locator(".command")).to_contain_text("housewright export")
