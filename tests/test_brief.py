"""A brief is read the same however it is typed, or else is refused with its cause."""

import warnings
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec import json, structs

from housewright import HousewrightError, HousewrightWarning
from housewright.model.brief import Brief
from housewright.model.kinds import RoomKind, usual
from housewright.readers.brief import built_ins, read_brief
from housewright.readers.settings import read_assignment

pytestmark = pytest.mark.filterwarnings("error")


def overridden(source="house", **overrides):
    return read_brief(source, {"seed": 1} | overrides).brief


@pytest.fixture
def written(tmp_path):
    def read(text, **overrides):
        path = tmp_path / "inn.toml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return overridden(path, **overrides)

    return read


@pytest.mark.parametrize("name", built_ins())
def test_a_built_in_is_found_in_any_case_and_can_be_given_back_as_keywords(name):
    brief = overridden(f" {name.upper()}")
    assert brief.name == name and brief.description and brief.storeys
    kept = {key: value for key, value in structs.asdict(brief).items() if value != getattr(Brief(), key)}
    assert overridden(name, **kept) == brief


def test_defaults_are_filled_in(written):
    brief = written('rooms = ["kitchen", "bedroom", "Bedroom"]')
    assert (brief.name, brief.layout, brief.storeys) == ("inn", "fitted", 1)
    assert brief.rooms == (usual("kitchen"), structs.replace(usual("bedroom"), count=2))


def test_a_seed_is_drawn_when_none_is_given():
    assert len({read_brief("house", {"seed": None}).brief.seed for _ in range(5)}) > 1


def test_drawings_bring_their_layout_and_storeys(written):
    brief = written('drawings = ["Aa", "Aa"]\nlegend = {A = "Hall", a = "living_room"}')
    assert (brief.layout, brief.storeys, brief.legend) == ("drawn", 2, {"A": "hall", "a": "living room"})
    over_tavern = overridden("tavern", drawings="AB")
    assert (over_tavern.layout, over_tavern.storeys, over_tavern.drawings) == ("drawn", 1, ("AB",))
    assert not any(entry.required for entry in over_tavern.rooms)


def test_a_room_amends_its_namesake_in_the_brief_that_is_extended(written):
    tavern = overridden("tavern")
    brief = written('extends = "Tavern"\nrooms = [{kind = "kitchen", width = 4}, "chapel"]')
    amended = [structs.replace(room, width=4.0) if room.kind == "kitchen" else room for room in tavern.rooms]
    assert (brief.name, brief.storeys, brief.rooms) == ("inn", tavern.storeys, (*amended, usual("chapel")))


def test_a_layout_can_be_swapped():
    assert overridden("tavern", layout="split").rooms == ()
    assert overridden("split", layout="fitted").rooms == overridden("house").rooms


def test_a_footprint_lies_beside_its_brief_and_replaces_the_size(tmp_path):
    path = tmp_path / "inn.toml"
    path.write_text('size = "9x9"\nfootprint = "maps/plot.wkt"')
    brief, files, _ = read_brief(path, {})
    assert (brief.size, brief.footprint, files["footprint"]) == (None, "plot.wkt", tmp_path / "maps/plot.wkt")
    assert read_brief(path, {"footprint": "here.wkt"}).files["footprint"] == Path("here.wkt")


def test_an_untidy_file_gives_the_bytes_of_a_tidy_one(written):
    tidy = written(
        'cell = 1.0\nblind = ["east"]\n[[rooms]]\nkind = "dining room"\nstorey = 0\narea = [16.0, 26.0]\n'
        'outside_door = "door"\nadjoins = ["hall"]\noptional = true'
    )
    untidy = written(
        '\ufeffCell = 1\r\nLAYOUT = " Fitted"\r\nblind = "East "\r\n[[Rooms]]\r\nKind = " Dining  Room"\r\n'
        'storey = "0"\r\narea = "20 m²"\r\nOutside-Door = "DOOR"\r\nadjoins = "Hall"\r\noptional = "yes"\r\n'
    )
    assert json.encode(untidy) == json.encode(tidy)


@pytest.mark.parametrize(
    ("key", "typed", "meant"),
    [
        *(("size", text, (24, 16)) for text in ("24x16", "24 × 16", "24,16", "24m X 16", "24 by 16 m")),
        *(("size", text, (24.384, 18.288)) for text in ("80x60ft", "80' x 60'", ["80ft", "720 in"])),
        ("size", "10,5x8", (10.5, 8)),
        ("size", np.array([24, 16]), (24, 16)),
        *(("cell", text, 1.2) for text in ("1,2", "120cm", " 1.2 M", np.float32(1.2))),
        ("height", "9'6\"", 2.8956),
        ("area", 100, (80, 130)),
        *(("area", text, (80, 120)) for text in ("80-120", "80 to 120 m2", "80, 120", (80, 120))),
        ("area", "1000-2000 sq ft", (92.90304, 185.80608)),
        ("proportion", 1.5, (1.5, 1.5)),
        ("loops", "30%", 0.3),
        *(("storeys", text, 3) for text in ("3", 3.0, np.int64(3))),
        ("shapes", "l, Bar", ("L", "bar")),
    ],
)
def test_values_are_read_as_people_type_them(key, typed, meant):
    assert getattr(overridden(**{key: typed}), key) == meant


