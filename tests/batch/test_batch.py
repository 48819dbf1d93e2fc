"""Many buildings into a folder, on this machine."""

import os
import signal
from pathlib import Path

import psutil
import pytest
from batch.runs import PATIENCE_S, batch, contents, rows, stamps, started, until
from PIL import Image

import housewright as hw
from housewright.cli import main

OUT = Path("out")
SHORT = "cottage --seed 8 --count 4 --out out --jobs 1"
LONG = "cottage --set furnished=false --seed 0 --count 40 --out out --jobs 2"


@pytest.fixture(scope="module")
def undisturbed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    assert batch(LONG, "--jobs", "1", "--out", str(folder)) == 0
    return contents(folder)


@pytest.fixture
def midway():
    """The command and its workers, once it has written something."""
    with started(LONG) as command:
        until(lambda: len(stamps(OUT)) > 2)
        children = psutil.Process(command.pid).children()
        yield command, [child for child in children if "resource_tracker" not in " ".join(child.cmdline())]
        command.kill()


def have_ended(workers):
    try:
        return all(not one.is_running() or one.status() == psutil.STATUS_ZOMBIE for one in workers)
    except psutil.NoSuchProcess:
        return False


def test_the_files_are_those_of_build_and_the_manifest_measures_them():
    assert (
        batch("tavern --seed 9 --count 2 --out out --cell 5ft --heist easy --view gm --format", "JSON, .txt")
        == 0
    )
    for row, seed in zip(rows(OUT), (9, 10), strict=True):
        names = [f"tavern-{seed}.json", f"tavern-{seed}.txt"]
        main(
            f"build tavern --seed {seed} --cell 5ft --heist easy --view gm -o {names[0]} -o {names[1]}".split()
        )
        assert all((OUT / name).read_bytes() == Path(name).read_bytes() for name in names)
        inn = hw.load(names[0])
        measures = [
            seed,
            "built",
            sum(not r.void for s in inn.storeys for r in s.rooms),
            len(inn.heist.guards),
        ]
        assert [row[key] for key in ("seed", "status", "rooms", "guards")] == list(map(str, measures))
        assert row["files"].split() == names


def test_a_kit_and_furniture_reach_the_workers_unchanged():
    examples = Path(__file__).parents[2] / "examples"
    own = [
        "--kit",
        str(examples / "kit" / "kit.toml"),
        "--furniture",
        str(examples / "furniture" / "alchemist.toml"),
    ]
    assert batch("modular --modules 3 --seed 1 --count 1 --out out", *own) == 0
    assert main([*["build", "modular", "--modules", "3", "--seed", "1", "-o", "one/a.json"], *own]) == 0
    assert (OUT / "modular-1.json").read_bytes() == Path("one/a.json").read_bytes()


def test_a_refused_seed_is_a_row_with_the_reason(capsys):
    assert batch("cottage --slope 85 --seed 0 --count 8 --out out") == 0
    assert {row["status"] for row in rows(OUT)} == {
        "built",
        "refused",
    } and "refused" in capsys.readouterr().err
    for row in rows(OUT):
        if row["status"] == "refused":
            assert main(f"build cottage --slope 85 --seed {row['seed']} -o a.json".split()) == 2
            assert capsys.readouterr().err == f"error: {row['reason']}\n"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--size 3x3", "None of the 20 seeds"),
        ("--size 3x3 --count 25", "None of the 25 seeds"),
        ("--format txt --storey 5", "no storey 5"),
        ("--format jsn", "Did you mean 'json'"),
        ("--format ,", "no format"),
        ("--count 0", "from 1 to 1,000,000"),
        ("--count many", "--count must be a whole number"),
        ("--jobs 0", "from 1 to 256"),
        ("--scheduler=", "is empty"),
        ("--footprint none.wkt", "none.wkt"),
        (f"--seed {2**63 - 2}", "lower --seed"),
    ],
)
def test_what_can_never_work_is_refused_with_nothing_written(flags, words, capsys):
    assert batch(f"{SHORT} {flags}") == 2
    assert words in capsys.readouterr().err and not OUT.exists()


def test_a_folder_that_is_a_file_or_holds_other_buildings_is_refused(capsys):
    OUT.mkdir()
    (mine := OUT / "cottage-9.json").write_text("mine")
    assert batch(SHORT) == batch(SHORT, "--out", str(mine)) == 2
    assert contents(OUT) == {mine.name: b"mine"} and "no batch there made" in capsys.readouterr().err


