from functools import cache
from itertools import combinations

import numpy as np
import pytest
from engines.judges import placed_triangles
from mesh.specimens import model_of
from mesh.surveys import flickers, triangles
from msgspec.structs import replace
from roofs.rain import highest, leaks

import housewright as hw
from housewright.model.headroom import Headroom
from housewright.model.mirrors import axes_of

PLAIN = {"cellars": 0, "secrets": 0, "furnished": False}


@cache
def built(brief, seed=0, **settings):
    return hw.build(brief, seed=seed, **{"attic": True, **PLAIN, **settings})


def dormers(building):
    return [dormer for roof in building.roofs for dormer in roof.dormers]


def lit(attic):
    return {room.id for way in attic.openings if way.is_glazed for room in attic.rooms_beside(way.span)}


@pytest.mark.parametrize("cell", ["1m", "5ft"])
@pytest.mark.parametrize("brief", ["cottage", "house", "tavern", "townhouse", "manor"])
def test_an_attic_has_a_few_rooms_and_its_garrets_have_daylight(brief, cell):
    building = built(brief, cell=cell)
    attic, (stair,) = building.attic, building.stairs_at(building.attic.level)
    assert 1 <= len(attic.rooms) <= 9
    assert {room.id for room in attic.rooms if room.kind == "garret"} <= lit(attic)
    assert building.brief.kind(building.under(attic.level).room_at[stair.foot].kind).passable
    assert stair.form == "ladder" or Headroom(building, attic).lower_than(1.95).isdisjoint(stair.path[-3:])
    for one, other in combinations(dormers(building), 2):
        if one.span.line == other.span.line and one.facing is other.facing:
            assert abs(one.span.start - other.span.start) > 1


def test_a_cottage_has_a_ladder_and_a_manor_a_flight():
    (ladder,), (flight,) = (b.stairs_at(b.attic.level) for b in (built("cottage"), built("manor")))
    assert (ladder.form, ladder.hatch, flight.form) == ("ladder", True, "flight")


def test_a_smithy_keeps_hay_in_its_loft():
    assert "hayloft" in {room.kind for room in built("smithy").attic.rooms}


def test_a_manors_dormers_are_mirrored_and_mostly_over_its_windows():
    building = built("manor")
    spans = {dormer.span for dormer in dormers(building)}
    below = {edge for storey in building.main_storeys for way in storey.openings for edge in way.span.edges()}
    assert len(spans) >= 4
    assert set(map(axes_of(building).span, spans)) == spans
    assert len(spans & below) > len(spans) / 2


def test_listed_rooms_go_into_the_attic():
    attic = hw.build("tavern", seed=1, rooms="taproom, kitchen, 2 garrets", area=(160, 200), **PLAIN).attic
    garrets = {room.id for room in attic.rooms if room.kind == "garret"}
    assert len(garrets) == 2 and garrets <= lit(attic)


def test_a_pitch_that_is_given_is_kept():
    assert {roof.pitch for roof in built("tavern", pitch=41).roofs if roof.dormers} == {41}


def test_a_usual_attic_gives_way_where_roofs_are_flat_and_a_firm_one_does_not():
    assert hw.build("house", seed=0, terrain="arid", usually={"attic": 1}).attic is None
    assert built("house", terrain="arid").attic


@pytest.mark.parametrize(
    ("settings", "way_out"), [({"roof": "flat"}, "Set roof"), ({"pitch": 15}, "`pitch`")]
)
def test_an_attic_that_no_roof_can_hold_is_refused_with_a_way_out(settings, way_out):
    with pytest.raises(hw.HousewrightError, match=way_out):
        built("cottage", **settings)


def test_redoing_the_windows_puts_back_those_of_the_attic():
    building = built("townhouse")
    attic = building.attic
    dark = building.with_openings({attic.level: [way for way in attic.openings if not way.is_glazed]})
    assert lit(hw.redo(dark, "windows", seed=1).attic) == lit(attic) != set()


def test_a_dormer_gives_room_to_stand_under_the_eaves():
    building = built("townhouse")
    dormer, attic = dormers(building)[0], building.attic
    (cell,) = dormer.span.cells_on(dormer.facing.opposite)
    plain = replace(building, roofs=tuple(replace(roof, dormers=()) for roof in building.roofs))
    assert Headroom(building, attic).stands(cell) and not Headroom(plain, attic).stands(cell)


@pytest.mark.parametrize(("brief", "terrain"), [("cottage", "forest"), ("townhouse", "upland")])
def test_the_model_is_hollow_over_the_attic_and_keeps_out_the_rain(brief, terrain):
    building = built(brief, terrain=terrain)
    attic, model = building.attic, model_of(building)
    assert leaks(building, model) == []
    assert flickers(triangles(model)) == []
    cells = sorted(attic.room_at)
    points = np.add(cells, (0.5, 0.47)) * building.cell
    roof = np.concatenate(
        [lot for name, lot in placed_triangles(model) if name.startswith(f"roof-{attic.level}")]
    )
    # Upside down, the first thing that the rain meets is the lowest face of the roof that looks down.
    ceilings = [
        -height - attic.elevation for height, _ in highest([("", roof[:, ::-1] * (1, -1, 1))], points)
    ]
    headroom = Headroom(building, attic)
    assert ceilings == pytest.approx(
        [headroom.at(tuple(at), cell) for at, cell in zip(points, cells, strict=True)], abs=0.02
    )


def test_knee_walls_follow_a_slanted_roof(tmp_path):
    (tmp_path / "wedge.wkt").write_text("POLYGON ((0 0, 24 0, 24 8, 12 14, 0 14, 0 0))")
    attic = hw.build("house", seed=0, footprint=tmp_path / "wedge.wkt", attic=True, **PLAIN).attic
    (x0, y0), (x1, y1) = max(attic.lines, key=lambda line: len(line.spans)).points
    assert abs((y1 - y0) / (x1 - x0)) == pytest.approx(6 / 12, abs=0.1)
