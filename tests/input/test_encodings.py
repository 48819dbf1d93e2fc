"""Text as Windows saves it gives the same result as plain UTF-8, in every reader."""

from pathlib import Path

import pytest

from housewright import data
from housewright.cli import main
from housewright.readers.models import read_model

ENCODINGS = ["utf-8", "utf-16-le", "utf-16-be"]
KEPT = Path(__file__).parents[1] / "kept" / "format-1"
TMX = """<?xml version="1.0" encoding="ENCODING"?>
<map orientation="orthogonal" width="2" height="2" tilewidth="8" tileheight="8">
 <layer id="1" name="Mauern-ä" width="2" height="2"><data encoding="csv">1,1,1,0</data></layer>
</map>
"""
OUTLINE = "POLYGON ((0 0, 12 0, 12 10, 0 10, 0 0))\n"
CASES = {
    "brief.toml": ('name = "Château"\nrooms = ["kitchen", "bedroom"]\n', "build {} --seed 1 -o out.txt"),
    "outline.wkt": (OUTLINE, "build house --footprint {} --seed 1 -o out.txt"),
    "saved.json": ((KEPT / "domus.json").read_text("utf-8"), "export {} -o out.txt"),
    "kit.toml": (
        (data.FOLDER / "kits" / "village.toml").read_text("utf-8"),
        "build modular --kit {} --seed 1 -o out.txt",
    ),
    "map.txt": ("###\n#..\n", "cover {} -o out.csv"),
    "map.csv": ("1,1,1\n1,0,0\n", "cover {} -o out.csv"),
    "map.tmx": (TMX, "cover {} -o out.tmx"),
}


def save(name, text, encoding):
    """With a byte-order mark and Windows' line endings."""
    text = text.replace("ENCODING", encoding.upper().removesuffix("-LE").removesuffix("-BE"))
    Path(name).write_text("\ufeff" + text, encoding, newline="\r\n")


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", CASES)
def test_each_encoding_with_a_byte_order_mark_gives_the_same_file(name):
    text, line = CASES[name]
    command = line.format(name).split()

    def made():
        assert main(command) == 0
        content = (output := Path(command[-1])).read_text("utf-8")
        output.unlink()
        return content

    Path(name).write_text(text.replace("ENCODING", "UTF-8"), "utf-8")
    clean = made()
    for encoding in ENCODINGS:
        save(name, text, encoding)
        assert made() == clean


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_model_keeps_the_point_that_follows_the_mark(encoding):
    save("slab.obj", "v 0 0 0\nv 2 0 0\nv 0 3 0\nv 9 9 9\nf 1 2 3\n", encoding)
    assert read_model(Path("slab.obj")).bounds.tolist() == [[0, 0, 0], [2, 3, 0]]


def test_utf_16_that_is_cut_short_is_refused(capsys):
    Path("map.txt").write_bytes("###\n#..\n".encode("utf-16")[:-1])
    assert main(["cover", "map.txt"]) == 2
    assert "Save it again with the encoding UTF-8" in capsys.readouterr().err
