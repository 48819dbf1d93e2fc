"""A piece is in the same place on the plan, in the model, among the colliders and in the navmesh."""

import numpy as np
import pytest
import shapely
from draw.proofs import Proof, texts
from engines.judges import placed_triangles
from mesh.specimens import model_of
from mesh.surveys import document, flickers, reach, triangles
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.draw import plan_svg
from housewright.draw.furniture import TINT, WASH
from housewright.draw.inks import blend
from housewright.model.furniture import Design, usual_designs
from housewright.model.geometry import Rect, Side
from housewright.model.heights import ceiling_of
from housewright.model.parts import SHAPES, stock
from housewright.model.storey import Furniture
from housewright.navigation.routes import Routes
from housewright.solids.boxes import Box
from housewright.solids.colliders import colliders
from housewright.solids.furniture.placement import footing, lamps, obstacles

ROOM = "AAAAAA " * 6


def furnished(*pieces, drawing=ROOM, cell=1.0, height=2.8, kind="room", **designs):
    house = sketch(drawing, cell=cell, kinds={"A": kind})
    made = tuple(Furniture(f"piece-{index}", *piece) for index, piece in enumerate(pieces))
    return replace(
        house, storeys=(replace(house.storeys[0], furniture=made, height=height),), designs=designs
    )


def extent(faces):
    """West, north, east and south; then the bottom and the top."""
    (x0, z0, y0), (x1, z1, y1) = faces.min(axis=(0, 1)), faces.max(axis=(0, 1))
    return Box(x0, y0, x1, y1), z0, z1


