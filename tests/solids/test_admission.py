import re

import pytest
from engines.subjects import lodge
from msgspec.structs import replace
from sketches import sketch

import housewright as hw
from housewright.model.classical import Column
from housewright.model.geometry import Span
from housewright.model.storey import Opening

FILES = pytest.mark.parametrize("file", ["a.tscn", "a.navmesh.json"])


@FILES
@pytest.mark.parametrize(("radius", "cell"), [(0.45, 1.04), (0.5, 1.14), (0.6, 1.92)])
def test_a_radius_that_no_door_admits_is_refused_with_the_cell_that_would_do(tmp_path, file, radius, cell):
    with pytest.raises(hw.HousewrightError, match=rf"No door admits.*at most 0\.43,.*--cell {cell} or more"):
        hw.save(lodge(), tmp_path / file, agent_radius=radius)
    assert not list(tmp_path.iterdir())
    with pytest.raises(hw.HousewrightError):
        hw.save(lodge(cell - 0.01), tmp_path / file, agent_radius=radius)
    hw.save(lodge(cell), tmp_path / file, agent_radius=radius)
    hw.save(lodge(), tmp_path / file, agent_radius=0.43)


@FILES
def test_a_radius_that_passes_the_front_door_and_not_the_stair_is_refused(tmp_path, file):
    front = Opening("front", "door", Span(1, 3, 3, 3))
    house = sketch(*["AAAAA AAAAA AAAAA"] * 2, openings=[[front]], paths=[[(x, 0) for x in range(5)]])
    with pytest.raises(
        hw.HousewrightError, match=re.escape("to 'A1'. Give an --agent-radius of at most 0.43")
    ):
        hw.save(house, tmp_path / file, agent_radius=0.5)


def test_a_room_that_a_column_cuts_off_is_warned_of(tmp_path):
    house = lodge()
    house = replace(house, storeys=(replace(house.storeys[0], columns=(Column((1.5, 3.5), 0.4),)),))
    with pytest.warns(hw.HousewrightWarning, match="can't get from outside to '<b>"):
        hw.save(house, tmp_path / "a.navmesh.json")
