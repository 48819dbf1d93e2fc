"""The PDF for the table: its tiles and its key."""

import shutil
import subprocess
from io import BytesIO

import numpy as np
import pytest
from draw.proofs import opening, with_rooms, words
from msgspec.structs import replace
from pypdf import PdfReader
from sketches import sketch
from table.tabletop import built, made, pages_of, pixels_of, text_of

import housewright as hw
from housewright.draw.battlemap.frame import frame_of
from housewright.draw.battlemap.key import KeyEntry, Section
from housewright.draw.battlemap.key_pages import key_pages
from housewright.draw.battlemap.printing import PAPERS, Tiling
from housewright.draw.typeface import Typeface
from housewright.errors import HousewrightWarning
from housewright.model.geometry import Rect, Side, cells_of
from housewright.model.heist import Guard, Heist, Key, Loot
from housewright.model.known import as_known
from housewright.model.storey import Furniture


def tiling_of(building, paper):
    return Tiling.of(building.storey(0), frame_of(building), PAPERS[paper])


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("brief", ["cottage", "manor", "domus", "modular"])
def test_the_tiles_hold_each_square_once_within_a_printers_margins(brief, paper):
    building = built(brief)
    tiling = tiling_of(building, paper)
    cells = cells_of(tile.rect for tile in tiling.tiles.values())
    assert len(cells) == len(set(cells))
    assert set(cells) >= set(cells_of(rect.grown(1) for rect in building.storey(0).built_rects()))
    for _, rect, (x, y) in tiling.tiles.values():
        assert min(x, y, tiling.paper[0] - x - rect.w, tiling.paper[1] - y - rect.h) >= 0.25


@pytest.mark.parametrize(
    ("drawing", "paper", "count"),
    [
        ("AAAAAA " * 8, "letter", 1),
        ("AAAAAAAA " * 6, "letter", 1),  # on its side
        ("AAAAAAAAA " * 5, "a4", 1),
        ("AAAAAAAAA " * 5, "letter", 2),
        ("AAAA.......... " * 12 + "AAAAAAAAAAAAAA " * 6, "letter", 3),  # no page for the empty corner
    ],
)
def test_the_pages_are_the_fewest(drawing, paper, count):
    assert len(tiling_of(sketch(drawing), paper).tiles) == count


@pytest.mark.skipif(not shutil.which("pdftoppm"), reason="pdftoppm is not installed")
@pytest.mark.parametrize(("paper", "points"), [("a4", [595, 842]), ("letter", [612, 792])])
def test_a_printed_tile_is_its_part_of_the_map_at_one_inch_a_square(paper, points):
    cottage, dpi = as_known(built("cottage")), 36
    frame, tiles = frame_of(cottage), list(tiling_of(cottage, paper).tiles.values())
    pdf = made(cottage, "pdf", paper=paper, storey=0)
    whole = pixels_of(made(cottage, "png", pixels=dpi, storey=0))
    for number, (_, rect, (x, y)) in enumerate(tiles, 2):
        command = ["pdftoppm", "-r", str(dpi), "-f", str(number), "-l", str(number)]
        page = pixels_of(
            subprocess.run(command, input=pdf, capture_output=True, check=True, timeout=120).stdout
        )
        assert sorted(page.shape[:2]) == pytest.approx([side / 2 for side in points], abs=1)
        printed = page[round(y * dpi) :, round(x * dpi) :][: rect.h * dpi, : rect.w * dpi]
        part = whole[(rect.y - frame.y) * dpi :, (rect.x - frame.x) * dpi :][: rect.h * dpi, : rect.w * dpi]
        errors = {
            (dx, dy): abs(np.roll(printed, (dy, dx), (0, 1)) - part).mean()
            for dx in (-2, 0, 2)
            for dy in (-2, 0, 2)
        }
        assert min(errors, key=errors.get) == (0, 0)
        assert errors[0, 0] < 12


