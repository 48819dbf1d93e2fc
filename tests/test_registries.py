"""A layout is known by its row in the registry alone, and a kind of opening by its row in the table."""

import ast
from functools import cache
from pathlib import Path

import pytest
from msgspec.structs import replace

import housewright as hw
from housewright.model.geometry import Rect, Span
from housewright.model.layouts import LAYOUTS, LayoutTraits
from housewright.model.openings import OPENINGS, OpeningTraits
from housewright.model.plan import Plan, stacked
from housewright.model.storey import Opening, Room
from housewright.model.style import styles
from housewright.readers.brief import built_ins
from housewright.writers import writers_of

SOURCE = Path(hw.__file__).parent
MAY_NAME_LAYOUTS = ("layouts/", "readers/", "model/layouts.py")
ROOMS_AND_NOUNS = {
    "courtyard",
    "temple",
}  # a kind of room, and a word of a town's summary, as well as layouts


@cache
def sources():
    return {
        path.relative_to(SOURCE).as_posix(): list(ast.walk(ast.parse(path.read_text("utf-8"))))
        for path in SOURCE.rglob("*.py")
    }


def files_with(found, outside):
    return {name for name, nodes in sources().items() if not name.startswith(outside) and found(nodes)}


def texts(nodes):
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def comparisons(nodes):
    """The nodes of each comparison and each `match` statement."""
    return [list(ast.walk(node)) for node in nodes if isinstance(node, ast.Compare | ast.Match)]


def reads(nodes, *endings):
    named = (node for node in nodes if isinstance(node, ast.Attribute | ast.Name))
    return any(ast.unparse(node).endswith(endings) for node in named)


def test_no_other_file_spells_the_name_of_a_layout():
    names = LAYOUTS.keys() - ROOMS_AND_NOUNS
    assert files_with(lambda nodes: texts(nodes) & names, MAY_NAME_LAYOUTS) == set()


def test_no_other_file_reads_the_name_of_a_layout_but_to_show_it_or_look_it_up():
    def reads_it(nodes):
        shown = {node.value for node in nodes if isinstance(node, ast.FormattedValue)}
        return any(isinstance(n, ast.Attribute) and n.attr == "layout" and n not in shown for n in nodes)

    assert files_with(reads_it, MAY_NAME_LAYOUTS) == {
        "model/brief.py",  # in the registry
        "pipeline/__init__.py",  # likewise
        "model/furniture_lists.py",  # in the user's own [layouts.NAME]
    }


def test_no_other_file_tests_the_name_of_a_brief():
    def tests_it(nodes):
        names = built_ins().keys() - ROOMS_AND_NOUNS
        return any(
            reads(each, "brief.name", "brief.title") or texts(each) & names for each in comparisons(nodes)
        )

    assert files_with(tests_it, MAY_NAME_LAYOUTS) == set()


def test_few_files_compare_the_kind_of_an_opening():
    def compares_it(nodes):
        return any(
            reads(each, "opening.kind", "door.kind", "way.kind")
            or (reads(each, "kind") and texts(each) & {*OPENINGS})
            for each in comparisons(nodes)
            if not reads(each, "outside_door")
        )

    found = files_with(compares_it, "checks/")
    assert len(found) <= 10, sorted(found)


def test_every_layout_has_a_style():
    assert {traits.style for traits in LAYOUTS.values()} <= styles().keys()


def lay_out(brief, site, rng):
    """This file is the module of a new layout: three rooms in a row."""
    kinds = ("kitchen", "hall", "bedroom")
    rooms = [Room(f"{kind}-1", kind, (Rect(4 * place, 0, 4, 5),)) for place, kind in enumerate(kinds)]
    return Plan((12, 5), (stacked(0, brief.height, rooms),))


@pytest.fixture
def row(tmp_path, monkeypatch):
    monkeypatch.setitem(LAYOUTS, "row", LayoutTraits(__name__, style="roman", doors_in_plan=False))
    (brief := tmp_path / "row.toml").write_text('layout = "row"')
    return hw.build(brief, seed=1)


def test_a_new_layout_needs_only_its_module_and_its_row(row, tmp_path):
    assert hw.check(row) == []
    assert hw.check(hw.redo(row, "doors", "windows", "furniture", seed=2)) == []
    for extension in writers_of().keys() - {".gif"}:  # which needs a heist
        hw.save(row, file := tmp_path / f"{extension.replace('.', '')}{extension}")
        assert file.stat().st_size > 100
    hw.save(row, tmp_path / "row.json")
    assert hw.load(tmp_path / "row.json") == row


def test_a_new_layout_takes_the_looks_of_its_style(row):
    assert {(roof.form, roof.pitch) for roof in row.roofs} == {("hipped", 18)}


def test_a_notebook_shows_a_building_as_its_plan(row):
    assert ">Kitchen<" in row._repr_svg_()


def test_a_new_layout_that_leaves_its_rooms_open_gets_a_home(monkeypatch, tmp_path):
    page = (Path(__file__).parent.parent / "docs/architecture.md").read_text("utf-8")
    example = page.partition("```python")[2].partition("```")[0]
    (tmp_path / "long_range.py").write_text(example)
    (tmp_path / "wide_range.py").write_text(example.replace("4", "7").replace("length, 6", "length, 9"))
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(LAYOUTS, "long", LayoutTraits("long_range"))
    monkeypatch.setitem(LAYOUTS, "wide", LayoutTraits("wide_range"))
    for layout, storeys, rooms in (("long", 1, {}), ("wide", 2, {}), ("long", 2, {"rooms": "chapel"})):
        house = hw.build("house", layout=layout, storeys=storeys, seed=0, **rooms)
        kinds = {room.kind for storey in house.storeys for room in storey.rooms}
        assert kinds >= {"kitchen", "bedroom", *rooms.values()} and "room" not in kinds


def test_a_new_kind_of_opening_needs_only_its_row(row, monkeypatch, tmp_path):
    monkeypatch.setitem(OPENINGS, "grille", OpeningTraits(people=False, sight=True, light=True, head=2.1))
    ground = row.storey(0).with_furniture([])
    others = [way for way in ground.openings if way.span.x0 != 4 or way.span.horizontal]
    barred = ground.with_openings([*others, Opening("grille-1", "grille", Span(4, 1, 4, 3))])
    building = replace(row, storeys=(barred,))
    at_the_wall = [
        (each.kind, each.bottom) for each in hw.routes(building).colliders if each.box.x0 < 4 < each.box.x1
    ]
    assert ("window", ground.elevation) in at_the_wall
    for extension in (".svg", ".glb", ".txt", ".tmx"):
        hw.save(building, file := tmp_path / f"grille{extension}")
        assert file.stat().st_size > 50
