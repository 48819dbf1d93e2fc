"""Maps that are one grid: text, CSV, Moving AI, arrays and images."""

import io
import re
import struct
import zlib

import numpy as np
import pytest
from PIL import Image

import housewright as hw
from housewright.readers.maps import layers, open_map
from housewright.readers.maps.fine_grid import whole_cells

BOARD = "##..#./#....#/..##../#.#..#"
ROWS = BOARD.split("/")
SOLID = np.array([[letter == "#" for letter in row] for row in ROWS])
TEXT = "\n".join(ROWS) + "\n"
CSV = "".join(",".join(row) + "\n" for row in ROWS).replace("#", "1").replace(".", "0")
HEADER = "type octile\nheight 4\nwidth 6\nmap\n"

CLEAN = {
    "plain.txt": TEXT,
    "no-extension": TEXT.rstrip(),
    "windows.TXT": "\ufeff" + TEXT.replace("\n", "\r\n"),
    "old-mac.txt": TEXT.replace("\n", "\r"),
    "padded.txt": "\n\n" + "".join(f"\t{row}  \n\n" for row in ROWS),
    "spaced.txt": "\n".join(" ".join(row) for row in ROWS),
    "spaces.txt": TEXT.replace(".", " "),
    "digits.txt": CSV.replace(",", ""),
    "blocks.txt": TEXT.replace("#", "█").replace(".", "·"),
    "fenced.txt": f"```text\n{TEXT}```\n",
    "numbers.txt": CSV.replace(",", " ").replace("1", "12"),
    "commas.txt": "\n".join(",".join(row) for row in ROWS),
    "savetxt.txt": CSV.replace("0", "0.000e+00").replace("1", "1.000e+00").replace(",", " "),
    "plain.csv": CSV,
    "excel.csv": "\ufeffsep=;\r\n"
    + CSV.replace(",", ";").replace("1", "1,0").replace("\n", "\r\n")
    + ";;;;;\r\n",
    "tabs.tsv": CSV.replace(",", "\t"),
    "quoted.csv": CSV.replace("0", '"0"').replace("1", ' "17"'),
    "ldtk.csv": CSV.replace("\n", ",\n").rstrip(",\n"),
    "sparse.csv": CSV.replace("0", "").replace("1", "x"),
    "truths.csv": CSV.replace("0", "FALSE").replace("1", "TRUE"),
    "tiled.csv": CSV.replace("1", "5").replace("0", "-1"),
    "plain.map": HEADER + TEXT.replace("#", "@"),
    "letters.map": (HEADER + TEXT.replace("##", "TW").replace("#", "S").replace("..", "G.")).replace(
        "\n", "\r\n"
    ),
    "renamed.txt": "Type octile\nWidth 6\nHeight 4\nMAP\n" + TEXT,
    "truths.npy": ~SOLID,
    "numbers.npy": np.asfortranarray(SOLID * 70_000).astype(">i8"),
    "floats.npy": SOLID * 0.5,
    "bits.png": Image.fromarray(~SOLID),
    "mask.png": Image.fromarray((~SOLID).astype(np.uint8)),
    "deep.png": Image.fromarray(np.where(SOLID, 900, 60_000).astype(np.uint16)),
    "palette.gif": Image.fromarray(~SOLID).convert("P"),
    "colours.bmp": Image.fromarray(np.where(SOLID[..., None], (0, 0, 90), (250, 240, 200)).astype(np.uint8)),
    "cut-out.png": Image.fromarray(np.where(SOLID[..., None], (255,) * 4, (0,) * 4).astype(np.uint8)),
    "lossy.jpg": Image.fromarray(~SOLID).convert("RGB"),
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", CLEAN)
def test_a_board_is_the_same_however_it_is_saved(read, name):
    assert read(name, CLEAN[name]) == BOARD
    assert (hw.read_map(name) == ~SOLID).all()


@pytest.mark.parametrize(
    ("name", "content", "told"),
    [
        ("a.txt", f"The old mill\n============\n\n{TEXT}", "Line [12] is taken as a caption"),
        ("a.txt", f"Room 1\n{TEXT}# = wall, . = floor\n", "Line [16] is taken as a caption"),
        ("a.txt", TEXT.replace("##", "HH"), "Taken as solid: 'H'"),
        ("a.txt", TEXT.replace("..#.", "  #."), "Spaces are taken as free"),
        ("a.csv", f"My level,,,,,\n,,,,,\n{CSV}", "Line 1 is taken as a heading"),
        ("a.csv", f"A,B,C,D,E,F\n{CSV}", "Line 1 is taken as a heading"),
        ("a.csv", f"0,1,2,3,4,5\n{CSV}", "columns' numbers"),
        ("a.csv", ",0,1,2,3,4,5\n" + "".join(f"{n},{r}\n" for n, r in enumerate(CSV.split())), "numbering"),
        ("a.csv", CSV.replace("0", "-1").replace(",1", ",0"), "as Tiled exports"),
        ("a.csv", CSV.replace("1", "NaN", 1), "Taken as solid: 'NaN'"),
        ("a.csv", CSV.replace("0", "", 1), "Empty fields"),
    ],
)
def test_a_guess_is_told(read, name, content, told):
    with pytest.warns(hw.HousewrightWarning, match=told):
        assert read(name, content) == BOARD


@pytest.mark.parametrize(
    ("name", "content", "board"),
    [
        ("a.txt", "#", "#"),
        ("a.txt", ".", "."),
        ("a.csv", "0", "."),
        ("a.csv", "1\n0\n", "#/."),
        ("a.csv", "0,1,2", ".##"),
    ],
)
def test_the_smallest_maps_read(read, name, content, board):
    assert read(name, content) == board


@pytest.mark.filterwarnings("error")
def test_tiles_names_the_solid_letters_numbers_or_colours(read):
    assert read("a.txt", "#H,\n.=#", tiles="#,=") == "#../.##"
    assert read("a.txt", "#H,\n.=#", tiles=",") == "..#/..."
    assert read("a.csv", "0,1,2\n3,4,-1", tiles=["0", "2-3"]) == "#.#/#.."
    assert read("a.npy", np.array([[True, False]]), tiles="true") == "#."
    image = Image.fromarray(np.array([[(255, 0, 0), (0, 0, 0), (255, 255, 0)]], np.uint8))
    assert read("a.png", image) == "##." and read("a.png", image, tiles="FFFF00") == "..#"


def test_a_photograph_is_parted_into_dark_and_light(save):
    pixels = np.random.default_rng(1).integers(0, 100, (40, 40, 3), np.uint8)
    pixels[:10] += 150
    tile_map = open_map(save("a.png", Image.fromarray(pixels)))
    assert (
        tile_map.names("solid") == ["dark"]
        and whole_cells(tile_map, "free").sum(axis=1).tolist() == [40] * 10 + [0] * 30
    )


def test_a_map_of_many_bands_and_values_keeps_each_cell(save, monkeypatch):
    monkeypatch.setattr(layers, "BAND_CELLS", 100)
    values = np.random.default_rng(2).integers(0, 600, (47, 31))
    for scale in (1, 1000):
        tile_map = open_map(save("a.npy", values * scale))
        assert (np.array([int(kind.name) for kind in tile_map.kinds])[tile_map.codes] == values * scale).all()


def npy_header(shape):
    file = io.BytesIO()
    np.lib.format.write_array_header_1_0(file, {"descr": "|b1", "fortran_order": False, "shape": shape})
    return file.getvalue()


def png_header(width, height):
    chunks = b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0), b"IDAT"
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


