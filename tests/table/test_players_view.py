"""The players' files give no secret away, and the game master's show them all."""

import json
from functools import cache

import pytest
import shapely
from deep import deep_house
from draw.proofs import opening, texts
from msgspec.structs import replace
from sketches import sketch
from table.tabletop import built, made, pages_of, text_of, written

import housewright as hw
from housewright.draw.battlemap.frame import frame_of
from housewright.model.classical import Column
from housewright.model.fabric import Construction
from housewright.model.furniture import Design
from housewright.model.geometry import Rect, Side
from housewright.model.heist import Heist, Loot
from housewright.model.known import Masonry, as_known
from housewright.model.plan import stacked
from housewright.model.secrets import hidden_rooms
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Room

# Each file that is for players, whether by `view` or by default.
PLAYERS_FILES = [
    ("png", {"pixels": 10}),
    ("png", {"view": "players", "storey": 0}),
    ("svg", {"style": "battlemap", "pixels": 20}),
    ("svg", {"style": "tabletop", "pixels": 10}),
    ("svg", {"view": "players"}),
    ("pdf", {"view": "players"}),
    ("pdf", {"paper": "a4", "storey": 0}),
    ("txt", {"view": "players"}),
    ("tmx", {"view": "players"}),
    ("tmj", {"view": "players"}),
    ("dd2vtt", {"pixels": 10}),
]
FRONT = opening("door", 1, 3, 2, 3)
PLAN = "AAASBB AAASBB AAABBB"


def cottage(*ways, drawing=PLAN):
    """A hall and a parlour, with a closet S between them that has only the given ways in."""
    return sketch(drawing, openings=[[FRONT, opening("door", 3, 2, 3, 3), *ways]])


def secret_door(**fields):
    return opening("door", 3, 0, 3, 1, secret=True, **{"swing": Side.EAST} | fields)


def refitted(building):
    """The building with all that is in its hidden rooms changed, and with loot there."""
    hidden, storeys, loot = hidden_rooms(building), [], []
    assert hidden
    for storey in building.storeys:
        own = [room for room in storey.rooms if room.id in hidden]
        changed = [
            replace(
                room,
                id=f"x{room.id}",
                kind="chapel",
                name="Hoard",
                floor="mosaic",
                paint="#ff0000",
                construction="thick",
            )
            for room in own
        ]
        cells = [cell for room in own for cell in room.cells()]
        pieces = [piece for piece in storey.furniture if piece.rect[:2] not in cells]
        new = [Furniture(f"idol-{storey.level}-{cell}", "glowing idol", Rect(*cell, 1, 1)) for cell in cells]
        rooms = (*changed, *(room for room in storey.rooms if room not in own))
        storeys.append(replace(storey, rooms=rooms, furniture=(*new, *pieces)))
        loot += [Loot((storey.level, *cell), 9) for cell in cells[:1]]
    designs = building.designs | {"glowing idol": Design((0.5, 0.5), light=6)}
    building = replace(
        building, constructions=building.constructions | {"thick": Construction(1, thickness=0.7)}
    )
    return replace(building, storeys=tuple(storeys), designs=designs, heist=Heist((0, 0, 0), tuple(loot)))


@cache
def tunnelled():
    """A cottage with a secret trapdoor, over a cellar that is all secret and runs far out to the east."""
    house = cottage(opening("door", 3, 0, 3, 1))
    tunnel = stacked(-1, 2.8, [Room("tunnel", "tunnel", (Rect(0, 0, 20, 1),))])
    ladder = Stair((-1, 0), (Rect(0, 0, 1, 1),), ((1, 0), (0, 0), (1, 0)), "ladder", hatch=True, secret=True)
    return house, replace(house.with_storeys(tunnel), stairs=(ladder,), size=(20, 3))


@pytest.mark.parametrize(("extension", "options"), PLAYERS_FILES)
def test_what_is_in_a_secret_room_changes_no_byte(extension, options):
    house = cottage(secret_door(disguise="bookcase"))
    files = (written(each, f"map.{extension}", **options) for each in (house, refitted(house)))
    assert next(files) == next(files)


def test_nor_does_it_in_a_building_that_was_made_with_secrets():
    house = built("house", secrets=3, cellars=1)
    for name, options in (("a.svg", {"pixels": 10}), ("a.svg", {}), ("a.txt", {}), ("a.tmj", {})):
        files = (written(each, name, view="players", **options) for each in (house, refitted(house)))
        assert next(files) == next(files)
    assert made(house, "txt") != made(refitted(house), "txt")


