"""Doors are hung so that all can stand open. The leaves are measured here in metres, as the model has them."""

from itertools import combinations

import pytest
import shapely
from checks.sound import gap
from msgspec.structs import replace
from sketches import sketch
from surveying import openings

import housewright as hw
from housewright import data
from housewright.model.geometry import Side, Span
from housewright.model.mirrors import Mirror, axes_of, mirrors_in
from housewright.shell import shell_of
from housewright.solids.boxes import Box
from housewright.solids.leaves import hinges_of
from housewright.stages.doors.leaves import hung

BRIEFS = sorted(file.name.removesuffix(".toml") for file in (data.FOLDER / "briefs").iterdir())
LEAF_M = 0.045


def hang(building, mirrors=()):
    (storey,) = building.storeys
    order = {room.id: rank for rank, room in enumerate(storey.rooms)}
    building = building.with_openings({0: hung(building, storey, order, mirrors).openings})
    assert hw.check(building) == []
    return {way.id: way for way in building.storeys[0].openings}


def open_leaves(building, storey):
    for door, strip, *_ in shell_of(building, storey).apertures:
        box = Box.around(strip.corners())
        for hinge in (hinges := hinges_of(building, storey, door)) if door.kind == "door" else ():
            width = box.length(hinge) / len(hinges)
            yield door, shapely.box(*box.strip(hinge, 0, LEAF_M).strip(door.swing, -width, 0))


@pytest.mark.parametrize("brief", BRIEFS)
def test_open_leaves_meet_neither_each_other_nor_another_doorway(brief):
    for seed, cell in enumerate((0.9, 1.0, "5ft")):
        building = hw.build(brief, seed=40 + seed, cell=cell, furnished=False)
        for storey in building.storeys:
            leaves = list(open_leaves(building, storey))
            assert not any(one.intersects(other) for (_, one), (_, other) in combinations(leaves, 2))
            for way, strip, *_ in shell_of(building, storey).apertures:
                if way.kind == "door":
                    step = shapely.Point(strip.middle).buffer(0.3)
                    assert not any(leaf.intersects(step) for door, leaf in leaves if door is not way)


def test_a_door_makes_way_for_one_that_can_open_only_one_way():
    doors = [gap("door", 1, 3, 1, 4, id="inner"), gap("door", 1, 4, 2, 4, id="front")]
    doors = hang(sketch("ABBB " * 4, openings=[doors]))
    assert (doors["front"].swing, doors["front"].hinge) == (Side.NORTH, Side.EAST)
    assert (doors["inner"].swing, doors["inner"].hinge) == (Side.WEST, Side.SOUTH)


def test_a_door_between_two_passages_moves_to_their_end():
    doors = [gap("arch", 0, 0, 0, 1), gap("door", 3, 1, 4, 1, id="inner")]
    assert hang(sketch("AAAAA BBBBB", openings=[doors]))["inner"].span == Span(4, 1, 5, 1)


def test_a_door_that_can_open_nowhere_in_its_wall_becomes_an_arch():
    doors = [gap("arch", 0, 0, 0, 1), gap("door", 2, 1, 3, 1, id="inner"), gap("arch", 0, 1, 0, 2)]
    plan = sketch("AAAAA CCBDD", openings=[[*doors, gap("arch", 2, 1, 2, 2), gap("arch", 3, 1, 3, 2)]])
    assert hang(plan)["inner"].kind == "arch"


def test_a_door_does_not_count_on_a_way_round_through_a_third_room():
    ways = [gap("arch", 0, 3, 0, 4), gap("open", 1, 4, 5, 4), gap("door", 2, 3, 3, 3, id="inner")]
    kinds = {"P": "corridor", "H": "hall", "Y": "courtyard"}
    plan = sketch("YYYYYY YYYYYY YYYYYY PPPPPP .HHHH. .HHHH.", kinds=kinds, openings=[ways])
    assert hang(plan)["inner"].swing is Side.NORTH


def test_an_outside_door_in_the_side_of_a_passage_opens_outward():
    plan = sketch("HHHHH", kinds={"H": "hall"}, openings=[[gap("door", 2, 1, 3, 1, id="front")]])
    assert hang(plan)["front"].swing is Side.SOUTH


def test_a_door_stays_as_it_hangs_until_a_new_way_lies_behind_its_leaf():
    old = gap("door", 2, 3, 3, 3, id="old", swing=Side.NORTH, hinge=Side.EAST)
    plan = "AAABBB AAABBB AAABBB"
    assert hang(sketch(plan, openings=[[old, gap("door", 3, 0, 3, 1)]]))["old"] == old
    assert hang(sketch(plan, openings=[[old, gap("door", 3, 2, 3, 3)]]))["old"].hinge is Side.WEST


def test_mirror_images_move_together():
    doors = [gap("arch", 0, 0, 1, 0), gap("door", 1, 1, 2, 1, id="west"), gap("door", 6, 1, 7, 1, id="east")]
    doors = hang(sketch("AAAAAAAA BBBBCCCC", openings=[doors]), [Mirror(x=8)])
    assert doors["west"].span != Span(1, 1, 2, 1)
    assert doors["east"].span == Mirror(x=8).span(doors["west"].span)
    assert doors["east"].hinge is doors["west"].hinge.opposite


@pytest.mark.parametrize("brief", ["manor", "palladian"])
def test_mirror_images_hang_alike(brief):
    for seed in range(4):
        building = hw.build(brief, seed=seed, furnished=False)
        doors = {way.span: way for way in building.storey(0).openings if way.kind == "door"}
        assert openings(building, "door")
        for mirror in mirrors_in(*axes_of(building)):
            for span, door in doors.items():
                if (image := doors.get(mirror.span(span), door)) is not door:
                    assert image.swing is mirror.side(door.swing)
                    assert image.hinge is (door.hinge and mirror.side(door.hinge))


@pytest.mark.parametrize("seed", range(6))
def test_four_doors_leave_a_small_kitchen_a_cell_for_its_fire(seed):
    legend = {"H": "hall", "K": "kitchen", "P": "pantry", "S": "scullery", "L": "larder"}
    rooms = [{"kind": kind, "access": "closet"} for kind in ("pantry", "scullery", "larder")]
    rooms.append({"kind": "kitchen", "window": "none"})
    drawing = ".PP.\nSKKL\nSKKL\n.HH.\n.HH."
    house = hw.build("drawn", drawings=[drawing], legend=legend, rooms=rooms, cell="5ft", seed=seed)
    (storey,) = house.storeys
    kitchen = storey.room_at[1, 1]
    doors = [door for door, *rooms in openings(house, "door") if kitchen in rooms]
    assert len(doors) >= 4
    assert set(kitchen.cells()) - {cell for door in doors for cell in door.span.beside()}


@pytest.mark.parametrize("brief", ["house", "manor", "split"])
def test_redoing_the_doors_mends_leaves_that_are_in_the_way(brief):
    building = hw.build(brief, seed=5)
    flipped = {
        storey.level: [
            replace(way, swing=way.swing.opposite, hinge=way.hinge and way.hinge.opposite)
            if way.swing
            else way
            for way in storey.openings
        ]
        for storey in building.storeys
    }
    broken = building.with_openings(flipped)
    assert any(fault.rule.startswith("lea") for fault in hw.check(broken))
    assert hw.check(hw.redo(broken, "doors", seed=1)) == []
