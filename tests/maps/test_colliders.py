"""Writing a Tiled map back with a layer of colliders."""

import json
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest
from maps.editors import CAVE, export, json_layer, needs_tiled, tmj, tmx, xml_layer
from PIL import Image

from housewright.writers.covers import colliders

CELLS = [[1, 2, 0], [1, 1, 3]]
THINGS = """
 <!-- the user's own -->
 <objectgroup id='4' name="things &amp; more">
  <object id="7" template="door.tx" x="1" y="2">
   <properties><property name="script" type="file" value="../open.lua"/></properties>
  </object>
 </objectgroup>"""
HEADER = {"version": "1.10", "tiledversion": "1.11.0", "renderorder": "left-up", "infinite": 0}
LEVEL = tmx(xml_layer(CELLS, encoding="zlib") + THINGS, **HEADER, nextlayerid=5, nextobjectid=9)


def boxes(name, layer="colliders"):
    [group] = ElementTree.parse(name).iterfind(f".//objectgroup[@name='{layer}']")
    return [
        [float(one.get(key)) for key in ("x", "y", "width", "height")] for one in group.iterfind("object")
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_the_map_gains_a_layer_and_keeps_every_other_byte(cover, save, newline):
    save("a.tmx", LEVEL.replace("\n", newline))
    assert cover("a.tmx --by-class -o b.tmx").err == ""
    layer = """
 <objectgroup id="5" name="colliders">
  <properties>
   <property name="housewright" type="bool" value="true"/>
   <property name="housewright-covers" value="{&quot;layers&quot;:[&quot;walls&quot;]}"/>
   <property name="housewright-made" value="9@0,0 SUM SUM"/>
  </properties>
  <object id="9" type="earth" x="0" y="0" width="32" height="32"/>
  <object id="10" type="ladder" x="32" y="16" width="16" height="16"/>
 </objectgroup>
</map>"""
    wanted = LEVEL.replace("\n</map>", layer).replace('"5" nextobjectid="9"', '"6" nextobjectid="11"')
    assert (
        re.sub(rb"\b[0-9a-f]{8}\b", b"SUM", Path("b.tmx").read_bytes())
        == wanted.replace("\n", newline).encode()
    )


def test_a_second_run_replaces_the_layer_even_in_place(cover, save):
    path = save("a.tmx", LEVEL)
    cover("a.tmx -o a.tmx")
    cover("a.tmx --tiles ladder -o a.tmx")
    assert boxes(path) == [[32, 16, 16, 16]]
    first = path.read_text()
    cover("a.tmx --tiles ladder -o a.tmx")
    assert path.read_text() == first


def test_the_layer_is_found_after_the_user_renames_and_moves_it(cover, save):
    path = save("a.tmx", LEVEL)
    cover("a.tmx -o a.tmx")
    text = path.read_text().replace('name="colliders"', 'name="physics" offsety="2"')
    text = text.replace('<objectgroup id="5"', '<group offsetx="10"><objectgroup id="5"')
    later = '</group><objectgroup><object id="11"/></objectgroup></map>'
    save("a.tmx", text.replace("</map>", later))
    cover("a.tmx --tiles ladder -o a.tmx")
    assert boxes(path, "physics") == [[22, 14, 16, 16]] and "colliders" not in path.read_text()
    assert re.findall(r'<object id="(\d+)"', path.read_text().partition("</tileset>")[2]) == ["7", "12", "11"]


def test_a_users_own_layer_named_colliders_is_kept(cover, save):
    save(
        "a.tmx",
        tmx(
            xml_layer(CELLS)
            + '<objectgroup name="colliders"><object x="1" y="2" width="3" height="4"/></objectgroup>'
        ),
    )
    cover("a.tmx -o a.tmx")
    assert boxes("a.tmx") == [[1, 2, 3, 4]] and len(boxes("a.tmx", "colliders (housewright)")) == 2


def test_colliders_lie_on_their_tiles_in_an_infinite_map_with_offsets(cover, save):
    layer = xml_layer({(-16, 32): [[0, 1, 1]]}, more='offsetx="0.5"')
    save("a.tmx", tmx(f'<group offsetx="2" offsety="-3">{layer}</group>', infinite=1))
    cover("a.tmx -o b.tmx -o cells.json")
    assert boxes("b.tmx") == [[-15 * 16 + 2.5, 32 * 16 - 3, 32, 16]]
    assert json.loads(Path("cells.json").read_text())["rects"] == [[-15, 32, 2, 1]]


def test_paths_still_lead_to_their_files_from_another_folder(cover, save):
    fixed = (
        '<tileset firstgid="20" source="/sets/a.tsx"/><tileset firstgid="30" source=":/automap-tiles.tsx"/>'
    )
    save("maps/a.tmx", LEVEL.replace(CAVE, f'{CAVE}<tileset firstgid="9" source="R&amp;D/b.tsx"/>{fixed}'))
    cover("maps/a.tmx -o out/deep/b.tmx")
    assert re.findall(r'(?:source|template|"file" value)="(.*?)"', Path("out/deep/b.tmx").read_text()) == [
        *("../../maps/art/cave.png", "../../maps/R&amp;D/b.tsx", "/sets/a.tsx", ":/automap-tiles.tsx"),
        *("../../maps/door.tx", "../../open.lua"),
    ]


def test_a_class_stays_text(cover, save):
    save("a.tmx", LEVEL.replace('"ladder"', '"&lt;é &quot;&amp;"'))
    cover("a.tmx --by-class -o b.tmx")
    assert ElementTree.parse("b.tmx").findall("objectgroup/object")[-1].get("type") == '<é "&'


def test_the_json_form_gains_the_same_layer(cover, save):
    own = [{"name": "info", "type": "class", "value": {"source": "a book"}}]
    things = {"type": "objectgroup", "id": 4, "name": "things", "objects": [{"id": 7, "template": "door.tj"}]}
    text = tmj(
        [json_layer([[1, 1, 0], [0, 0, 0]]), things],
        tilesets=[{"firstgid": 1, "image": "a.png"}],
        properties=own,
    )
    save("a.json", text)
    cover("a.json -o out/b.tmj")
    first = Path("out/b.tmj").read_text()
    written = json.loads(first)
    [box] = written["layers"].pop()["objects"]
    assert [box[key] for key in ("id", "x", "y", "width", "height")] == [8, 0, 0, 32, 16]
    kept = json.loads(text.replace("door.tj", "../door.tj").replace("a.png", "../a.png"))
    assert written == kept | {"nextlayerid": 6, "nextobjectid": 9} | colliders.HEADER
    cover("out/b.tmj -o out/b.tmj")
    assert Path("out/b.tmj").read_text() == first


@needs_tiled
def test_tiled_itself_opens_both_forms(cover, save):
    save("art/cave.png", Image.new("RGB", (64, 32)))
    save("a.tmx", tmx(xml_layer(CELLS, encoding="zlib")))
    cover("a.tmx -o out/b.tmx")
    export("out/b.tmx", "json", "c.json")
    assert json.loads(Path("c.json").read_text())["tilesets"][0]["image"] == "art/cave.png"
    cover("c.json --tiles ladder -o out/d.tmj")
    export("out/d.tmj", "tmx", "e.tmx")
    assert len(boxes("out/b.tmx")) == 2 and boxes("e.tmx") == [[32, 16, 16, 16]]
