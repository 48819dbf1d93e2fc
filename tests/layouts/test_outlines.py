"""A manor fills its footprint, and a building that can't says how much it used."""

import re
import warnings

import pytest
import shapely
from shapely import affinity
from surveying import laid_out

import housewright as hw
from housewright.cli import main
from housewright.errors import HousewrightWarning, collected_notes
from housewright.model.geometry import Rect, Side
from housewright.model.mirrors import Mirror
from housewright.readers.footprint import read_site
from housewright.solids.ground.entrance import entrance

FIVE_FEET = 1.524


def boxes(*corners):
    return shapely.union_all([shapely.box(*each) for each in corners])


# Each U and T opens to the north or the south until it is turned.
ELL = boxes((0, 0, 33, 11), (0, 0, 13, 26))
YOU = boxes((0, 0, 34, 11), (0, 0, 10, 25), (24, 0, 34, 25))
TEE = boxes((0, 0, 31, 12), (10, 0, 21, 24))
LOPSIDED = {
    "L": ELL,
    "thin L": boxes((0, 0, 27, 6), (0, 0, 7, 21)),
    "U": boxes((0, 0, 37, 10), (0, 0, 9, 28), (25, 0, 37, 19)),
    "T": boxes((0, 0, 35, 11), (7, 0, 19, 25)),
    "slanting L": shapely.Polygon([(0, 0), (32, 0), (32, 11), (14, 11), (20, 27), (8, 30)]),
}


@pytest.fixture
def saved(tmp_path):
    def save(shape, turns=0):
        path = tmp_path / "plot.wkt"
        path.write_text(affinity.rotate(shape, 90 * turns, origin=(0, 0)).wkt)
        return path

    return save


def filling(path, cell=1.0, **keys):
    """A manor, which must earn no note, keep to its footprint and roof nearly all of it on each storey."""
    with warnings.catch_warnings(action="error", category=HousewrightWarning):
        manor = laid_out("manor", footprint=path, cell=cell, **{"seed": 5, "furnished": False} | keys)
    site = read_site(path, cell=cell).taken_by(manor.placement, bool(manor.storey(0).lines)).cells
    for storey in manor.storeys:
        roofed = {each for each, room in storey.room_at.items() if room.roofed}
        assert roofed <= site
        assert len(roofed) >= 0.95 * len(site)
    return manor


def is_mirrored(building, mirror):
    walls = [{edge for wall in storey.borders for edge in wall.span.edges()} for storey in building.storeys]
    doors = [{way.span for way in storey.openings if way.passable} for storey in building.storeys]
    return all(set(map(mirror.span, spans)) == spans for spans in walls + doors)


@pytest.mark.parametrize("name", LOPSIDED)
@pytest.mark.parametrize(("turns", "cell"), [(0, 1.0), (1, FIVE_FEET), (2, 1.0), (3, FIVE_FEET)])
def test_a_manor_fills_an_outline_with_no_axis(saved, name, turns, cell):
    manor = filling(saved(LOPSIDED[name], turns), cell)
    kinds = {room.kind for storey in manor.storeys for room in storey.rooms}
    assert {"hall", "dining room", "kitchen", "bedroom"} <= kinds


@pytest.mark.parametrize("shape", [YOU, TEE], ids=["U", "T"])
@pytest.mark.parametrize("turns", range(4))
@pytest.mark.parametrize("cell", [1.0, FIVE_FEET])
def test_a_manor_keeps_the_axis_of_its_outline_whichever_way_that_runs(saved, shape, turns, cell):
    manor = filling(saved(shape, turns), cell)
    width, depth = manor.size
    assert is_mirrored(manor, Mirror(y=depth) if turns % 2 else Mirror(x=width))


@pytest.mark.parametrize("seed", range(3))
def test_a_manor_takes_small_bays_where_its_arms_are_too_narrow_for_two_usual_ones(saved, seed):
    filling(saved(boxes((0, 0, 16, 8), (0, 0, 8, 16))), FIVE_FEET, seed=seed)


def test_a_manor_opens_no_light_court_where_it_can_do_without(saved):
    filling(saved(boxes((0, 0, 38, 20), (10, 0, 28, 37))))


