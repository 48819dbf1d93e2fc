"""A piece is added, moved, turned, removed or made another kind."""

import pytest
from checks.sound import gap, house
from editing.test_furniture_repairs import EAST, NORTH, SOUTH, WEST, built, piece, places, two_rooms
from msgspec.structs import replace

import housewright as hw
from housewright import editing
from housewright.model.edits import AddPiece, Convert, Move, Remove, Turn, Where
from housewright.model.furniture import Design, usual_designs
from housewright.model.geometry import Rect
from housewright.model.things import things_in


def made(building, *edits):
    for edit in edits:
        building = editing.edited(building, edit).building
        assert not hw.check(building)
    return building


def added(building, kind, where, facing=None):
    (new,) = set(made(building, AddPiece(kind, where, facing)).storey(0).furniture) - set(
        building.storey(0).furniture
    )
    assert new.pinned and new.kind == kind
    return new


def test_any_kind_goes_into_a_bare_building_which_then_holds_its_design():
    bare = two_rooms()
    for kind, design in usual_designs().items():
        building = made(bare, AddPiece(kind, Where("A0")))
        assert building.designs == {kind: design} and len(building.contents("A0").furniture) == 1


def test_a_design_of_the_building_and_a_pool_are_pieces_too():
    own = replace(two_rooms(), designs={"still": Design((1.7, 0.7), 1.5)})
    assert added(own, "still", Where("A0")).rect.area == 2
    assert added(own, "pool", Where("B0")).rect.area == 6


def test_a_piece_stands_as_suits_its_kind():
    room, floor = two_rooms(wall=6), Rect(0, 0, 6, 6)
    assert added(room, "table", Where("A0")).rect == Rect(2, 2, 2, 2)
    for kind in ("bed", "bookcase", "sconce", "hearth"):
        new = added(room, kind, Where("A0"))
        assert not floor.overlap(new.rect.beyond(new.facing.opposite))
    assert added(room, "barrel", Where("A0")).rect[:2] in [(0, 0), (5, 0), (5, 5)]


def test_a_piece_goes_where_it_is_asked_to():
    room = two_rooms(piece("table", 1, 2, 2, 2), openings=[gap("window", 3, 0, 4, 0, id="pane")])
    wardrobe = added(room, "wardrobe", Where("A0", sides=(EAST,)))
    assert (wardrobe.rect.x, wardrobe.facing) == (4, WEST)
    assert added(room, "chest", Where("B0", sides=(NORTH, EAST))).rect == Rect(9, 0, 1, 1)
    assert added(room, "chest", Where(beside="pane")).rect == Rect(3, 0, 1, 1)
    assert added(room, "chair", Where(beside="table")).rect.contact(Rect(1, 2, 2, 2))
    assert added(room, "statue", Where("B0", middle=True)).rect[:2] in [(7, 2), (7, 3)]
    assert added(room, "chest", Where(cell=(7, 3)), WEST) == piece(
        "chest", 7, 3, facing=WEST, id="chest-1", pinned=True
    )


def test_in_a_full_room_only_unpinned_pieces_make_way():
    crates = [
        piece("crates", x, y, id=f"c{x}{y}", pinned=y == 0) for x, y in [(1, 0), (1, 1), (1, 2), (1, 3)]
    ]
    building = made(two_rooms(*crates, wall=2, depth=4), AddPiece("single-bed", Where("A0")))
    assert "single-bed-1" in places(building) and crates[0] in building.storey(0).furniture
    walled_in = two_rooms(*(replace(each, pinned=True) for each in crates), wall=2, depth=4)
    with pytest.raises(hw.HousewrightError, match="has no place in A0"):
        made(walled_in, edit := AddPiece("single-bed", Where("A0")))
    assert editing.nearest_to(edit, walled_in) == AddPiece("single-bed", Where("B0"))


