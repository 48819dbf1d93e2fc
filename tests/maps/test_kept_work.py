"""Covering a map again, or to a file beside it, loses nothing that the user made."""

import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from maps.editors import export, json_layer, ldtk, ldtk_layer, ldtk_level, needs_tiled, tmj, tmx, xml_layer
from PIL import Image

from housewright.cli import main

ROCK, POND = [[1, 0, 3], [1, 0, 0]], [[0, 0, 0], [0, 2, 2]]
ROCK_BOXES, POND_BOXES = [[0, 0, 16, 32], [32, 0, 16, 16]], [[16, 16, 32, 16]]
SIDES = "x", "y", "width", "height"


class Level:
    """A map on the disk in either form, to be changed as a user would in Tiled."""

    def __init__(self, name):
        self.path, self.is_xml = Path(name), name.endswith("x")
        layers = [
            (xml_layer if self.is_xml else json_layer)(*one) for one in ((ROCK, "rock"), (POND, "pond"))
        ]
        self.path.write_text(tmx("".join(layers)) if self.is_xml else tmj(layers))

    def change(self, how, name="colliders"):
        """Calls `how` with the layer's objects, as a list of tables, and with the names of its properties."""
        if self.is_xml:
            tree = ElementTree.parse(self.path)
            layer = tree.find(f"objectgroup[@name='{name}']")
            objects = [one.attrib for one in layer.findall("object")]
            names = [one.get("name") for one in layer.find("properties")]
            how(objects, names)
            facts = layer.find("properties")
            facts[:] = [one for one in facts if one.get("name") in names]
            layer[:] = [
                facts,
                *(ElementTree.Element("object", {k: str(v) for k, v in o.items()}) for o in objects),
            ]
            tree.write(self.path)
        else:
            root = json.loads(self.path.read_text())
            [layer] = (one for one in root["layers"] if one["name"] == name)
            names = [one["name"] for one in layer["properties"]]
            how(layer["objects"], names)
            layer["properties"] = [one for one in layer["properties"] if one["name"] in names]
            self.path.write_text(json.dumps(root))

    def add(self, box, **more):
        self.change(
            lambda objects, _: objects.append({"id": 3, **dict(zip(SIDES, box, strict=True)), **more})
        )

    def forget(self):
        """Leaves the layer with its mark alone, as the first release wrote it."""
        self.change(lambda _, names: names.__setitem__(slice(1, None), []))

    def retile(self, old, new):
        text = self.path.read_text()
        spelled = [",\n".join(",".join(map(str, r)) for r in rows) for rows in (old, new)]
        if not self.is_xml:
            text, spelled = json.dumps(json.loads(text)), [str(rows[0] + rows[1]) for rows in (old, new)]
        assert spelled[0] in text
        self.path.write_text(text.replace(*spelled))

    def boxes(self):
        if self.is_xml:
            layers = {
                g.get("name"): g.findall("object")
                for g in ElementTree.parse(self.path).findall("objectgroup")
            }
        else:
            layers = {g["name"]: g["objects"] for g in json.loads(self.path.read_text())["layers"][2:]}
        return {
            name: sorted([float(o.get(k)) for k in SIDES] for o in found) for name, found in layers.items()
        }


@pytest.fixture(params=["a.tmx", "a.tmj"])
def level(request, cover):
    made = Level(request.param)
    made.cover = lambda flags="--layer rock": cover(f"{made.path} {flags} -o {made.path}")
    assert made.cover().status == 0
    return made


@pytest.mark.parametrize("is_old", [False, True])
@pytest.mark.parametrize("more", [{}, {"name": "exit"}, {"type": "trigger"}])
def test_the_users_object_stays_even_if_it_looks_like_a_collider(level, is_old, more):
    level.add([16, 16, 16, 16], **more)
    if is_old:
        level.forget()
    assert "Kept 1 object" in level.cover().err
    assert level.boxes() == {"colliders": sorted([*ROCK_BOXES, [16, 16, 16, 16]])}


@pytest.mark.parametrize(
    "change", [{"width": 11}, {"name": "gate"}, {"rotation": 5}, {"type": "ice"}, {"id": 9}]
)
def test_a_collider_that_the_user_changed_stays_after_its_tile_is_gone(level, change):
    level.change(lambda objects, _: objects[1].update(change))
    level.retile(ROCK, [[0, 1, 0], [0, 0, 0]])
    level.cover()
    assert level.boxes() == {"colliders": [[16, 0, 16, 16], [32, 0, change.get("width", 16), 16]]}


def test_a_collider_that_is_still_right_keeps_its_id(level):
    level.retile(ROCK, [[0, 0, 3], [1, 0, 0]])
    assert level.cover().err == ""
    ids = []
    level.change(lambda objects, _: ids.extend(int(one["id"]) for one in objects))
    assert ids == [2, 3] and level.boxes() == {"colliders": [[0, 16, 16, 16], [32, 0, 16, 16]]}


@pytest.mark.parametrize("is_old", [False, True])
def test_each_tile_layer_has_its_own_colliders(level, is_old):
    if is_old:
        level.forget()
    for flags in "--layer pond", "--layer rock", "--layer pond":
        assert level.cover(flags).err == ""
        assert level.boxes() == {"colliders": ROCK_BOXES, "colliders (pond)": POND_BOXES}


def test_an_old_layer_is_not_taken_for_that_of_a_floor_under_it(level):
    level.forget()
    level.retile(POND, [[2, 2, 2], [2, 2, 2]])
    level.cover("--layer pond")
    assert level.boxes() == {"colliders": ROCK_BOXES, "colliders (pond)": [[0, 0, 48, 32]]}


