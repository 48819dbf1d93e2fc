"""A list of rooms is read as its writer meant it, or else is refused with its cause."""

import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from housewright import HousewrightError, HousewrightWarning, build
from housewright.model.brief import Brief
from housewright.model.furnishing import Catalogue
from housewright.model.furniture_lists import list_name
from housewright.model.kinds import basic_kinds, usual
from housewright.model.room_names import described, known_kinds, letters_of, match, vocabulary
from housewright.model.secrets import hidden_rooms
from housewright.readers.brief import read_brief
from housewright.readers.settings import read_assignment

pytestmark = pytest.mark.filterwarnings("error")


def entries(rooms, source="house", **overrides):
    return read_brief(source, {"seed": 1, "rooms": rooms} | overrides).brief.rooms


def counts(rooms):
    return [(entry.count, entry.kind) for entry in entries(rooms)]


@pytest.mark.parametrize(
    "typed",
    [
        "parlour, two nurseries, privy",
        "a parlour, a pair of nurseries and the privy.",
        "Parlour; Nursery (2); Privy",
        "parlour, nursery x2, & one privy",
        "parlour / 2x nursery / privy",
        "parlour + nurseries: two + privy",
        "parlour | nursery, nursery | privy",
        "Parlour. A couple of nurseries. Privy.",
        "I need a parlour, 2 nurseries, plus a privy please",
        "I'd like a parlour, two nurseries and a privy, please. Thanks!",
        "The baron lives here so it needs a parlour and two nurseries. Oh and a privy too.",
        "parlour=1 nursery=2 privy=1",
        "parlour: 1 nursery: 2 privy: 1",
        "parlour... two nurseries… privy",
        "A1 Parlour; A2-A3 Nurseries; B1 Privy",
        "Parlour 4m x 3.5m. Two nurseries. Privy.",
        "- parlour\r\n- 2 nurseries\r\n- privy\r\n",
        "• parlour • nursery ×2 • privy",
        "Rooms:\n1. Parlour\n2. Two nurseries\n3) Privy",
        "1) parlour, 2) 2 nurseries, 3) privy",
        "Downstairs: parlour. Upstairs: two nurseries and a privy.",
        "1. parlour 2. nurseries 2 3. privy",
        "1 - parlour\n2 - nursery (x2)\n3 - privy",
        "# The Old Rectory\n\n* **parlour**\n* nursery – 2\n* [x] privy",
        "The Old Rectory: parlour, 2 nurseries, privy",
        "Room\tCount\nparlour\t1\nnursery\t2\nprivy\t1",
        "| Room | Qty |\n|---|---|\n| parlour | 1 |\n| nursery | 2 |\n| privy | 1 |",
        "parlour,1\nnursery,2\nprivy,1",
        "['parlour', '2 nurseries', 'privy']",
        ["The parlour", "two nurseries and a privy"],
        [{"kind": "a parlour"}, {"kind": "Nurseries", "count": 2}, "privy."],
    ],
)
def test_one_list_in_many_hands(typed):
    assert counts(typed) == [(1, "parlour"), (2, "nursery"), (1, "privy")]
    if isinstance(typed, str):
        assert counts(read_assignment(f"rooms={typed}")[1]) == counts(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("twenty-one cubicula", [(21, "cubiculum")]),
        ("half a dozen alae, two dozen stores", [(6, "ala"), (24, "store")]),
        ("3 porches, 2 stables, barracks", [(3, "porch"), (2, "stable"), (1, "barracks")]),
        ("4 guestrooms, servants hall", [(4, "guest room"), (1, "servants' hall")]),
        ("2 wine cellars, 2 airlocks", [(2, "wine cellar"), (2, "airlock")]),
        ("morning and music rooms", [(1, "morning room"), (1, "music room")]),
        ("4 bed, 2 bath", [(4, "bedroom"), (2, "bathroom")]),
        ("5 bedrooms, 3 baths", [(5, "bedroom"), (3, "bathroom")]),
        ("2 bed 1 bath, snug", [(2, "bedroom"), (1, "bathroom"), (1, "snug")]),
        ("5bd/3.5BA, snug", [(5, "bedroom"), (3, "bathroom"), (1, "privy"), (1, "snug")]),
        ("1½ baths", [(1, "bathroom"), (1, "privy")]),
        ("2 bedroom detached house w/ garage", [(2, "bedroom"), (1, "garage")]),
        ("e.g. snug, office, etc.", [(1, "snug"), (1, "office")]),
        ("snug -> office -> vault and so on", [(1, "snug"), (1, "office"), (1, "vault")]),
        ("Room 1: crypt\nRoom 2: vault", [(1, "crypt"), (1, "vault")]),
        ("B1. crypt\nB2. vault_02", [(1, "crypt"), (1, "vault")]),
        ("office 1, office 2", [(1, "office"), (1, "office")]),
        ("1 snug\n2 offices", [(1, "snug"), (2, "office")]),
        ("a two-car garage, 3 rooms for guests", [(1, "two-car garage"), (3, "guest room")]),
        ("snug, no library", [(1, "snug"), (0, "library")]),
        ("one large and two small bedrooms", [(1, "bedroom"), (2, "bedroom")]),
        ("a small and a large study", [(1, "study"), (1, "study")]),
        ("4 single and 2 double rooms", [(4, "guest room"), (2, "guest room")]),
        ("a kitchen and two small bedrooms", [(1, "kitchen"), (2, "bedroom")]),
    ],
)
def test_counts_and_plurals(typed, meant):
    assert counts(typed) == meant


