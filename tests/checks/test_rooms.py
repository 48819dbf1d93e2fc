from checks.sound import GROUND, found, house, rules, walled_up, with_room, with_storey

from housewright.checks import check
from housewright.model.geometry import Rect
from housewright.model.kinds import RoomKind


def test_rooms_do_not_overlap():
    [fault] = check(with_room(house(), "P0", rects=(Rect(0, 4, 3, 1), Rect(0, 3, 1, 1))))
    assert str(fault) == "storey 0, cell 0,3: room 'K0' overlaps room 'P0' [room-overlap]"


def test_the_rects_of_one_room_may_overlap():
    assert found(with_room(house(), "K0", rects=(Rect(0, 0, 3, 3), Rect(0, 1, 3, 3)))) == []


def test_cells_that_touch_at_a_corner_are_not_one_room():
    ground = GROUND.replace(".........", "...P.....")
    assert ("room-in-pieces", 0, (3, 5)) in found(house(ground))


def test_a_storey_has_rooms():
    assert "empty-storey" in rules(with_storey(house(), 1, rooms=(), openings=()))


def test_a_bedroom_needs_a_window():
    assert found(walled_up(house(), "bedroom-window")) == [("no-window", 1, (0, 0))]


def test_the_brief_says_which_rooms_need_a_window():
    rooms = (RoomKind("bedroom", window="none"), RoomKind("pantry", area=(2, 8), window="needed"))
    assert found(walled_up(house(rooms=rooms), "bedroom-window")) == [("no-window", 0, (0, 4))]
