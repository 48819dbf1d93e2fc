"""A temple has its podium, steps, columns, pediments and cella."""

import pytest
from shapely import LineString
from surveying import laid_out

import housewright as hw
from housewright.model.geometry import Side
from housewright.model.thickness import Thickness
from housewright.shell import shell_of


@pytest.mark.parametrize(
    ("size", "cellae", "flanked"), [((9, 14), 1, False), ((12, 20), 1, True), ((18, 25), 3, True)]
)
def test_a_wider_temple_has_more_columns_and_cellae(size, cellae, flanked):
    temple = laid_out("temple", size=size, seed=1)
    (storey,), (width, depth) = temple.storeys, size
    front = sorted(x for x, y in (column.at for column in storey.columns) if y == depth)
    assert len(front) % 2 == 0 and front == [width - x for x in reversed(front)]
    assert any(column.at[1] < depth / 3 for column in storey.columns) == flanked
    assert {pediment.facing for pediment in storey.pediments} == {Side.NORTH, Side.SOUTH}
    assert storey.elevation >= 1 and [steps.top for steps in storey.steps] == [(0, depth, width, depth)]
    assert sum(room.name == "cella" for room in storey.rooms) == cellae
    assert sum(piece.kind == "idol" for piece in storey.furniture) == cellae


@pytest.mark.parametrize("cell", [1, "5ft"])
@pytest.mark.parametrize("size", [(9, 14), (10, 15), (12, 20), (18, 25)])
def test_the_god_and_the_altar_face_the_door_from_the_axis(size, cell):
    temple = laid_out("temple", size=size, cell=cell, seed=1)
    (storey,) = temple.storeys
    holy = [piece for piece in storey.furniture if piece.kind in ("idol", "altar")]
    assert {piece.facing for piece in holy} == {Side.SOUTH}
    on_axis = {piece.kind for piece in holy if piece.rect.x + piece.rect.east == temple.size[0]}
    assert on_axis == {"idol", "altar"}
    portico = next(room for room in storey.rooms if room.kind == "portico")
    for piece in storey.furniture:
        if storey.room_at[piece.rect[:2]] is portico:
            assert {storey.room_at.get(cell) for cell in piece.rect.grown(1).cells()} <= {portico, None}


def test_a_cella_within_columns_has_walls_as_thick_as_any_outer_one():
    temple = laid_out("temple", size=(12, 20), seed=1)
    across = shell_of(temple, temple.storeys[0]).shapes.walls.intersection(LineString([(1, 10), (6, 10)]))
    assert across.length == pytest.approx(sum(Thickness.of(temple)))


@pytest.mark.parametrize(
    ("settings", "words"), [({"size": "5x20"}, "needs at least 7"), ({"blind": "east"}, "stands free")]
)
def test_what_cannot_be_a_temple_is_refused(settings, words):
    with pytest.raises(hw.HousewrightError, match=words):
        laid_out("temple", **settings)
