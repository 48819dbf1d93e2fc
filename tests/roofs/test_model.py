from random import Random

import numpy as np
import pytest
from draw.proofs import Proof
from engines import judges
from mesh.specimens import model_of
from mesh.surveys import document, flickers, reach, triangles
from msgspec.structs import replace
from roofs.houses import ANNEXED, BAR, COURT, ELL, PINCHED, WEDGE, WELL, roofed, surface
from roofs.rain import first_hits, leaks

import housewright as hw
from housewright.checks import roofs
from housewright.checks.survey import Survey
from housewright.draw import inks
from housewright.model.geometry import Span
from housewright.model.roofs import RoofEdge
from housewright.model.storey import Opening

OUTLINES = {
    "ell": [ELL],
    "court": [COURT],
    "well": [WELL],
    "pinched": [PINCHED],
    "wedge": [WEDGE],
    "annex": ANNEXED,
}


def roofing(model):
    return triangles(model, "roof", "chimneys")


@pytest.mark.parametrize("form", ["hipped", "gabled", "flat"])
@pytest.mark.parametrize("name", OUTLINES)
def test_any_outline_is_watertight_and_steady(name, form):
    house = roofed(*OUTLINES[name], roof=form)
    model = model_of(house)
    assert leaks(house, model) == []
    assert flickers(triangles(model, "roof", "walls", "floor")) == []


@pytest.mark.parametrize("brief", ["cottage", "smithy", "townhouse", "manor", "palladian", "domus", "split"])
def test_each_brief_is_watertight_and_steady(brief):
    house = hw.build(brief, seed=1)
    model = model_of(house)
    assert leaks(house, model) == []
    assert flickers(triangles(model, "roof", "chimneys", "pediments", "entablature", "floor")) == []


@pytest.mark.parametrize("seed", range(8))
def test_heaps_of_blocks_are_roofed_soundly(seed):
    """The upper storey is any part of the plot, so it overhangs here and there."""
    rng = Random(seed)

    def storey(blocks):
        cells = np.full((14, 14), ".")
        for x, y in ((rng.randrange(11), rng.randrange(11)) for _ in range(blocks)):
            cells[y : y + rng.randint(2, 7), x : x + rng.randint(2, 7)] = "A"
        return " ".join(map("".join, cells))

    house = roofed(storey(7), storey(2), seed=seed, roof=("hipped", "gabled")[seed % 2])
    assert list(roofs.faults(Survey(house))) == []
    assert leaks(house, model_of(house)) == []


def test_a_flat_roof_covers_the_cornices_of_a_portico():
    villa = hw.build("palladian", seed=1, roof="flat")
    assert leaks(villa, model_of(villa)) == []


def test_the_rain_finds_a_missing_roof():
    house = roofed(*ANNEXED)
    bare = replace(house, roofs=house.roofs[:1])
    assert {place[:2] for place in leaks(bare, model_of(bare))} >= set(house.roofs[1].cells())


@pytest.mark.parametrize("drawing", [ELL, COURT, WEDGE], ids=["ell", "court", "wedge"])
def test_the_model_has_the_surface_that_the_file_describes(drawing):
    house = roofed(drawing, roof="gabled", terrain="upland")
    shape = surface(house)
    points = [(x + 0.3, y + 0.6) for x, y in house.roofs[0].cells()]
    over = np.subtract(
        [hit for hit, _ in first_hits(model_of(house), points)], [shape.height(*p) for p in points]
    )
    assert np.median(over) == pytest.approx(0, abs=0.001)
    assert over.min() > -0.001
    assert 0.05 < over.max() < 0.25  # the cappings of the ridges


def test_a_game_can_hide_the_roof():
    house = roofed(*ANNEXED, kinds={"U": "kitchen"})
    nodes = document(model_of(house))["nodes"]
    under = {node["name"]: {nodes[child]["name"] for child in node.get("children", ())} for node in nodes}
    assert under["roof"] >= {"roof-2", "chimneys-2"}
    assert "roof-1" in under["storey-1"]
    assert not any(node["name"].startswith("roof") for node in document(model_of(house, storey=0))["nodes"])


