"""Each rule of furniture, broken in a sound house."""

import pytest
from checks.sound import found, gap, house, opened, rules, walled_up, with_storey
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.classical import Column
from housewright.model.furnishing import Catalogue
from housewright.model.furniture import usual_designs
from housewright.model.geometry import Rect, Side
from housewright.model.storey import Furniture
from housewright.solids.exits import doorway_of


def piece(kind, x, y, w=1, h=1, facing=Side.SOUTH):
    design = usual_designs()[kind]
    return Furniture(f"{kind}-{x}-{y}", kind, Rect(x, y, w, h), facing, design.blocks, design.hides)


def holding(*pieces, level=0, building=None):
    building = with_storey(building or house(), level, furniture=pieces)
    return replace(building, designs={each.kind: usual_designs()[each.kind] for each in pieces})


def test_furniture_that_is_out_of_the_way_is_sound():
    chest_under_window = piece("chest", 0, 1, facing=Side.EAST)
    assert found(holding(piece("wardrobe", 6, 0, 2), piece("rug", 5, 1, 3, 2), chest_under_window)) == []


@pytest.mark.parametrize(
    ("pieces", "rule", "place"),
    [
        ([piece("cupboard", 0, 1, facing=Side.EAST)], "window-blocked", (0, 1)),
        ([piece("sconce", 0, 1)], "window-blocked", (0, 1)),
        ([piece("barrel", 7, 0), piece("crates", 7, 0)], "furniture-overlap", (7, 0)),
        ([piece("rug", 4, 0, 2)], "furniture-through-wall", (5, 0)),
        ([piece("chest", 7, 0, facing=Side.NORTH)], "furniture-front", (7, 0)),
        ([piece("chest", 7, 0), piece("crates", 7, 1)], "furniture-front", (7, 0)),
        ([piece("barrel", 7, 0), piece("crates", 6, 0), piece("crates", 7, 1)], "hiding-place", (7, 0)),
    ],
)
def test_a_piece_in_the_wrong_place(pieces, rule, place):
    assert found(holding(*pieces)) == [(rule, 0, place)]


def test_nothing_stands_at_a_door_though_there_is_another_way_in():
    building = opened(house(), 0, gap("door", 5, 0, 5, 1))
    assert found(holding(piece("crates", 5, 0), building=building)) == [("door-blocked", 0, (5, 0))]


def test_nothing_stands_where_the_leaf_of_a_wide_door_swings():
    barn = sketch("AAAAAA " * 5, openings=[[gap("door", 1, 5, 5, 5, swing=Side.NORTH)]])
    assert found(holding(piece("crates", 1, 3), building=barn)) == [("door-blocked", 0, (1, 3))]
    outward = opened(walled_up(barn, "door-1-5-5-5"), 0, gap("door", 1, 5, 5, 5, swing=Side.SOUTH))
    assert found(holding(piece("crates", 1, 3), building=outward)) == []


def test_nothing_stands_over_a_stairwell():
    assert found(holding(piece("crates", 3, 2), level=1)) == [("stair-blocked", 1, (3, 2))]


def test_nothing_stands_against_a_column_or_in_a_pool():
    columned = with_storey(house(), 0, columns=(Column((7.0, 1.0)),))
    assert found(holding(piece("crates", 7, 0), building=columned)) == [("furniture-overlap", 0, (7, 0))]
    building = holding(crates := piece("crates", 7, 0))
    pooled = with_storey(building, 0, furniture=(crates, Furniture("pool", "pool", Rect(7, 0, 1, 2))))
    assert found(pooled) == [("furniture-overlap", 0, (7, 0))]


def test_a_spare_exit_stays_clear():
    building = hw.build("modular", seed=1, furnished=False)
    module = next(module for module in building.modules if module.spare)
    crates = piece("crates", *doorway_of(module.rect, module.turns, module.spare[0]).cell)
    assert rules(holding(crates, level=module.level, building=building)) == {"exit-blocked"}


def test_a_file_without_designs_is_not_held_to_these_rules():
    assert found(replace(holding(piece("cupboard", 0, 1, facing=Side.WEST)), designs={})) == []


def test_saved_lists_name_only_what_there_is():
    assert rules(replace(house(), furnishings=Catalogue(rooms={"hall": ("gong",)}))) == {"furnishings"}