@pytest.mark.parametrize(
    ("assignment", "key", "meant"),
    [
        ("height=3", "height", 3),
        ("Height = 10ft", "height", 3.048),
        ("name=1.50", "name", "1.50"),
        ('name="a=b"', "name", "a=b"),
        ('blind=["east"]', "blind", ("east",)),
        ("blind=[east,west]", "blind", ("east", "west")),
    ],
)
def test_an_assignment_is_toml_or_else_text(assignment, key, meant):
    assert getattr(overridden(**dict([read_assignment(assignment)])), key) == meant


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("stories = 2", "Did you mean 'storeys'"),
        ("storeys = 9", "from 1 to 8"),
        ("storeys = 1.5", "whole number"),
        ("storeys = true", "whole number"),
        ("cell = nan", "must be a length"),
        ("cell = inf", "must be a length"),
        ('cell = "1,200"', "1.200 or 1200"),
        ('area = "80,120"', "80.120 or 80-120"),
        ("area = [30, 20]", "least and then the most"),
        ("size = 24", "width by a depth"),
        ('size = "80ft x 60"', "Give both a unit"),
        ("seed = 1\nSeed = 2", "given twice"),
        ("feature = 2", "Give a footprint"),
        ('extends = "tavren"', "Did you mean 'tavern'"),
        ('blind = "left"', "north, east, south, west"),
        ('name = "a\\u001b"', "can't be printed"),
        ("cell = 5ft", "line 1.*straight quotes"),
        ("", "is empty"),
        ('name = "é"'.encode("cp1252"), "not UTF-8"),
        ("rooms = {bedroom = 3}", r"\[\[rooms\]\]"),
        ("[[rooms]]\ncount = 2", "room 1: the key 'kind' is missing"),
        ('[[rooms]]\nkind = "snug"\nseed = 2', "move seed above"),
        ('[legend]\nA = "hall"\nseed = 2', "Move it above"),
        ('rooms = ["kitchen", {kind = "pantry", adjoins = "kichen"}]', "Did you mean 'kitchen'"),
    ],
)
def test_a_refusal_names_its_cause(written, text, cause):
    with pytest.raises(HousewrightError, match=cause):
        written(text)


@pytest.mark.parametrize(
    ("source", "cause"),
    [("tvern", "Did you mean 'tavern'"), ("no.toml", "no brief file"), ("x.json", "export"), (3, "by name")],
)
def test_a_brief_that_is_not_there_is_refused(source, cause):
    with pytest.raises(HousewrightError, match=cause):
        overridden(source)


@pytest.mark.parametrize(
    ("source", "overrides", "note"),
    [
        ("house", {"cutoff": 3}, "cutoff has no effect in the fitted layout"),
        ("drawn", {"size": "9x9"}, "size has no effect in the drawn layout"),
        ("house", {"size": "9x9", "footprint": "a.wkt"}, "size has no effect with a footprint"),
    ],
)
def test_a_setting_that_misses_its_aim_earns_a_warning(source, overrides, note):
    with pytest.warns(HousewrightWarning, match=note):
        overridden(source, **overrides)


scalars = st.one_of(
    st.none(),
    st.booleans(),
    st.integers(),
    st.floats(),
    st.text(max_size=4),
    st.text("019.,-xe ft'm", max_size=8),
)
values = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(scalars, inner, max_size=2)
)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(Brief.__struct_fields__), st.sampled_from(RoomKind.__struct_fields__), values)
def test_any_value_gives_a_brief_that_can_be_saved_or_a_plain_refusal(key, room_key, value):
    for overrides in ({key: value}, {"rooms": [{"kind": "snug", room_key: value}]}):
        try:
            with warnings.catch_warnings(action="ignore", category=HousewrightWarning):
                brief = overridden(**overrides)
        except HousewrightError as refusal:
            assert "\n" not in str(refusal)
        else:
            assert json.encode(json.decode(json.encode(brief), type=Brief)) == json.encode(brief)


def test_every_field_of_the_model_can_be_set():
    for key in Brief.__struct_fields__:
        assert read_assignment(f"{key}=1")[0] == key
    room = structs.asdict(RoomKind("snug", name="nook", per=20.0))
    assert overridden(rooms=[room]).rooms == (RoomKind(**room),)


@pytest.mark.parametrize(
    ("typed", "kind"),
    [
        ("3 Guest Rooms", "guest room"),
        ("3x bedroom", "bedroom"),
        ("bedroom x3", "bedroom"),
        ("privies × 3", "privy"),
        ("3 gambling dens", "gambling den"),
        ("3 mess", "mess"),
    ],
)
def test_a_kind_may_come_with_its_count(typed, kind):
    rooms = overridden(rooms=f"kitchen, {typed}").rooms
    assert [(entry.kind, entry.count) for entry in rooms] == [("kitchen", 1), (kind, 3)]


def test_a_number_that_is_no_count_stays_in_its_kind():
    assert [entry.kind for entry in overridden(rooms="2nd cellar, box 3").rooms] == ["2nd cellar", "box 3"]


def test_rooms_of_ones_own_do_not_keep_the_area_of_a_built_in_brief(written):
    assert overridden("tavern", rooms="taproom, cellar").area is None
    assert overridden("tavern", rooms="taproom", area="90-100").area == (90, 100)
    assert written("area = [90, 100]", rooms="taproom").area == (90, 100)
