"""Reading Tiled's maps."""

import base64
import json
import tracemalloc

import pytest
from maps.editors import CAVE, PACKERS, TILES, json_layer, tmj, tmx, xml_layer
from msgspec import Raw

import housewright as hw
from housewright.readers.maps import numbers, open_map
from housewright.readers.maps.tiled.document import Chunk, LayerEntry
from housewright.readers.maps.tiled.encodings import chunk_tiles

FLIPPED = [[0x80000001, 0, 0xE0000002], [0x10000000, 0x40000003, 0x10000001]]
BOARD = "#.#/.##"
CHUNKS = {(-2, -1): [[1, 0], [0, 1]], (2, 1): [[0, 1]]}
TOP, LOW = [[1, 1, 0], [0, 0, 0]], [[0, 0, 0], [0, 3, 3]]


@pytest.mark.parametrize("encoding", ["xml", "csv", *PACKERS])
def test_every_encoding_reads_with_its_flips_and_its_chunks(read, encoding):
    assert read("a.tmx", tmx(xml_layer(FLIPPED, encoding=encoding))) == BOARD
    assert read("b.tmx", tmx(xml_layer(CHUNKS, encoding=encoding), infinite=1)) == "#...../.#..../.....#"
    assert open_map("b.tmx").origin == (-2, -1)


@pytest.mark.parametrize("encoding", ["csv", *PACKERS])
def test_the_json_form_reads_alike(read, encoding):
    assert read("a.tmj", tmj([json_layer(FLIPPED, encoding=encoding)])) == BOARD
    assert (
        read("b.json", tmj([json_layer(CHUNKS, encoding=encoding)], infinite=True)) == "#...../.#..../.....#"
    )


def test_tiles_are_true_unless_the_free_cells_are_asked_for(save):
    path = save("a.xml", "\ufeff\r\n" + tmx(xml_layer(TOP)).replace("\n", "\r\n"))
    assert hw.read_map(path).sum() == 2 and hw.read_map(path, free=True).sum() == 4


def test_a_long_list_is_read_in_pieces(read, monkeypatch):
    monkeypatch.setattr(numbers, "PIECE_BYTES", 3)
    assert read("a.tmx", tmx(xml_layer(FLIPPED))) == BOARD


def test_an_infinite_map_with_no_tiles_is_empty(read):
    assert read("a.tmx", tmx(xml_layer({}), infinite=1)) == ".../..."


def test_layers_are_chosen_by_name_path_or_group(read):
    inner = f'<group name="deep">{xml_layer(LOW, "rock")}</group>'
    text = tmx(f'{xml_layer(TOP, "Sky")}<group name="cave">{xml_layer(FLIPPED, "rock")}{inner}</group>')
    assert read("a.tmx", text, layer="sky") == "##./..."
    assert read("a.tmx", text, layer=["Sky", "deep"]) == "##./.##"
    assert read("a.tmx", text, layer="cave/rock") == read("a.tmx", text, layer="cave") == BOARD
    for layer, cause in ((None, "3 layers.*'Sky'"), ("rock", "Several"), ("lava", "no layer 'lava'.*'Sky'")):
        with pytest.raises(hw.HousewrightError, match=f"{cause}.*'cave/rock'.*'cave/deep/rock'"):
            read("a.tmx", text, layer=layer)


def test_layers_of_one_name_are_numbered(read):
    text = tmx(xml_layer(TOP) + xml_layer(LOW))
    with pytest.raises(hw.HousewrightError, match="'walls#1', 'walls#2'"):
        read("a.tmx", text, layer="walls")
    assert read("a.tmx", text, layer="walls#2") == ".../.##"


@pytest.mark.parametrize(
    ("tiles", "board"),
    [
        (0, "#....."),
        ("1,2", ".##..."),
        ("1 2", ".##..."),
        ("cave:1-4", ".###.."),
        ("Earth", "##...."),
        (["ladder", "oneway"], "..#.#."),
        ("oneway=false", ".....#"),
    ],
)
def test_tiles_are_chosen_by_shown_id_class_or_property(read, tiles, board):
    assert read("a.tmx", tmx(xml_layer([[1, 2, 3, 5, 6, 7]]), (6, 1)), tiles=tiles) == board


def test_a_class_that_this_map_lacks_is_no_mistake_but_an_unknown_one_is(read):
    text = tmx(xml_layer(TOP))
    assert read("a.tmx", text, tiles="earth,ladder") == "##./..."
    with pytest.warns(hw.HousewrightWarning, match="'70'"):
        assert read("a.tmx", text, tiles="0,70") == "##./..."
    for tiles in ("earth,lader", "70"):
        with pytest.raises(hw.HousewrightError, match=r"No tile here goes by.*from: 'earth', '0'"):
            read("a.tmx", text, tiles=tiles)


