"""A heist is changed, mended and proved again, and gives up as little as it must."""

from functools import cache

import pytest
from checks.sound import house
from editing.test_furniture import made
from msgspec.structs import replace

import housewright as hw
from housewright import editing
from housewright.heist.stakes import locks_of
from housewright.model.edits import (
    AddGuard,
    AddKey,
    AddLoot,
    Hide,
    Lock,
    Move,
    Remove,
    RemoveStorey,
    Turn,
    Where,
)
from housewright.model.geometry import Side
from housewright.model.heist import Guard
from housewright.model.things import exchanged, pinned, things_in


@cache
def tavern():
    return hw.build("tavern", seed=2, heist="normal")


def with_heist(building, **fields):
    return replace(building, heist=replace(building.heist, **fields))


def room_of(building, place):
    return building.room_at(*place[1:3], place[0])


def names(heist):
    return (
        [(p.name, p.value) for p in heist.loot],
        [k.name for k in heist.keys],
        [g.name for g in heist.guards],
    )


@pytest.mark.parametrize(
    ("edit", "counts"),
    [
        (AddLoot(Where("N1"), "crown", 500), (1, 0, 0)),
        (AddKey("kitchen", Where("N1")), (1, 1, 0)),
        (AddGuard(Where("N1"), "Bob"), (1, 0, 1)),
    ],
)
def test_the_first_thing_starts_the_least_heist_and_says_so(edit, counts):
    outcome = editing.edited(house(), edit)
    heist = outcome.building.heist
    assert (len(heist.loot), len(heist.keys), len(heist.guards)) == counts and "had no heist" in outcome.said
    (own,) = (at for at in things_in(outcome.building).values() if at.thing.pinned and at.level == 1)
    assert outcome.building.room_at(*own.cell, 1).id == "N1" and not hw.check(outcome.building)


def test_a_new_prize_is_the_only_one_and_leaves_the_rounds():
    building = made(tavern(), AddLoot(Where("kitchen-1"), "the ladle", 900, prize=True))
    assert [piece.name for piece in building.heist.loot if piece.prize] == ["the ladle"]
    assert building.heist.guards == tavern().heist.guards


def test_a_key_is_never_put_behind_its_own_lock():
    building = made(house(), AddKey("kitchen", Where("L0")))
    with pytest.raises(hw.HousewrightError, match="behind its own lock"):
        made(building, edit := Move("key-1", Where("K0")))
    assert made(building, editing.nearest_to(edit, building)).heist.keys[0].pinned


def test_removing_a_key_unlocks_its_doors_and_unlocking_them_removes_the_key():
    key, other = tavern().heist.keys
    doors = [door for door, lock in locks_of(tavern()).items() if lock == key.id]
    for edits in ([Remove(key.id)], [Lock(door, False) for door in doors]):
        building = made(tavern(), *edits)
        assert building.heist.keys == (other,) and set(locks_of(building).values()) == {other.id}


def test_a_new_lock_gets_a_key_that_can_be_had_even_on_the_only_way_in():
    building = made(house(), AddLoot(Where("N1")), Lock("kitchen"), Lock("front"))
    assert {key.id for key in building.heist.keys} == set(locks_of(building).values())
    (outer,) = (key for key in building.heist.keys if key.id == locks_of(building)["front"])
    assert len(building.heist.keys) == 2 and room_of(building, outer.at) is None


def test_a_moved_guard_has_a_new_round_about_the_place_and_a_turned_one_the_same():
    before = tavern().heist
    moved, *others = made(tavern(), Move("guard-1", Where("kitchen-1"))).heist.guards
    assert room_of(tavern(), moved.route[0]).id == "kitchen-1" and moved.name == before.guards[0].name
    assert (
        len({room_of(tavern(), pose) for pose in moved.route}) > 2 and len(others) == len(before.guards) - 1
    )
    facing = before.guards[0].route[0][3].opposite
    turned = made(tavern(), Turn("guard-1", facing)).heist.guards[0]
    assert turned.route[0] == (*before.guards[0].route[0][:3], facing)
    assert {pose[:3] for pose in turned.route} == {pose[:3] for pose in before.guards[0].route}