def test_other_tiles_of_one_layer_get_their_own_colliders_and_a_wider_choice_replaces(level):
    level.cover("--layer rock --tiles 0")
    level.cover("--layer rock --tiles 2")
    assert level.boxes() == {"colliders": ROCK_BOXES[:1], "colliders (rock, 2)": ROCK_BOXES[1:]}
    level.retile(ROCK, [[1, 0, 3], [1, 0, 2]])
    level.cover("--layer rock --tiles 1-2")
    assert level.boxes() == {"colliders": ROCK_BOXES[:1], "colliders (rock, 2)": [[32, 0, 16, 32]]}


def test_the_colliders_follow_a_tile_layer_that_is_renamed(level):
    level.path.write_text(level.path.read_text().replace('"rock"', '"cliff"', 1))
    level.cover("--layer cliff")
    assert level.boxes() == {"colliders": ROCK_BOXES}


def test_colliders_that_were_all_shifted_with_the_map_are_still_replaced(level):
    level.change(lambda objects, _: [one.update(x=float(one["x"]) + 160) for one in objects])
    assert level.cover().err == "" and level.boxes() == {"colliders": ROCK_BOXES}


def test_a_slope_that_is_in_two_layers_is_one_collider(cover, save):
    path = save("a.tmx", tmx(xml_layer([[4]], "a") + xml_layer([[4]], "b"), (1, 1)))
    for _ in range(2):
        cover("a.tmx --layer a --layer b -o a.tmx")
        assert len(ElementTree.parse(path).findall("objectgroup/object")) == 1


@needs_tiled
def test_colliders_are_known_again_after_tiled_saves_them_in_either_form(cover, save):
    ball = '<object x="1.1234567" width="9" height="9"><ellipse/></object>'
    ball = f'<tile id="7"><objectgroup>{ball}</objectgroup></tile>'
    save("art/cave.png", Image.new("RGB", (64, 32)))
    save("a.tmx", tmx(xml_layer([[4, 8, 1], [1, 0, 3]])).replace("</tileset>", f"{ball}</tileset>"))
    flags = "--by-class --shapes heed"
    cover(f"a.tmx {flags} -o a.tmx")
    export("a.tmx", "json", "b.tmj")
    assert cover(f"b.tmj {flags} -o b.tmj").err == ""
    export("b.tmj", "tmx", "c.tmx")
    assert cover(f"c.tmx {flags} -o c.tmx").err == ""
    forms = [[part.tag for part in one] for one in ElementTree.parse("c.tmx").findall("objectgroup/object")]
    assert sorted(forms) == [[], [], [], ["ellipse"], ["polygon"]]


REFERRING = """<tileset firstgid="1" name="a"><image source="own.png"/></tileset>
<tileset firstgid="9" source="sets/b.tsx"/>
<properties><property name="next" type="file" value="next.tmx"/></properties>
<imagelayer name="sky"><image source='R&amp;D/sky.svg'/></imagelayer>
<objectgroup><object id="1" template="door.json"/></objectgroup>"""


@pytest.mark.parametrize("command", ["cover", "path --from 1,0 --to 1,1"])
@pytest.mark.parametrize(
    ("source", "name"),
    [
        *(
            ("a.tmx", name)
            for name in ("own.png", "sets/Bob's.png", "R&D/sky.svg", "door.json", "sets/é.png")
        ),
        *(("a.tmj", name) for name in ("sets/é.png", "sets/c.json")),
        *((source, "art/ground.png") for source in ("w.ldtk", "w/Cave.ldtkl")),
        ("w.ldtk", "w/Attic.json"),
        ("w.ldtk", "art/sky.png"),
    ],
)
def test_no_file_that_the_map_refers_to_is_written_over(save, capsys, command, source, name):
    save(name, "{}")
    save("a.tmx", tmx(xml_layer(ROCK), tilesets=REFERRING))
    save("a.tmj", tmj([json_layer(ROCK)], tilesets=[{"firstgid": 1, "source": "sets/c.json"}]))
    save("sets/b.tsx", '<tileset><tile id="0"><image source="Bob\'s.png"/></tile></tileset>')
    save("sets/c.json", json.dumps({"image": "é.png"}))
    save("door.json", json.dumps({"object": {"gid": 1}, "tileset": {"source": "sets\\c.json"}}))
    save(
        "w/Cave.ldtkl",
        json.dumps(ldtk_level("Cave", ldtk_layer("Grid", ROCK)) | {"bgRelPath": "art/sky.png"}),
    )
    levels = (
        {"identifier": n.partition(".")[0], "externalRelPath": f"w/{n}"} for n in ("Cave.ldtkl", "Attic.json")
    )
    save("w.ldtk", ldtk(*levels).replace('"Art"', '"Art", "relPath": "art/ground.png"'))
    before = Path(name).read_bytes()
    assert main([*command.split(), source, "-o", name, *["--level", "Cave"] * (source == "w.ldtk")]) == 2
    assert "refers to" in capsys.readouterr().err and Path(name).read_bytes() == before


def test_a_map_may_replace_itself_but_not_the_next_level(cover, save):
    save("a.tmx", tmx(xml_layer(ROCK), tilesets=REFERRING))
    save("next.tmx", "mine")
    assert "refers to" in cover("a.tmx -o next.tmx").err and cover("a.tmx -o a.tmx").status == 0
