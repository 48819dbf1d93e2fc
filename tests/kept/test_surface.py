"""The names, keywords, commands and flags that have been released. Add to these tables, and never take away."""

import inspect

import numpy as np
import pytest
import typer

import housewright as hw
from housewright import extending
from housewright.cli import app
from housewright.cli.help import formats_table
from housewright.readers.brief import built_ins
from housewright.readers.town import presets
from housewright.writers import writers_of
from housewright.writers.options import Options

CALLS = {
    "build": "(brief='manor', **settings)",
    "build_plot": "(town, plot)",
    "check": "(building)",
    "cover": "(grid, method='optimal', *, by_class=False, max_size=None)",
    "edit": "(building, *changes)",
    "mend": "(building)",
    "grow": "(building, modules=None, *, crafts=None, seed=None)",
    "load": "(path)",
    "read_map": "(path, *, layer=None, level=None, tiles=None, free=None, solid=None, shapes=None)",
    "redo": "(building, *stages, **settings)",
    "routes": "(building, agent_radius=0)",
    "save": "(building, path, **options)",
    "town": "(preset='town', *, build=True, jobs=None, **settings)",
    "Game": "(building)",
    "NavMesh": "(grid, agent_radius=0, *, xs=None, ys=None)",
}
CLASSES = ["Building", "Fault", "HousewrightError", "HousewrightWarning", "Town"]
EXTENDING = """Layout Stage Rule Format Brief Building Cell DoesNotFit Fault Furniture HousewrightError Ids Opening Plan
    Rect Room Side Site Span Stair Storey exchanged fit_stairs grounds new_ids replace settled stacked"""

BRIEF_KEYS = """extends name description layout seed seeds size cell storeys height blind loops rooms
    furnished furniture heist guards prize prize_room terrain culture construction cladding
    roof pitch slope downhill heightmap heightmap_pixel heightmap_scale heightmap_at footprint
    feature projection pixel shapes area proportion cutoff quit paint symmetry grid plan front
    courts kit modules crafts roof_doors drawings legend
    cellars attic secrets tall_hall spiral balconies oriels jetty bays towers apse tower_shape usually
    extensions"""
TOWN_KEYS = """name description seed houses mix terraced lane walls harbour temples furnished cell terrain
    culture slope footprints projection heightmap heightmap_pixel heightmap_scale heightmap_at"""
SAVE_KEYS = (
    "storey font theme style view pixels grid paper solution animate agent_radius tileset interiors jobs"
)

OUTPUT = "-o --output"
REQUEST = """--seed --rooms --layout --size --cell --storeys --furniture --heist --footprint --feature --terrain
    --culture --slope --heightmap --kit --modules --crafts --set --cellars --attic --no-attic --secrets
    --extensions"""
LOOKS = """--storey --style --view --pixels --grid --no-grid --paper --solution --animate --font --theme
    --agent-radius --tileset"""
MAP = "--layer --level --tiles --free --solid --shapes"
ART = "--seed --preset --size --cell --palette --wall --tries --paper --dpi --animate"
FLAGS = {
    "": "--version",
    "art": "",
    "art mondrian": f"{OUTPUT} {ART} --cutoff --quit --paint",
    "art rectangles": f"{OUTPUT} {ART} {MAP} --obstacles --scanner",
    "batch": f"{REQUEST} {LOOKS} --count --out --format --jobs --scheduler",
    "briefs": "",
    "build": f"{OUTPUT} {REQUEST} {LOOKS}",
    "catalogue": f"{OUTPUT} --grid",
    "check": "--extensions",
    "cover": f"{OUTPUT} {MAP} --method --by-class --max-size --units --tile-size --font",
    "export": f"{OUTPUT} {LOOKS} --plot --interiors",
    "extensions": "",
    "furniture": "",
    "godot": "",
    "grow": f"{OUTPUT} {LOOKS} --modules --crafts --seed",
    "kit": "",
    "path": f"{OUTPUT} {MAP} --from --to --queries --agent-radius --font",
    "redo": f"{OUTPUT} {LOOKS} --seed --heist --furniture --set --within --keep",
    "edit": f"{OUTPUT} {LOOKS}",
    "mend": f"{OUTPUT} {LOOKS}",
    "list": "--kinds",
    "studio": "--port --browser --no-browser",
    "town": f"""{OUTPUT} {LOOKS} --houses --seed --mix --walls --no-walls --harbour --no-harbour --temples
        --no-temples --terrain --culture --slope --heightmap --footprints --cell --set --preset --plot
        --interiors --build --no-build --jobs --show""",
}