def test_the_heist_ends_with_its_last_loot_unless_a_guard_is_pinned():
    ids = ["loot-1"] * len(tavern().heist.loot)
    building = made(tavern(), *map(Remove, ids))
    assert building.heist is None and building.brief.heist is None and not locks_of(building)
    with pytest.raises(hw.HousewrightError, match="guard-1 is pinned"):
        made(house(), AddGuard(Where("L0")), Remove("loot-1"))


def test_a_storey_that_goes_leaves_its_loot_and_its_guards_indoors():
    building = made(house(), AddLoot(Where("N1"), "crown"), AddGuard(Where("B1"), "Bob"))
    lower = made(building, RemoveStorey(1))
    assert names(lower.heist) == names(building.heist) and room_of(lower, lower.heist.loot[0].at)


def test_a_guard_keeps_out_of_a_room_that_is_made_secret():
    building = made(house(), AddLoot(Where("N1")), AddGuard(Where("C1")))
    with pytest.raises(hw.HousewrightError, match="secret room"):
        made(hidden := made(building, Hide("C1")), Move("guard-1", Where("C1")))
    assert "C1" not in {room_of(hidden, pose).id for pose in hidden.heist.guards[0].route}


BREAKS = {
    "heist-solution": lambda heist: {"solution": ()},
    "heist-start": lambda heist: {"start": heist.guards[0].route[0][:3]},
    "heist-place": lambda heist: {"loot": (replace(heist.loot[0], at=(7, 900, 2)), *heist.loot[1:])},
    "heist-loot": lambda heist: {"loot": tuple(replace(piece, prize=True) for piece in heist.loot)},
    "heist-route": lambda heist: {
        "guards": (replace(heist.guards[0], route=heist.guards[0].route[::2]), *heist.guards[1:])
    },
    "heist-sat-on": lambda heist: {
        "guards": (*heist.guards, Guard("idler", ((*heist.keys[0].at, Side.NORTH),)))
    },
    "duplicate-id": lambda heist: {"guards": (*heist.guards, heist.guards[0])},
    "lock": lambda heist: {"keys": ()},
}


@pytest.mark.parametrize("rule", BREAKS)
def test_mend_keeps_the_loot_the_names_and_the_other_rounds(rule):
    broken = with_heist(tavern(), **BREAKS[rule](tavern().heist))
    assert rule in {fault.rule for fault in hw.check(broken)}
    building = editing.mend(broken).building
    assert not hw.check(building) and building.storeys == broken.storeys
    assert names(building.heist)[::2] == names(broken.heist)[::2]
    assert set(building.heist.guards) >= set(tavern().heist.guards[1:])


def test_only_the_guard_who_bars_the_way_gets_another_round():
    building = made(house(), AddLoot(Where("K0")), AddGuard(Where("N1")))
    sentry = Guard("sentry", ((0, 4, 4, Side.SOUTH),))
    own, posted = editing.mend(
        with_heist(building, guards=(*building.heist.guards, sentry))
    ).building.heist.guards
    assert own == building.heist.guards[0] and posted.id == "sentry" and len(posted.route) > 1


@pytest.mark.parametrize("seed", range(3, 6))
def test_a_new_heist_keeps_what_is_pinned_and_counts_it(seed):
    old, things = tavern().heist, things_in(tavern())
    door = next(door for door, lock in locks_of(tavern()).items() if lock == "key-2")
    own = {id: pinned(things[id].thing) for id in ("loot-1", "key-1", "guard-2", door)}
    building = hw.redo(exchanged(tavern(), own), "heist", seed=seed)
    heist = building.heist
    assert set(own.values()) <= {at.thing for at in things_in(building).values()} and not hw.check(building)
    assert (len(heist.loot), len(heist.guards)) == (len(old.loot), len(old.guards))
    assert sum(piece.prize for piece in heist.loot) == 1 and not set(heist.loot[1:]) <= set(old.loot)
    assert len({guard.name for guard in heist.guards}) == len(heist.guards)
