"""A house that takes its size from its list grows to hold the rooms of its attic."""

import pytest

import housewright as hw


@pytest.mark.parametrize("cell", ["1m", "5ft"])
@pytest.mark.parametrize(
    ("rooms", "in_attic"),
    [
        ("kitchen, attic", 1),
        ("kitchen, bedroom, 2 garrets, hayloft", 3),
        ("kitchen, 2 bedrooms, 3 attic bedrooms", 3),
    ],
)
def test_a_short_list_gets_a_roof_that_holds_its_attic_rooms(rooms, in_attic, cell):
    for seed in range(3):
        house = hw.build("house", rooms=rooms, cell=cell, seed=seed)
        listed = {entry.kind for entry in house.brief.rooms if entry.in_attic}
        assert sum(room.kind in listed for room in house.attic.rooms) >= in_attic
        furnished = {cell for piece in house.attic.furniture for cell in piece.rect.cells()}
        dormers = {cell for roof in house.roofs for dormer in roof.dormers for cell in dormer.span.beside()}
        assert furnished.isdisjoint(dormers), "nothing stands in a dormer"
