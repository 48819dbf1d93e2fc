"""Cellars, voids, spirals, ladders, trapdoors and secrets in the formats that are made of tiles."""

import numpy as np
import pytest
from deep import deep_house
from tiles.subjects import ID_BITS, facts, saved

import housewright as hw
from housewright.model.geometry import Rect, Side
from housewright.writers.tiled.arrangement import laid

# Of each thing in the house: its level and its place in cells, its letter, and its layer and its tile.
THINGS = [
    (-1, 9.5, 7.5, " ", "walls", "bedrock"),
    (-1, 3, 3, "O", "walls", "post"),
    (-1, 1, 1, "o", "walls", "newel"),
    (-1, 0.5, 0.5, "<", "decor", "small-spiral"),
    (-1, 0.5, 6.5, "H", "decor", "ladder"),
    (0, 0.5, 0.5, ">", "decor", "small-spiral"),
    (0, 4.5, 1.5, ">", "floor", "stair"),
    (0, 0.5, 6.5, "s", "doors", "secret-trapdoor"),
    (0, 3, 4.5, "S", "doors", "secret-door"),
    (0, 0, 2.5, "/", "walls", "casement"),
    (0, -0.5, 4.5, ";", "floor", "grating"),
    (1, 10.5, 3.5, "_", "walls", "void"),
    (1, 10.5, 3.5, "_", "floor", None),
    (1, 8, 3.5, "%", "walls", "rail"),
    (2, 6.5, 3.5, "T", "doors", "trapdoor"),
]


@pytest.fixture(scope="module")
def tiled(tmp_path_factory):
    return saved(deep_house(), tmp_path_factory.mktemp("deep") / "a.tmj")


def test_each_thing_has_its_own_letter_and_is_in_the_legend(tmp_path):
    hw.save(deep_house(), tmp_path / "a.txt")
    parts = [part.split("\n") for part in (tmp_path / "a.txt").read_text("utf-8").split("\n\n")]
    grids = {int(head.split()[1]): rows for head, *rows in parts if head.startswith("Storey")}
    assert list(grids) == [-1, 0, 1, 2]
    found = [grids[level][int(2 * y + 2)][int(2 * x + 2)] for level, x, y, *_ in THINGS]
    assert found == [letter for *_, letter, _, _ in THINGS]
    assert set(found) - {" "} <= {line[2] for line in parts[-1][1:] if line.startswith("  ")}


def test_each_thing_has_its_own_tile(tiled):
    found = [tiled.kind_at(level, layer, x, y) for level, x, y, _, layer, _ in THINGS]
    assert found == [tile for *_, tile in THINGS]


def test_the_objects_tell_the_forms_of_stair_and_what_is_secret(tiled):
    assert [facts(group)["title"] for group in tiled.root["layers"]][::3] == ["Cellar", "Attic"]
    stairs = [facts(stair) for stair in tiled.objects(-1, "stairs")]
    assert [(each["form"], "hatch" in each, "secret" in each) for each in stairs] == [
        ("flight", False, False),
        ("spiral", False, False),
        ("flight", True, False),
        ("ladder", True, True),
    ]
    assert [door["name"] for door in tiled.objects(0, "doorways") if facts(door).get("secret")] == [
        "bookcase"
    ]
    assert [facts(room)["id"] for room in tiled.objects(0, "rooms") if facts(room).get("hidden")] == ["S0"]
    assert [window["name"] for window in tiled.objects(0, "windows")] == ["kitchen-window"]
    assert "V1" not in [facts(room)["id"] for room in tiled.objects(1, "rooms")]


def test_the_players_map_has_no_seed_no_names_and_no_gap_in_its_ids(tmp_path):
    tiled = saved(deep_house(), tmp_path / "a.tmj", view="players")
    rooms = [room for level in (0, 1, 2, -1) for room in tiled.objects(level, "rooms")]
    ids = list(dict.fromkeys(facts(room)["id"] for room in rooms))
    assert ids == [f"room-{number + 1}" for number in range(len(ids))]
    assert "seed" not in tiled.facts and {(room["name"], facts(room)["kind"]) for room in rooms} == {
        ("", "room")
    }
    assert tiled.kind_at(0, "walls", 3.5, 5.5) == tiled.kind_at(0, "walls", 3, 4.5) == "wall"


@pytest.mark.parametrize("facing", Side)
def test_a_mirrored_block_is_the_mirror_image_in_every_tile(facing):
    art = np.arange(16).reshape(4, 4)  # a block of four tiles, each of four pixels

    def drawn(ids):
        def tile(gid):
            row, column = divmod(gid & ID_BITS, 2)
            pixels = art[2 * row : 2 * row + 2, 2 * column : 2 * column + 2]
            pixels = pixels.T if gid >> 29 & 1 else pixels
            return pixels[:: -1 if gid >> 30 & 1 else 1, :: -1 if gid >> 31 else 1]

        return np.block([[tile(gid) for gid in row] for row in ids.tolist()])

    block = np.arange(4, dtype=np.uint32).reshape(2, 2)
    plain, mirrored = (drawn(laid(block, Rect(0, 0, 2, 2), facing, each)) for each in (False, True))
    assert (mirrored == np.flip(plain, 1 if facing.step[1] else 0)).all()
