"""A file that another program wrote, by the format's names alone, is taken as it was meant."""

import json

import pytest

import housewright as hw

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
