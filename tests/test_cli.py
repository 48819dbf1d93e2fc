"""The command, as a user meets it."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

import housewright as hw
from housewright.cli import main
from housewright.readers.brief import built_ins
from housewright.release import RELEASE
from housewright.writers import writers_of


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return lambda line, *more: Run(main([*line.split(), *more]), *capsys.readouterr())


def in_every_format(stem):
    return [word for extension in writers_of() for word in ("-o", stem + extension)]


def test_the_drawn_seed_is_printed_and_gives_the_same_building(run):
    first = run("build cottage -o a.json")
    seed = hw.load("a.json").brief.seed
    assert f"seed {seed}\n1 storey" in first.out and (first.status, first.err) == (0, "")
    run(f"build cottage --seed {seed} -o b.json")
    assert Path("a.json").read_bytes() == Path("b.json").read_bytes()


def test_flags_and_assignments_reach_the_brief(run):
    run("build tavern --layout split --size 80x60ft --cell 5ft --storeys 1 --set paint=1 -o a.json")
    building = hw.load("a.json")
    assert building.size == (16, 12) and all(room.paint for room in building.storey(0).rooms)


def test_a_building_of_tabletop_squares_is_summed_up_in_feet(run):
    printed = run("build split --size 40x30ft --cell 5ft --storeys 1 -o a.json").out
    assert "1,200 ft² of floor, within 40 × 30 ft" in printed


def test_a_key_that_only_the_default_brief_set_earns_no_note(run):
    assert run("build --layout palladian --seed 1 -o a.json")[::2] == (0, "")


def test_an_option_that_no_file_heeds_names_the_formats_that_do(run):
    assert "It is for .pdf." in run("build split --size 4x4 --paper a4 -o a.json").err


def test_path_refuses_a_navmesh_for_an_agent_that_no_door_admits_as_export_does(run):
    run("build cottage --seed 1 -o a.json")
    refusals = {run(f"{verb} a.json --agent-radius 1 -o a.navmesh.json") for verb in ("path", "export")}
    assert [(status, "No door admits" in err) for status, _, err in refusals] == [(2, True)]


def test_a_godot_project_is_not_written_over(run):
    assert run("godot walk").status == 0
    Path("walk/player.gd").write_text("mine")
    assert (run("godot walk").status, Path("walk/player.gd").read_text()) == (2, "mine")


def test_rooms_that_were_left_out_are_named(run):
    rooms = 'rooms=["kitchen", {kind="great hall", optional=true, width=9, area=[200, 300]}]'
    assert "left out: great hall\n" in run("build cottage --size 8x6 --seed 1 -o a.json --set", rooms).out


def test_without_a_file_a_new_png_is_named(run):
    for name in ("red-Inn-5.png", "red-Inn-5-2.png"):
        assert f"Wrote {name}" in run("build split --size 4x4 --seed 5 --set name=../[red]Inn").out
        assert Path(name).read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("flags", ["", "--storey 1"])
def test_export_writes_the_bytes_that_build_does(run, flags):
    """A scene has all the storeys, so with --storey the GLB beside it would not be the one that is named."""
    extensions = [extension for extension in writers_of() if not (flags and extension == ".tscn")]
    built, exported = ([word for e in extensions for word in ("-o", f"{folder}/a{e}")] for folder in "12")
    assert run(f"build house --seed 2 --heist easy --pixels 20 {flags}", *built).status == 0
    assert run(f"export 1/a.json --pixels 20 {flags}", *exported).status == 0
    first, second = ({file.name: file.read_bytes() for file in Path(folder).iterdir()} for folder in "12")
    assert len(first) > len(extensions) and [name for name in first if first[name] != second[name]] == []


def test_the_bytes_are_the_same_in_any_process_and_folder(tmp_path):
    def built(hash_seed):
        folder = tmp_path / hash_seed
        folder.mkdir()
        (folder / "plot.wkt").write_text("POLYGON ((0 0, 20 0, 20 8, 9 8, 9 15, 0 15, 0 0))")
        command = [sys.executable, "-m", "housewright", "build", "tavern", "--seed", "4", "--heist", "easy"]
        command += ["--pixels", "20", "--footprint", str(folder / "plot.wkt"), *in_every_format("a")]
        subprocess.run(command, cwd=folder, env=os.environ | {"PYTHONHASHSEED": hash_seed}, check=True)
        return {extension: (folder / f"a{extension}").read_bytes() for extension in writers_of()}

    first, second = built("1"), built("2")
    assert [extension for extension in writers_of() if first[extension] != second[extension]] == []


def test_a_building_file_needs_no_heavy_library(tmp_path):
    program = "import sys, housewright.cli as c; c.main(['build', '-o', 'a.json']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True).split()
    assert (tmp_path / "a.json").exists()
    assert not {"numpy", "shapely", "rich", "PIL", "pyproj", "manifold3d"}.intersection(loaded)


def test_faults_fail_the_check_but_are_only_noted_by_export(run):
    run("build cottage --seed 1 -o a.json")
    assert run("check a.json") == (0, "a.json is sound.\n", "")
    saved = json.loads(Path("a.json").read_bytes())
    saved["storeys"][0]["openings"] = []
    Path("a.json").write_text(json.dumps(saved))
    fault = str(hw.check(hw.load("a.json"))[0])
    checked, exported = run("check a.json"), run("export a.json -o a.svg")
    assert checked.status == 1 and fault in checked.out
    assert exported.status == 0 and f"note: {fault}" in exported.err and Path("a.svg").exists()


def test_a_warning_is_a_plain_note(run):
    status, _, err = run("build --set cutoff=3 -o a.json")
    assert (status, err) == (0, "note: cutoff has no effect in the villa layout.\n")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("biuld", "build"),
        ("build --sede 3", "--seed"),
        ("build --seed abc", "whole number"),
        ("build --set height", "KEY=VALUE"),
        ("build --set hieght=3", "Did you mean 'height'"),
        ("build --layout splat", "Did you mean 'split'"),
        ("build tavern --size 4x4 --set cutoff=3", "error: "),
        ("build -o a.json -o a.docx", ".docx"),
        ("build -o a.json -o a.svg --storey 7", "no storey 7"),
        ("build --footprint a.png -o a.png", "also the footprint"),
        ("build \x1b[31m[bold].toml", "\\x1b[31m[bold].toml"),
        ("check none.json", "none.json"),
        ("export", "SAVED.json"),
        ("briefs tvern", "Did you mean 'tavern'"),
    ],
)
def test_a_refusal_is_one_plain_line_and_writes_nothing(run, line, cause):
    status, _, err = run(line)
    assert (status, err.count("\n")) == (2, 1) and cause in err and "\x1b" not in err
    assert not list(Path().iterdir())


def test_no_file_is_written_if_one_cannot_be(run):
    Path("b.json").mkdir()
    assert run("build -o a.json -o b.json").status == 2
    assert list(Path().iterdir()) == [Path("b.json")]


def test_a_printed_brief_builds_what_the_built_in_does(run):
    assert [line.split()[0] for line in run("briefs").out.splitlines()] == list(built_ins())
    Path("cottage.toml").write_text(run("briefs Cottage").out, "utf-8")
    assert hw.build("cottage.toml", seed=1) == hw.build("cottage", seed=1)


def test_progress_is_shown_on_a_terminal_and_then_erased(run, monkeypatch):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    with monkeypatch.context() as patch:
        patch.setattr(sys, "stderr", terminal := Terminal())
        run("build -o a.json")
    *shown, blank, last = terminal.getvalue().split("\r")
    assert "Building..." in shown and blank.isspace() and len(blank) >= len(shown[-1]) and not last


@pytest.mark.parametrize(("compiled", "note"), [(True, "compiled)"), (False, "not compiled")])
def test_the_release_is_printed_with_whether_it_is_compiled(run, monkeypatch, compiled, note):
    monkeypatch.setattr("housewright.cli.compiled", lambda: compiled)
    status, printed, errors = run("--version")
    assert (status, errors) == (0, "")
    assert printed.startswith(f"housewright {RELEASE} ({note}")
