"""The main path of editing, in Debian's own Firefox."""

import browsing
import pytest
from engines.conftest import give_up
from marionette_driver import Wait
from marionette_driver.keys import Keys
from studio.visiting import LODGE

PATIENCE_S = 90
OUTLINE = "return document.querySelector('.selected')?.getAttribute('d')"


@pytest.fixture
def firefox():
    if not browsing.FIREFOX:
        give_up("HOUSEWRIGHT_REQUIRE_ENGINES", "The studio cannot be visited: Firefox is not installed.")
    with browsing.firefox() as driver:
        driver.timeout.implicit = PATIENCE_S
        yield driver


def test_a_room_is_renamed_a_wall_and_a_piece_are_dragged_and_an_undo_outlasts_a_reload(firefox, address):
    def find(selector):
        return firefox.find_element("css selector", selector)

    def wait_for(script, value):
        Wait(firefox, PATIENCE_S).until(lambda _: firefox.execute_script(script) == value, message=script)

    def wait_for_edits(count, text):
        find(f".stage[aria-busy=false] .plan[data-edits='{count}']")
        wait_for(f"return document.querySelector('.plan .layer').textContent.includes('{text}')", True)

    def drag(start, end=None):
        mouse = firefox.actions.sequence("pointer", "mouse", {"pointerType": "mouse"})
        first, last = (
            [round(at) for at in firefox.execute_script(f"return ({browsing.ON_SCREEN})({list(point)})")]
            for point in (start, end or start)
        )
        mouse.pointer_move(*first).pointer_down().pointer_move(*last).pointer_up().perform()

    firefox.navigate(f"{address}?brief=cottage&seed=1&panes=plan")
    wait_for_edits(0, "Cottage")
    find("[data-upload=saved] input[type=file]").send_keys(str(LODGE))
    wait_for_edits(0, "Lodge")

    drag((5.5, 2.5))
    find(".deeds input[placeholder=Parlour]").send_keys("Snug", Keys.ENTER)
    wait_for_edits(1, "Snug")
    drag((5.5, 4), (5.5, 5.1))
    wait_for_edits(2, "5 × 5")
    drag((10.5, 0.5), (11.5, 0.5))
    wait_for_edits(3, "Snug")
    wait_for(OUTLINE, "M11 0h1v1h-1z")
    find(".plan").send_keys(Keys.CONTROL, "z")
    wait_for(OUTLINE, "M10 0h1v1h-1z")

    firefox.refresh()
    wait_for_edits(2, "Snug")
    drag((5.5, 4.5))
    wait_for(OUTLINE, "M3 0h5v5h-5z")