def test_an_id_in_two_tilesets_lists_both(read):
    text = tmx(xml_layer([[1, 9, 10]]), (3, 1), CAVE + '<tileset firstgid="9" name="town"/>')
    with pytest.raises(hw.HousewrightError, match="'cave:0', 'town:0'"):
        read("a.tmx", text, tiles=0)
    assert read("a.tmx", text, tiles="town:0") == ".#." and read("a.tmx", text, tiles=1) == "..#"


def test_tilesets_are_read_from_their_own_files_in_either_form(read, save):
    save("sets/cave.tsx", f'<tileset name="cave" tilewidth="16" tileheight="16">{TILES}</tileset>')
    save(
        "sets/new.tsj", json.dumps({"tiles": [{"id": 2, "properties": [{"name": "ladder", "value": True}]}]})
    )
    save("sets/old.json", json.dumps({"tiles": {"2": {"type": "ladder"}}, "tileproperties": {"2": {"a": 1}}}))
    for name in ("cave.tsx", "new.tsj", "old.json"):
        text = tmx(xml_layer(FLIPPED), tilesets=f'<tileset firstgid="1" source="../sets/{name}"/>')
        assert read("maps/a.tmx", text, tiles="ladder") == ".../.#."


def test_a_map_reads_without_its_tilesets(read):
    text = tmx(xml_layer([[11, 12, 0]]), (3, 1), '<tileset firstgid="11" source="gone.tsx"/>')
    with pytest.warns(hw.HousewrightWarning, match="gone.tsx is missing"):
        assert read("a.tmx", text) == "##." and read("a.tmx", text, tiles=1) == ".#."
        with pytest.raises(hw.HousewrightError, match=r"in the missing 'gone\.tsx'"):
            read("a.tmx", text, tiles="earth")


REFUSED = {
    "is isometric": tmx(xml_layer(TOP), orientation="isometric"),
    "is hexagonal": tmj([json_layer(TOP)], orientation="hexagonal"),
    "is staggered isometric": tmx(xml_layer(TOP), orientation="staggered"),
    "no tile layer": tmx('<objectgroup name="things"/>'),
    "damaged.*line": tmx(xml_layer(TOP))[:-20],
    "damaged.*width": tmx(xml_layer(TOP), width="wide"),
    "nested too deeply": tmx("<group>" * 3000 + "</group>" * 3000),
    "too few tiles": tmx(xml_layer(TOP).replace("1,1,", "1,")),
    "too many tiles": tmj([json_layer(TOP) | {"height": 1}]),
    "other than whole numbers": tmx(xml_layer(TOP).replace("1,1,", "1,x,")),
    "too large for a tile": tmx(xml_layer([[2**32, 0, 0], [0, 0, 0]])),
    "not sound zlib": tmx(xml_layer(TOP, encoding="zstd").replace("zstd", "zlib")),
    "not sound zstd": tmx(xml_layer(TOP, encoding="zlib").replace("zlib", "zstd")),
    "unknown compression 'lzma'": tmx(xml_layer(TOP, encoding="zlib").replace("zlib", "lzma")),
    "a <tileset>, not a Tiled map": f'<?xml version="1.0"?>{CAVE}',
    "8,193 × 8,192 cells, which is past the limit": tmx("<unfinished", (8193, 8192)),
    "9,000 × 9,000 cells, which is past the limit": tmj([json_layer(TOP) | {"width": 9000, "height": 9000}]),
    "100,001 × 100,001 cells": tmx(xml_layer({(0, 0): [[1]], (10**5, -(10**5)): [[1]]}), infinite=1),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_refusal_names_the_cause(read, cause):
    with pytest.raises(hw.HousewrightError, match=cause):
        read("level", REFUSED[cause])


@pytest.mark.parametrize("compression", ["zlib", "gzip", "zstd"])
def test_a_layer_is_not_unpacked_past_its_stated_size(compression):
    chunk = Chunk(width=2, height=2, data=Raw(base64.b64encode(PACKERS[compression](bytes(10**7)))))
    tracemalloc.start()
    with pytest.raises(hw.HousewrightError, match="too many tiles"):
        chunk_tiles(chunk, LayerEntry(encoding="base64", compression=compression))
    peak_bytes = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak_bytes < 10**6