@pytest.mark.parametrize(
    "typed",
    [
        "Office 5m x 3.5m",
        "office (3,5 x 5,0m)",
        "5 by 3.5 metres office",
        "Office - approx. 5.00m max x 3.50m (16'5\" x 11'6\")",
        "Room\tSize\noffice\t3500mm × 5000mm",
    ],
)
def test_the_sides_of_a_room_give_its_area_and_its_least_width(typed):
    (office,) = entries(typed)
    assert (office.kind, office.name, office.count, office.width) == ("office", None, 1, 3.5)
    assert office.area == entries("office 17.5 m²")[0].area == (14, 22.75)


def test_a_synonym_is_the_kind_under_its_own_label():
    assert [(entry.kind, entry.name) for entry in entries("Lounge, larder, the stables")] == [
        ("living room", "lounge"),
        ("pantry", "larder"),
        ("stable", "stables"),
    ]


def test_a_room_is_like_the_kind_that_its_name_ends_in():
    passage, yard, room = entries("thieves' passage, drying yard, the cook's room")
    assert (passage.access, yard.roofed, yard.outside_door) == ("circulation", False, "gate")
    assert list_name(room, Catalogue(), Brief()) == ("bedroom", True)


def test_headings_and_remarks_say_where_and_how_large():
    text = "Ground floor: study with a closet\nFirst floor:\n- large office\n- library (20 m², optional)"
    with pytest.raises(HousewrightError, match="more than a label"):
        entries(text.replace("20 m²", "2 desks"))
    study, closet, office, library = entries(text)
    assert [entry.storey for entry in (study, closet, office, library)] == ["ground", "ground", 1, 1]
    assert closet.adjoins == ("study",) and office.area[0] > usual("office").area[0]
    assert library.optional and library.area == (16, 26)
    assert [entry.storey for entry in entries("First floor: study\nSecond floor: office")] == [0, 1]
    assert [(e.kind, e.optional) for e in entries("a guest rm if there's space")] == [("guest room", True)]
    assert entries("an upstairs privy")[0].storey == "upper"


@pytest.mark.parametrize(
    ("typed", "meant", "note"),
    [
        ("galleries", [(2, "gallery")], "taken as 2 rooms"),
        ("The Old Rectory\n- snug\n- study", [(1, "snug"), (1, "study")], "title of the list"),
        ("Rooms for the inn\nsnug", [(1, "snug")], "title of the list"),
        ("name,count,notes\nsnug,2,one is locked", [(2, "snug")], "taken as a note"),
        ("snug: low, smoky and always full", [(1, "snug")], "description of the snug"),
    ],
)
def test_a_guess_is_told(typed, meant, note):
    with pytest.warns(HousewrightWarning, match=note):
        assert counts(typed) == meant


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a few offices", "how many"),
        ("2-3 offices", "how many"),
        ("2 offices (3)", "two counts"),
        ("office 4", "a count or a label"),
        ("1 snug\n2 office", "the number of the line"),
        ("snug office", "one room or more"),
        ("snug 2 offices", "number in the middle"),
        ("snug, office/study", "one room or two"),
        ("snug and/or office", "'or'"),
        ("beer and root cellars", "one room or two"),
        ("sevn offices", "Did you mean 'seven'"),
        ("snug or office", "'or'"),
        ("office 4x5", "gives a size in no known unit"),
        ("2d6 offices", "how many"),
        ("offce, snug, 2 parlurs", "Did you mean 'office', 'parlour'"),
        ("First floor: office", "Britain and America"),
        ("Offices:\n- mine\n- yours", "may itself be a room"),
        ("snug, spiral staircase", "set storeys"),
        ("snug, office, 7", "names no room"),
        ("...", "names no room"),
        ([{"kind": "snug and office"}], "more than one room"),
        ("snug, " * 20_000, "past the limit"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_what_may_mean_two_things_is_refused(typed, cause):
    with pytest.raises(HousewrightError, match=cause):
        entries(typed)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("pantery", "pantry"),
        ("stuyd", "study"),
        ("2 bedrroms", "bedroom"),
        ("siting room", "sitting room"),
        ("labratorey", "laboratory"),
        ("old dungoen", "old dungeon"),
    ],
)
def test_a_near_miss_is_refused_with_the_kind(typed, meant):
    with pytest.raises(HousewrightError, match=f"Did you mean '{meant}'"):
        entries(typed)


