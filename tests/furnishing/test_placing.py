"""Where the built-in furniture goes."""

import math
from collections import Counter
from functools import cache
from random import Random

import pytest
from checks.sound import gap
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.furnishing import FLUE_M, Catalogue, Entry, usual_furnishings
from housewright.model.furniture import usual_designs
from housewright.model.furniture_lists import flaws, styled_lists
from housewright.model.geometry import Rect, cells_of, regions
from housewright.model.kinds import basic_kinds
from housewright.model.mirrors import Mirror
from housewright.model.roofs import Chimney
from housewright.stages.furnishing import furnish
from housewright.stages.furnishing.figures import cells_for
from housewright.stages.furnishing.making_way import make_way

BRIEFS = ("cottage", "domus", "house", "manor", "modular", "palladian", "smithy", "tavern", "townhouse")
BEDS = {"bed", "single-bed", "four-poster"}
FIRES = {"hearth", "small-hearth", "range", "oven", "forge"}

built = cache(hw.build)


def one_room(kind, width=6, depth=6, name=None, seed=0, cell=1.0, glazed=False):
    """With a door in the south-west corner, and a chimney over the middle of its north wall."""
    door = gap("door", 0, depth, 1, depth)
    walls = (0, 0, width, 0), (0, 0, 0, depth), (width, 0, width, depth), (1, depth, width, depth)
    openings = [door, *(gap("window", *span) for span in walls if glazed)]
    building = sketch(("A" * width + " ") * depth, kinds={"A": kind}, openings=[openings], cell=cell)
    storey = building.storeys[0]
    storey = replace(storey, rooms=(replace(storey.rooms[0], name=name),))
    building = replace(building, storeys=(storey,), chimneys=(Chimney(0, (width // 2, 0)),))
    return furnish(building, Random(seed)).storeys[0].furniture


def kinds(pieces):
    return Counter(piece.kind for piece in pieces)


def contents(building):
    for storey in building.storeys:
        for room in storey.rooms:
            yield (
                storey,
                room,
                [piece for piece in storey.furniture if storey.room_at[piece.rect[:2]] is room],
            )


def test_the_built_in_lists_name_only_what_there_is_and_use_every_design():
    usual = usual_furnishings()
    assert list(flaws(replace(usual, layouts=styled_lists()), {})) == []
    assert basic_kinds().keys() <= usual.rooms.keys()
    sizes = ((1, 1, 1.6), (2, 2, 1.6), (4, 5, 1), (9, 10, 1))
    rooms = (one_room(kind, width, depth, cell=cell) for kind in usual.rooms for width, depth, cell in sizes)
    placed = {piece.kind for room in rooms for piece in room}
    placed |= kinds(one_room("kitchen", 3, 3, glazed=True)).keys()
    # These are there only for a user to add.
    props = """stool bunk-bed chandelier painting mantel-painting sign armour piano safe wall-safe stage body trap
        fountain"""
    assert usual_designs().keys() - placed == set(props.split())


@pytest.mark.parametrize("cell", [0.9, 1.2, 1.524, 1.6])
@pytest.mark.parametrize("brief", [*BRIEFS, "split"])
def test_furniture_is_right_at_the_first_attempt(brief, cell):
    bare = hw.build(brief, seed=1, cell=cell, furnished=False)
    for seed in range(2):
        building = furnish(bare, Random(seed))
        assert hw.check(building) == []
        assert building.designs.keys() == {p.kind for s in building.storeys for p in s.furniture} - {"pool"}


@pytest.mark.parametrize(
    ("kind", "name", "wanted"),
    [
        ("kitchen", None, {"range", "work-table"}),
        ("forge", None, {"forge", "anvil"}),
        ("taproom", None, {"bar", "barrels", "tavern-table"}),
        ("library", None, {"bookcase"}),
        ("stable", None, {"stall", "hay"}),
        ("sitting room", "Billiard room", {"billiard-table"}),
        ("store", "armoury", {"weapon-rack"}),
        ("wine cellar", None, {"barrels"}),
        ("airlock", None, {"armchair"}),
        ("oubliette", None, {"pallet", "shackles"}),
        ("coach house", None, {"coach"}),
        ("hayloft", None, {"hay"}),
        ("throne room", None, {"throne"}),
        ("family crypt", None, {"sarcophagus"}),
    ],
)
@pytest.mark.parametrize(("side", "cell"), [(7, 1.0), (5, 1.524)])
def test_a_rooms_purpose_shows(kind, name, wanted, side, cell):
    assert wanted <= kinds(one_room(kind, side, side, name, cell=cell)).keys()


@pytest.mark.parametrize("cell", [1, "5ft"])
@pytest.mark.parametrize("brief", ["cottage", "house", "tavern"])
def test_even_a_small_room_has_what_it_is_for(brief, cell):
    needs = {
        "bedroom": BEDS,
        "kitchen": FIRES | {"stove"},
        "living room": {"sofa", "armchair", "chair", "inglenook"},
        "privy": {"privy", "close-stool"},
        "taproom": {"bar", "counter"},
    }
    rooms = [each for seed in range(2, 6) for each in contents(hw.build(brief, seed=seed, cell=cell))]
    found = [(room, kinds(pieces).keys()) for _, room, pieces in rooms if room.kind in needs]
    assert len(found) > 8
    assert [room for room, has in found if not needs[room.kind] & has] == []


@pytest.mark.parametrize("brief", BRIEFS)
def test_a_bed_has_its_head_to_a_wall_and_a_fire_has_a_chimney(brief):
    building = built(brief, seed=0)
    for storey, room, pieces in contents(building):
        assert room.kind != "bedroom" or BEDS & kinds(pieces).keys()
        for piece in pieces:
            if piece.kind in BEDS | FIRES:
                behind = piece.rect.beyond(piece.facing.opposite).cells()
                assert all(storey.room_at.get(cell) is not room for cell in behind)
            if piece.kind in FIRES:
                flues = [
                    math.dist(cell, stack.at) for cell in piece.rect.cells() for stack in building.chimneys
                ]
                assert min(flues) * building.cell <= FLUE_M


@pytest.mark.parametrize("size", [(5, 6), (6, 6), (7, 6), (6, 7)])
def test_a_dining_table_is_in_the_very_middle(size):
    [(x, y, w, h)] = [piece.rect for piece in one_room("dining room", *size) if piece.kind == "dining-table"]
    assert (2 * x + w, 2 * y + h) == size


def test_pews_face_the_altar():
    pieces = one_room("chapel", 5, 9)
    [altar] = [piece for piece in pieces if piece.kind == "altar"]
    assert kinds(pieces)["pew"] >= 6
    assert {piece.facing for piece in pieces if piece.kind == "pew"} == {altar.facing.opposite}


def test_a_larger_room_gets_more_and_the_seed_changes_it():
    assert len(one_room("salon", 10, 16)) > 1.5 * len(one_room("salon", 6, 7))
    assert len({one_room("bedroom", seed=seed) for seed in range(6)}) > 3


def test_a_domus_has_couches_in_threes_and_no_sofas_and_keeps_its_pools():
    building, bare = built("domus", seed=0), hw.build("domus", seed=0, furnished=False)
    had = kinds(building.storeys[0].furniture)
    assert had["brazier"] > 0
    assert had["sofa"] + had["armchair"] == 0
    assert {
        kinds(pieces)["couch"] for _, room, pieces in contents(building) if room.name == "triclinium"
    } == {3}
    assert tuple(p for p in building.storeys[0].furniture if p.is_pool) == bare.storeys[0].furniture != ()


def test_a_manor_has_lit_rooms_and_dark_ones_and_hiding_places_on_each_storey():
    building = built("manor", seed=0)
    lit = [any(building.design(piece).light for piece in pieces) for _, _, pieces in contents(building)]
    assert 0.4 < sum(lit) / len(lit) < 0.9
    assert all(sum(piece.hides for piece in storey.furniture) >= 8 for storey in building.main_storeys)


def test_the_stair_halls_of_a_villa_mirror_each_other():
    building = built("manor", seed=0, cellars=0)  # as its stair goes down from only one of them
    bounds = Rect.enclosing(rect for room in building.storeys[0].rooms for rect in room.rects)
    mirror = Mirror(x=bounds.x + bounds.east)
    west, east = (pieces for _, room, pieces in contents(building) if room.name == "stair hall")
    assert {(p.kind, mirror.rect(p.rect)) for p in west} == {(p.kind, p.rect) for p in east} != set()


def test_furnishing_again_is_as_furnishing_afresh():
    again = furnish(built("tavern", seed=0), Random(5))
    assert again.storeys == furnish(hw.build("tavern", seed=0, furnished=False), Random(5)).storeys


@pytest.mark.parametrize("seed", range(4))
def test_growth_furnishes_the_new_rooms_and_moves_nothing(seed):
    standing = built("modular", seed=seed)
    grown = hw.grow(standing, 4)
    before = {room.id: pieces for _, room, pieces in contents(standing)}
    assert hw.check(grown) == []
    for storey, room, pieces in contents(grown):
        if room.id not in before:
            assert pieces or room.kind == "loggia"
            continue
        assert set(pieces) <= set(before[room.id])
        at_openings = {cell for opening in storey.openings for pair in opening.span.flanks() for cell in pair}
        assert all(at_openings & set(lost.rect.cells()) for lost in set(before[room.id]) - set(pieces))


def test_a_new_window_moves_only_the_tall_piece_before_it():
    bare = sketch("AAAA " * 4, kinds={"A": "closet"}, openings=[[gap("door", 0, 4, 1, 4)]])
    building = furnish(bare, Random(0), Catalogue(rooms={"closet": ("cupboard", "chest")}))
    cupboard, chest = building.storeys[0].furniture
    window = gap("window", *cupboard.rect.side(cupboard.facing.opposite))
    glazed = building.with_openings({0: [*building.storeys[0].openings, window]})
    moved, same = make_way(glazed, building).storeys[0].furniture
    assert (
        same == chest and moved.id == cupboard.id and not set(moved.rect.cells()) & set(window.span.beside())
    )


@pytest.mark.parametrize(("cell", "lit"), [(0.9, False), (1.0, False), (1.524, True)])
def test_no_sconce_juts_into_a_narrow_passage(cell, lit):
    doors = [gap("door", 0, 0, 0, 1), gap("door", 9, 0, 9, 1)]
    passage = sketch("AAAAAAAAA", kinds={"A": "corridor"}, openings=[doors], cell=cell)
    building = furnish(passage, Random(0), Catalogue(rooms={"corridor": ("sconce",)}))
    assert bool(building.storeys[0].furniture) == lit


def test_a_court_is_crossed_without_squeezing_along_its_thick_walls():
    doors = [gap("door", 2, 0, 3, 0), gap("door", 2, 9, 3, 9)]
    court = sketch("YYYY " * 9, kinds={"Y": "courtyard"}, openings=[doors], cell=0.9)
    crowded = Catalogue(rooms={"courtyard": ("well", Entry("crates", count=20))})
    taken = set(cells_of(piece.rect for piece in furnish(court, Random(0), crowded).storeys[0].furniture))
    inner = set(Rect(1, 1, 2, 7).cells())
    assert set() < taken < inner
    assert len(list(regions({(2, 0), (2, 8)} | inner - taken))) == 1


def test_a_bed_is_long_enough_on_any_cell():
    assert [cells_for(2.0, cell) for cell in (0.9, 1.0, 1.524, 1.6)] == [2, 2, 2, 2]
    assert [cells_for(1.9, cell) for cell in (0.9, 1.0, 1.524, 1.6)] == [2, 2, 1, 1]


def test_split_is_bare_unless_asked_and_tiny_cells_are_refused():
    assert not hw.build("split", seed=0).storeys[0].furniture
    assert hw.build("split", seed=0, furnished=True).storeys[0].furniture
    with pytest.raises(hw.HousewrightError, match=r"cells of 0\.5 m"):
        hw.build("split", seed=0, furnished=True, cell=0.5)
