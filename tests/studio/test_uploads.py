"""The user's own brief, kit, furniture, theme and heightmap, in the studio."""

import io
import os
import shlex
import zipfile
from pathlib import Path

import browsing
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect
from studio.visiting import downloaded, planned, refusal, saved, upload, upload_files, wait_for_address

import housewright as hw
from housewright.cli import main
from housewright.studio import jobs
from housewright.studio.file_cache import LEAST_BYTES, File, FileCache, FileStore
from housewright.studio.limits import MAX_UNPACKED_BYTES, MAX_UPLOAD_BYTES, STORED_UPLOADS_BYTES
from housewright.studio.order import BuildRequest
from housewright.studio.uploads import ROLES, gathered, packed

EXAMPLES = Path(__file__).parents[2] / "examples"
THEME, KIT = (sorted(set((EXAMPLES / name).glob("*.*"))) for name in ("theme", "kit"))
ALCHEMIST = EXAMPLES / "furniture" / "alchemist.toml"
PLOT = File("plot.wkt", b"POLYGON((0 0, 13 0, 13 7, 0 7, 0 0))")


def files(*paths):
    return [File(path.name, path.read_bytes()) for path in paths]


def text(name, content):
    return File(name, content.encode())


def hill():
    samples = np.add.outer(np.arange(60), np.arange(60)).astype(np.uint16) * 500
    Image.fromarray(samples).save(png := io.BytesIO(), "PNG")
    return File("hill.png", png.getvalue())


def made(settings=None, **chosen):
    store = FileCache(10**8)
    tokens = {key: store.put(gathered(ROLES[key], some)) for key, some in chosen.items()}
    return jobs.make(BuildRequest.of({"seed": "3", "brief": "cottage"} | (settings or {}) | tokens, store))


def model_of(result):
    return jobs.download(result.building, "model.glb", {}, result.order).content


def run_command(result, folder, monkeypatch):
    """Runs the line under Command among the uploads, and returns the model and the saved file that it writes."""
    for name, content in (each for file in result.order.uploads.values() for each in file.contents.items()):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    monkeypatch.chdir(folder)
    for line in result.order.command().split(" && "):
        assert main([*shlex.split(line)[1:], "-o", "out.json"]) == 0
    return (folder / f"{result.order.stem}.glb").read_bytes(), (folder / "out.json").read_bytes()


def test_all_five_give_the_bytes_of_the_command_even_when_their_names_clash(tmp_path, monkeypatch):
    zipped = packed("kit", {f"my kit/{file.name}": file.content for file in files(*KIT)} | {".DS_Store": b""})
    result = made(
        {"heightmap_scale": "6"},
        own_brief=[text("theme.toml", 'extends = "modular"\ncrafts = ["priest"]\nmodules = 3')],
        kit=[zipped],
        furniture=files(ALCHEMIST),
        theme=files(*THEME),
        heightmap=[hill()],
    )
    model = model_of(result)
    assert b"lacquer" in model and result.building.kit.modules["chapel"].model == "chapel.glb"
    assert result.building.ground and "still" in result.building.designs
    assert (model, jobs.saved_file(result, "out.json").content) == run_command(result, tmp_path, monkeypatch)


def test_a_saved_building_takes_its_models_and_new_furniture(tmp_path, monkeypatch):
    built = made({"brief": "modular", "modules": "3"}, kit=files(*KIT))
    house = jobs.saved_file(built, "house.json")
    assert "'chapel.glb', 'spire.obj' are left out" in made(saved=[house]).notes[0]
    result = made({"furniture_seed": "2"}, saved=[house, *files(*KIT)], furniture=files(ALCHEMIST))
    assert not result.notes and "still" in result.building.designs
    assert model_of(result) == run_command(result, tmp_path, monkeypatch)[0]