def test_a_near_miss_can_be_asked_for_as_a_new_kind():
    assert counts("2 pantery (new kind)") == [(2, "pantery")]
    assert counts([{"kind": "pantery", "access": "shared"}]) == [(1, "pantery")]
    assert counts("red room, mail room, east hall") == [(1, "red room"), (1, "mail room"), (1, "east hall")]


def test_a_legend_and_adjoins_take_the_same_words():
    legend = {"A": "The Larder", "B": "Offices", "C": "drying yard"}
    rooms = [{"kind": "office", "adjoins": "the larder and a yard"}]
    brief = read_brief("drawn", {"drawings": "ABC", "legend": legend, "rooms": rooms}).brief
    assert [(entry.kind, entry.name) for entry in brief.rooms] == [
        ("office", None),
        ("pantry", "larder"),
        ("drying yard", None),
    ]
    assert brief.rooms[0].adjoins == ("pantry", "drying yard") and not brief.kind("drying yard").roofed
    with pytest.raises(HousewrightError, match="Did you mean 'office'"):
        read_brief("drawn", {"legend": {"A": "ofice"}})


def test_a_room_that_is_named_over_a_built_in_brief_is_required(tmp_path):
    (path := tmp_path / "inn.toml").write_text('extends = "tavern"\nrooms = "parlour, snug, 5 guest rooms"')
    required = {entry.name or entry.kind: entry.required for entry in entries(None, path) if entry.required}
    assert required == {"taproom": 1, "kitchen": 1, "guest room": 5, "snug": 1, "parlour": 1}


def test_each_name_has_one_meaning_and_each_kind_its_furniture():
    names = [
        *basic_kinds(),
        *vocabulary().kinds,
        *(n for each in vocabulary().synonyms.values() for n in each),
    ]
    assert len(set(map(letters_of, names))) == len(names)
    assert known_kinds() >= set(vocabulary().synonyms)
    assert all(list_name(described(kind), Catalogue(), Brief())[1] for kind in known_kinds())
    refused = {name for each in vocabulary().refused.values() for name in each}
    assert all(counts(name) == [(1, match(name).kind)] for name in names if name not in refused)


WORDS = ["snug", "offices", "two", "x2", "of", "and", "with", "pair", "first floor", "(new kind)", "large"]
WORDS += "3a(),;:-./\n#*"


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(st.lists(st.sampled_from(WORDS), max_size=7), st.sampled_from([" ", ""]))
def test_any_words_give_a_list_or_a_plain_refusal(words, gap):
    for rooms in (gap.join(words), [{"kind": gap.join(words)}]):
        try:
            with warnings.catch_warnings(action="ignore", category=HousewrightWarning):
                assert all(entry.kind for entry in entries(rooms))
        except HousewrightError as refusal:
            assert "\n" not in str(refusal)


def test_an_unknown_kind_is_built_and_its_furniture_is_told(tmp_path):
    with pytest.warns(
        HousewrightWarning, match="'airlock' is a new kind of room, and is furnished as a sitting"
    ):
        house = build("cottage", rooms="kitchen, airlock", seed=1)
    assert "airlock" in {room.kind for room in house.storey(0).rooms}
    (own := tmp_path / "own.toml").write_text('[rooms]\nairlock = ["chest"]')
    build("cottage", rooms="kitchen, airlock", seed=1, furniture=own)


