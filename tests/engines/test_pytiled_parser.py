"""Our Tiled maps load in pytiled_parser, with which Arcade reads maps."""

import pytest
import pytiled_parser
from maps.editors import tmx, xml_layer
from pytiled_parser.tiled_object import Polygon, Rectangle
from tiles.subjects import built

import housewright as hw
from housewright.cli import main


@pytest.mark.parametrize("name", ["a.tmx", "a.tmj"])
def test_a_building_loads_and_so_does_a_cover_of_its_walls(tmp_path, name):
    building, file = built("cottage", 1, 0.9), tmp_path / name
    hw.save(building, file, storey=0)
    layers = {layer.name: layer for layer in pytiled_parser.parse_map(file).layers[0].layers}
    assert len(layers["rooms"].tiled_objects) == sum(len(room.rects) for room in building.storey(0).rooms)
    assert main(["cover", str(file), "--layer", "walls", "-o", str(file)]) == 0
    loaded = pytiled_parser.parse_map(file)
    area = sum(box.size.width * box.size.height for box in loaded.layers[-1].tiled_objects)
    walls = sum(gid > 0 for row in layers["walls"].data for gid in row)
    assert area == walls * loaded.tile_size.width**2 > 0


def test_a_map_typed_with_few_attributes_loads_once_it_is_covered(tmp_path):
    file = tmp_path / "a.tmx"
    file.write_text(tmx(xml_layer([[1, 4, 0], [1, 0, 0]])))
    assert main(["cover", str(file), "--by-class", "-o", str(file)]) == 0
    wall, slope = pytiled_parser.parse_map(file).layers[-1].tiled_objects
    assert isinstance(wall, Rectangle) and (wall.class_, wall.size) == ("earth", (16, 32))
    assert isinstance(slope, Polygon) and slope.points == [(0, 0), (16, -16), (16, 0)]