@pytest.mark.parametrize("way", ["{}", "../../../../../../../..{}", "~/{0.name}"])
@pytest.mark.parametrize(
    ("key", "content", "source"),
    [
        ("own_brief", 'extends = "cottage"\nfurniture = "NAME"', ALCHEMIST),
        ("own_brief", 'extends = "cottage"\nfootprint = "NAME"', EXAMPLES / "quarter.geojson"),
        ("theme", '[door]\nmodel = "NAME"', EXAMPLES / "theme" / "door.obj"),
        ("theme", '[materials.brick]\ntexture = "NAME"', EXAMPLES / "theme" / "lozenges.png"),
        ("kit", KIT[1].read_text("utf-8").replace('"chapel.glb"', '"NAME"'), KIT[0]),
    ],
    ids=["furniture", "footprint", "model", "texture", "module"],
)
def test_a_file_that_an_upload_names_is_never_read_from_the_disk(key, content, source, way, monkeypatch):
    monkeypatch.setenv("HOME", str(source.parent))
    with pytest.raises(hw.HousewrightError, match=f"file {source.name} was not uploaded"):
        made(**{key: [text("mine.toml", content.replace("NAME", way.format(source)))]})


def test_nor_is_one_that_a_model_or_a_projection_names():
    door = (EXAMPLES / "theme" / "door.obj").read_text("utf-8")
    door = text("door.obj", door.replace("props.mtl", str(EXAMPLES / "theme" / "props.mtl")))
    [note] = made(theme=[text("mine.toml", '[door]\nmodel = "door.obj"'), door]).notes
    assert note.startswith("door.obj lacks") and "props.mtl was not uploaded" in note
    brief = text("mine.toml", 'footprint = "plot.wkt"\nprojection = "+proj=utm +zone=35 +nadgrids=./grid"')
    with pytest.raises(hw.HousewrightError, match="as a code"):
        made(own_brief=[brief, PLOT])


def test_a_named_file_is_found_among_loose_ones_and_may_be_added_or_changed_later():
    role = ROLES["own_brief"]
    brief = text("inn.toml", 'extends = "cottage"\nfootprint = "plots/plot.wkt"\nfurniture = "own.toml"')
    held = gathered(role, [brief])
    for file in (PLOT, File("own.toml", ALCHEMIST.read_bytes()), File(brief.name, brief.content + b"\n")):
        held = gathered(role, [file], held)
    assert list(held.contents) == ["inn.toml", "own.toml", "plot.wkt"] and held.content.endswith(b"\n")
    assert jobs.make(BuildRequest("inn", {"seed": "1"}, {}, own_brief=held)).building.size == (13, 7)
    assert gathered(role, [other := text("other.toml", "")], held) == other


@pytest.mark.parametrize(
    ("key", "chosen", "reason"),
    [
        ("theme", [text("a.zip", "PK")], "damaged"),
        ("theme", [text("a.toml", ""), text("b.toml", "")], "Any of 'a.toml', 'b.toml'"),
        ("theme", [PLOT, hill()], "include none"),
        ("theme", [packed("many", dict.fromkeys(map(str, range(201)), b""))], "The studio takes 200"),
        ("theme", [packed("big", {"a.toml": bytes(MAX_UNPACKED_BYTES + 1)})], "and 32 MB"),
        ("theme", [packed("knot", {"a.toml": b"", "a.toml/b": b""})], "can't be unpacked"),
        ("theme", [text("a.toml", '[materials.brik]\ncolour = "#ff0000"')], "^a.toml.*Did you mean 'brick'"),
        ("own_brief", [text("a.toml", "storys = 2")], "^a.toml.*Did you mean 'storeys'"),
        ("own_brief", [text("a.toml", "area = 90000")], "The studio takes"),
        ("own_brief", [text("a.toml", f'drawings = "{"H" * 300}"')], "The studio takes"),
        ("furniture", [PLOT], "^plot.wkt is not valid TOML"),
        ("heightmap", [PLOT], "neither a PNG"),
    ],
)
def test_a_bad_upload_is_refused_with_the_reason(key, chosen, reason):
    with pytest.raises(hw.HousewrightError, match=reason):
        made(**{key: chosen})