@pytest.mark.parametrize(("extension", "options"), PLAYERS_FILES)
def test_a_secret_door_is_wall_and_a_secret_trapdoor_is_floor_over_plain_earth(extension, options):
    plain, undermined = tunnelled()
    ground = undermined.storey(0)
    postern = opening("door", 6, 1, 6, 2, secret=True)
    between = opening("door", 4, 0, 4, 1, secret=True, lock="iron")
    riddled = undermined.with_storeys(ground.with_openings([between, *ground.openings, postern]))
    assert written(riddled, f"map.{extension}", **options) == written(plain, f"map.{extension}", **options)


def test_a_hidden_room_is_solid_wall_with_no_window_column_or_partition():
    window = opening("window", 3, 0, 4, 0)
    one = cottage(secret_door(), window)
    one = one.with_storeys(replace(one.storey(0), columns=(Column((3.5, 1.5), 0.3),)))
    two = cottage(secret_door(), opening("arch", 3, 1, 4, 1), drawing="AAASBB AAATBB AAABBB")
    assert made(one, "dd2vtt", pixels=10) == made(two, "dd2vtt", pixels=10)
    rows = made(one, "txt", view="players").decode().splitlines()[5:10]
    assert [row[8:11] for row in rows] == ["###"] * 5
    assert "Players’ plan" in (shown := texts(made(one, "svg", view="players"))) and "16 m²" in shown


@pytest.mark.parametrize(("disguise", "kind"), [("bookcase", "bookcase"), ("hearth", "small-hearth")])
def test_a_disguise_is_an_ordinary_piece_on_the_side_that_the_door_swings_away_from(disguise, kind):
    (storey,) = as_known(cottage(secret_door(disguise=disguise))).storeys
    assert [(each.kind, each.rect, each.facing) for each in storey.furniture] == [
        (kind, Rect(2, 0, 1, 1), Side.WEST)
    ]
    assert not as_known(cottage(secret_door(disguise=disguise, swing=Side.WEST))).storey(0).furniture


def test_a_disguise_that_would_block_a_passage_is_walked_past_and_is_on_no_map_of_tiles():
    door = opening("door", 1, 1, 1, 2, secret=True, disguise="bookcase", swing=Side.EAST)
    passage = sketch("AS AS AS", openings=[[opening("door", 0, 3, 1, 3), door]])
    (storey,) = as_known(passage).storeys
    assert [piece.blocks for piece in storey.furniture] == [False] and isinstance(
        storey.room_at[1, 1], Masonry
    )
    plain = passage.with_openings({0: [passage.storey(0).openings[0], replace(door, disguise="wall")]})
    for extension in ("txt", "tmj"):
        assert made(passage, extension, view="players") == made(plain, extension, view="players")


def test_a_storey_that_is_all_secret_is_refused_to_players_with_the_way_to_see_it():
    _, house = tunnelled()
    with pytest.raises(hw.HousewrightError, match=r"storey -1 is secret.*--view gm"):
        made(house, "dd2vtt", storey=-1)
    assert list(written(house, "a.uvtt", pixels=10, view="gm")) == ["a-cellar.uvtt", "a.uvtt"]


@pytest.mark.parametrize(("view", "doors"), [(None, 0), ("players", 0), ("gm", 1)])
def test_a_tabletop_has_a_portal_for_a_secret_door_only_in_the_game_masters_file(view, doors):
    house = cottage(secret_door())
    file, frame = json.loads(made(house, "dd2vtt", pixels=10, view=view)), frame_of(house)
    at = {"x": 3 - frame.x, "y": 0.5 - frame.y}
    walls = shapely.MultiLineString(
        [[(end["x"], end["y"]) for end in line] for line in file["line_of_sight"]]
    )
    assert sum(portal["position"] == at and portal["closed"] for portal in file["portals"]) == doors
    assert walls.intersects(shapely.Point(*at.values())) is not bool(doors)


@pytest.mark.parametrize("options", [{}, {"view": "gm"}, {"view": "gm", "pixels": 10}])
def test_the_game_masters_pictures_mark_each_secret_door_and_trapdoor(options):
    shown = texts(made(deep_house(), "svg", storey=0, **options))
    assert shown.count("S") == 2 and any("Secret" in text for text in shown)


def test_the_key_names_the_secrets_and_the_forms_of_stair_and_has_no_void():
    text = text_of(pages_of(deep_house(), view="gm")[1:])
    for expected in (
        "A secret door in the east wall, disguised as a bookcase, leads to Secret room (8).",
        "A secret trapdoor leads down to Cellar (1).",
        "A hidden room, which is not on the players’ map.",
        "up to 4 (spiral stair)",
        "up to outside (trapdoor)",
        "down to 10 (ladder and trapdoor)",
        "a window that opens",
        "Attic 14 Lumber room",
    ):
        assert expected in text
    assert "Void" not in text