@pytest.mark.parametrize(("cell", "height"), [(0.9, 2.1), (1.524, 3.4)])
def test_every_kind_keeps_within_its_footing_and_under_the_ceiling_and_none_flickers(cell, height):
    sides = list(Side)
    pieces = [
        (kind, Rect(n % 8 * 2, n // 8 * 2, 2, 2), sides[n % 4]) for n, kind in enumerate(usual_designs())
    ]
    rows = len(pieces) // 8 * 2 + 2
    house = furnished(*pieces, drawing=f"{'A' * 16} " * rows, cell=cell, height=height)
    model, (storey,) = model_of(house), house.storeys
    lots = list(placed_triangles(model))
    for number, piece in enumerate(storey.furniture, 1):
        own = [lot for name, lot in lots if name.partition("_")[0] == f"furniture-0-{number}"]
        box, bottom, top = extent(np.concatenate(own))
        assert footing(house, piece).widened(1e-4).holds(box), piece.kind
        assert storey.elevation - 1e-4 <= bottom < top <= storey.elevation + ceiling_of(storey), piece.kind
    assert flickers(triangles(model)) == []


@pytest.mark.parametrize("cell", [0.9, 1, 1.524])
@pytest.mark.parametrize("facing", Side)
def test_a_bed_has_its_head_to_the_wall(cell, facing):
    house = furnished(("bed", Rect(0, 0, 3, 3), facing), drawing="AAA " * 3, cell=cell)
    bed = triangles(model_of(house), "furniture-0-1")
    head = extent(bed[bed[..., 1].max(axis=1) > house.storeys[0].elevation + 0.9])[0]
    wall = Box(0, 0, 3 * cell, 3 * cell).strip(facing.opposite, 0.07, 0.07)
    assert head.strip(facing.opposite, 0, 0).middle == pytest.approx(wall.middle, abs=1e-4)

    foot = footing(house, house.storeys[0].furniture[0]).strip(facing, 0.6, 0.6).middle
    assert Proof(house).colour(*foot) == blend(WASH, stock().materials["crimson"].colour, TINT)


@pytest.mark.parametrize(
    "form", [*SHAPES, "drum lying=x", "barrel lying=y", "box hollow=0.1", "drum taper=2"]
)
def test_every_shape_shows_its_outside(form):
    shape, _, option = form.partition(" ")
    thing = Design((1, 1), 2, centred=True, parts=(f"{shape} oak 0-1 0-1 1-2 {option}",))
    house = furnished(("thing", Rect(0, 0, 2, 2)), thing=thing)
    faces = triangles(model_of(house), "furniture-0-1")
    middle = np.array((1.01, house.storeys[0].elevation + 1.5, 1.02))
    for way in (*np.eye(3), *-np.eye(3)):
        hollow = "hollow" in option and way[1] < 0
        assert (reach(faces, middle - 2 * way, way) < 2) != hollow


def test_a_sofa_at_the_edge_of_a_carpet_does_not_flicker():
    house = furnished(("carpet", Rect(1, 1, 4, 3), Side.SOUTH, False), ("sofa", Rect(2, 1, 2, 1)))
    assert flickers(triangles(model_of(house))) == []


def test_pieces_of_one_kind_and_size_share_a_mesh_and_no_name_holds_a_users_text():
    house = furnished(
        ("chest", Rect(0, 0, 1, 1)),
        ("chest", Rect(5, 3, 1, 1), Side.WEST),
        ("door-stop", Rect(2, 2, 1, 1), Side.SOUTH, True, True),
    )
    tree = document(model_of(house))
    one, two, stop = (node for node in tree["nodes"] if node["name"].startswith("furniture-0-"))
    assert one["mesh"] == two["mesh"] != stop["mesh"]
    assert {"id": "piece-2", "kind": "door-stop", "hides": True}.items() <= stop["extras"].items()
    assert not any("stop" in entry["name"] for entry in tree["nodes"] + tree["meshes"])


def test_a_fire_glows_and_its_light_is_in_the_hearth_not_the_chimney():
    house = furnished(("hearth", Rect(2, 0, 2, 1)))
    glowing = {each["name"] for each in document(model_of(house))["materials"] if "emissiveFactor" in each}
    assert glowing == {"flame", "embers"}
    (lamp,) = lamps(house, house.storeys[0])
    assert lamp.at == pytest.approx((3, 0.36), abs=0.05)
    assert 0.5 < lamp.height < 1


def test_a_collider_has_the_real_footing_and_height_and_a_rug_has_none():
    house = furnished(
        ("chest", Rect(0, 0, 1, 1)),
        ("hearth", Rect(2, 0, 2, 1)),
        ("rug", Rect(1, 2, 3, 2), Side.SOUTH, False),
    )
    chest, hearth = (each for each in colliders(house) if each.kind == "furniture")
    assert (*chest.box, chest.top - chest.bottom) == pytest.approx((0.075, 0.07, 0.925, 0.57, 0.55))
    assert hearth.top - hearth.bottom == pytest.approx(ceiling_of(house.storeys[0]))


def test_a_route_passes_before_a_shelf_but_not_through_the_crack_between_two_pieces():
    shelf = Routes(furnished(("shelf", Rect(2, 0, 1, 1))))
    assert shelf.path((0.5, 0.8, 0), (5.5, 0.8, 0)).length == pytest.approx(5)
    barred = Routes(furnished(*(("barrel", Rect(x, 3, 1, 1)) for x in range(6))))
    assert barred.path((3, 1, 0), (3, 5, 0)) is None


@pytest.mark.parametrize(
    ("brief", "cell"), [("cottage", 0.9), ("tavern", 1), ("tavern", 1.524), ("townhouse", 1.2)]
)
def test_furniture_leaves_no_island_and_no_crack(brief, cell):
    for seed in range(3):
        house = hw.build(brief, seed=seed, cell=cell)
        for storey in house.storeys:
            taken = {place for piece in storey.furniture if piece.blocks for place in piece.rect.cells()}
            assert taken
            blocked = shapely.union_all([shapely.box(*box) for box in obstacles(house, storey)])
            free = shapely.union_all(
                [shapely.box(*Box.of(Rect(*at, 1, 1), cell)) for at in storey.room_at if at not in taken]
            )
            whole = shapely.union_all([shapely.box(*Box.of(Rect(*at, 1, 1), cell)) for at in storey.room_at])
            left = whole - blocked
            roomy = left.buffer(-0.4, join_style="mitre").buffer(0.4001, join_style="mitre")
            assert (
                (left - roomy).buffer(-0.002).is_empty
            )  # a buffer smooths a step of up to 4 mm into a sliver
            assert all(part.intersects(free) for part in shapely.get_parts(left))


def test_a_label_has_a_halo_only_where_it_must_cover_furniture():
    bed = ("bed", Rect(0, 0, 2, 2))
    assert "paint-order" in plan_svg(furnished(bed, drawing="AA AA", kind="bedroom"))
    assert "paint-order" not in plan_svg(furnished(bed, kind="bedroom"))


def test_a_label_keeps_off_the_border_of_a_rug():
    house = furnished(("small-rug", Rect(2, 2, 2, 2), Side.SOUTH, False), kind="drawing room")
    assert not Proof(house).find("Drawing room").box.overlaps(footing(house, house.storeys[0].furniture[0]))


def test_a_plan_on_a_cell_of_whole_feet_is_measured_in_feet():
    lines = texts(plan_svg(furnished(cell=1.524, kind="kitchen")))
    assert {"30 × 30 ft", "900 ft²", "32 ft 2 in"} <= set(lines)
    assert not [line for line in lines if line.endswith((" m", " m²"))]
