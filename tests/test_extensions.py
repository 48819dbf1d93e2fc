"""Packages of other people's: the example, really installed, and some that are broken in every way."""

import re
import subprocess
import sys

import pytest
from installing import add_package, install_example
from msgspec.structs import replace

import housewright as hw
from housewright.cli import main
from housewright.model.known import as_known

BROKEN = """
from housewright.extending import *

def fail(*given):
    raise KeyError("mislaid")

def plan(*rects, size=(9, 9)):
    rooms = [Room(f"room-{n}", "room", (rect,)) for n, rect in enumerate(rects)]
    return Layout(lambda brief, site, rng: Plan(size, (stacked(0, brief.height, rooms),)))

def changed(**fields):
    return Stage(lambda building, rng: replace(building, **fields))

def sealed(building, rng):
    return exchanged(building, {way.id: None for way in building.storey(0).openings})

layout, stage, rule, format = Layout(fail), Stage(fail), Rule(fail), Format(fail)
no_layout, no_stage, no_format = Layout(lambda *_: None), Stage(lambda *_: None), Format(lambda _: None)
no_rule, astray = Rule(lambda _: ["bad"]), Rule(lambda _: [Fault("x", "y", 7, (0, 0))])
vast, heaped, wordy = plan(Rect(0, 0, 10**9, 10**9)), plan(Rect(0, 0, 5, 5), Rect(2, 2, 5, 5)), plan("rect")
empty, shrunk, shut = changed(storeys=()), changed(size=(1, 1)), Stage(sealed)
never = Rule(lambda building: [Fault("symmetry", "it is not to my taste")])
plain = Rule(lambda building: [Fault("x", "it has a name") for room in building.rooms if room.name])
chests = Rule(
    lambda building: [] if building.storey(0).furniture else [Fault("x", "it is bare")], judges="furniture"
)
"""
POINTS = {
    "layouts": "fails=layout none=no_layout vast=vast heaped=heaped wordy=wordy villa=layout mistyped=rule",
    "stages": "fails=stage nothing=no_stage empty=empty shrunk=shrunk shut=shut twice=stage",
    "rules": "raises=rule odd=no_rule astray=astray never=never chests=chests plain=plain Bad_Name=never",
    "formats": "fails=format none=no_format png=format",
}


@pytest.fixture(scope="module")
def packages(tmp_path_factory):
    install_example(folder := tmp_path_factory.mktemp("packages"))
    add_package(folder, "shoddy", BROKEN, POINTS)
    add_package(folder, "lost", "import no_such_module", {"layouts": "lost=x", "stages": "twice=x"})
    add_package(folder, "quitter", "raise SystemExit(3)", {"formats": "quits=x"})
    add_package(folder, "torn", "", {})
    (folder / "torn-1.dist-info" / "entry_points.txt").write_text("[housewright.rules]\nno equals sign")
    return folder


@pytest.fixture
def installed(packages, monkeypatch, tmp_path):
    monkeypatch.syspath_prepend(packages)
    monkeypatch.chdir(tmp_path)


def run(capsys, line):
    status = main(line.split())
    return status, "".join(capsys.readouterr())


def test_the_example_adds_all_four_and_its_building_needs_none_of_them(
    packages, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    with monkeypatch.context() as patch:
        patch.syspath_prepend(packages)
        line = "build house --layout almshouse --seed 1 --extensions rumours,two-ways-out -o a.json -o a.dot -o a.svg"
        assert run(capsys, line)[0] == 0
        assert run(capsys, "check a.json") == (0, "a.json is sound.\n")
    house = hw.load("a.json")
    assert sum(bool(room.notes) for room in house.rooms) == 4 and "room" not in {r.kind for r in house.rooms}
    assert '"corridor-1" -- "corridor-2";' in (tmp_path / "a.dot").read_text("utf-8")

    status, printed = run(capsys, "check a.json")
    assert status == 0 and "'two-ways-out' is not installed" in printed
    assert run(capsys, "export a.json -o b.svg -o b.json")[0] == 0
    for extension in ("svg", "json"):
        assert (tmp_path / f"a.{extension}").read_bytes() == (tmp_path / f"b.{extension}").read_bytes()
    assert run(capsys, "redo a.json rooms doors furniture --seed 2 -o b.json")[0] == 0
    assert main(["edit", "a.json", "rename corridor-1 to Long Walk", "-o", "b.json"]) == 0
    assert "Install the package" in run(capsys, "build --extensions rumours")[1]


@pytest.mark.parametrize("settings", [{"cell": "5ft", "heist": "easy"}, {"size": "34x12", "cellars": 1}])
def test_the_shared_stages_finish_the_examples_layout(installed, settings):
    assert hw.check(hw.build("house", layout="almshouse", seed=2, **settings)) == []


def test_to_install_changes_no_building_and_no_verdict(packages, monkeypatch):
    before = hw.build("cottage", seed=3)
    monkeypatch.syspath_prepend(packages)
    assert hw.build("cottage", seed=3) == before and hw.check(before) == []
    with_stage = hw.build("cottage", seed=3, extensions="rumours")
    assert with_stage.storey(0).furniture == before.storey(0).furniture and with_stage != before


def test_a_plain_build_looks_for_no_extension(tmp_path):
    script = (
        "from housewright.cli import main; from housewright.model.registry import _entry_points;"
        "assert main('build cottage -o a.b.json -o a.txt'.split()) == main(['check', 'a.b.json']) == 0;"
        "assert not _entry_points.cache_info().misses"
    )
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path, check=True, capture_output=True)