def test_the_top_storey_has_a_ceiling_and_a_gable_is_closed():
    faces = roofing(model_of(roofed(BAR, roof="gabled")))
    assert reach(faces, (5, 1.15, 3), np.array([0, 1, 0])) == pytest.approx(1.66)
    assert reach(faces, (-2, 4, 3), np.array([1, 0, 0])) == pytest.approx(1.67, abs=0.01)


def test_the_roof_space_behind_a_door_is_hollow_and_floored():
    door = Opening("loft", "door", Span(3, 4, 4, 4))
    faces = roofing(model_of(roofed(*ANNEXED, openings=[[], [door]], terrain="upland")))
    assert reach(faces, (3.5, 3.95, 3.9), np.array([0, 0, 1])) == pytest.approx(8.1)
    assert reach(faces, (3.5, 3.95, 6), np.array([0, -1, 0])) == pytest.approx(1)


@pytest.mark.parametrize("front", ["portico", "loggia"])
def test_the_roof_runs_into_the_back_of_a_pediment(front):
    villa = hw.build("palladian", front=front, seed=4)
    span = next(pediment.span for storey in villa.storeys for pediment in storey.pediments)
    points = [
        (span.x0 + span.length * share, span.line + back) for share in (0.2, 0.4) for back in (0.1, -0.5)
    ]
    (low, stone), (low_behind, tiles), (high, _), (high_behind, _) = first_hits(model_of(villa), points)
    assert (stone[:9], tiles[:4]) == ("pediments", "roof")
    assert 0 < low - low_behind < 0.6
    assert high - high_behind == pytest.approx(low - low_behind, abs=0.01)


@pytest.mark.parametrize(
    "corners",
    [((0, 0), (0, 0), (0, 0)), ((0, 0), (0, 6), (10, 6), (10, 0)), ((0, 0), (10, 6), (10, 0), (0, 6))],
    ids=["a point", "backward", "crossed"],
)
def test_an_outline_spoiled_by_hand_is_a_fault_and_still_gives_a_model(corners):
    house = roofed(BAR, roof="hipped")
    house = replace(house, roofs=(replace(house.roofs[0], outline=(tuple(map(RoofEdge, corners)),)),))
    assert "unroofed" in {fault.rule for fault in hw.check(house)}
    assert len(triangles(model_of(house), "walls"))


def test_the_plan_shows_the_ridge_and_hips_of_a_lower_roof():
    hipped, flat = (Proof(roofed(*ANNEXED, roof=form), level=1) for form in ("hipped", "flat"))
    assert hipped.colour(3, 6) == hipped.colour(8.55, 8) == flat.colour(4, 6) == inks.ROOF_BELOW
    assert inks.ROOF_BELOW not in (hipped.colour(4, 6), hipped.colour(2, 10))


@pytest.mark.skipif(judges.missing() is not None, reason="needs Node")
def test_the_validator_accepts_every_form():
    models = [model_of(hw.build("smithy", seed=1, roof=form)) for form in ("hipped", "gabled", "flat")]
    assert judges.invalid(models) == [[], [], []]


@pytest.mark.parametrize(
    ("cladding", "roof"), [("rubble", "gabled"), ("half-timbering", "hipped"), ("half-timbering", "flat")]
)
def test_annexes_that_meet_each_other_and_a_nook_do_not_flicker(cladding, roof):
    ground = ["....KKKKK...."] * 4 + ["LLLLHHHHHHHHH"] * 5 + ["........SHHHH"] * 4
    upper = ["............."] * 4 + ["....UUUUUUUUU"] * 5 + [".........UUUU"] * 4
    drawings = ["\n".join(rows) for rows in (ground, upper)]
    legend = {"K": "store", "L": "store", "S": "store", "H": "hall", "U": "landing"}
    house = hw.build("drawn", drawings=drawings, legend=legend, cladding=cladding, roof=roof, seed=0)
    assert flickers(triangles(model_of(house))) == []


def test_a_lower_roof_on_a_party_wall_does_not_flicker_with_the_quoins_above():
    drawings = [
        "\n".join(rows) for rows in (["SSSSSS"] * 4 + ["HHHHHH"] * 6, ["......"] * 4 + ["HHHHHH"] * 6)
    ]
    settings = {
        "legend": {"S": "store", "H": "hall"},
        "cladding": "rubble",
        "roof": "hipped",
        "blind": "east",
    }
    assert flickers(triangles(model_of(hw.build("drawn", drawings=drawings, seed=0, **settings)))) == []