def bare_signature(call):
    parameters = inspect.signature(call).parameters.values()
    return str(inspect.Signature([each.replace(annotation=each.empty) for each in parameters]))


def flags_by_command(command, words=()):
    flags = {
        " ".join(words): {n for p in command.params for n in (*p.opts, *p.secondary_opts) if n[0] == "-"}
    }
    for name, subcommand in getattr(command, "commands", {}).items():
        flags |= flags_by_command(subcommand, (*words, name))
    return flags


def test_the_public_names_are_these():
    assert sorted(hw.__all__) == sorted([*CALLS, *CLASSES])
    assert sorted(extending.__all__) == sorted(EXTENDING.split())


def test_the_functions_take_what_they_took():
    assert {name: bare_signature(getattr(hw, name)) for name in CALLS} == CALLS


def test_what_they_return_has_what_it_had():
    grid, hut = np.ones((2, 2), bool), hw.build("split", size=(4, 4), seed=1)
    routes, game = hw.routes(hut), hw.Game(hw.build("cottage", seed=1, heist="easy"))
    members = [
        (hut, "format release brief cell size ground constructions storeys stairs heist storey"),
        (hut, "rooms room storey_of room_at rooms_beside rooms_joined_to contents"),
        (game, "heist start moves refusal step replay watched"),
        (game.start(), "turn place loot keys won lost over"),
        (hw.Fault, "rule message level place within"),
        (hw.Town, "format release charter bounds streets plots plot"),
        (hw.cover(grid), "rects kinds proof positions verify"),
        (hw.NavMesh(grid), "path holds nearest rect_at as_dict"),
        (routes, "path holds nearest storeys as_dict"),
        (routes.path((1.5, 1.5, 0), (2.5, 2.5, 0)), "points heights length"),
    ]
    assert [name for value, names in members for name in names.split() if not hasattr(value, name)] == []


@pytest.mark.parametrize(
    ("call", "keys"), [(hw.build, BRIEF_KEYS), (hw.town, TOWN_KEYS)], ids=["build", "town"]
)
def test_each_keyword_is_still_known(call, keys):
    def is_known(key):
        with pytest.raises(hw.HousewrightError) as refusal:
            call(**{key: object()})
        return "unknown key" not in str(refusal.value)

    assert [key for key in [*keys.split(), "moat"] if not is_known(key)] == ["moat"]


def test_the_commands_and_their_flags_are_these():
    kept = {command: set(flags.split()) for command, flags in FLAGS.items()}
    assert flags_by_command(typer.main.get_command(app)) == kept


@pytest.mark.parametrize(
    ("table", "names"),
    [
        (Options.__struct_fields__, SAVE_KEYS),
        (
            writers_of(),
            ".colliders.json .dd2vtt .gif .glb .json .navmesh.json .pdf .png .svg .tmj .tmx .tscn .txt .uvtt",
        ),
        (writers_of(town=True), ".geojson .glb .json .pdf .png .svg .tscn"),
        (
            built_ins(),
            "cottage domus drawn house manor modular palladian smithy split tavern temple townhouse",
        ),
        (presets(), "town village"),
    ],
    ids=["options", "formats", "town formats", "briefs", "presets"],
)
def test_the_choices_are_still_there(table, names):
    assert set(names.split()) - set(table) == set()


def test_the_help_says_what_each_format_is_for():
    rows = [line.split() for line in formats_table().splitlines() if line.startswith("  .")]
    assert sorted(word for row in rows for word in row if word.startswith(".")) == list(writers_of())
    assert not any(row[-1].startswith(".") for row in rows)
