"""What Windows and macOS do differently, as far as Linux can stand in for them."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from housewright.cli import COMMANDS
from housewright.errors import HousewrightError, command_line
from housewright.writers.exports import spare_namesakes
from housewright.writers.files import merged


@pytest.mark.parametrize("platform", ["darwin", "win32"])
def test_names_that_differ_only_in_case_are_one_file(platform, monkeypatch):
    outputs = [{Path("inn.glb"): b"whole"}, {Path("Inn.glb"): b"one storey"}]
    monkeypatch.setattr(sys, "platform", "linux")
    assert len(merged(outputs)) == 2
    monkeypatch.setattr(sys, "platform", platform)
    with pytest.raises(HousewrightError, match="Two of the formats"):
        merged(outputs)


def test_a_source_is_spared_under_its_name_in_another_case(tmp_path):
    (source := tmp_path / "plot.png").write_bytes(b"mine")
    if not (other := tmp_path / "Plot.png").exists():
        other.hardlink_to(source)  # one file under both names, as on a Mac
    with pytest.raises(HousewrightError, match="has the name of the footprint"):
        spare_namesakes({"plot.png": "the footprint"}, [other])


@pytest.mark.parametrize(("platform", "line"), [("linux", "-o 'my inn.glb'"), ("win32", '-o "my inn.glb"')])
def test_a_command_to_copy_is_quoted_for_the_users_shell(platform, line, monkeypatch):
    monkeypatch.setattr(sys, "platform", platform)
    assert command_line(["-o", "my inn.glb"]) == line


def test_no_file_or_output_depends_on_the_machines_encoding(tmp_path):
    """Output to a pipe is in the code page on Windows. This one is Cyrillic, and lacks é, × and ²."""
    lines = [f"{command.__name__} -h" for command in COMMANDS] + ["art mondrian -h", "briefs"]
    lines += ["build cottage --seed 1 --set name=Château -o é.txt -o é.pdf -o é.tmx -o é.tscn -o é.json"]
    program = (
        "import sys; from housewright.cli import main; sys.exit(max(main(a.split()) for a in sys.argv[1:]))"
    )
    strict = ["-X", "warn_default_encoding", "-W", "error::EncodingWarning"]
    environment = os.environ | {"PYTHONIOENCODING": "cp1251"}
    subprocess.run(
        [sys.executable, *strict, "-c", program, *lines], env=environment, cwd=tmp_path, check=True
    )
    assert "Château" in (tmp_path / "é.txt").read_text("utf-8")
