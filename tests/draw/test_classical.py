from itertools import pairwise
from xml.etree import ElementTree

import pytest
from classical import on_the_ground, peristyle_house, portico_house
from draw.proofs import SVG, Proof, with_rooms
from msgspec.structs import replace
from sketches import sketch

from housewright.draw import inks, plan_svg
from housewright.model.classical import Column
from housewright.model.geometry import Rect
from housewright.model.storey import Furniture
from housewright.solids.boxes import Box


@pytest.fixture(scope="module")
def peristyle():
    return Proof(peristyle_house())


@pytest.fixture(scope="module")
def portico():
    return Proof(replace(portico_house(), size=(14, 15)))


@pytest.mark.parametrize(("x", "y"), [(2, 11), (6, 11), (12, 11)])
def test_a_column_is_round_on_a_square_plinth_even_at_a_corner(portico, x, y):
    assert portico.colour(x, y) == portico.colour(x + 0.22, y) == inks.INK
    assert inks.INK not in {portico.colour(x + dx, y + dy) for dx in (-0.27, 0.27) for dy in (-0.27, 0.27)}
    assert portico.colour(x + 0.28, y + 0.28) == inks.WHITE


def test_the_wall_behind_a_portico_is_as_thick_as_the_rest_of_the_front(portico):
    assert portico.colours(0, 8, 5.5, 8.3) == {inks.INK}


def test_steps_have_treads_between_cheek_walls_and_the_entrance_mark_at_their_foot(portico):
    plain = [portico.colours(7, y / 10, 7, (y + 1) / 10) == {inks.STONE} for y in range(115, 149)]
    assert sum(before and not after for before, after in pairwise(plain)) == 8
    assert portico.colour(2, 13) == portico.colour(12, 13) == inks.WHITE
    assert inks.ACCENT in portico.colours(7, 15, 7, 15.6)


def test_the_sheet_makes_room_for_steps():
    def north_wall(building):
        group = ElementTree.fromstring(plan_svg(building, 0)).find(f"{SVG}g")
        return float(group.get("transform").removesuffix(")").split()[1])

    assert north_wall(portico_house()) > north_wall(on_the_ground(portico_house(), steps=())) + 150


def test_a_pool_is_water_in_a_kerb_with_no_posts_at_its_corners(peristyle):
    assert peristyle.colour(7, 14.5) == inks.WATER
    assert peristyle.colour(6.1, 13.1) == inks.WHITE
    assert inks.INK not in peristyle.colours(5.9, 12.9, 5.97, 12.97)


def test_a_garden_has_hedged_beds_and_paths_on_its_axes(peristyle):
    assert {inks.LAWN, inks.HEDGE} <= peristyle.colours(3, 3, 6.4, 4.9)
    assert peristyle.colour(7, 3.5) == peristyle.colour(4, 5.5) == inks.GRAVEL


def test_a_small_garden_round_a_pool_still_has_beds():
    garden = with_rooms(sketch("GGGGGGG " * 5), roofed=False, name="garden")
    proof = Proof(on_the_ground(garden, furniture=(Furniture("pool", "pool", Rect(2, 2, 3, 1)),)))
    assert proof.colour(1, 1) == proof.colour(6, 4) == inks.LAWN


@pytest.mark.parametrize(
    "fields",
    [{"columns": (Column((7, 4), 1.0),)}, {"furniture": (Furniture("pool", "pool", Rect(6, 3, 2, 2)),)}],
)
def test_a_label_keeps_off_columns_and_pools(fields):
    label = Proof(on_the_ground(portico_house(), **fields)).find("Hall")
    assert not label.box.overlaps(Box(6.4, 3.4, 7.6, 4.6))
