"""The Python names, and how files reach the disk."""

import errno
import os
import shutil
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from msgspec import structs

import housewright as hw
from housewright.model.geometry import Rect

ROOT = Path(__file__).parent.parent


@pytest.fixture(scope="module")
def cottage():
    return hw.build("cottage", seed=7)


def test_every_public_name_is_there():
    assert all(getattr(hw, name).__name__ == name for name in hw.__all__)
    assert not hasattr(hw, "biuld")


def test_keywords_override_the_brief():
    building = hw.build("split", size=(12, 8), cell="2m", seed=3, storeys=None)
    assert (building.size, building.brief.seed, hw.check(building)) == ((6, 4), 3, [])


def test_a_footprint_is_built_in_and_its_folder_forgotten(tmp_path):
    (tmp_path / "plot.wkt").write_text("POLYGON ((0 0, 12 0, 12 8, 0 8, 0 0))")
    building = hw.build(footprint=tmp_path / "plot.wkt", seed=1)
    assert (building.size, building.brief.footprint) == ((12, 8), "plot.wkt")


def test_a_saved_building_comes_back_the_same(cottage, tmp_path):
    hw.save(cottage, tmp_path / "new" / "folder" / "a.JSON")
    assert hw.load(tmp_path / "new" / "folder" / "a.JSON") == cottage


def test_a_malformed_building_is_saved_but_not_drawn(cottage, tmp_path):
    (storey,) = cottage.storeys
    astray = structs.replace(storey.rooms[0], rects=(Rect(500, 500, 2, 2),))
    broken = structs.replace(cottage, storeys=(structs.replace(storey, rooms=(astray, *storey.rooms[1:])),))
    hw.save(broken, tmp_path / "a.json")
    with pytest.raises(hw.HousewrightError, match=f"malformed.*{astray.id}"):
        hw.save(broken, tmp_path / "a.svg")
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


def test_a_failed_write_leaves_the_old_file(cottage, tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "a.json").write_text("old")
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(hw.HousewrightError, match="No space left"):
        hw.save(cottage, tmp_path / "a.json")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions and links")
def test_permissions_and_links_are_kept(cottage, tmp_path):
    old, link, new, usual = (tmp_path / f"{name}.json" for name in ("old", "link", "new", "usual"))
    old.touch(0o600)
    usual.touch()
    link.symlink_to(old)
    hw.save(cottage, link)
    hw.save(cottage, new)
    assert link.is_symlink() and hw.load(old) == cottage
    assert (stat.S_IMODE(old.stat().st_mode), new.stat().st_mode) == (0o600, usual.stat().st_mode)


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.pgn", {}, "Did you mean '.png'"),
        ("a", {}, "no extension"),
        ("folder.json", {}, "is a folder"),
        ("file/a.json", {}, "not a folder"),
        ("a" * 300 + ".json", {}, "can't be written"),
        ("a.svg", {"storey": 4}, "no storey 4"),
        ("a.svg", {"storey": "top"}, "whole number"),
        ("a.svg", {"font": "none.ttf"}, "no font file"),
    ],
)
def test_what_cannot_be_saved_is_refused(cottage, tmp_path, name, options, cause):
    (tmp_path / "folder.json").mkdir()
    (tmp_path / "file").touch()
    with pytest.raises(hw.HousewrightError, match=cause):
        hw.save(cottage, tmp_path / name, **options)
    assert len(list(tmp_path.iterdir())) == 2


def test_a_file_name_is_not_a_building():
    with pytest.raises(hw.HousewrightError, match="not a building"):
        hw.check("villa.json")


def test_a_wheel_carries_every_module_and_data_file(tmp_path):
    leavings = shutil.ignore_patterns("__pycache__", "*.egg-info", ".*", "*.so", "*.pyd", "*.pxd")
    source = Path(shutil.copytree(ROOT / "src", tmp_path / "src", ignore=leavings))
    wanted = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    backend = "from setuptools import build_meta; build_meta.build_wheel('dist')"
    subprocess.run([sys.executable, "-c", backend], cwd=tmp_path, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert "housewright/data/briefs/house.toml" in wanted
        assert wanted <= set(wheel.namelist())