def test_a_zip_is_unpacked_within_its_folder():
    zipped = packed("up", {"a.toml": b"", "../../b.png": b"", "/c/d.png": b"", "C:\\e.png": b""})
    assert set(gathered(ROLES["theme"], [zipped]).contents) == {"a.toml", "b.png", "c/d.png", "C_/e.png"}


def test_the_store_is_private_and_bounded_and_deletes_only_its_own_least_used_files(tmp_path):
    def store():
        return FileStore(tmp_path / "kept", 2 * LEAST_BYTES, 0)

    kept = File("a", b"1", (("part", b"2"),))
    first, second = store().put(kept), store().put(File("b", b"3"))
    (other := tmp_path / "kept" / "notes.txt").touch()
    for age, name in enumerate((other.name, first, second)):
        os.utime(tmp_path / "kept" / name, (age, age))
    assert store().get(first) == kept
    third = store().put(File("c", b"4"))
    assert {path.name for path in other.parent.iterdir()} == {first, third, other.name}
    assert os.name == "nt" or other.parent.stat().st_mode & 0o077 == 0
    (other.parent / first).write_bytes(b"torn")
    assert store().get(first) is None and store().get("notes.txt") is None


def test_a_store_that_cannot_be_written_holds_files_in_memory_and_says_so(tmp_path):
    (tmp_path / "taken").touch()
    store = FileStore(tmp_path / "taken" / "kept", 10**6, 10**6)
    assert store.get(store.put(PLOT)) == PLOT and "can't be written" in store.failure


def test_uploads_are_refused_completed_shown_and_taken_away(page, tmp_path):
    planned(page, "brief=tavern&storeys=2")
    upload(page, "own_brief", "lodge.toml", 'extends = "cottage"\nseed = 7\nfootprint = "plot.wkt"')
    expect(refusal(page, "own_brief")).to_contain_text("plot.wkt was not uploaded")
    upload(page, "own_brief", PLOT.name, PLOT.content.decode())
    wait_for_address(page, own_brief=True, seed="7", brief=None, storeys=None)
    expect(page.locator(".facts")).to_contain_text("13 × 7 m")

    upload(page, "kit", "huge.toml", " " * (MAX_UPLOAD_BYTES + 1))
    expect(refusal(page, "kit")).to_contain_text("8 MB")
    (tmp_path / "hill.png").write_bytes(hill().content)
    upload_files(page, "heightmap", tmp_path / "hill.png")
    expect(refusal(page, "heightmap")).to_contain_text("under “Height from black to white”")
    browsing.type_in(page, "Height from black to white", "6m")
    upload_files(page, "theme", *THEME)
    wait_for_address(page, heightmap=True, theme=True)

    page.reload()
    expect(page.locator("[data-key=theme]")).to_contain_text("theme.toml + 5 files")
    assert b"lacquer" in downloaded(page, "3D model")
    page.get_by_role("button", name="Command").click()
    expect(page.locator(".command")).to_contain_text("build lodge.toml --seed 7")
    expect(page.locator(".command")).to_contain_text("--heightmap hill.png --theme theme.toml")
    with page.expect_download() as download:
        page.get_by_role("button", name="lodge-7-files.zip").click()
    assert {"plot.wkt", "door.obj", "hill.png"} < set(zipfile.ZipFile(download.value.path()).namelist())
    page.get_by_role("button", name="Close").click()

    page.get_by_role("button", name="Remove your heightmap").click()
    browsing.choose(page, "brief", "Manor")
    wait_for_address(page, heightmap=None, heightmap_scale=None, own_brief=None, theme=True)
    assert saved(page, tmp_path).brief.name == "manor"


def test_a_studio_finds_an_upload_that_another_process_has_kept(page, kept):
    brief = text("lodge.toml", 'extends = "cottage"\nname = "Beaver Lodge"')
    token = FileStore(kept / "uploads", STORED_UPLOADS_BYTES, 0).put(brief)
    page.goto(f"/play?seed=1&own_brief={token}")
    expect(page.locator("[data-key=brief] input")).to_have_value("lodge.toml")
    expect(page.locator(".night")).to_have_attribute("data-seed", "1")