@pytest.mark.parametrize(
    "typed",
    [
        "2BR, kit., DR",
        "A snug two-bedroom cottage boasting a kitchen and dining room.",
        "2 bed terraced house with kitchen + dining",
    ],
)
def test_an_estate_agents_words(typed):
    assert counts(typed) == [(2, "bedroom"), (1, "kitchen"), (1, "dining room")]


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("big kitchen tiny bedroom", "one room or more"),
        ("study unless cramped", "more than the name of a room"),
        ("3br 2ba kitchen", "Put a comma"),
        ("snug=big study", "in the middle"),
        ("kitchen, fr", "short for something"),
        ("a pretty cottage, kitchen", "whole building"),
        ("hiding a large kitchen", "more than the name of a room"),
        ("kitchen with no window", "more than the name of a room"),
    ],
)
def test_what_is_not_the_name_of_a_room_is_never_built_as_one(typed, cause):
    with pytest.raises(HousewrightError, match=cause):
        entries(typed)


def test_a_basement_or_an_attic_is_a_heading_and_what_a_room_has_is_a_description():
    with pytest.warns(HousewrightWarning) as notes:
        found = entries("Upstairs: study with a big fireplace. Basement: wine cellar\nAttic: offering room")
    assert [(each.kind, each.storey) for each in found] == [
        ("study", "upper"),
        ("wine cellar", "cellar"),
        ("offering room", "attic"),
    ]
    assert len(notes) == 1


@pytest.mark.parametrize(
    ("typed", "wanted"),
    [
        ("crypt, 2 cells", [("crypt", "cellar"), ("cell", "cellar")]),
        ("a store in the cellar, 2 bedrooms in the attic", [("store", "cellar"), ("bedroom", "attic")]),
        ("laundry (basement), nursery (attic)", [("laundry", "cellar"), ("nursery", "attic")]),
        ("attic bedroom, underground chapel", [("attic bedroom", "attic"), ("chapel", "cellar")]),
        ("wine cellar on the ground floor", [("wine cellar", "ground")]),
        ("Cellars:\n- store\nUpstairs:\n- study", [("store", "cellar"), ("study", "upper")]),
        ("study upstairs with a wine cellar", [("study", "upper"), ("wine cellar", "cellar")]),
        ("dungeon with a guardroom", [("dungeon", "cellar"), ("guardroom", "cellar")]),
    ],
)
def test_a_room_goes_below_ground_or_into_the_roof_where_its_words_put_it(typed, wanted):
    assert [(each.kind, each.storey) for each in entries(typed)] == wanted


def test_a_name_takes_its_meaning_from_its_company():
    assert counts("study, bedroom, bath")[-1] == (1, "bathroom")
    assert counts("atrium, bedroom, bath")[-1] == (1, "bath")
    assert counts("a back room for gambling") == [(1, "card room")]


@pytest.mark.parametrize("typed", ["hidden study", "secret cellar", "priest hole", "a secret attic bedroom"])
def test_a_room_that_is_called_secret_is_hidden(typed):
    house = build("house", seed=1, rooms=f"kitchen, bedroom, {typed}", furnished=False)
    hidden = hidden_rooms(house)
    [(storey, room)] = [(s, room) for s in house.storeys for room in s.rooms if room.id in hidden]
    assert typed.endswith(room.name or room.kind)
    assert (storey.attic, storey.below_ground) == ("attic" in typed, "cellar" in typed)


def test_a_secret_garden_is_only_a_garden():
    assert not entries("secret garden")[0].secret


def test_a_listed_secret_room_is_refused_where_secrets_are_ruled_out():
    with pytest.raises(HousewrightError, match="Set secrets = 1, or leave the room out"):
        entries("kitchen, secret room", secrets=0)


@pytest.mark.parametrize(
    ("typed", "key"),
    [("balcony", "balconies"), ("bedroom with a balcony", "balconies"), ("turret", "towers")],
)
def test_a_listed_feature_is_refused_with_its_key(typed, key):
    with pytest.raises(HousewrightError, match=f"Set {key} = 1"):
        entries(f"kitchen, {typed}")


def test_a_list_with_no_cellar_and_no_attic_gets_neither():
    usually = {"cellars": 1, "attic": True}
    for rooms, levels in (("kitchen, parlour", 4), ("kitchen, parlour, no basement, no attic", 2)):
        house = build("house", seed=1, size="10x9", rooms=rooms, usually=usually, furnished=False)
        assert len(house.storeys) == levels


@pytest.mark.parametrize(("typed", "number"), [(True, 1), ("yes", 1), ("2", 2), ("no", 0), ("none", 0)])
def test_a_feature_is_counted_by_a_number_or_a_yes_or_a_no(typed, number):
    brief = read_brief("townhouse", {"cellars": typed, "towers": typed, "blind": "none"}).brief
    assert (brief.cellars, brief.towers, brief.blind) == (number, number, ())
