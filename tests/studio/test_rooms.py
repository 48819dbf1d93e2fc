"""The studio takes a list of rooms as the command does."""

from browsing import type_in
from playwright.sync_api import expect
from studio.visiting import planned, refusal, saved, wait_for_address

import housewright as hw


def test_a_pasted_list_is_built_and_a_bad_one_is_refused_beside_its_box(page, tmp_path):
    planned(page, "brief=cottage")
    pasted = "- kitchen\n- two offices\n- a yard"
    type_in(page, "Rooms", pasted)
    wait_for_address(page, rooms=pasted)
    expect(page.locator(".stage")).to_have_attribute("aria-busy", "false")
    assert saved(page, tmp_path) == hw.build("cottage", rooms=pasted, seed=1)
    type_in(page, "Rooms", "kitchen, pantery")
    expect(refusal(page, "rooms")).to_contain_text("Did you mean 'pantry'")
    type_in(page, "Rooms", "61 offices")
    expect(refusal(page, "rooms")).to_contain_text("The studio takes 60")
