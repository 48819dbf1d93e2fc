import os
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest
from draw.proofs import with_rooms
from PIL import Image
from pypdf import PdfReader
from sketches import sketch

from housewright.draw.typeface import Typeface
from housewright.errors import HousewrightError, HousewrightWarning
from housewright.writers import letters, pdf, png, svg
from housewright.writers.options import Options

HUT = sketch("KKKKK " * 6, kinds={"K": "kitchen"})
BOLD = Typeface.of(None).path.with_name("SourceSerifPro-Bold.otf")
CONTACT_SHEET = Path(__file__).parents[2] / "scripts" / "contact_sheet.py"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("font", [None, BOLD])
def test_a_png_is_lettered_without_any_system_font(font):
    plans = (png.write(with_rooms(HUT, name=name), Options(font=font)) for name in ("Küche", "Кухня"))
    assert len(set(plans)) == 2


def test_the_png_of_a_very_long_building_is_of_bounded_size():
    terrace = sketch(("A" * 500 + "B" * 500 + " ") * 3)
    assert Image.open(BytesIO(png.write(terrace, Options()))).width <= png.MAX_SIDE_PX


def test_a_pdf_is_vector_with_real_text():
    (page,) = PdfReader(BytesIO(pdf.write(with_rooms(HUT, name='<b>&"x" Küche'), Options()))).pages
    assert '<b>&"x" Küche' in page.extract_text()
    assert not page.images


def test_a_name_that_is_typsts_markup_stays_text():
    (page,) = PdfReader(BytesIO(pdf.write(with_rooms(HUT, name="]#panic()$"), Options()))).pages
    assert "]#panic()$" in page.extract_text()


@pytest.mark.parametrize("face", ["Bold", "ExtraLight", "BlackIt"])
def test_the_users_font_is_the_one_in_the_pdf(face):
    font = BOLD.with_name(f"SourceSerifPro-{face}.otf")
    (page,) = PdfReader(BytesIO(pdf.write(HUT, Options(font=font)))).pages
    (embedded,) = page["/Resources"]["/Font"].values()
    assert font.stem in embedded["/BaseFont"] and "Kitchen" in page.extract_text()


def test_a_pdf_holds_no_date():
    assert PdfReader(BytesIO(pdf.write(HUT, Options()))).metadata.creation_date is None


@pytest.mark.parametrize("writer", [png, pdf])
def test_a_picture_warns_of_the_letters_that_no_font_has(writer, monkeypatch):
    monkeypatch.setattr(letters, "installed_typefaces", lambda: [Typeface.of(BOLD)])
    with pytest.warns(HousewrightWarning, match="lacks 室 寝,.*--font"):
        writer.write(with_rooms(HUT, name="Küche 寝室"), Options())


@pytest.mark.filterwarnings("error")
def test_letters_that_the_font_lacks_are_drawn_in_one_of_the_machines():
    if all(typeface.lacks("ש") for typeface in letters.installed_typefaces()):
        pytest.skip("no font on this machine has Hebrew")
    one, other = (with_rooms(HUT, name=name) for name in ("ש", "ת"))
    assert png.write(one, Options()) != png.write(other, Options())
    assert "ש" in PdfReader(BytesIO(pdf.write(one, Options()))).pages[0].extract_text()


@pytest.mark.parametrize("writer", [svg, png, pdf])
@pytest.mark.parametrize("content", [None, b"", b"not a font", BOLD.read_bytes()[:200]], ids=range(4))
def test_a_missing_or_broken_font_is_refused(writer, content, tmp_path):
    font = tmp_path / "broken.ttf"
    if content is not None:
        font.write_bytes(content)
    with pytest.raises(HousewrightError, match=r"broken\.ttf.*TrueType"):
        writer.write(HUT, Options(font=font))


def test_the_bytes_are_the_same_in_any_process(tmp_path):
    program = (
        "import sys, housewright as hw; house = hw.build('split', seed=3, size=(8, 7), storeys=3)\n"
        "for extension in ('.svg', '.png', '.pdf'): hw.save(house, sys.argv[1] + extension)"
    )
    for run in "12":
        environment = os.environ | {"PYTHONHASHSEED": run}
        subprocess.run([sys.executable, "-c", program, tmp_path / run], env=environment, check=True)
    for extension in ("svg", "png", "pdf"):
        assert (tmp_path / f"1.{extension}").read_bytes() == (tmp_path / f"2.{extension}").read_bytes()


def test_the_contact_sheet_sets_seeds_in_columns(tmp_path):
    flags = [
        "--seeds",
        "0:3",
        "--columns",
        "2",
        "--tile",
        "200",
        "--set",
        "size=6x6",
        "-o",
        tmp_path / "s.png",
    ]
    subprocess.run([sys.executable, CONTACT_SHEET, "split", *flags], check=True)
    width, height = Image.open(tmp_path / "s.png").size
    assert (width // 200, height // 200) == (2, 2)