REFUSED = {
    "blank.txt": (" \n", "is empty"),
    "ragged.txt": ("##.\n#.\n.##", "Line 2 is 2 wide"),
    "ragged.csv": ("1,0,1\n0,1\n1,1,0", "Line 2 is 2 wide"),
    "prose.txt": ("Dear reader,\nthis is no map.\n", "not the drawing of a map"),
    "western.txt": (TEXT.replace(".", "·").encode("cp1252"), "not UTF-8"),
    "tabbed.txt": ("##\t.\n##..", "Line 1 has"),
    "hint.csv": ("sep=;\n", "no cells"),
    "quote.csv": ('1,"0\n0,1', "Line 1 is not a row of CSV"),
    "short.map": (HEADER + TEXT[7:], "3 rows, where the header says 4"),
    "narrow.map": (HEADER + TEXT[1:], "Line 5 is 5 wide"),
    "headless.map": (TEXT, "name it .txt"),
    "cube.npy": (np.zeros((2, 2, 2)), r"shape \(2, 2, 2\)"),
    "objects.npy": (np.array([[None]]), "array of numbers"),
    "nan.npy": (np.array([[0, np.nan]]), "NaN"),
    "heights.npy": (np.arange(90_000.0).reshape(300, 300), "different values"),
    "cut.npy": (npy_header((4, 4)), "cut short"),
    "cut.png": (png_header(4, 4), "damaged"),
    "other.json": ('{"rects": []}', "neither a Tiled map nor an LDtk"),
    "book.xlsx": (b"PK", "not read as a map"),
    # These have no cells to decode, so the limit is all that can stop them.
    "huge.png": (png_header(8193, 8192), "past the limit"),
    "vast.png": (png_header(50_000, 50_000), "past the limit"),
    "huge.map": ("type octile\nheight 8193\nwidth 8192\nmap\n", "past the limit"),
    "huge.txt": ("#" * 9000 + "\n#" * 9000, "past the limit"),
    "huge.csv": ("1," * 9000 + "\n1,1" * 9000, "past the limit"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_file_and_the_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(hw.HousewrightError, match=f"{name}.*{cause}"):
        read(name, content)


def test_an_array_past_the_limit_is_refused_unread(tmp_path):
    np.lib.format.open_memmap(tmp_path / "huge.npy", "w+", bool, (8193, 8192))
    with pytest.raises(hw.HousewrightError, match="past the limit"):
        hw.read_map(tmp_path / "huge.npy")


def test_choices_that_make_no_sense_are_refused_or_noted(save):
    save("a.txt", TEXT)
    for choices in (
        {"free": True, "solid": True},
        {"tiles": 1.5},
        {"tiles": "Q"},
        {"tiles": ""},
        {"level": [0, 1]},
    ):
        with pytest.raises(hw.HousewrightError):
            hw.read_map("a.txt", **choices)
    with pytest.warns(hw.HousewrightWarning, match="--layer means nothing"):
        assert (hw.read_map("a.txt", layer="walls", free=False) == SOLID).all()


@pytest.mark.parametrize(
    ("text", "board", "free"),
    [
        ("#####\n#@.>#\n##+##", "#####/#...#/##.##", "'@', '>', '\\+'"),
        ("+--+\n|@.|\n+--+", "####/#..#/####", "'@'"),
        ("#S##\n#..#\n##E#", "#.##/#..#/##.#", "'S', 'E'"),
        ("#,#,#\n#,@,.\n#,#,#", "###/#../###", "'@'"),
    ],
)
def test_a_player_and_the_ends_of_a_maze_stand_on_the_floor(read, text, board, free):
    with pytest.warns(hw.HousewrightWarning) as notes:
        assert read("a.txt", text) == board
    assert re.match(f"Taken as free: {free}\\.", str(notes[0].message))


def test_walls_may_still_be_drawn_in_at_signs(read):
    assert read("a.txt", "@@@\n@.#") == "###/#.#" and read("a.txt", "...\n.@.") == ".../.#."
    assert read("a.txt", "###\n#@.", tiles="#,@") == "###/##."