def test_a_drawn_seed_is_taken_up_again_and_a_larger_count_extends(capsys):
    batch("cottage --count 2 --out out")
    before = stamps(OUT)
    assert batch("cottage --count 3 --out out") == batch("cottage --count 1 --out out") == 0
    assert "Did 1 seed, and kept 2" in capsys.readouterr().out
    assert len(rows(OUT)) == 3 and before.items() < stamps(OUT).items()


def test_other_settings_contents_or_release_are_refused(capsys, monkeypatch):
    Path("hut.toml").write_text(brief := 'extends = "cottage"\nfootprint = "plot.wkt"\n')
    Path("plot.wkt").write_text(plot := "POLYGON((0 0, 11 0, 11 8, 0 8, 0 0))")
    assert batch(line := "hut.toml --seed 1 --count 1 --out out") == 0
    before = contents(OUT)

    def refusal(*more):
        assert batch(line, "--count", "2", *more) == 2 and contents(OUT) == before
        return capsys.readouterr().err

    assert "seed was 1 and is now 2" in refusal("--seed", "2")
    assert "format was" in refusal("--format", "json,txt")
    Path("hut.toml").write_text(f"{brief}height = 3")
    assert "height was 2.8 and is now 3" in refusal()
    Path("hut.toml").write_text(brief)
    Path("plot.wkt").write_text(plot.replace("11", "12"))
    assert "the contents of the footprint" in refusal()
    Path("plot.wkt").write_text(plot)
    monkeypatch.setattr("housewright.batch.settings.RELEASE", "99")
    assert "the release was" in refusal()


def test_a_changed_texture_of_a_theme_is_another_setting(capsys):
    Path("looks.toml").write_text('[materials.floorboards]\ntexture = "oak.png"\noptional = true')
    for colour, status in (("tan", 0), ("peru", 2)):
        Image.new("RGB", (4, 4), colour).save("oak.png")
        assert (
            batch("drawn --set furnished=false --seed 1 --count 1 --out out --format glb --theme looks.toml")
            == status
        )
    assert "the contents of the theme" in capsys.readouterr().err


def test_damage_is_mended_and_nothing_whole_is_written_again(capsys):
    batch(line := f"{SHORT} --format json,txt")
    whole, before, manifest = contents(OUT), stamps(OUT), OUT / "manifest.csv"
    header, *lines = manifest.read_bytes().splitlines()
    manifest.write_bytes(
        b"\r\n".join([b"\xef\xbb\xbf" + header, lines[2], b"", lines[0], lines[0], lines[1], lines[3]])
    )
    (OUT / "cottage-8.txt").unlink()
    (OUT / "cottage-9.json").write_text("{")
    (draft := OUT / ".housewright-0123456789ab.part").write_text("{")
    assert batch(line) == 0 and "Did 3 seeds, and kept 1" in capsys.readouterr().out
    assert contents(OUT) == whole and not draft.exists()
    assert {name for name, _ in stamps(OUT).items() - before.items()} == {"cottage-8.txt", "cottage-9.json"}


def test_a_manifest_with_a_users_own_column_is_not_written_over(capsys):
    batch(SHORT)
    (manifest := OUT / "manifest.csv").write_text(mine := manifest.read_text().replace("\n", ",mine\n"))
    assert batch(SHORT) == 2 and "own columns" in capsys.readouterr().err and manifest.read_text() == mine


@pytest.mark.parametrize(("blow", "status"), [(signal.SIGKILL, -9), (signal.SIGINT, 130)])
def test_a_stopped_command_leaves_no_worker_and_is_finished_by_the_next(blow, status, midway, undisturbed):
    command, workers = midway
    os.killpg(command.pid, blow)
    assert "Traceback" not in command.communicate(timeout=PATIENCE_S)[1] and command.returncode == status
    assert len(workers) == 2 and until(lambda: have_ended(workers))
    before = stamps(OUT)
    assert len(before) < 40 and batch(LONG) == 0
    assert contents(OUT) == undisturbed and before.items() <= stamps(OUT).items()


def test_a_second_run_at_once_is_refused_and_killed_workers_are_survived(midway, undisturbed, capsys):
    command, workers = midway
    command.send_signal(signal.SIGSTOP)
    assert batch(LONG) == 2 and "Another batch is running" in capsys.readouterr().err
    for worker in workers:
        worker.kill()
    command.send_signal(signal.SIGCONT)
    assert command.communicate(timeout=PATIENCE_S)[1] == "" and contents(OUT) == undisturbed
