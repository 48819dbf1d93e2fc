"""A file that another program wrote, by the format's names alone, is taken as it was meant."""

import json

import pytest
from deep import deep_house
from msgspec.structs import replace

import housewright as hw
from housewright.model.geometry import Rect
from housewright.model.stair import Stair

pytestmark = pytest.mark.filterwarnings("error")


def loaded(folder, rect, path):
    """A hall with a landing over it, and a spiral between them."""
    rooms = [[{"id": kind, "kind": kind, "rects": [[0, 0, 6, 6]]}] for kind in ("hall", "landing")]
    door = {"id": "door", "kind": "door", "span": [4, 6, 5, 6]}
    fields = {
        "format": 2,
        "brief": {"layout": "drawn"},
        "cell": 1.0,
        "size": [6, 6],
        "storeys": [
            {"level": 0, "elevation": 0.15, "height": 2.8, "rooms": rooms[0], "openings": [door]},
            {"level": 1, "elevation": 2.95, "height": 2.8, "rooms": rooms[1]},
        ],
        "stairs": [{"levels": [0, 1], "form": "spiral", "rects": [rect], "path": path}],
    }
    (folder / "house.json").write_text(json.dumps(fields))
    return hw.load(folder / "house.json")


@pytest.mark.parametrize(
    ("rect", "path"),
    [
        ([1, 1, 2, 2], [(1, 3), (1, 2), (1, 1), (2, 1), (2, 2), (3, 2)]),
        ([0, 0, 2, 2], [(0, 2), (0, 1), (0, 0), (1, 0), (2, 0)]),
        ([1, 1, 3, 3], [(1, 4), (1, 3), (1, 2), (1, 1), (2, 1), (3, 1), (3, 2), (3, 3), (2, 3), (2, 4)]),
    ],
)
def test_a_spiral_may_go_round_its_square_in_any_way(tmp_path, rect, path):
    with pytest.warns(hw.HousewrightWarning, match="is taken to go along three sides"):
        house = loaded(tmp_path, rect, path)
    [spiral] = house.stairs
    assert not hw.check(house)
    assert spiral.foot == path[0] or spiral.head == path[-1]
    assert loaded(tmp_path, rect, spiral.path) == house


def test_a_spiral_whose_path_skips_a_cell_is_a_fault(tmp_path):
    house = loaded(tmp_path, [1, 1, 2, 2], [(1, 3), (1, 2), (2, 1), (2, 2), (2, 3)])
    assert [fault.rule for fault in hw.check(house)] == ["stair-path"]


@pytest.mark.filterwarnings("ignore::housewright.HousewrightWarning")
@pytest.mark.parametrize("mistake", ["a stair from the earth", "a door into a void"])
def test_doors_are_hung_again_beside_a_way_that_leads_nowhere(mistake):
    house = deep_house()
    if mistake == "a stair from the earth":
        ladder = Stair((-1, 0), (Rect(9, 6, 1, 1),), ((9, 7), (9, 6), (10, 6)), "ladder")
        house = replace(house, stairs=(*house.stairs, ladder))
    else:
        upper = house.storey(1)
        beside_void = [o for o in upper.openings if any(room.void for room in upper.rooms_beside(o.span))]
        rail = next(way for way in beside_void if way.is_railed)
        house = house.with_openings(
            {1: [replace(o, kind="arch") if o is rail else o for o in upper.openings]}
        )
    before, after = (
        {fault.rule for fault in hw.check(each)} for each in (house, hw.redo(house, "doors", seed=1))
    )
    assert before and after <= before