def test_the_guide_comes_first_and_each_page_names_itself_and_its_neighbours():
    guide, first, second = pages_of(sketch("AAAAAAAAAAAAAA " * 8), paper="letter")
    assert "Print the 2 pages at actual size" in text_of([guide])
    assert "Ground floor, page A-1 · east: A-2" in text_of([first])
    forms = {
        form.idnum for page in (guide, first, second) for form in page["/Resources"]["/XObject"].values()
    }
    assert len(forms) == 1


def test_tiles_ask_to_be_printed_at_actual_size():
    tiled = PdfReader(BytesIO(made(sketch("AAA"), "pdf", paper="a4")))
    assert tiled.viewer_preferences.print_scaling == "/None"


def test_without_paper_the_page_is_an_inch_a_square():
    (page,) = pages_of(hut := sketch("AAA"), style="battlemap")
    assert (page.mediabox.width, page.mediabox.height) == (72 * frame_of(hut).w, 72 * frame_of(hut).h)


def test_too_many_pages_are_refused():
    with pytest.raises(hw.HousewrightError, match=r"would take \d+ pages, and the limit is 500"):
        made(sketch(f"{'A' * 220} " * 220), "pdf", paper="a4")


@pytest.mark.parametrize("style", ["plan", "battlemap"])
def test_the_key_gives_the_rooms_the_loot_the_keys_and_the_rounds(style):
    doors = [opening("door", 2, 0, 2, 1), opening("door", 4, 0, 4, 1, lock="iron")]
    house = sketch(
        "AABBCC AABBCC", kinds={"A": "hall", "B": "study", "C": "vault"}, openings=[doors], cell=1.524
    )
    chests = tuple(Furniture(f"chest-{x}", "chest", Rect(x, 1, 1, 1), Side.NORTH) for x in (4, 5))
    heist = Heist(
        (0, 0, 1),
        (Loot((0, 5, 0), 1200, "gold cup", prize=True),),
        (Key("iron", (0, 3, 1), "iron key"),),
        (Guard("g", tuple((0, x, 0, Side.EAST) for x in (0, 1, 2, 1)), "the porter"),),
    )
    house = replace(house, storeys=(replace(house.storey(0), furniture=chests),), heist=heist)
    text = text_of(pages_of(house, style=style, view="gm")[1:])
    for expected in (
        "Vault 10 × 10 ft Chest ×2. Ways out: 2 (lock A). To be found: gold cup.",
        "Gold cup worth 1,200 The prize. In Vault (3).",
        "Iron key Lies in Study (2). Opens the door between Study (2) and Vault (3).",
        "The porter a round of 4 turns Hall (1) – Study (2) – Hall (1).",
    ):
        assert expected in text


def test_the_key_keeps_a_name_as_text_and_warns_once_of_missing_letters(monkeypatch):
    monkeypatch.setattr("housewright.writers.letters.installed_typefaces", list)
    hut = with_rooms(sketch("A"), name='<b>&"x" cart_wheel Küche 寝室')  # too long for the map
    with pytest.warns(HousewrightWarning, match="lacks 室 寝") as notes:
        text = text_of(pages_of(hut, style="battlemap", view="gm")[1:])
    assert len(notes) == 1
    assert '<b>&"x" cart_wheel Küche' in text


def test_a_long_key_runs_on_to_more_pages_and_stays_on_them():
    entries = [
        KeyEntry(str(n), "Room " + "m" * 80, "9 m²", ["chair, " * 90 * (n % 9)], []) for n in range(12)
    ]
    pages = key_pages([Section("Ground floor", entries)], "House " * 40, Typeface.of(None), PAPERS["letter"])
    lines = [line for page in pages for line in words(page.svg())]
    assert len(pages) > 2
    assert sum(line.text.count("chair") for line in lines) == sum(90 * (n % 9) for n in range(12))
    assert all(x0 > 36 and y0 > 36 and x1 < 612 - 36 and y1 < 792 - 36 for _, (x0, y0, x1, y1), *_ in lines)