def test_a_rule_judges_what_it_is_asked_to(installed, capsys):
    hw.save(hut := hw.build("split", size="6x6", seed=1), "hut.json")
    status, printed = run(capsys, "check hut.json --extensions two-ways-out")
    assert status == 1 and "storey 0: it needs two ways out, and has 1 [extension/two-ways-out]" in printed
    assert "is a stage" in run(capsys, "check hut.json --extensions rumours")[1]
    with pytest.raises(hw.HousewrightError, match=r"not to my taste \[extension/never\]"):
        hw.build("split", size="6x6", seed=1, extensions="never")
    assert (
        hw.build("cottage", seed=1, extensions="chests").storey(0).furniture
    )  # it is not shown the bare walls
    held = replace(hut, brief=replace(hut.brief, extensions=("raises", "odd", "astray", "never")))
    with pytest.warns(hw.HousewrightWarning, match="of shoddy .* not judged by it") as notes:
        assert [fault.rule for fault in hw.check(held)] == ["extension/never"]
    assert len(notes) == 3


def test_an_edit_may_not_break_a_rule_that_the_brief_names(installed):
    hut = hw.build("split", size="6x6", seed=1, extensions="plain")
    with pytest.raises(hw.HousewrightError, match="extension/plain"):
        hw.edit(hut, f"rename {hut.rooms[0].id} to Den")


def test_the_list_and_the_help_offer_those_that_work_and_the_list_names_the_rest(installed, capsys):
    status, printed = run(capsys, "extensions")
    assert status == 1 and "--layout almshouse" in printed and "-o FILE.dot" in printed
    assert [line for line in printed.splitlines() if "is broken" in line] == [
        "The layout 'lost' of lost is broken: it can't be imported "
        "(ModuleNotFoundError: No module named 'no_such_module').",
        "The layout 'mistyped' of shoddy is broken: shoddy:rule is a Rule, and not a Layout.",
        "The layout 'villa' of shoddy is broken: Housewright has a layout of that name, which is the one used.",
        "The stage 'twice' of lost is broken: shoddy has a stage of that name too.",
        "The stage 'twice' of shoddy is broken: lost has a stage of that name too.",
        "The rule 'Bad_Name' of shoddy is broken: a name must be of small letters, digits and hyphens.",
        "The format 'png' of shoddy is broken: Housewright has a format of that name, which is the one used.",
        "The format 'quits' of quitter is broken: it can't be imported (SystemExit: 3, in quitter.py line 1).",
    ]
    help = run(capsys, "build --help")[1]
    assert all(word in help for word in ("almshouse", "rumours", "Graphviz")) and "mistyped" not in help
    assert run(capsys, "build manor --layout villa --seed 1 --set furnished=false -o a.txt")[0] == 0


@pytest.mark.parametrize(
    ("flags", "reason"),
    [
        ("--layout lost", "layout 'lost' of lost is broken"),
        ("--layout almshous", "Did you mean 'almshouse'"),
        (
            "--layout almshouse --size 9x9",
            "layout 'almshouse' of housewright-almshouse: .* at least 20 × 7 m",
        ),
        ("--layout fails", r"layout 'fails' of shoddy failed \(KeyError: 'mislaid', in shoddy.py line 5\)"),
        ("--layout none", "layout 'none' of shoddy gave a NoneType"),
        ("--layout vast", "layout 'vast' of shoddy gave a room"),
        ("--layout heaped", "layout 'heaped' of shoddy gave .* overlap"),
        ("--layout heaped --storeys 2", "layout 'heaped' of shoddy gave the levels"),
        ("--layout wordy", "layout 'wordy' of shoddy: its plan is not well formed"),
        ("--extensions rumors", "Did you mean 'rumours'"),
        ("--extensions twice", "stage 'twice' of lost is broken"),
        ("--extensions fails", "stage 'fails' of shoddy failed"),
        ("--extensions nothing", "stage 'nothing' of shoddy gave a NoneType"),
        ("--extensions empty", "stage 'empty' of shoddy: its building is not well formed"),
        ("--extensions shrunk", "stage 'shrunk' of shoddy gave a building that is not well formed"),
        ("--extensions shut", "No sound building was found with the stage 'shut' of shoddy"),
        ("-o a.fails", "format 'fails' of shoddy failed"),
        ("-o a.none", "format 'none' of shoddy gave a NoneType"),
        ("-o a.quits", "format 'quits' of quitter is broken"),
        ("-o a.dott", r"Did you mean '\.dot'"),
    ],
)
def test_a_broken_one_is_named_in_a_plain_refusal(installed, capsys, tmp_path, flags, reason):
    status, printed = run(capsys, f"build split --seed 1 --size 20x8 {flags} -o a.json")
    assert status == 2 and re.search(reason, printed) and not list(tmp_path.iterdir())


def test_a_format_gives_the_players_no_secret(installed, tmp_path):
    house = hw.build("house", seed=1, rooms="kitchen, bedroom, hidden study", furnished=False)
    hw.save(house, "gm.dot")
    hw.save(house, "players.dot", view="players")
    assert (
        "study" in (tmp_path / "gm.dot").read_text() and "study" not in (tmp_path / "players.dot").read_text()
    )


def test_a_format_is_given_no_notes_for_the_players():
    noted = hw.edit(hw.build("cottage", seed=1), "note on the building: haunted", "note on room 1: haunted")
    assert "haunted" not in repr(as_known(noted))


def test_the_workers_of_a_batch_see_them(installed, tmp_path, capsys):
    flags = "--layout almshouse --extensions rumours --format json,dot"
    line = f"batch house {flags} --seed 0 --count 2 --jobs 2 --out made"
    assert run(capsys, line)[0] == 0
    assert len(list(tmp_path.glob("made/**/*.dot"))) == 2
    assert all("lamp oil" in file.read_text("utf-8") for file in tmp_path.glob("made/**/house*.json"))
