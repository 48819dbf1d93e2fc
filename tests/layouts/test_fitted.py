from functools import cache
from statistics import median, quantiles

import pytest
from surveying import CIRCULATION, aspect, laid_out, openings, reached, rooms, ways

import housewright as hw
from housewright.model.geometry import Rect, Side, regions

BRIEFS = ["cottage", "townhouse", "tavern", "smithy", "house"]


@cache
def sample(name):
    return [laid_out(name, seed=seed) for seed in range(20)]


def kinds(some):
    return {room.kind for room in some if room}


@pytest.mark.parametrize("name", BRIEFS)
def test_rooms_have_the_shapes_and_sizes_of_real_ones(name):
    every = [room for building in sample(name) for room in rooms(building)]
    assert quantiles([aspect(room) for room in every if room.kind not in CIRCULATION], n=20)[-1] <= 2.5
    bedrooms = [8 <= room.area <= 24 for room in every if room.kind == "bedroom"]
    assert sum(bedrooms) >= 0.9 * len(bedrooms) > 0


@pytest.mark.parametrize("name", BRIEFS)
def test_circulation_takes_a_modest_share(name):
    shares = [
        sum(room.area for room in rooms(building) if room.kind in CIRCULATION)
        / sum(room.area for room in rooms(building))
        for building in sample(name)
    ]
    assert 0.05 <= median(shares) <= 0.25


@pytest.mark.parametrize("name", BRIEFS)
def test_nobody_passes_through_a_bedroom_or_a_privy_but_to_a_closet(name):
    for building in sample(name):
        public = reached(building, through=lambda room: room.kind not in ("bedroom", "privy", "bathroom"))
        assert kinds(set(rooms(building)) - public) <= {"closet"}


@pytest.mark.parametrize("name", BRIEFS)
def test_there_is_an_entrance_hall_and_a_landing_on_each_storey(name):
    for building in sample(name):
        assert "hall" in kinds(ways(building)[None])
        assert all("landing" in kinds(storey.rooms) for storey in building.storeys[1:])


@pytest.mark.parametrize(("name", "served"), [("tavern", "taproom"), ("cottage", "living room")])
def test_the_kitchen_has_a_door_to_the_room_it_serves(name, served):
    for building in sample(name):
        assert served in kinds(ways(building)[rooms(building, "kitchen")[0]])


def test_a_forge_opens_on_the_street_through_a_wide_arch():
    for building in sample("smithy"):
        ((arch, *pair),) = openings(building, "arch")
        assert (kinds(pair), None in pair) == ({"forge"}, True)
        assert arch.span.length >= 2


def test_a_townhouse_has_a_shop_on_the_street_and_nothing_in_its_party_walls():
    for building in sample("townhouse"):
        assert Rect.enclosing(rooms(building, "shop")[0].rects).south == building.size[1]
        lines = {o.span.line for o, *_ in openings(building, "window", "door") if not o.span.horizontal}
        assert lines.isdisjoint((0, building.size[0]))


def test_a_larger_house_has_a_back_door_and_a_loop():
    for seed in range(8):
        building = laid_out("house", seed=seed, size="18x11", shapes="bar")
        joined, ground = ways(building), set(building.storey(0).rooms)
        assert len(joined[None]) >= 2
        assert sum(len(joined[room] & ground) for room in ground) / 2 >= len(ground)


def test_outlines_vary_and_some_upper_storeys_cover_only_a_part():
    def notches(building):
        cells = building.storey(0).room_at
        return len(list(regions(cell for cell in Rect(0, 0, *building.size).cells() if cell not in cells)))

    assert {notches(building) for building in sample("house")} == {0, 1, 2}
    assert {len(b.storey(1).room_at) < len(b.storey(0).room_at) for b in sample("house")} == {True, False}


def test_a_bigger_outline_gets_more_rooms_and_not_bigger_bedrooms():
    small, large = (
        rooms(laid_out("house", seed=1, size=size, shapes="bar"), "bedroom") for size in ("12x9", "48x11")
    )
    assert len(large) >= 3 * len(small)
    assert median(room.area for room in large) <= 20


def test_optional_rooms_drop_out_of_a_small_outline():
    found = kinds(rooms(laid_out("house", seed=1, size="6x5", storeys=1)))
    assert "living room" in found
    assert "dining room" not in found


def test_a_required_room_that_cannot_fit_is_refused_with_the_space_it_needs():
    with pytest.raises(hw.HousewrightError, match=r"taproom 30 m².*need at least 47 m².*has 30 m²"):
        laid_out("tavern", seed=1, size="6x5")


def test_a_deep_plan_gets_light_wells():
    building = laid_out("house", seed=1, size="40x34", shapes="bar")
    wells = [room for room in rooms(building) if room.name == "light well"]
    assert wells
    assert all(building.storey(1).room_at.keys().isdisjoint(well.cells()) for well in wells)


def test_a_list_of_ones_own_is_met():
    listed = [
        {"kind": "library", "area": [20, 30], "storey": 1},
        {"kind": "alchemy", "area": [10, 16], "adjoins": "library", "window": "needed"},
        {"kind": "bedroom", "count": 3, "storey": "ground"},
        {"kind": "vault"},
    ]
    for seed in range(6):
        building = laid_out("house", seed=seed, rooms=listed, size="14x10")
        (library,), (alchemy,) = rooms(building, "library"), rooms(building, "alchemy")
        assert library in building.storey(1).rooms
        assert library.area >= 20
        assert alchemy in ways(building)[library]
        assert sum(room.kind == "bedroom" for room in building.storey(0).rooms) >= 3
        assert len(rooms(building, "vault")) == 1


def test_eight_storeys_are_joined_by_stairs():
    building = laid_out("house", seed=1, storeys=8)
    assert [stair.levels[0] for stair in building.stairs] == list(range(7))


def test_a_cell_too_small_for_a_door_is_refused():
    with pytest.raises(hw.HousewrightError, match=r"takes cells of 0\.9 to 1\.6 m"):
        laid_out("house", cell=0.5)


def test_a_blind_front_puts_the_door_on_another_side():
    building = laid_out("cottage", seed=1, blind="south")
    front = Rect(0, 0, *building.size).side(Side.SOUTH)
    assert not [o for o, *_ in openings(building, "door", "window") if o.span in front.edges()]


def test_no_spare_room_to_sit_in_outgrows_the_living_room():
    def largest(building, *wanted):
        return max((room.area for room in building.storey(0).rooms if room.kind in wanted), default=0)

    pairs = [(largest(b, "living room"), largest(b, "sitting room", "parlour")) for b in sample("house")]
    assert all(living >= spare for living, spare in pairs)
    assert sum(spare > 0 for _, spare in pairs) >= 10


@pytest.mark.parametrize(("size", "storeys"), [((10, 5), 1), ((6, 6), 1), ((9, 5), 3)])
def test_a_cottage_is_fitted_into_little_more_floor_than_its_rooms_need(size, storeys):
    for seed in range(3):
        cottage = laid_out("cottage", size=size, storeys=storeys, seed=seed, furnished=False)
        assert {"living room", "kitchen", "bedroom"} <= {
            room.kind for storey in cottage.storeys for room in storey.rooms
        }