def test_a_table_takes_its_chairs_and_a_bed_its_nightstands():
    table = piece("table", 1, 1, 2, 2), piece("chair", 3, 1, facing=EAST, pinned=True)
    now = places(made(two_rooms(*table), Move("table", Where(cell=(6, 2)))))
    assert now == {"table": (6, 2, SOUTH), "chair": (8, 2, EAST)}
    bed = (
        piece("nightstand", 0, 0, id="left"),
        piece("bed", 1, 0, 2, 2),
        piece("nightstand", 3, 0, id="right"),
    )
    left, moved, right = made(two_rooms(*bed), Move("bed", Where("B0", sides=(EAST,)))).storey(0).furniture
    assert moved.pinned and not left.pinned and {left.facing, moved.facing, right.facing} == {WEST}
    assert (left.rect.south, right.rect.y) == (moved.rect.y, moved.rect.south)
    assert places(made(two_rooms(*bed), Move("right", Where("B0"))))["bed"] == (1, 0, SOUTH)


def test_a_piece_moves_to_another_storey_with_the_loot_in_it():
    building = made(house(), AddPiece("chest", Where("L0")))
    building = hw.edit(building, "add loot in chest-1", "move chest-1 to N1")
    chest, loot = (things_in(building)[id] for id in ("chest-1", "loot-1"))
    assert (chest.level, chest.cell) == (loot.level, loot.cell) and not hw.check(building)
    assert building.contents("N1").furniture == [chest.thing] and not building.storey(0).furniture


@pytest.mark.parametrize(
    ("id", "cell", "reason", "nearest"),
    [
        ("crates", (0, 5), "in the way of a door", [(0, 4), (1, 5)]),
        ("crates", (4, 0), "barrel is there, and is pinned", [(3, 0), (4, 1)]),
        ("sconce", (3, 2), "no wall to hang on", [(4, 2)]),
        ("crates", (7, 40), "no room has a floor there", [(7, 5)]),
    ],
)
def test_a_refused_drag_says_why_and_offers_the_nearest_place(id, cell, reason, nearest):
    building = two_rooms(piece("crates", 2, 3), piece("barrel", 4, 0, pinned=True), piece("sconce", 1, 0))
    with pytest.raises(hw.HousewrightError, match=reason):
        made(building, edit := Move(id, Where(cell=cell)))
    assert editing.nearest_to(edit, building).to.cell in nearest


def test_a_piece_that_is_dragged_to_another_wall_turns_its_back_to_it():
    building = two_rooms(piece("cupboard", 2, 0))
    assert places(made(building, Move("cupboard", Where(cell=(4, 3))))) == {"cupboard": (4, 3, WEST)}
    assert places(made(building, Move("cupboard", toward=SOUTH, cells=2))) == {"cupboard": (2, 2, SOUTH)}


def test_a_piece_is_turned_made_another_kind_and_removed():
    building = two_rooms(piece("bench", 2, 2, 2, 1), piece("bed", 6, 0, 2, 2))
    bench, _ = made(building, Turn("bench")).storey(0).furniture
    assert (bench.facing, bench.rect[2:]) == (WEST, (1, 2)) and bench.rect.overlap(Rect(2, 2, 2, 1))
    _, cot = made(building, Convert("bed", "single-bed")).storey(0).furniture
    assert (cot.id, cot.kind, cot.rect[1:], cot.facing) == ("bed", "single-bed", (0, 1, 2), SOUTH)
    assert list(places(made(building, Remove("bed")))) == ["bench"]


@pytest.mark.parametrize(("brief", "cell"), [("tavern", "1m"), ("domus", "5ft"), ("modular", None)])
def test_a_chest_added_to_a_room_changes_no_other(brief, cell):
    before = built(brief, seed=1, **({"cell": cell} if cell else {}))
    rooms = [room for room in before.rooms if room.indoors and before.contents(room).furniture]
    for room in [room for room in rooms if room.area * before.cell**2 >= 12][::3]:
        building = made(before, AddPiece("chest", Where(room.id)))
        assert all(building.contents(other) == before.contents(other) for other in rooms if other != room)
