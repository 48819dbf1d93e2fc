import math
import subprocess
import sys

import pytest
from msgspec.structs import replace
from roofs.houses import ANNEXED, BAR, COURT, ELL, WEDGE, WELL, edges, reroofed, roofed, surface
from sketches import sketch

import housewright as hw
from housewright.model.geometry import Rect, Span
from housewright.model.mirrors import axes_of
from housewright.model.roofs import Roof
from housewright.model.storey import Opening


def test_a_hipped_roof_rises_from_every_side_at_its_pitch():
    shape = surface(roofed(BAR, roof="hipped", pitch=45))
    for near, far in (((5, 0), (5, 2)), ((5, 6), (5, 4)), ((0, 3), (2, 3)), ((10, 3), (8, 3))):
        assert shape.height(*far) - shape.height(*near) == pytest.approx(2)


def test_a_gabled_roof_keeps_its_ridge_level_to_the_short_ends():
    shape = surface(roofed(BAR, roof="gabled"))
    assert shape.height(0, 3) == shape.height(5, 3) == shape.height(10, 3) > shape.height(5, 0) + 1


def test_only_the_ends_of_wings_are_gabled():
    (roof,) = roofed(ELL, roof="gabled").roofs
    middles = {(round((x0 + x1) / 2), round((y0 + y1) / 2)) for (x0, y0), (x1, y1) in edges(roof, "verge")}
    assert middles == {(2, -1), (13, 9)}


@pytest.mark.parametrize(("drawing", "middle"), [(COURT, (6, 6)), (WELL, (3.5, 3.5))])
def test_a_yard_stays_open_and_the_roof_falls_toward_it(drawing, middle):
    shape, (x, y) = surface(roofed(drawing, roof="hipped")), middle
    assert not shape.is_over(x, y)
    assert shape.height(x, 2) > shape.height(x, y - 0.5 - 1.5 * (drawing is COURT))


def test_a_stepped_wall_gets_one_straight_run_of_eaves():
    (roof,) = roofed(WEDGE, roof="hipped").roofs
    oblique = [(a, b) for a, b in edges(roof, "eaves") if a[0] != b[0] and a[1] != b[1]]
    assert len(oblique) == 1
    assert math.dist(*oblique[0]) > 12


def test_a_deep_building_has_a_flat_top_in_place_of_a_towering_ridge():
    shape = surface(roofed(("A" * 40 + " ") * 40, terrain="upland"))
    assert shape.height(20, 20) == shape.height(12, 12) < shape.eaves + 6


@pytest.mark.parametrize(
    ("terrain", "form", "covering"),
    [
        ("arid", "flat", None),
        ("forest", "gabled", "shingles"),
        ("upland", "gabled", "slate"),
        ("plateau", "hipped", "tiles"),
    ],
)
def test_the_climate_picks_the_roof(terrain, form, covering):
    (roof,) = hw.build("cottage", terrain=terrain, seed=1).roofs
    assert (roof.form, roof.covering) == (form, covering)


def test_thatch_is_for_small_houses():
    assert "thatch" in {hw.build("cottage", seed=seed).roofs[0].covering for seed in range(6)}
    assert "thatch" not in {
        roof.covering for seed in range(3) for roof in hw.build("tavern", seed=seed).roofs
    }


def test_a_townhouse_overhangs_the_street_and_not_its_neighbours():
    house = hw.build("townhouse", seed=1)
    west, _, east, south = surface(house, -1).bounds
    width, depth = house.size
    assert max(-west, east - width) + 0.35 < south - depth


def test_a_window_is_left_out_where_an_annex_roof_stands_against_the_wall():
    flat, pitched = (roofed(*ANNEXED, roof=form) for form in ("flat", "gabled"))
    over = [
        [o for o in b.storey(1).openings if o.span.y0 == o.span.y1 == 4 and 2 <= o.span.x0 < 6]
        for b in (flat, pitched)
    ]
    assert over[0]
    assert not over[1]
    assert surface(pitched).height(4, 4) < pitched.storey(1).elevation + 2.8


def test_an_annex_roof_gives_way_to_the_only_window_of_a_bedroom():
    house = roofed(*ANNEXED, kinds={"B": "bedroom"}, roof="gabled")
    (window, *_) = [o for o in house.storey(1).openings if o.span.y0 == o.span.y1 == 4 and 2 <= o.span.x0 < 6]
    assert house.roofs[0].form == "gabled"
    assert surface(house).height(window.span.x0 + 0.5, 4.4) < house.storey(1).elevation + 0.9


def test_a_door_opens_wholly_into_the_roof_space_or_else_onto_a_flat():
    def annex(x):
        door = Opening("loft", "door", Span(x, 4, x + 1, 4))
        return roofed(*ANNEXED, openings=[[], [door]], terrain="upland").roofs[0]

    assert annex(3).form == "gabled"
    assert annex(0).form == "flat"


def test_a_roof_that_was_asked_for_is_kept_and_the_rest_filled_in():
    house = roofed(ELL, asked=[Roof(0, (Rect(0, 0, 5, 6),), "flat")], roof="hipped")
    assert [(roof.form, roof.rects) for roof in house.roofs] == [
        ("flat", (Rect(0, 0, 5, 6),)),
        ("hipped", (Rect(0, 6, 12, 6),)),
    ]


def test_roofing_again_changes_nothing():
    house = hw.build("tavern", seed=2)
    again = reroofed(house, seed=99)
    assert (again.roofs, again.chimneys) == (house.roofs, house.chimneys)


def test_a_hearth_has_a_chimney_unless_it_is_in_a_tent():
    assert not roofed(BAR).chimneys
    (chimney,) = roofed("KKKKAAAAAA " * 6, kinds={"K": "kitchen"}).chimneys
    assert chimney.at[0] < 4
    (storey,) = (bare := sketch(BAR, kinds={"A": "kitchen"})).storeys
    rooms = tuple(replace(room, construction="tent") for room in storey.rooms)
    tent = reroofed(replace(bare, storeys=(replace(storey, rooms=rooms),)))
    assert (tent.roofs[0].covering, tent.chimneys) == ("canvas", ())


@pytest.mark.parametrize("brief", ["manor", "palladian"])
def test_the_chimneys_of_a_symmetric_house_are_mirrored(brief):
    for seed in range(3):
        house = hw.build(brief, seed=seed)
        stacks = {(*chimney.at, chimney.height) for chimney in house.chimneys}
        assert stacks
        assert stacks == {(*axes_of(house).cell((x, y)), height) for x, y, height in stacks}


def test_the_stage_loads_no_heavy_library():
    code = "import sys, housewright.stages.roofs.roofing; print({'numpy', 'shapely', 'manifold3d'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
