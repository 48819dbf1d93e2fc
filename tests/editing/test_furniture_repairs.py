"""Furniture follows a change to its room, and what is in the way is moved, in `edit` and in `mend` alike."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from checks.sound import gap
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright import editing
from housewright.editing.mending import first_sound
from housewright.editing.trials import Trial
from housewright.errors import DoesNotFit
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Rect, Side
from housewright.model.heist import Heist, Loot
from housewright.model.storey import Furniture
from housewright.stages.furnishing import furnish
from housewright.stages.furnishing.making_way import make_way

NORTH, EAST, SOUTH, WEST = Side
BEDS = ("bed", "single-bed", "four-poster", "pallet")

built = cache(hw.build)


def piece(kind, x, y, w=1, h=1, facing=SOUTH, id=None, pinned=False):
    design = usual_designs()[kind]
    return Furniture(id or kind, kind, Rect(x, y, w, h), facing, design.blocks, design.hides, pinned)


def two_rooms(*pieces, wall=5, depth=6, openings=()):
    """A cellar to the west of a wall and a store to the east, ten cells wide, each with a door in its south wall."""
    doors = [gap("door", 0, depth, 1, depth), gap("door", 9, depth, 10, depth), *openings]
    plan = ("A" * wall + "B" * (10 - wall) + " ") * depth
    bare = sketch(plan, kinds={"A": "cellar", "B": "store"}, openings=[doors])
    designs = {each.kind: usual_designs()[each.kind] for each in pieces}
    return replace(bare.with_storeys(bare.storeys[0].with_furniture(pieces)), designs=designs)


def after(before, changed, seed=0, **fields):
    building = first_sound(before, [Trial(changed, "", **fields)], Random(seed)).building
    assert set(hw.check(building)) <= set(hw.check(before))
    return building


def places(building):
    return {p.id: (*p.rect[:2], p.facing) for storey in building.storeys for p in storey.furniture}


# The east wall of the cellar has a bed between its nightstands, and the store has a shelf and a sconce on it.
AT_THE_WALL = (
    piece("nightstand", 4, 1, facing=WEST, id="left"),
    piece("bed", 3, 2, 2, 2, WEST),
    piece("nightstand", 4, 4, facing=WEST, id="right"),
    piece("shelf", 5, 1, facing=EAST),
    piece("sconce", 5, 4, facing=EAST),
)
ELSEWHERE = piece("chest", 0, 0), piece("barrel", 9, 0)


@pytest.mark.parametrize(("cells", "by_hand"), [(-1, False), (1, False), (2, False), (-1, True), (1, True)])
def test_what_stood_against_a_wall_goes_with_it(cells, by_hand):
    before = two_rooms(*AT_THE_WALL, *ELSEWHERE)
    changed = two_rooms(*AT_THE_WALL, *ELSEWHERE, wall=5 + cells)
    building = editing.mend(changed).building if by_hand else after(before, changed)
    moved = {p.id: (p.rect.x + cells, p.rect.y, p.facing) for p in AT_THE_WALL}
    assert places(building) == places(before) | moved and not hw.check(building)


def test_what_stood_against_a_wall_that_has_gone_finds_another():
    before = two_rooms(*AT_THE_WALL, *ELSEWHERE)
    building = after(before, two_rooms(*AT_THE_WALL, *ELSEWHERE, wall=10))
    floor, pieces = building.storeys[0].room_at.keys(), building.storeys[0].furniture
    assert places(building).keys() == places(before).keys()
    assert all(floor.isdisjoint(p.rect.beyond(p.facing.opposite).cells()) for p in pieces)
    left, bed, right, *_ = pieces
    assert left.rect.contact(bed.rect) and right.rect.contact(bed.rect)


def test_loot_goes_with_the_chest_that_it_is_in():
    heist = Heist((0, 0, 8), (Loot((0, 4, 0), 5),))
    before = editing.mend(replace(two_rooms(piece("chest", 4, 0, facing=WEST)), heist=heist)).building
    changed = replace(two_rooms(piece("chest", 4, 0, facing=WEST), wall=7), heist=before.heist)
    assert after(before, changed).heist.loot[0].at == (0, 6, 0)


@pytest.mark.parametrize(
    ("kind", "opening", "moves"),
    [
        ("chest", "door", True),
        ("sconce", "door", True),
        ("cupboard", "window", True),
        ("chest", "window", False),
    ],
)
def test_a_new_opening_moves_only_what_is_in_its_way(kind, opening, moves):
    pieces = piece(kind, 2, 0, id="it"), piece("barrel", 4, 0)
    before = two_rooms(*pieces)
    now = places(after(before, two_rooms(*pieces, openings=[gap(opening, 2, 0, 3, 0)])))
    assert now["barrel"] == places(before)["barrel"]
    assert now["it"] in ([(1, 0, SOUTH), (3, 0, SOUTH)] if moves else [(2, 0, SOUTH)])


def test_a_piece_with_no_other_place_is_taken_out_and_a_pinned_one_goes_last():
    for pinned in ("barrel", "crates"):
        pieces = [piece(kind, 0, y, pinned=kind == pinned) for y, kind in enumerate(("barrel", "crates"))]
        before = two_rooms(*pieces, wall=1, depth=3)
        changed = two_rooms(*pieces, wall=1, depth=3, openings=[gap("arch", 1, 1, 1, 2)])
        assert list(places(after(before, changed))) == [pinned]


def test_a_piece_that_the_user_has_just_placed_is_never_moved():
    with pytest.raises(DoesNotFit, match="cannot be reached"):
        after(two_rooms(*ELSEWHERE), two_rooms(*ELSEWHERE, piece("crates", 0, 5, pinned=True)))


def test_a_shrunken_privy_keeps_its_seat_before_its_washstand():
    def privy(depth):
        bare = sketch("A " * depth, kinds={"A": "privy"}, openings=[[gap("door", 0, 0, 1, 0)]])
        pieces = piece("privy", 0, 2, facing=NORTH), piece("washstand", 0, 1, facing=NORTH)
        return replace(
            bare.with_storeys(bare.storeys[0].with_furniture(pieces)), size=(1, 3), designs=usual_designs()
        )

    assert places(after(privy(3), privy(2))) == {"privy": (0, 1, NORTH)}


@pytest.mark.parametrize(
    ("rule", "pieces"),
    [
        ("door-blocked", [piece("crates", 0, 5)]),
        ("furniture-overlap", [piece("table", 2, 2, 2, 2), piece("crates", 3, 3)]),
        ("furniture-through-wall", [piece("table", 4, 2, 2, 2)]),
        ("furniture-front", [piece("strongbox", 2, 0, facing=NORTH)]),
        ("unreachable", [piece("crates", x, 3, id=f"crates-{x}") for x in range(5)]),
    ],
)
def test_mend_moves_one_piece_for_each_fault(rule, pieces):
    broken = two_rooms(*ELSEWHERE, *pieces)
    assert rule in {fault.rule for fault in hw.check(broken)}
    building = editing.mend(broken).building
    old, new = places(broken), places(building)
    moved = [id for id in old if new[id] != old[id]]
    assert not hw.check(building) and len(moved) == 1 and moved[0] in {each.id for each in pieces}


def test_mend_takes_a_chest_out_of_a_pool_that_lies_in_two_rooms():
    broken = two_rooms(piece("chest", 4, 2))
    broken = broken.with_storeys(
        broken.storeys[0].with_furniture(
            [*broken.storeys[0].furniture, Furniture("pool", "pool", Rect(4, 2, 3, 2))]
        )
    )
    building = editing.mend(broken).building
    assert not hw.check(building) and places(building)["chest"][:2] != (4, 2) == places(building)["pool"][:2]


def test_mend_leaves_a_chair_that_may_have_been_put_clear_of_the_wall():
    broken = two_rooms(piece("crates", 0, 5), piece("armchair", 2, 1))
    assert places(editing.mend(broken).building)["armchair"] == (2, 1, SOUTH)


def test_mend_takes_a_piece_off_a_stair_and_brings_one_in_from_the_air():
    house = built("house", seed=3, size="16x12")
    storey, stair = house.storey(1), house.stairs_up(0)[0]
    air = next(at for at in Rect(0, 0, *house.size).cells() if at not in house.attic.room_at)
    broken = house.with_storeys(
        storey.with_furniture([*storey.furniture, piece("crates", *stair.path[2], id="fallen")]),
        house.attic.with_furniture([*house.attic.furniture, piece("sacks", *air, id="flying", pinned=True)]),
    )
    assert {"stair-blocked", "overhang"} <= {fault.rule for fault in hw.check(broken)}
    building = editing.mend(broken).building
    assert not hw.check(building) and "flying" in places(building)
    assert building.storey(0) == house.storey(0)


def bedroom(*pieces, **fields):
    bare = sketch("AAAAA " * 5, kinds={"A": "bedroom"}, openings=[[gap("door", 0, 5, 1, 5)]])
    storey = replace(bare.storeys[0], rooms=(replace(bare.storeys[0].rooms[0], **fields),), furniture=pieces)
    return bare.with_storeys(storey)


@pytest.mark.parametrize(("kind", "width"), [("bed", 2), ("four-poster", 2), ("pallet", 1)])
def test_a_room_is_furnished_round_a_pinned_bed_and_gets_no_other(kind, width):
    own = piece(kind, 2, 0, width, 2, pinned=True)
    for seed in range(5):
        building = furnish(bedroom(own, piece("crates", 4, 4)), Random(seed))
        pieces = building.storeys[0].furniture
        kinds = Counter(each.kind for each in pieces)
        assert (
            own in pieces
            and sum(kinds[bed] for bed in BEDS) == 1
            and kinds["wardrobe"]
            and not kinds["crates"]
        )
        assert {fault.rule for fault in hw.check(building)} <= {"no-window"}


def test_a_room_whose_contents_are_pinned_is_left_alone():
    building = bedroom(piece("crates", 4, 4), contents_pinned=True)
    assert furnish(building, Random(0)).storeys == building.storeys


@pytest.mark.parametrize("brief", ["manor", "palladian"])
def test_one_room_is_furnished_as_it_would_be_with_all_the_others(brief):
    whole = furnish(built(brief, seed=1), Random(7))
    for room in whole.storey(0).rooms[::3]:
        alone = furnish(whole, Random(7), rooms=[room.id])
        assert {replace(p, id="") for p in alone.storey(0).furniture} == {
            replace(p, id="") for p in whole.storey(0).furniture
        }


def test_another_stream_furnishes_a_room_in_another_way_with_new_ids():
    tavern = built("tavern", seed=2)
    old, arrangements = set(tavern.contents("taproom-1").furniture), set()
    for seed in range(4):
        building = after(tavern, tavern, seed, to_furnish=frozenset(["taproom-1"]))
        new = set(building.contents("taproom-1").furniture)
        assert new != old and not {each.id for each in new - old} & places(tavern).keys()
        assert set(building.storey(0).furniture) - new == set(tavern.storey(0).furniture) - old
        arrangements.add(frozenset(replace(each, id="") for each in new))
    assert len(arrangements) > 2


def test_a_bare_building_stays_bare_and_an_unchanged_one_is_not_looked_at():
    bare, tavern = built("tavern", seed=1, furnished=False), built("tavern", seed=1)
    assert not places(after(bare, replace(bare, notes="x"), to_furnish=frozenset(["taproom-1"])))
    assert make_way(tavern, tavern) is tavern