def test_arms_of_one_width_snap_to_as_many_cells_as_each_other(saved):
    site = read_site(saved(boxes((0, 0, 20, 11), (0, 0, 7, 27), (13, 0, 20, 27))), cell=FIVE_FEET)
    assert set(map(Mirror(x=site.size[0]).cell, site.cells)) == site.cells


@pytest.mark.parametrize(("turns", "heading"), [(1, Side.EAST), (3, Side.WEST)])
def test_a_visitor_comes_in_from_the_forecourt_on_the_axis(saved, turns, heading):
    manor = filling(saved(YOU, turns))
    (_, _, y), facing = entrance(manor)
    assert (y, facing) == (pytest.approx(manor.size[1] / 2), heading)


def test_both_axes_are_kept_where_the_outline_has_them_and_one_where_it_has_one(saved):
    aitch = filling(saved(boxes((0, 0, 10, 31), (26, 0, 36, 31), (0, 10, 36, 21))), symmetry="both")
    assert is_mirrored(aitch, Mirror(x=36)) and is_mirrored(aitch, Mirror(y=31))
    assert is_mirrored(filling(saved(YOU), symmetry="both"), Mirror(x=34))
    assert not is_mirrored(filling(saved(YOU), symmetry="none"), Mirror(x=34))


def test_a_small_bay_window_does_not_cost_the_axis(saved):
    assert is_mirrored(filling(saved(YOU | shapely.box(34, 3, 36, 7))), Mirror(x=34))


def test_a_hole_is_a_court_with_a_door(saved):
    ground = filling(saved(shapely.box(0, 0, 36, 32) - shapely.box(10, 10, 26, 22))).storey(0)
    (court,) = (room for room in ground.rooms if not room.roofed)
    assert court.rects == (Rect(10, 10, 16, 12),)
    assert any(court in map(ground.room_at.get, way.span.beside()) for way in ground.openings if way.passable)


def test_a_block_too_deep_for_daylight_has_light_courts(saved):
    manor = laid_out("manor", footprint=saved(shapely.box(0, 0, 44, 34)), seed=1, furnished=False)
    assert len(manor.storey(0).room_at) == 44 * 34
    assert any(not room.roofed for room in manor.storey(0).rooms)


def test_it_takes_furniture_a_heist_party_walls_and_new_doors(saved):
    manor = filling(saved(YOU, 1), furnished=True, heist="normal", blind="north")
    assert manor.heist and all(storey.furniture for storey in manor.storeys)
    assert hw.check(hw.redo(manor, "doors", seed=1)) == []


@pytest.mark.parametrize(
    ("brief", "why"),
    [("domus", "rectangle"), ("palladian", "block"), ("temple", "rectangle"), ("modular", "grow")],
)
def test_a_layout_that_cannot_fill_an_outline_says_how_much_it_used_and_why(saved, brief, why):
    with collected_notes() as notes:
        building = laid_out(brief, footprint=saved(ELL), seed=2, furnished=False)
    (note,) = notes
    used = len(building.storey(0).room_at)
    assert re.match(
        rf"The building uses {used} m² of the footprint's 558 m² \({100 * used // 558}%\).*{why}", note
    )


def test_a_temple_takes_the_arm_that_holds_most_of_it(saved):
    with collected_notes():
        temple = laid_out("temple", footprint=saved(ELL), seed=0, furnished=False)
    assert Rect.around(temple.storey(0).room_at) == Rect(0, 0, 13, 26)


def test_a_separate_part_that_is_left_is_named_as_the_cause(saved):
    with pytest.warns(HousewrightWarning, match=r"558 m² of the footprint's 658 m².*separate parts"):
        laid_out("manor", footprint=saved(ELL | shapely.box(22, 16, 32, 26)), seed=0, furnished=False)


def test_a_batch_says_it_once(saved, tmp_path, capsys):
    request = ["modular", "--footprint", str(saved(ELL)), "--set", "modules=4", "--seed", "0"]
    assert main(["batch", *request, "--count", "3", "--jobs", "1", "--out", str(tmp_path / "out")]) == 0
    assert capsys.readouterr().err.count("of the footprint's") == 1
