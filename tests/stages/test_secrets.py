"""Secrets are hidden, and nothing ordinary depends on them."""

import pytest
from deep import deep_house
from msgspec.structs import replace

import housewright as hw
from housewright.model.mirrors import axes_of
from housewright.model.secrets import count_secrets, hidden_rooms


def without_secret_ways(building):
    walled = {s.level: [way for way in s.openings if not way.secret] for s in building.storeys}
    return replace(building.with_openings(walled), stairs=tuple(s for s in building.stairs if not s.secret))


def secret_doors(building):
    return {way for storey in building.storeys for way in storey.openings if way.secret}


def rooms(building):
    return {room.id: room for storey in building.storeys for room in storey.rooms}


def changed(building, name, **fields):
    ways = {
        s.level: [replace(o, **fields) if o.id == name else o for o in s.openings] for s in building.storeys
    }
    return building.with_openings(ways)


def rules(building):
    return {fault.rule for fault in hw.check(building)}


@pytest.mark.parametrize("cell", ["1m", "5ft"])
@pytest.mark.parametrize("brief", ["house", "tavern", "townhouse", "manor", "palladian"])
def test_walling_up_every_secret_way_cuts_off_only_the_secret_rooms(brief, cell):
    for seed in range(3):
        building = hw.build(brief, seed=seed, cell=cell, secrets=3, cellars=1)
        hidden = hidden_rooms(building)
        assert count_secrets(building) == 3 and hidden
        assert {rooms(building)[name].kind for name in hidden} <= {"secret room", "secret passage"}
        lost = [fault for fault in hw.check(without_secret_ways(building)) if fault.rule == "unreachable"]
        assert {building.storey(fault.level).room_at[fault.place].id for fault in lost} == hidden


def test_secrets_come_as_rooms_passages_tunnels_posterns_and_trapdoors():
    seen = set()
    for seed in range(12):
        building = hw.build("tavern", seed=seed, secrets=3, cellars=1, furnished=False)
        for storey in building.storeys:
            seen |= {
                (room.kind, storey.below_ground) for room in storey.rooms if room.kind.startswith("secret")
            }
            seen |= {
                "postern" for way in storey.openings if way.secret and len(storey.rooms_beside(way.span)) == 1
            }
        seen |= {
            "trapdoor" if building.storey(0).is_indoors(s.head) else "tunnel"
            for s in building.stairs
            if s.secret
        }
        seen |= {way.disguise for way in secret_doors(building)}
    assert seen >= {
        ("secret room", False),
        ("secret passage", False),
        "tunnel",
        "postern",
        "trapdoor",
        "wall",
    }


def test_a_secret_room_has_no_window_and_its_door_opens_into_it():
    for seed in range(6):
        building = hw.build("manor", seed=seed, secrets=2, furnished=False)
        hidden = hidden_rooms(building)
        for storey in building.storeys:
            for way in storey.openings:
                if any(room.id in hidden for room in storey.rooms_beside(way.span)):
                    assert way.secret and storey.room_at[way.span.cells_on(way.swing)[0]].id in hidden
        for storey in building.main_storeys:
            assert len(axes_of(building).twins(storey)) == len(storey.rooms), "the walls still mirror"


def test_a_secret_room_leaves_no_blank_in_the_front():
    for seed in range(6):
        building = hw.build("tavern", seed=seed, cell="5ft", secrets=2, furnished=False)
        for storey in building.main_storeys:
            for room in (room for room in storey.rooms if room.id in hidden_rooms(building)):
                before = [storey.is_indoors((x, y + 1)) for x, y in room.cells()]
                assert before.count(False) <= 1


def test_a_narrow_doorway_has_no_thick_disguise():
    def disguises(cell):
        built = (
            hw.build("house", seed=seed, cell=cell, secrets=3, furnished=False) for seed in range(40, 44)
        )
        return {door.disguise for building in built for door in secret_doors(building)}

    assert disguises(0.9) == {"wall"} < disguises(1)


def test_a_listed_secret_room_is_hidden():
    building = hw.build("house", seed=1, rooms="kitchen, living room, 2 bedrooms, secret room")
    assert [rooms(building)[name].kind for name in hidden_rooms(building)] == ["secret room"]


@pytest.mark.parametrize("brief", ["tavern", "manor"])
def test_new_doors_leave_the_secrets_as_they_are(brief):
    for seed in range(3):
        before = hw.build(brief, seed=seed, secrets=3, cellars=1)
        after = hw.redo(before, "doors", seed=9)
        assert hidden_rooms(after) == hidden_rooms(before) and hw.check(after) == []
        assert {way.span for way in secret_doors(after)} == {way.span for way in secret_doors(before)}


def test_new_doors_give_a_house_with_a_postern_its_front_door():
    def outside_doors(building):
        ground = building.ground_storey
        return [o for o in ground.openings if o.has_leaf and len(ground.rooms_beside(o.span)) == 1]

    house = hw.build("house", seed=0, secrets=4, furnished=False)
    assert sorted(door.secret for door in outside_doors(house)) == [False, False, True]
    again = hw.redo(house, "doors", seed=1)
    assert sorted(door.secret for door in outside_doors(again)) == [False, False, True]


@pytest.mark.filterwarnings("ignore::housewright.HousewrightWarning")
def test_new_doors_keep_out_of_a_room_that_was_hidden_by_hand():
    house = hw.build("cottage", seed=1, usually={}, furnished=False)
    for room in house.ground_storey.rooms:
        ground = house.ground_storey
        ways = [
            replace(o, secret=o.has_leaf and room in ground.rooms_beside(o.span)) for o in ground.openings
        ]
        edited = house.with_openings({0: ways})
        assert hidden_rooms(hw.redo(edited, "doors", seed=1)) == hidden_rooms(edited)


def test_more_secrets_than_a_hut_can_hold_are_refused_with_a_way_out():
    with pytest.raises(hw.HousewrightError, match=r"not for 8\. Ask for fewer"):
        hw.build("cottage", seed=1, layout="undivided", rooms="living room", size="5x4", secrets=8)


def test_only_a_door_is_secret_and_only_a_window_opens():
    house = deep_house()
    assert hidden_rooms(house) == {"S0"} and count_secrets(house) == 2
    assert rules(changed(house, "gallery", secret=True)) - rules(house) == {"secret"}
    assert rules(changed(house, "library", opens=True)) - rules(house) == {"opens"}


def test_a_bedroom_behind_a_secret_door_is_a_fault_unless_the_house_is_drawn():
    house = changed(deep_house(), "nursery", secret=True)
    assert "behind-secret" not in rules(house)
    assert "behind-secret" in rules(replace(house, brief=replace(house.brief, layout="split")))


def test_a_building_is_held_to_the_secrets_of_its_brief():
    house = deep_house()
    assert "brief-secrets" not in rules(replace(house, brief=replace(house.brief, secrets=2)))
    assert "brief-secrets" in rules(replace(house, brief=replace(house.brief, secrets=3)))
