from random import Random
from xml.etree import ElementTree

import pytest
from draw.proofs import SVG, texts, with_rooms, words
from msgspec.structs import replace
from sketches import sketch

from housewright.draw import plan_svg
from housewright.draw.plan.sheet import plan_sheet
from housewright.errors import HousewrightError
from housewright.model.brief import Brief
from housewright.model.building import Building
from housewright.model.geometry import Rect, Side, Span, neighbours
from housewright.model.site import Placement
from housewright.model.stair import Stair
from housewright.model.storey import Furniture, Opening, Room, Storey

HOUSE = "AAAAABBBBB " * 8


def test_the_sheet_has_a_title_captions_and_the_size_over_the_walls():
    shown = texts(plan_svg(sketch(HOUSE, HOUSE, brief=Brief(name="inn", seed=7))))
    assert {"Inn", "Seed 7 · 2 storeys · 160 m²", "Ground floor", "First floor", "10.66 m", "8.66 m"} <= set(
        shown
    )


def test_one_storey_can_be_picked_and_a_missing_one_is_refused():
    house = sketch(HOUSE, HOUSE)
    assert [text for text in texts(plan_svg(house, 1)) if text.endswith("floor")] == ["First floor"]
    with pytest.raises(HousewrightError, match="no storey 5"):
        plan_svg(house, 5)


@pytest.mark.parametrize("storeys", range(1, 9))
def test_any_number_of_storeys_makes_a_sheet_of_a_handy_shape(storeys):
    sheet = plan_sheet(sketch(*[HOUSE] * storeys))
    assert 0.6 < sheet.width / sheet.height < 3
    assert sheet.body.count('class="storey') == storeys


@pytest.mark.parametrize("cell", [0.05, 0.3, 1.0, 1.524, 5.0])
def test_the_scale_bar_is_a_round_length_and_agrees_with_the_plan(cell):
    unit, metres = (" ft", 0.3048) if cell == 1.524 else (" m", 1)
    svg = plan_svg(with_rooms(sketch(HOUSE, cell=cell), name="X"))
    west, east = (line.box.middle[0] for line in words(svg) if line.text == "X")
    zero = next(line for line in words(svg) if line.text == "0")
    end = [line for line in words(svg) if line.text.endswith(unit)][-1]
    length = float(end.text.removesuffix(unit))
    assert f"{length:e}"[:4] in ("1.00", "2.00", "5.00")
    assert (end.box.middle[0] - zero.box.middle[0]) / (length * metres) == pytest.approx(
        (east - west) / (5 * cell), 1e-3
    )


def test_north_is_to_the_left_when_the_top_of_the_sheet_faces_east():
    def north(bearing):
        house = replace(sketch(HOUSE), placement=Placement(None, (0, 0), bearing, (1, 0), (0, 1)))
        return next(line.box.middle for line in words(plan_svg(house)) if line.text == "N")

    assert north(90)[0] < north(0)[0] < north(270)[0]
    assert north(0)[1] < north(90)[1] < north(180)[1]


def test_a_long_title_stops_short_of_the_scale_bar():
    shown = words(plan_svg(sketch("AAA " * 3, brief=Brief(name="The House " * 50, seed=2**63 - 1))))
    zero = next(line for line in shown if line.text == "0")
    title, note = (line for line in shown if line.text.startswith(("The House", "Seed")))
    assert max(title.box.x1, note.box.x1) < zero.box.x0
    assert not title.box.overlaps(note.box)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ('<b>&"x"', '<b>&"x"'),
        ("Küche 寝室", "Küche 寝室"),
        ("A\x00B\x1b\nC\ud800\uffff", "A B C"),
        ("]]>", "]]>"),
    ],
)
def test_the_users_text_stays_text(typed, shown):
    svg = plan_svg(with_rooms(sketch("AAAAAA " * 4, brief=Brief(name=typed)), name=typed)).encode()
    assert texts(svg).count(shown) == 2
    assert ElementTree.fromstring(svg).findtext(f"{SVG}title") == shown


def jumble(rng):
    """Well formed, but with rooms that overlap or float, and openings and stairs anywhere."""

    def rect():
        x, y = rng.randrange(8), rng.randrange(8)
        return Rect(x, y, rng.randint(1, 8 - x), rng.randint(1, 8 - y))

    def storey(level):
        names = [None, "", " ", "\u200b", "Far too many words for one room"]
        rooms = [
            Room(
                "r", "hall", (rect(), rect())[: rng.randint(1, 2)], rng.random() < 0.8, name=rng.choice(names)
            )
            for _ in range(rng.randrange(5))
        ]
        kinds, sides = ["door", "arch", "open", "window", "rail"], [None, *Side]
        spans = [rect().side(rng.choice(list(Side))) for _ in range(rng.randrange(8))]
        spans = [rng.choice([span, Span(*span[2:], *span[:2])]) for span in spans]
        openings = [Opening("o", rng.choice(kinds), span, None, *rng.choices(sides, k=2)) for span in spans]
        piece = Furniture("f", "rug", rect(), blocks=rng.random() < 0.5)
        return Storey(level, 3.0 * level, 3.0, tuple(rooms), tuple(openings), (piece,))

    def stair():
        path = [(3, 5), (3, 4), (3, 3)]
        for _ in range(rng.randrange(4)):
            path.append(rng.choice(neighbours(path[-1])))
        return Stair(tuple(sorted(rng.sample(levels, 2))), (rect(),), tuple(path[:: rng.choice([1, -1])]))

    levels = rng.sample(range(-2, 4), 3)
    return Building(
        brief=Brief(),
        cell=rng.choice([0.01, 0.05, 0.9, 1.524, 5.0, 1000.0]),
        size=(8, 8),
        storeys=tuple(map(storey, levels)),
        stairs=tuple(stair() for _ in range(rng.randrange(4))),
    )


@pytest.mark.parametrize("seed", range(40))
def test_a_faulty_building_is_still_drawn(seed):
    svg = plan_svg(jumble(Random(seed)))
    assert len(ElementTree.fromstring(svg).findall(f"{SVG}g")) == 3
    assert "nan" not in svg
