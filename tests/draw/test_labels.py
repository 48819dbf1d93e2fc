from itertools import combinations

import pytest
import shapely
from draw.proofs import Proof, opening, with_rooms
from sketches import sketch

import housewright
from housewright.draw.wording import room_name
from housewright.model.geometry import Side
from housewright.solids.boxes import Box, rects_shape


def lines(plan):
    return [line.text for line in plan.words]


def test_a_room_shows_its_sides_or_else_its_area_and_a_plain_room_shows_nothing():
    plan = Proof(sketch("KKKLLLRR " * 2 + "KKKLLLLL " * 2, kinds={"K": "kitchen", "L": "parlour"}))
    assert lines(plan) == ["Kitchen", "3 × 4 m", "Parlour", "16 m²"]


@pytest.mark.parametrize(
    ("name", "label"),
    [("guest room", "Guest room"), ("cart_wheel", "cart_wheel"), ("de Vere's", "de Vere's")],
)
def test_a_name_takes_the_place_of_the_kind_and_only_ordinary_words_get_a_capital(name, label):
    assert lines(Proof(with_rooms(sketch("AAAAA " * 3), name=name)))[0] == label


def test_a_small_privy_is_legibly_named_clear_of_its_door():
    door = opening("door", 0, 2, 1, 2, swing=Side.NORTH)
    label = Proof(sketch("P P H", kinds={"P": "privy"}, openings=[[door]])).find("Privy")
    assert label.size >= 0.2
    assert Box(0.07, 0.07, 0.93, 1.07).holds(label.box)


def test_a_closet_that_its_door_fills_is_still_named():
    door = opening("door", 0, 1, 1, 1, swing=Side.NORTH)
    assert Proof(sketch("C H", kinds={"C": "closet"}, openings=[[door]])).find("Closet").size >= 0.2


def test_a_long_name_is_turned_in_a_corridor_wrapped_in_a_chamber_and_cut_short_in_a_cupboard():
    name = "The Long Gallery Upstairs"
    assert Proof(with_rooms(sketch("A " * 8), name=name)).find(name).turned
    wrapped = lines(Proof(with_rooms(sketch("AAA " * 3), name=name)))[:-1]
    assert len(wrapped) > 1 and " ".join(wrapped) == name
    (start,) = lines(Proof(with_rooms(sketch("A"), name="W" * 5000)))
    assert start.startswith("WW") and start.endswith("…")


@pytest.mark.parametrize("brief", ["cottage", "townhouse", "tavern", "smithy"])
@pytest.mark.parametrize("seed", range(3))
def test_every_room_is_named_within_its_walls_off_the_stairs_and_clear_of_other_words(brief, seed):
    house = housewright.build(brief, seed=seed)
    for storey in house.storeys:
        plan = Proof(house, storey.level)
        flights = [Box.of(rect, 1) for s in house.stairs if storey.level in s.levels for rect in s.rects]
        for room in storey.rooms:
            floor = rects_shape(room.rects, 1).buffer(-0.07, join_style="mitre")
            within = [line.text for line in plan.words if floor.covers(shapely.box(*line.box))]
            assert room_name(house, room) in " ".join(within)
        assert not any(line.box.overlaps(flight) for line in plan.words for flight in flights)
        assert not any(one.box.overlaps(other.box) for one, other in combinations(plan.words, 2))
