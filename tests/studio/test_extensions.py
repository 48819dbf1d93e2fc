"""The studio offers what other packages add, and its workers can use it."""

import os

import browsing
from installing import add_package, install_example
from playwright.sync_api import expect
from studio.visiting import downloaded, planned, refusal, saved, wait_for_address

FAILING = "from housewright.extending import Stage\nfails = Stage(lambda building, rng: 1 / 0)"


def test_a_layout_a_stage_and_a_format_are_offered_and_a_broken_one_is_named(browser, tmp_path, monkeypatch):
    install_example(packages := tmp_path / "packages")
    add_package(packages, "shoddy", FAILING, {"stages": "fails=fails", "layouts": "lost=nothing"})
    monkeypatch.setenv("PYTHONPATH", str(packages), prepend=os.pathsep)
    with browsing.studio() as address, browser.new_page(base_url=address) as page:
        planned(page, "brief=house")
        expect(page.locator(".side")).to_contain_text("The layout 'lost' of shoddy is broken")
        browsing.choose(page, "layout", "Almshouse")
        page.get_by_role("checkbox", name="Rumours").click()
        wait_for_address(page, layout="almshouse", extensions="rumours")
        page.get_by_role("checkbox", name="Fails").click()
        expect(refusal(page, "extensions")).to_contain_text("stage 'fails' of shoddy failed")
        assert downloaded(page, "Graphviz").startswith(b"graph rooms")
        house = saved(page, tmp_path)
        assert house.brief.layout == "almshouse" and any(room.notes for room in house.rooms)
        page.get_by_role("button", name="Command").click()
        expect(page.locator(".command")).to_contain_text("--layout almshouse")
        expect(page.locator(".command")).to_contain_text("--extensions rumours")
