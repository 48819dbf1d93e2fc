"""Adding to a building that stands."""

import pytest
from modular.kits import HALL, ROOM, placed, village, write_kit
from msgspec.structs import replace
from surveying import openings, rooms

import housewright as hw
from housewright.cli import main


@pytest.mark.parametrize(
    "keys",
    [{}, {"slope": 12}, {"cell": 1.5, "storeys": 3}, {"roof_doors": True}, {"terrain": "arid"}],
    ids=str,
)
def test_nothing_that_stands_is_moved(keys):
    before = village(4, **keys)
    after = hw.grow(before, 3)
    assert len(rooms(after)) == len(rooms(before)) + 3
    assert hw.check(after) == []
    assert (after.stairs, after.variants | before.variants) == (before.stairs, after.variants)
    assert {(m.module, m.rect, m.turns) for m in before.modules if m.module != "pavilion-roof"} <= {
        (m.module, m.rect, m.turns) for m in after.modules
    }
    for old, new in zip(before.storeys, after.storeys, strict=True):
        assert (new.elevation, new.height) == (old.elevation, old.height)
        assert set(old.rooms) <= set(new.rooms)
        assert set(old.steps) <= set(new.steps)
        for lost in set(old.openings) - set(new.openings):
            assert lost.kind == "window"
            assert all(cell in new.room_at for cell in lost.span.flanks()[0])


def test_new_rooms_are_roofed_like_the_old_and_have_windows():
    before = village(3)
    after = hw.grow(before, crafts="baker")
    (shop,) = set(rooms(after)) - set(rooms(before))
    assert shop.name == "bakehouse"
    assert any(shop in pair for _, *pair in openings(after, "window"))
    assert set(shop.cells()) <= {cell for roof in after.roofs for cell in roof.cells()}
    assert (
        max(after.roofs, key=lambda roof: roof.level).covering
        == max(before.roofs, key=lambda r: r.level).covering
    )


def test_a_roof_space_door_becomes_the_door_of_a_new_room(tmp_path):
    ground = ROOM | {"role": "service", "most": 1, "needed": True}
    loft = ROOM | {"role": "upper"}
    top = '[roles.service]\nstorey = "ground"'
    kit = write_kit(tmp_path, top, hall=HALL | {"stair": "back"}, wing=ground, loft=loft)
    before = hw.build("modular", kit=kit, modules=3, roof_doors=True, seed=0)
    (door,) = [way for way in before.storey(1).openings if way.passable]
    after = hw.grow(before).storey(1)
    assert [way for way in after.openings if way.passable] == [door]
    assert [after.room_at[cell].kind for cell in door.span.flanks()[0]] == ["loft", "loft"]


@pytest.mark.parametrize(("downhill", "sign"), [("west", -1), ("east", 1)])
def test_it_skips_ground_that_is_higher_than_the_floor(tmp_path, downhill, sign):
    kit = write_kit(tmp_path, hall=HALL, room=ROOM)
    before = hw.build("modular", kit=kit, modules=1, storeys=1, slope=10, downhill=downhill, seed=0)
    after = hw.grow(before, 2)
    assert sorted(sign * (room.rect.x - before.modules[0].rect.x) for room in placed(after, "room")) == [
        6,
        12,
    ]
    assert {cell for rect in after.undercroft.rects for cell in rect.cells()} == set(after.storey(0).room_at)
    assert after.undercroft.bottom == pytest.approx(before.undercroft.bottom - 1.2)
    assert after.ground.at(5, 5) == before.ground.at(5, 5)


def test_it_stays_within_its_size():
    with pytest.raises(hw.HousewrightError, match=r"of the 9 modules found room"):
        hw.grow(village(0, size="14x11"), 9)


def test_the_command_needs_no_kit_and_gives_the_same_bytes_for_the_same_seed(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    kit = write_kit(tmp_path, 'extends = "village"', mint=ROOM | {"craft": "moneyer"})
    assert (
        main(["build", "modular", "--kit", "kit.toml", "--crafts", "none", "--seed", "1", "-o", "a.json"])
        == 0
    )
    kit.unlink()
    for name, seed in (("b", "1"), ("c", "1"), ("d", "2")):
        assert (
            main(
                [
                    "grow",
                    "a.json",
                    "--modules",
                    "4",
                    "--crafts",
                    "moneyer",
                    "--seed",
                    seed,
                    "-o",
                    f"{name}.json",
                ]
            )
            == 0
        )
    assert "mint (storey 0)" in capsys.readouterr().out
    b, c, d = ((tmp_path / f"{name}.json").read_bytes() for name in "bcd")
    assert b == c != d
    assert main(["check", "b.json"]) == 0


@pytest.mark.parametrize(
    ("building", "keys", "words"),
    [
        (lambda: hw.build("cottage", seed=0), {}, "Only a modular building can grow"),
        (lambda: replace(village(0), size=(3, 3)), {}, "is malformed"),
        (lambda: "house.json", {}, "is not a building"),
        (lambda: village(0), {"modules": 0}, "from 1 to 200"),
        (lambda: village(0), {"modules": 199}, "past the limit of 200"),
        (lambda: village(0), {"modules": 1, "crafts": "smith,baker"}, "2 crafts need as many modules"),
        (lambda: village(0), {"crafts": "wever"}, "Did you mean 'weaver'"),
    ],
)
def test_what_cannot_grow_is_refused(building, keys, words):
    with pytest.raises(hw.HousewrightError, match=words):
        hw.grow(building(), **keys)


def on_footprint(tmp_path, corners, **keys):
    (plot := tmp_path / "plot.wkt").write_text(f"POLYGON (({corners}))")
    with pytest.warns(hw.HousewrightWarning, match="of the footprint's"):
        return hw.build("modular", footprint=plot, furnished=False, **keys)


@pytest.mark.parametrize("seed", range(3))
def test_a_house_on_a_footprint_leaves_a_way_to_grow(tmp_path, seed):
    before = on_footprint(tmp_path, "0 0, 26 0, 26 11, 11 11, 11 24, 0 24, 0 0", seed=seed)
    assert len(rooms(hw.grow(before))) == len(rooms(before)) + 1


def test_it_grows_up_a_long_arm_to_the_north(tmp_path):
    corners = "0 0, 24 0, 24 11, 11 11, 11 40, 0 40, 0 0"
    before = on_footprint(tmp_path, corners, modules=3, storeys=1, seed=0)
    north = [min(y for _, y in each.storey(0).room_at) for each in (before, hw.grow(before, 13))]
    assert north[0] - north[1] > 15


def test_a_full_footprint_is_refused_with_advice_that_applies(tmp_path):
    kit = write_kit(tmp_path, hall=HALL, room=ROOM)
    small = on_footprint(tmp_path, "0 0, 20 0, 20 7, 0 7, 0 0", kit=kit, modules=1, storeys=1, seed=0)
    with pytest.raises(
        hw.HousewrightError, match=r"Only (\d) of the 9 modules found room. Add no more than \1"
    ) as refusal:
        hw.grow(small, 9)
    full = hw.grow(small, int(str(refusal.value).split()[1]))
    with pytest.raises(
        hw.HousewrightError, match=r"No module found room.*% of its footprint.*larger footprint"
    ):
        hw.grow(full)


def test_no_old_room_is_left_with_only_walls_that_its_tall_furniture_hides():
    before = hw.build("modular", seed=45, terrain="forest", culture="coastal", cell=1.6, storeys=2)
    assert len(rooms(hw.grow(before, 3))) == len(rooms(before)) + 3
